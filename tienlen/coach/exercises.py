"""The positions that a drill sets, and their order. Importing this loads the compiler."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import StrEnum, auto
from itertools import count
from typing import NamedTuple

from tienlen.coach.drills import fresh_position, themes_of
from tienlen.coach.effort import MOST_FAILURES
from tienlen.coach.progress import Summary
from tienlen.coach.schedule import Schedule
from tienlen.coach.themes import THEME_OF, THEMES
from tienlen.deal import Deal, rewound
from tienlen.match import Entry, MatchLog
from tienlen.results import deal_key
from tienlen.rules import Rules
from tienlen.script import read_script, write_record
from tienlen.view import knows_hand


class Origin(StrEnum):
    MISSED = auto()  # in an earlier drill
    OWN = auto()  # a mistake in one of the player's games
    FRESH = auto()


class Exercise(NamedTuple):
    origin: Origin
    deal: Deal  # stopped at the turn to solve
    theme: str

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
    schedule: Schedule, reviews: Iterable[Summary], rules: Rules, theme: str | None, now: float
) -> Iterator[Exercise]:
    """The missed positions that are due, then the player's own mistakes, then fresh positions."""
    for deal in filter(None, map(_stored, schedule.due(now))):
        themes = themes_of(deal.view(deal.turn)) or [next(iter(THEMES))]
        if theme is None or theme in themes:
            yield Exercise(Origin.MISSED, deal, theme or themes[0])
    mistakes = [(one, review) for review in reviews for one in review.scaled_mistakes]
    for mistake, review in sorted(mistakes, key=lambda pair: -pair[0].loss):
        own_theme = THEME_OF.get(mistake.code)
        if (
            own_theme
            and theme in (None, own_theme)
            and (own := _stored(review.script, mistake.move))
        ):
            exercise = Exercise(Origin.OWN, own, own_theme)
            if exercise.key not in schedule.answered:
                yield exercise
    for exercise in fresh_exercises(schedule.seed, rules, theme, schedule.next_number):
        schedule.next_number = exercise.deal.view(None).number + 1
        yield exercise


def fresh_exercises(
    seed: str, rules: Rules, theme: str | None, first: int = 1
) -> Iterator[Exercise]:
    failures = 0
    for number in count(first):
        found = fresh_position(seed, number, rules, theme)
        failures = 0 if found else failures + 1
        if found:
            yield Exercise(Origin.FRESH, *found)
        elif failures == MOST_FAILURES:
            return


def _stored(script: str, move: int | None = None) -> Deal | None:
    """The position before that move, or at the script's end. A damaged script gives none."""
    with suppress(ValueError, IndexError):
        deal = read_script(script).deal
        view = (deal := deal if move is None else rewound(deal, move - 1)).view(deal.turn)
        if knows_hand(view) and any(one.cards for one in view.legal_moves()):
            return deal
    return None
