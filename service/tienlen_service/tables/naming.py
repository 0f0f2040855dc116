"""What the seats were called at each of a table's events, for one reader."""

from __future__ import annotations

from bisect import bisect_left
from operator import attrgetter

from tienlen.line_up import LineUp
from tienlen.notices import Join, Leave, Notice, TableEvent
from tienlen.wording.language import tr
from tienlen.wording.names import translated
from tienlen_service.tables.people import Viewer
from tienlen_service.tables.seat_history import UNKNOWN, holders_at, players_at
from tienlen_service.tables.state import TableState


class Naming:
    def __init__(self, table: TableState, viewer: Viewer) -> None:
        self._table, self._reader = table, viewer.person.id if viewer.person else None
        # Names change only at a handover, so a run of events shares them.
        self._runs: dict[tuple[int, bool], tuple[LineUp, list[str]]] = {}

    def at(self, event: TableEvent, sequence: int) -> tuple[list[str], int | None]:
        """The names by seat, in the reader's language, and the reader's seat."""
        occupants, names = self._run(sequence, isinstance(event, Notice))
        subject = getattr(event, "seat", None)
        if isinstance(event, Join | Leave) and occupants[event.seat] == UNKNOWN and event.name:
            names = [translated(event.name) if at == subject else n for at, n in enumerate(names)]
        # After changing seats, the reader is the last holder of two. The event's own seat wins.
        own = [at for at, one in enumerate(occupants) if one.person == self._reader]
        return names, subject if subject in own else next(iter(own), None)

    def _run(self, sequence: int, is_notice: bool) -> tuple[LineUp, list[str]]:
        """A notice names the seat's holder, and a game's event whoever was playing its cards."""
        history = self._table.seat_history
        key = bisect_left(history, sequence, key=attrgetter("after")), is_notice
        if key not in self._runs:
            occupants_at = holders_at if is_notice else players_at
            occupants = occupants_at(history, len(self._table.seats), sequence)
            names = [
                tr("Seat {seat}", seat=at) if occupants[at] == UNKNOWN else translated(name)
                for at, name in enumerate(self._table.names_of(occupants))
            ]
            self._runs[key] = occupants, names
        return self._runs[key]
