"""One player's deals, added up in all and by the level of their opponents."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from tienlen.match import HUMAN, SUBJECT_NOTE, UNDO_NOTE, Entry
from tienlen.results import SeatResult, Tally, deal_key, noted_results, results_of

MIXED = "mixed"  # in place of a level that changed during the deal
PEOPLE = "people"  # in place of a level, where other people played


class Outcome(NamedTuple):
    """The player's part in one recorded deal."""

    key: str  # its `deal_key`
    level: str
    undone: bool  # a move was taken back
    results: tuple[SeatResult, ...]  # those of abandoned deals that it notes, and then its own

    @property
    def is_finished(self) -> bool:
        return self.results[-1].place > 0


@dataclass
class Statistics:
    total: Tally = field(default_factory=Tally)
    levels: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    undone: Counter[str] = field(default_factory=Counter)  # finished deals, by level
    winnings: list[int] = field(default_factory=list)  # `total.net` after each deal
    keys: list[str] = field(default_factory=list)  # of the finished deals

    def add(self, outcome: Outcome) -> None:
        for result in outcome.results:
            self.total.add(result)
            if result.place or result.net:
                self.levels[outcome.level].add(result)
            if result.place or result.net or result.abandoned:
                self.winnings.append(self.total.net)
        if outcome.is_finished:
            self.keys.append(outcome.key)
            self.undone[outcome.level] += outcome.undone


def outcome_of(entry: Entry) -> Outcome:
    """The player has seat 0, unless the deal's `note subject` names another."""
    noted = [note.text for note in entry.notes if note.key == SUBJECT_NOTE]
    results = results_of(entry)
    return outcome_for(entry, next((one for one in results if str(one.seat) in noted), results[0]))


def outcome_for(entry: Entry, own: SeatResult) -> Outcome:
    """`own` is one of the deal's results."""
    earlier = [one for one in noted_results(entry) if one.player.person == own.player.person != 0]
    undone = any(note.key == UNDO_NOTE for note in entry.notes)
    return Outcome(deal_key(entry.deal, own.seat), _level(entry), undone, (*earlier, own))


def _level(entry: Entry) -> str:
    """The bots that made the deal's moves."""
    if (entry.seats_at(0) or ()).count(HUMAN) > 1:
        return PEOPLE
    moves = max(len(entry.deal.history), 1)
    bots = {name for at, seats in entry.seatings.items() if at < moves for name in seats} - {HUMAN}
    return bots.pop() if len(bots) == 1 else MIXED
