"""Errors that programs tell apart by a stable code, and that people read in their language."""

from __future__ import annotations

from functools import partial
from typing import Any

from tienlen.wording.language import ENGLISH, using_language
from tienlen.wording.refusals import move_refusal, rules_refusal


class CodedError(Exception):
    """A refusal with a stable `code`, and the `params` that its message names.

    The parameters are text, with cards as `"9s 9h"`, so that a front end can word the error itself.
    """

    def __init__(self, code: str, message: str, /, **params: object) -> None:
        super().__init__(message)
        self.code = code
        self.params = {name: str(value) for name, value in params.items()}

    def _worded(self) -> str:
        """The message in the reader's language."""
        return str(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), **self.params), (self.code, str(self))


class _EngineError(CodedError, ValueError):
    """Its message follows from its code. Programs get it in English."""

    def __init__(self, code: str, **params: object) -> None:
        super().__init__(code, "", **params)
        with using_language(ENGLISH):
            self.args = (self._worded(),)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), **self.params), (self.code,)


class IllegalMove(_EngineError):
    """A move that the rules refuse. Nothing has changed. It has a `code` and `params`."""

    def _worded(self) -> str:
        return move_refusal(self.code, self.params, seat_numbers=True)


class RulesError(_EngineError):
    """A list of house rules and prices that cannot be read."""

    def _worded(self) -> str:
        return rules_refusal(self.code, self.params)


def worded(error: Exception) -> str:
    """Any error's message, in the reader's language if it has a code to word."""
    return error._worded() if isinstance(error, CodedError) else str(error)
