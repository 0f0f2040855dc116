"""Reviews and the search for drills, as jobs of about one search each.

Other work can run between two jobs, so even with one worker no question waits for a whole review.
The jobs import the coach themselves, since the server's own process never loads Numba.
"""

from __future__ import annotations

import secrets
from collections.abc import Awaitable, Callable
from typing import Any

from tienlen import __version__
from tienlen.coach.effort import MOST_FAILURES, Tried
from tienlen.coach.progress import summary_of
from tienlen.coach.themes import THEME_OF
from tienlen.deal import rewound
from tienlen.findings import Review, Split, Verdict
from tienlen.rules import Rules
from tienlen.script import read_script
from tienlen.shuffle import random_seed
from tienlen_service.stores.study import Drill, KeptReview, Wanted
from tienlen_service.study.deals import known_view

Run = Callable[..., Awaitable[Any]]  # a method of `Workers`


async def review(run: Run, script: str, seat: int) -> tuple[Review, list[Drill]]:
    """The review, and its mistakes as drills."""
    numbers = await run(_real_choices, script, seat)
    verdicts = [await run(_judge, script, number) for number in numbers]
    found: tuple[Review, list[Drill]] = await run(_review_of, script, seat, verdicts)
    return found


def kept_part(found: Review) -> KeptReview:
    split = Split(found.coins_from_cards, found.coins_lost, found.luck or 0)
    return KeptReview(__version__, summary_of(found, "").mistakes, split)


async def fresh_drill(run: Run, wanted: Wanted) -> Drill | None:
    seed, first = random_seed(), 1 + secrets.randbelow(10**6)
    for number in range(first, first + MOST_FAILURES):
        tried = Tried()
        while not tried.is_over:
            tried, drill = await run(_search_once, seed, number, wanted, tried)
            if isinstance(drill, Drill):
                return drill
    return None


def _real_choices(script: str, seat: int) -> list[int]:
    from tienlen.coach.analysis import real_choices

    known_view(deal := read_script(script).deal, seat)
    return real_choices(deal, seat)


def _judge(script: str, number: int) -> Verdict:
    from tienlen.coach.analysis import judge_move

    return judge_move(read_script(script).deal, number)


def _review_of(script: str, seat: int, verdicts: list[Verdict]) -> tuple[Review, list[Drill]]:
    from tienlen.coach.analysis import review_of
    from tienlen.coach.exercises import Exercise, Origin

    deal, drills = read_script(script).deal, []
    found = review_of(deal, seat, verdicts)
    for move, code, loss in summary_of(found, script).scaled_mistakes:
        if code in THEME_OF:
            own = Exercise(Origin.OWN, rewound(deal, move - 1), THEME_OF[code])
            drills.append(Drill(own.key, own.origin.value, own.theme, own.script, loss=loss))
    return found, drills


def _search_once(
    seed: str, number: int, wanted: Wanted, tried: Tried
) -> tuple[Tried, Drill | None]:
    from tienlen.coach.drills import search_once
    from tienlen.coach.exercises import Exercise, Origin

    tried, found = search_once(seed, number, Rules(wanted.rules), wanted.theme or None, tried)
    if found is None:
        return tried, None
    fresh = Exercise(Origin.FRESH, *found)
    return tried, Drill(
        fresh.key, fresh.origin.value, fresh.theme, fresh.script, asked_for=wanted.key
    )
