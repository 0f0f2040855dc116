"""The positions that a drill sets, and their order. Importing this loads the compiler."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from tienlen.coach.drills import fresh_position
from tienlen.coach.progress import Summary
from tienlen.coach.schedule import Schedule
from tienlen.deal import Deal, rewound
from tienlen.match import Entry, MatchLog
from tienlen.results import deal_key
from tienlen.rules import Rules
from tienlen.script import read_script, write_record
from tienlen.view import knows_hand

MOST_BARREN_DEALS = 50  # in a row. With every price at 0, no move is ever better than another.


class Origin(Enum):
    MISSED = auto()  # in an earlier drill
    OWN = auto()  # a mistake in one of the player's games
    FRESH = auto()


class Exercise(NamedTuple):
    origin: Origin
    deal: Deal  # stopped at the turn to solve

    @property
    def key(self) -> str:
        assert self.deal.turn is not None
        return deal_key(self.deal, self.deal.turn)

    @property
    def script(self) -> str:
        match = MatchLog(None, self.deal.rules)
        match.entries.append(Entry(self.deal))
        return write_record(match)


def personal_exercises(
    schedule: Schedule, reviews: Iterable[Summary], rules: Rules, now: float
) -> Iterator[Exercise]:
    """The missed positions that are due, then the player's own mistakes, then fresh positions."""
    for script in schedule.due(now):
        yield from _stored(Origin.MISSED, script)
    for script, move in _own_mistakes(reviews):
        for exercise in _stored(Origin.OWN, script, move):
            if exercise.key not in schedule.answered:
                yield exercise
    for exercise in fresh_exercises(schedule.seed, rules, schedule.next_number):
        schedule.next_number = exercise.deal.view(None).number + 1
        yield exercise


def fresh_exercises(seed: str, rules: Rules, number: int = 1) -> Iterator[Exercise]:
    """From the seed's deal of that number on."""
    last_found = number
    while number < last_found + MOST_BARREN_DEALS:
        if deal := fresh_position(seed, number, rules):
            last_found = number
            yield Exercise(Origin.FRESH, deal)
        number += 1


def _own_mistakes(reviews: Iterable[Summary]) -> list[tuple[str, int]]:
    """The script and the move of each mistake, the costliest first."""
    mistakes = [
        (-one.loss, review.script, one.move) for review in reviews for one in review.mistakes
    ]
    return [(script, move) for _, script, move in sorted(mistakes)]


def _stored(origin: Origin, script: str, move: int | None = None) -> list[Exercise]:
    """The position before that move, or at the script's end. A damaged script gives none."""
    with suppress(ValueError, IndexError):
        deal = read_script(script).deal
        deal = deal if move is None else rewound(deal, move - 1)
        if deal.turn is not None and knows_hand(deal.view(deal.turn)):
            return [Exercise(origin, deal)]
    return []
