"""What the lineup needs of any bot, and what may be wrong with its answer."""

from __future__ import annotations

from typing import Protocol

from tienlen.errors import IllegalMove
from tienlen.events import DealEnd
from tienlen.move import Move, MoveLike
from tienlen.view import View, checked_move

FLUSH_ADVICE = "does it end each answer with a newline, and flush it?"


class BadAnswer(Exception):
    """Its text completes a sentence that starts with the bot's name."""


class SeatedBot(Protocol):
    """A bot in one seat, wherever it runs."""

    is_ready: bool  # false while the time for a move would include the bot's start-up

    def ask(self, view: View) -> Move:
        """A legal move, or a `BadAnswer`."""

    def tell(self, end: DealEnd) -> None:
        """Says how a deal ended. Only a program listens."""
        return

    def close(self) -> None:
        """Ends the bot's process, if it has one to itself."""
        return


def legal(move: MoveLike, view: View) -> Move:
    try:
        return checked_move(view, move)
    except IllegalMove as error:
        text = " ".join(move) if isinstance(move, list | tuple) and move else str(move)
        raise BadAnswer(f"played {text!r}, which is illegal: {error}") from error
    except TypeError as error:
        raise BadAnswer(f"returned {move!r}, which is not a move") from error


def too_slow(seconds: float) -> BadAnswer:
    return BadAnswer(f"did not answer within {seconds:g} s")
