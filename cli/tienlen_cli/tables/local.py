"""A table in this process: one person against bots."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tienlen.bots import bots_for
from tienlen.bots.lineup import Lineup
from tienlen.events import GameEvent, seen_by
from tienlen.line_up import Occupant
from tienlen.match import HUMAN, UNDO_NOTE, MatchLog
from tienlen.move import Move
from tienlen.script import Recorder
from tienlen.wording.language import tr
from tienlen.wording.names import seat_names
from tienlen_cli.tables import Named, Player, Scene, TableError

if TYPE_CHECKING:
    from tienlen.standings import Standing


def is_played_out(match: MatchLog) -> bool:
    """Whether the last deal has ended by its moves, and not by an instant win."""
    return bool(match.entries) and match.deal.is_over and bool(match.deal.history)


class LocalTable:
    """`on_change` is called after each change to the match, before anyone is shown it.

    A `level` that is not built in needs the `lineup` that has loaded it.
    """

    lobby = None

    def __init__(
        self,
        match: MatchLog,
        seat: int = 0,
        level: str | None = None,
        on_change: Callable[[MatchLog], None] = lambda match: None,
        lineup: Lineup | None = None,
    ) -> None:
        self._lineup = lineup or Lineup()
        self._match, self._seat, self._on_change = match, seat, on_change
        self._recorder = Recorder(match)
        self._reseat(level)
        if not match.entries or match.entry.abandoned:
            match.next_deal()
        self._first_entry = len(match.entries) - 1 + is_played_out(match)  # of this run's standings
        self._unshown: list[GameEvent] = []
        self._changed(match.entry.events())

    @property
    def scene(self) -> Scene:
        named = zip(self._line_up, self._names, strict=True)
        players = tuple(Player(bot=one.bot or None, display_name=name) for one, name in named)
        return Scene(self._seat, self._match.rules, players, self._match.deal.view(self._seat))

    def poll(self, timeout: float) -> list[Named[GameEvent]]:
        turn = self._match.deal.turn
        if not self._unshown and turn is not None and turn != self._seat:
            self._changed(self._lineup.play(self._match))
        events, self._unshown = self._unshown, []
        return [Named(event, self._names, self._seat) for event in events]

    def move(self, move: Move) -> None:
        events = self._match.deal.apply(move, seat=self._seat)
        self._changed(events)
        self._lineup.observe(self._match, events)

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
        self._unshown = []
        self._changed([])

    def record(self) -> str:
        return self._recorder.text()

    def standings(self) -> list[Standing]:
        from tienlen.results import results_of  # the first prompt is quicker without these
        from tienlen.standings import standings

        entries = self._match.entries[self._first_entry :]
        deals = [
            [result._replace(player=self._line_up[result.seat]) for result in results]
            for results in map(results_of, entries)
            if any(one.place or (one.abandoned and one.chops) for one in results)
        ]
        coins = entries[0].setup.coins if entries else ()
        return standings(
            deals, coins, lambda seat, player: (self._names[seat] if player.bot else "", True)
        )

    def _changed(self, events: list[GameEvent]) -> None:
        self._on_change(self._match)
        self._unshown += [seen_by(event, self._seat) for event in events]

    def _reseat(self, level: str | None) -> None:
        seats = bots_for(self._match.players, level)
        seats[self._seat] = HUMAN
        self._line_up = [
            Occupant(person=1) if name == HUMAN else Occupant(bot=name) for name in seats
        ]
        self._names = tuple(seat_names(self._line_up))
        if tuple(seats) != self._match.seats:
            self._match.reseat(tuple(seats))
