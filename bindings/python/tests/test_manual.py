import doctest
import re
from pathlib import Path

import accir

MANUAL = Path(__file__).parents[3] / "docs/library.md"


def test_the_examples_in_the_manual():
    text = "\n".join(re.findall(r"```pycon\n(.*?)```", MANUAL.read_text(), re.DOTALL))
    examples = doctest.DocTestParser().get_doctest(text, {}, MANUAL.name, None, None)
    outcome = doctest.DocTestRunner().run(examples)
    assert outcome.attempted > 0 and outcome.failed == 0


def test_the_example_in_the_package():
    outcome = doctest.testmod(accir)
    assert outcome.attempted > 0 and outcome.failed == 0
