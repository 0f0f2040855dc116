"""Refused moves and rules: a stable code, its parameters, and the reason in a player's words."""

from __future__ import annotations

from functools import partial
from typing import Any

from tienlen.wording.language import ENGLISH, using_language
from tienlen.wording.refusals import move_refusal, rules_refusal


class CodedError(ValueError):
    """An error with a stable `code`, and the `params` that its message names.

    The parameters are text, with cards as `"9s 9h"`, so that a front end can word the error in its
    own language. The error's own message is in English.
    """

    def __init__(self, code: str, **params: object) -> None:
        self.code = code
        self.params = {name: str(value) for name, value in params.items()}
        with using_language(ENGLISH):
            super().__init__(self._worded())

    def _worded(self) -> str:
        """The message in the reader's language."""
        raise NotImplementedError

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), **self.params), (self.code,)


class IllegalMove(CodedError):
    """A move that the rules refuse. Nothing has changed. It has a `code` and `params`."""

    def _worded(self) -> str:
        return move_refusal(self.code, self.params, seat_numbers=True)


class RulesError(CodedError):
    """A list of house rules and prices that cannot be read."""

    def _worded(self) -> str:
        return rules_refusal(self.code, self.params)


def worded(error: ValueError) -> str:
    """An error's message, in the reader's language if it has a code to word."""
    return error._worded() if isinstance(error, CodedError) else str(error)
