"""Asks a bot for its move, and says what was wrong with the answer."""

from __future__ import annotations

import traceback
from typing import Protocol

from tienlen.bots.base import Bot
from tienlen.errors import IllegalMove
from tienlen.move import Move, MoveLike
from tienlen.view import View, checked_move


class BadAnswer(Exception):
    """Its text completes a sentence that starts with the bot's name."""


class SeatedBot(Protocol):
    """A bot in one seat, wherever it runs."""

    is_ready: bool  # false while the time for a move would include the bot's start-up

    def ask(self, view: View) -> Move:
        """A legal move, or a `BadAnswer`."""

    def close(self) -> None: ...


def ask(bot: Bot, view: View) -> Move:
    try:
        move = bot.choose(view)
    except (Exception, SystemExit) as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{frame.filename}, line {frame.lineno}"
        raise BadAnswer(f"raised {type(error).__name__}: {error} ({where})") from error
    return legal(move, view)


def legal(move: MoveLike, view: View) -> Move:
    try:
        return checked_move(view, move)
    except IllegalMove as error:
        raise BadAnswer(f"played {str(move)!r}, which is illegal: {error}") from error
    except TypeError as error:
        raise BadAnswer(f"returned {move!r}, which is not a move") from error


def too_slow(seconds: float) -> BadAnswer:
    return BadAnswer(f"did not answer within {seconds:g} s")
