"""Adds up the saved games, from the same events that the screen showed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from tienlen import events
from tienlen.match import HUMAN, Entry
from tienlen.script import ScriptError
from tienlen_cli.keeping import records
from tienlen_cli.tables.local import UNDO_NOTE

SEAT = 0  # the player's, in every saved game
MIXED = "mixed"  # the level changed during the deal


@dataclass
class Tally:
    """Finished deals."""

    deals: int = 0
    coins: int = 0
    undone: int = 0
    places: Counter[int] = field(default_factory=Counter)

    def add(self, end: events.DealEnd, undone: bool) -> None:
        self.deals += 1
        self.coins += end.net[SEAT]
        self.undone += undone
        self.places[end.places[SEAT]] += 1


@dataclass
class Statistics:
    total: Tally = field(default_factory=Tally)
    levels: dict[str, Tally] = field(default_factory=dict)
    counts: Counter[str] = field(default_factory=Counter)
    winnings: list[int] = field(default_factory=lambda: [0])  # in all, after each deal
    balance: int | None = None  # in the latest game
    damaged: Counter[str] = field(default_factory=Counter)  # deals left out, by file

    def add(self, entry: Entry) -> None:
        for event in entry.events():
            match event:
                case events.Payment(reason=events.Reason.CHOP):
                    self.counts["chops_made"] += event.payee == SEAT
                    self.counts["chops_suffered"] += event.payer == SEAT
                case events.Frozen():
                    self.counts["frozen"] += event.seat == SEAT
                    self.counts["freezes_made"] += entry.deal.places[SEAT] == 1
                case events.InstantWin():
                    self.counts["instant_wins"] += event.seat == SEAT
                case events.Redeal():
                    self.counts["redeals"] += 1
                case events.DealEnd():
                    undone = any(note.key == UNDO_NOTE for note in entry.notes)
                    self.total.add(event, undone)
                    self.levels.setdefault(_level(entry), Tally()).add(event, undone)
        if entry.deal.is_over or entry.abandoned:  # chops stay paid after a redeal
            self.winnings.append(self.winnings[-1] + entry.deal.net[SEAT])
        self.balance = entry.deal.view(SEAT).coins[SEAT]


def gather() -> Statistics:
    statistics = Statistics()
    for path in records.games_by_last_play():
        for entry in _entries(path):
            if entry is None:
                statistics.damaged[path] += 1
            else:
                statistics.add(entry)
    return statistics


def _entries(path: str) -> Iterator[Entry | None]:
    """Each deal on its own, so that a damaged one (None) hides no other."""
    try:
        with open(path, "rb") as file:
            header, parts = records.header_of(file), list(records.parts_backwards(file))
    except OSError:
        yield None
        return
    if header and not parts:
        yield None
    for part in reversed(parts):
        try:
            yield records.read_parts(path, header, part).entry
        except (ScriptError, IndexError):
            yield None


def _level(entry: Entry) -> str:
    """The bots that made the deal's moves."""
    moves = max(len(entry.deal.history), 1)
    bots = {name for at, seats in entry.seatings.items() if at < moves for name in seats} - {HUMAN}
    return bots.pop() if len(bots) == 1 else MIXED
