"""What is wrong with a script, in one line."""

from __future__ import annotations

from typing import Any

from tienlen.errors import CodedError
from tienlen.match import MatchLog
from tienlen.wording.text import plain_text


class ScriptError(CodedError, ValueError):
    """`line` counts from 1. `code` is stable: a refused move's own, or one of the script's."""

    def __init__(self, source: str, line: int, cause: str, code: str = "bad_script") -> None:
        super().__init__(code, plain_text(f"{source}:{line}: {cause}"))
        self.source = source
        self.line = line
        self.cause = plain_text(cause)
        self.played: MatchLog | None = None  # all that ran before the faulty line

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.source, self.line, self.cause, self.code)


class Contradiction(ScriptError):
    """The caller asked for another seed, or other rules, than the script's."""


class Fault(CodedError, ValueError):
    """A cause with a code of its own. The reader adds the file and the line."""
