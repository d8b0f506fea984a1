"""An OpenACC frontend that lowers directives to MLIR's acc dialect.

>>> import accir
>>> module = accir.lower("void idle(void) {\\n#pragma acc wait\\n}")
>>> [op.name for op in module.body.operations[0].regions[0].blocks[0]]
['acc.wait', 'func.return']
"""

import sys
from pathlib import Path

from . import _native
from ._native import __version__, check, check_directive, ir, lower, parse_directive
from ._records import Clause, Diagnostic, Directive, Error

__all__ = [
    "Clause",
    "Diagnostic",
    "Directive",
    "Error",
    "__version__",
    "check",
    "check_directive",
    "get_include",
    "get_library",
    "ir",
    "lower",
    "parse_directive",
]

sys.modules[ir.__name__] = ir


def get_include() -> str:
    """The folder of `accir.h` and `accir_python.h`, for building a C extension."""
    return str(Path(__file__).with_name("include"))


def get_library() -> str:
    """The shared library that a C extension links with."""
    return _native.__file__
