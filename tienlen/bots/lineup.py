"""The bots at a table, a user's own among them."""

from __future__ import annotations

import os
import sys
import traceback
from contextlib import redirect_stdout
from importlib import import_module
from operator import attrgetter

from tienlen.bots import BOT_NAMES, Bot, shared_bot
from tienlen.core.state import MAX_SEATS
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

    @property
    def report(self) -> str:
        advice = "This script leads up to it; add --finish and --level to `tienlen replay`:"
        return f"{self}\n{advice}\n\n{self.script.rstrip()}"


class Lineup:
    """A user's bot may remember, so each seat has its own. Its prints go to standard error."""

    def __init__(self, *flagged: str | None) -> None:
        """Loads each `module:attribute`, or raises `ValueError`.

        Only names from the command line come here, so no file or request can cause an import.
        """
        own = [name for name in dict.fromkeys(flagged) if name and name not in BOT_NAMES]
        with redirect_stdout(sys.stderr):
            self._own = {name: [_load(name) for _ in range(MAX_SEATS)] for name in own}

    def play(self, match: Match) -> list[Event]:
        """Has the bot that the match seats there make the next move, or raises `BotFault`."""
        deal, seat = match.deal, match.deal.turn
        assert match.seats and seat is not None
        name = match.seats[seat]
        bot = self._own[name][seat] if name in self._own else shared_bot(name)
        try:
            with redirect_stdout(sys.stderr):
                move = bot.choose(deal.view(seat))
        except (Exception, SystemExit) as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            where = f"{frame.filename}, line {frame.lineno}"
            cause = f"raised {type(error).__name__}: {error} ({where})"
            raise _fault(match, name, cause) from error
        try:
            return deal.apply(move)
        except IllegalMove as error:
            raise _fault(match, name, f"played {str(move)!r}, which is illegal: {error}") from error
        except TypeError as error:
            raise _fault(match, name, f"returned {move!r}, which is not a move") from error


def _load(name: str) -> Bot:
    """From an installed module, or one in the current folder."""
    module, _, attribute = name.partition(":")
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        bot: Bot = attrgetter(attribute)(import_module(module))()
    except (Exception, SystemExit) as error:
        raise ValueError(f"cannot load the bot {name}: {type(error).__name__}: {error}") from error
    if not callable(getattr(bot, "choose", None)):
        raise ValueError(f"cannot load the bot {name}: what it returns has no choose(view)")
    return bot


def _fault(match: Match, name: str, cause: str) -> BotFault:
    deal = match.deal
    place = f"deal {match.entry.setup.number}, move {len(deal.history) + 1}"
    script = write_header(match) + write_entry(match.entry)
    return BotFault(f"the bot {name} in seat {deal.turn} ({place}) {cause}", script)
