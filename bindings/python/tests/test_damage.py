import contextlib
import random
from pathlib import Path

import pytest

import accir
from accir import ir

SOURCES = sorted((Path(__file__).parents[3] / "tests/golden").glob("*.c"))


def damage(rng, ops):
    op, other = rng.choice(ops), rng.choice(ops)
    values = [*other.operands, *other.results]
    match rng.randrange(7):
        case 0:
            op.operands[rng.randrange(4)] = rng.choice(values)
        case 1:
            op.attributes[rng.choice(list(op.attributes))] = rng.choice(other.attributes.values())
        case 2:
            del op.attributes[rng.choice(list(op.attributes))]
        case 3:
            op.move_before(other)
        case 4:
            op.erase()
        case 5:
            other.clone(ir.InsertionPoint(op))
        case 6:
            parts = other.results.types, values, dict(op.attributes), other.successors
            ir.Operation.create(op.name, *parts, rng.randrange(2), ip=ir.InsertionPoint(op))


@pytest.mark.parametrize("seed", range(40))
def test_damaged_ir_is_refused_and_never_causes_a_panic(seed):
    """A panic is no `Exception`, so nothing here hides one."""
    rng = random.Random(seed)
    module, ops = accir.lower(SOURCES[seed % len(SOURCES)]), []
    module.operation.walk(ops.append)
    passes = ir.PassManager.parse("any(acc-emulate)", module.context)
    for _ in range(8):
        with contextlib.suppress(ValueError, IndexError, RuntimeError):
            damage(rng, ops[:-1])
        assert module.operation.get_asm(assume_verified=True).startswith("module")
        with contextlib.suppress(ir.MLIRError, RuntimeError):
            passes.run(module.operation.clone())
