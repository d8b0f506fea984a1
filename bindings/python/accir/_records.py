"""The plain data that the frontend gives, and the exceptions that carry it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Diagnostic:
    """A fault in source text or in IR. Lines and columns count from 1; 0 means unknown."""

    severity: Literal["error", "warning"]
    message: str
    file: str
    line: int
    column: int
    code: str = ""
    """What `accir explain` takes, such as `A0101`. A fault in IR has none."""
    name: str = ""
    """The code in words, such as `unknown-directive`."""
    rendered: str = ""
    """The message with its source lines, notes and advice."""

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}:{self.column}: " if self.file else ""
        code = f"[{self.code}]" if self.code else ""
        return f"{place}{self.severity}{code}: {self.message}"


class Error(Exception):
    """Source text or IR has an error. `diagnostics` has all that was found, warnings too."""

    def __init__(self, diagnostics: Sequence[Diagnostic]) -> None:
        super().__init__(diagnostics)
        self.diagnostics = list(diagnostics)

    @property
    def error_diagnostics(self) -> list[Diagnostic]:
        """The diagnostics that are errors."""
        return [found for found in self.diagnostics if found.severity == "error"]

    def __str__(self) -> str:
        return "\n".join(map(str, self.error_diagnostics))


class MLIRError(Error):
    """IR does not verify, a pass has failed, or a text is no type or attribute."""


@dataclass(frozen=True)
class Clause:
    """A clause, in today's spelling."""

    name: str
    text: str
    arguments: tuple[str, ...]
    """Its expressions and variables, as they are written."""
    modifiers: tuple[str, ...]
    operator: str | None
    """The operator of a `reduction`."""
    device_types: tuple[str, ...]
    """The device types of the last `device_type` before it, or `("none",)`."""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Directive:
    """A directive, in today's spelling. The list after `wait` or `cache` is its first clause."""

    name: str
    text: str
    routine: str | None
    """The name in `routine(name)`."""
    clauses: tuple[Clause, ...]

    def __str__(self) -> str:
        return self.text
