"""Does a job on a file a number of times, and prints the seconds of CPU time that this takes."""

import sys
import time
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

import accir
from accir.ir import Operation


def walk(root: Operation) -> None:
    names: set[str] = set()
    root.walk(lambda op: names.add(op.name))


def iterate(op: Operation) -> None:
    for region in op.regions:
        for block in region:
            for inner in block:
                iterate(inner)


def index(op: Operation) -> None:
    for region in op.regions:
        for block in region:
            for position in range(len(block.operations)):
                index(block.operations[position])


def main(job: str, path: Path, runs: int) -> None:
    run: Callable[[], object] = partial(accir.lower, path)
    if job != "lower":
        visit = {"walk": walk, "iterate": iterate, "index": index}[job]
        run = partial(visit, accir.lower(path).operation)
    run()
    print(timeit.timeit(run, "import gc; gc.enable()", time.process_time, runs))


main(sys.argv[1], Path(sys.argv[2]), int(sys.argv[3]))
