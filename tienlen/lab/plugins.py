"""Loads and runs the bot that a command-line flag names. No file or request names one."""

from __future__ import annotations

import os
import sys
import traceback
from importlib import import_module
from operator import attrgetter

from tienlen.bots import Bot, make_bot
from tienlen.errors import IllegalMove
from tienlen.events import Event
from tienlen.match import Match
from tienlen.script import write_entry, write_header


class BotFault(Exception):
    """A bot raised or played illegally. `script` is the deal up to that move."""

    def __init__(self, message: str, script: str) -> None:
        super().__init__(message, script)
        self.script = script

    def __str__(self) -> str:
        return str(self.args[0])


def load_bot(name: str) -> Bot:
    """A built-in bot, or `module:attribute`, also from the current folder."""
    module, colon, attribute = name.partition(":")
    if not colon:
        return make_bot(name.lower())
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        bot: Bot = attrgetter(attribute)(import_module(module))()
    except (Exception, SystemExit) as error:
        raise ValueError(f"cannot load the bot {name}: {type(error).__name__}: {error}") from error
    if not callable(getattr(bot, "choose", None)):
        raise ValueError(f"cannot load the bot {name}: what it returns has no choose(view)")
    return bot


def play_bot(match: Match, bot: Bot, name: str) -> list[Event]:
    """Makes the bot's move for the seat whose turn it is."""
    deal = match.deal
    try:
        move = bot.choose(deal.view(deal.turn))
    except (Exception, SystemExit) as error:
        where = traceback.extract_tb(error.__traceback__)[-1]
        cause = f"raised {type(error).__name__}: {error} ({where.filename}, line {where.lineno})"
        raise _fault(match, name, cause) from error
    try:
        return deal.apply(move)
    except IllegalMove as error:
        raise _fault(match, name, f"played {str(move)!r}, which is illegal: {error}") from error
    except TypeError as error:
        raise _fault(match, name, f"returned {move!r}, which is not a move") from error


def _fault(match: Match, name: str, cause: str) -> BotFault:
    deal = match.deal
    place = f"deal {match.entry.setup.number}, move {len(deal.history) + 1}"
    script = write_header(match) + write_entry(match.entry)
    return BotFault(f"the bot {name} in seat {deal.turn} ({place}) {cause}", script)
