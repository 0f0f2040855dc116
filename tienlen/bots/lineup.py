"""The bots at a table: built-in ones, a user's own in Python, and programs in any language."""

from __future__ import annotations

import copy
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from typing import Any, Self

from tienlen.arguments import wrong_type
from tienlen.bots import BOT_NAMES, Bot, shared_bot
from tienlen.bots.answers import FLUSH_ADVICE, BadAnswer, SeatedBot
from tienlen.bots.clock import TICK_SECONDS, RunningClock
from tienlen.bots.python_bots import PythonBot, TimedPythonBot, load
from tienlen.events import DealEnd, GameEvent
from tienlen.match import HUMAN, Entry, MatchLog
from tienlen.move import Move
from tienlen.script import write_entry, write_header
from tienlen.view import View

EXEC = "exec:"
LONG_MOVE_SECONDS = 5.0

# A built-in name, `module:attribute`, `exec:COMMAND`, or a function that makes the bot.
BotSpec = str | Callable[[], Bot]


class BotFault(Exception):
    """A bot crashed, stalled or played illegally. `script` is the deal up to that move."""

    def __init__(self, message: str, script: str) -> None:
        super().__init__(message, script)
        self.script = script

    def __str__(self) -> str:
        return str(self.args[0])

    @property
    def report(self) -> str:
        advice = "To try it again, save this and run `tienlen replay FILE --finish --level BOT`:"
        return f"{self}\n{advice}\n\n{self.script.rstrip()}"


def name_of(spec: BotSpec) -> str:
    if isinstance(spec, str):
        return spec
    return f"{spec.__module__}:{getattr(spec, '__name__', type(spec).__name__)}"


def check_bot(name: str) -> None:
    """Raises `ValueError` unless the bot can be loaded, or its program found."""
    try:
        if name.startswith(EXEC):
            from tienlen.bots.command_line import command_words

            command_words(name.removeprefix(EXEC))
        elif ":" in name:
            load(name)
        elif name not in BOT_NAMES:
            raise ValueError(f"use {', '.join(BOT_NAMES)}, module:attribute or exec:COMMAND")
    except ValueError as error:
        raise ValueError(f"cannot load the bot {name}: {error}") from error


def spec_of(bot: object, *, copied: bool) -> BotSpec:
    """Checks a bot that a caller passed. With `copied`, each seat gets a copy of an object."""
    if isinstance(bot, str):
        check_bot(bot)
        return bot
    if hasattr(bot, "choose") and not isinstance(bot, type):
        return _ObjectSpec(bot, copied)
    if callable(bot):
        return bot
    raise wrong_type(bot, "a bot is a name, a class, or an object with choose(view)")


class _ObjectSpec:
    """Supplies a bot that already exists, under the name of its class."""

    def __init__(self, bot: Any, copied: bool) -> None:
        self._bot: Bot = bot
        self._copied = copied
        self.__module__, self.__name__ = type(bot).__module__, type(bot).__name__

    def __call__(self) -> Bot:
        return copy.deepcopy(self._bot) if self._copied else self._bot


