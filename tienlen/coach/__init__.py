"""The coach: advice on a turn, reviews of a deal, the reasons for both, and drills."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tienlen.arguments import whole_number, wrong_type
from tienlen.deal import Deal

if TYPE_CHECKING:
    from tienlen.findings import Review

# The coins that a review charges each level in a deal, under the standard rules and against
# `medium`. The `coach` benchmark measures them.
BOT_LOSSES = {"easy": 14.5, "medium": 7.6, "hard": 3.4, "expert": 0.7}


def review(deal: Deal, seat: int = 0) -> Review:
    """Judges each real choice that the seat has had, only by what it could know then.

    The deal need not be over. A review takes a few seconds, and the first one on a machine waits
    for the search to be compiled.
    """
    if not isinstance(deal, Deal):
        raise wrong_type(deal, "the coach reviews one Deal, such as `match.deal`")
    from tienlen.coach.analysis import review_deal  # it loads the compiler

    return review_deal(deal, whole_number(seat, "a seat"))
