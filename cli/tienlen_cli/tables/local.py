"""A table in this process: one person against bots."""

from __future__ import annotations

from collections.abc import Callable

from tienlen.bots import BOT_NAMES, DEFAULT_LEVEL, Bot
from tienlen.events import Event, seen_by
from tienlen.lab.plugins import load_bot, play_bot
from tienlen.match import HUMAN, Match, Seats
from tienlen.move import Move
from tienlen.script import Recorder
from tienlen_cli.language import tr
from tienlen_cli.tables import Player, Scene, TableError

UNDO_NOTE = "undo"


class LocalTable:
    """`on_change` is called after each change to the match, before anyone is shown it."""

    def __init__(
        self,
        match: Match,
        seat: int = 0,
        level: str | None = None,
        on_change: Callable[[Match], None] = lambda match: None,
    ) -> None:
        self._match, self._seat, self._on_change = match, seat, on_change
        self._recorder = Recorder(match)
        self._bots: dict[str, Bot] = {}
        self._reseat(level)
        if not match.entries or match.entry.abandoned:
            match.next_deal()
        self._untold: list[Event] = []
        self._changed(match.entry.events())

    @property
    def scene(self) -> Scene:
        players = tuple(Player(bot=None if name == HUMAN else name) for name in self._seats)
        return Scene(self._seat, self._match.rules, players, self._match.deal.view(self._seat))

    def poll(self, timeout: float) -> list[Event]:
        turn = self._match.deal.turn
        if not self._untold and turn is not None and turn != self._seat:
            name = self._seats[turn]
            self._changed(play_bot(self._match, self._bot(name), name))
        events, self._untold = self._untold, []
        return events

    def move(self, move: Move) -> None:
        self._changed(self._match.deal.apply(move, seat=self._seat))

    def hints(self) -> list[Move]:
        from tienlen.bots.hints import hints

        return hints(self._match.deal.view(self._seat))

    def redeal(self) -> None:
        self._changed(self._match.redeal())

    def next_deal(self) -> None:
        self._changed(self._match.next_deal())

    def set_level(self, level: str) -> None:
        self._reseat(level)
        self._changed([])

    def undo(self) -> None:
        own = [at for at, (seat, _) in enumerate(self._match.deal.history) if seat == self._seat]
        if not own:
            raise TableError("nothing_to_undo", tr("you have made no move in this deal"))
        self._match.rewind(own[-1])
        if not any(note.key == UNDO_NOTE for note in self._match.entry.notes):
            self._match.note(UNDO_NOTE)
        self._untold = []
        self._changed([])

    def record(self) -> str:
        return self._recorder.text()

    def close(self) -> None:
        pass

    def _changed(self, events: list[Event]) -> None:
        self._on_change(self._match)
        self._untold += [seen_by(event, self._seat) for event in events]

    def _reseat(self, level: str | None) -> None:
        self._seats = seating(self._match, self._seat, level)
        if self._seats != self._match.seats:
            self._match.reseat(self._seats)

    def _bot(self, name: str) -> Bot:
        if name not in self._bots:
            self._bots[name] = load_bot(name)
        return self._bots[name]


def seating(match: Match, seat: int, level: str | None) -> Seats:
    """A person in `seat`. Elsewhere `level`, or else the built-in bots that the match names.

    Any other name is replaced, since a file must never cause an import.
    """
    named = match.seats or ("",) * match.rules.seats
    spare = next((name for name in named if name in BOT_NAMES), DEFAULT_LEVEL)
    bots = [level or (name if name in BOT_NAMES else spare) for name in named]
    return (*bots[:seat], HUMAN, *bots[seat + 1 :])
