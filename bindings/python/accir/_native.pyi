import os
from collections.abc import Mapping, Sequence
from typing import TypeAlias, TypedDict

from typing_extensions import Unpack

from . import ir as ir
from ._records import Diagnostic, Directive

__all__ = ["__version__", "check", "check_directive", "ir", "lower", "parse_directive"]
__version__: str

_Source: TypeAlias = str | bytes | os.PathLike[str]

class _Options(TypedDict, total=False):
    name: str | os.PathLike[str] | None
    include_dirs: Sequence[str | os.PathLike[str]]
    defines: Mapping[str, str | float | None]
    standard: str | None
    target: str | None
    device_type: str | None
    strict: bool

def lower(
    source: _Source,
    language: str | None = None,
    *,
    context: ir.Context | None = None,
    **options: Unpack[_Options],
) -> ir.Module: ...
def check(
    source: _Source, language: str | None = None, **options: Unpack[_Options]
) -> list[Diagnostic]: ...
def parse_directive(text: str, language: str = "c") -> Directive: ...
def check_directive(text: str, language: str = "c") -> list[Diagnostic]: ...
