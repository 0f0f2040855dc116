"""Refused moves: a stable code, its parameters, and the reason in a player's words."""

from __future__ import annotations

from typing import Any

from tienlen.wording.language import ENGLISH, speaking
from tienlen.wording.refusals import move_refusal


class IllegalMove(ValueError):
    """A move that the rules refuse. Nothing has changed.

    `code` is stable. `params` holds what the message names, as text, with cards as `"9s 9h"`, so
    that a front end can word the refusal in its own language.
    """

    def __init__(self, code: str, **params: object) -> None:
        self.code = code
        self.params = {name: str(value) for name, value in params.items()}
        with speaking(ENGLISH):
            super().__init__(move_refusal(code, self.params, seat_numbers=True))

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (self.code, self.params)


def _rebuild(code: str, params: dict[str, str]) -> IllegalMove:
    return IllegalMove(code, **params)