class Lineup:
    """A user's bot may remember, so each seat has its own, which starts at its first move."""

    def __init__(self, level: str | None = None, *, move_seconds: float | None = None) -> None:
        """`level` is the user's own bot, if there is one. A bad one is a `ValueError`.

        A match may name no other that is not built in, so no file or request can run code.
        """
        if level:
            check_bot(level)
        self.last_move_seconds: float | None = None  # None if it included a program's start-up
        self._level, self._move_seconds = level, move_seconds
        self._seated: dict[tuple[BotSpec, int], SeatedBot] = {}
        self._entry: Entry | None = None  # the deal of the latest move
        self._movers: set[SeatedBot] = set()  # the bots that have moved in it
        self._clock = RunningClock()
        # While a user's bot thinks: when it began, the match so far, and which bot it is.
        self._waiting: tuple[float, Callable[[], MatchLog], BotSpec] | None = None
        self._closed = threading.Event()
        self._watcher = threading.Thread(target=self._watch, daemon=True)

    def play(self, match: MatchLog, spec: BotSpec | None = None) -> list[GameEvent]:
        """Has `spec`, or the bot that the match seats there, move. Raises `BotFault`."""
        deal, seat = match.deal, match.deal.turn
        assert match.seats and seat is not None
        if spec is None:
            spec = match.seats[seat]
            if spec != self._level and spec not in BOT_NAMES:
                raise ValueError(f"the bot {spec} is not in this lineup")
        self._follow(match)
        events = deal.apply(self.choose(deal.view(seat), spec, lambda: match))
        self.observe(match, events)
        return events

    def choose(self, view: View, spec: BotSpec, so_far: Callable[[], MatchLog]) -> Move:
        """The bot's legal move. `so_far` gives the match for the script of a `BotFault`."""
        assert view.seat is not None
        try:
            bot = self._seated.get((spec, view.seat)) or self._seat(spec, view.seat)
            is_timed, started = bot.is_ready, self._clock.now()
            self._waiting = None if spec in BOT_NAMES else (started, so_far, spec)
            move = bot.ask(view)
        except BadAnswer as cause:
            raise _fault(so_far(), str(cause)) from cause.__cause__
        finally:
            self._waiting = None
        self.last_move_seconds = self._clock.now() - started if is_timed else None
        self._movers.add(bot)
        return move

    def observe(self, match: MatchLog, events: Sequence[GameEvent]) -> None:
        """Call it for a move made elsewhere, which may have ended the deal."""
        if events and isinstance(end := events[-1], DealEnd):
            self._follow(match)
            self.tell(end)

    def tell(self, end: DealEnd | None) -> None:
        """Tells the bots that moved in a deal how it ended. None is for an abandoned deal."""
        if end:
            for bot in self._movers:
                bot.tell(end)
        self._movers = set()

    def close(self) -> None:
        """Ends the programs now. Otherwise they end when this process does."""
        self._closed.set()
        with ExitStack() as stack:
            for bot in self._seated.values():
                stack.callback(bot.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Callable[[], Lineup], tuple[()]]:
        """Processes and threads cannot be copied, so a copy starts its bots afresh."""
        return partial(Lineup, self._level, move_seconds=self._move_seconds), ()

    def _follow(self, match: MatchLog) -> None:
        if match.entry is not self._entry:
            self._entry, self._movers = match.entry, set()

    def _seat(self, spec: BotSpec, seat: int) -> SeatedBot:
        bot: SeatedBot
        if not isinstance(spec, str):
            bot = PythonBot(spec)
        elif spec in BOT_NAMES:
            bot = PythonBot(partial(shared_bot, spec))
        elif spec.startswith(EXEC):
            from tienlen.bots.program import Program

            bot = Program(spec.removeprefix(EXEC), self._move_seconds)
        elif self._move_seconds:
            bot = TimedPythonBot(spec, seat, self._move_seconds)
        else:
            bot = PythonBot(partial(load, spec))
        self._seated[spec, seat] = bot
        if spec not in BOT_NAMES and not self._watcher.is_alive():
            self._watcher.start()
        return bot

    def _watch(self) -> None:
        """Keeps the clock going while a bot thinks, and warns of long moves that have no limit."""
        patience = LONG_MOVE_SECONDS
        while not self._closed.wait(TICK_SECONDS):
            now, waiting = self._clock.now(), self._waiting
            if waiting and not self._move_seconds and now - waiting[0] > patience:
                match, spec = waiting[1](), waiting[2]
                advice = f"; {FLUSH_ADVICE}" if name_of(spec).startswith(EXEC) else ""
                fault = _fault(match, f"has not answered for {patience:g} s{advice}")
                # The script shows every hand, which would spoil a person's game.
                text = fault if HUMAN in match.players else fault.report
                print(f"Warning: {text}", file=sys.stderr, flush=True)
                patience *= 2  # so that a bot which is always slow does not fill the screen


def _fault(match: MatchLog, cause: str) -> BotFault:
    deal, seat = match.deal, match.deal.turn or 0
    place = f"deal {match.entry.setup.number}, move {len(deal.history) + 1}"
    script = write_header(match) + write_entry(match.entry)
    return BotFault(f"the bot {match.players[seat]} in seat {seat} ({place}) {cause}", script)
