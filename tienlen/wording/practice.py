"""The sentences of drills and of progress."""

from __future__ import annotations

import math
from collections.abc import Sequence

from tienlen.findings import Split
from tienlen.wording.language import tr, tr_noop, trn
from tienlen.wording.numbers import amount, signed

_DAY_SECONDS = 24 * 3600
_ORIGINS = {
    "missed": tr_noop("you missed it before"),
    "own": tr_noop("from one of your games"),
    "fresh": tr_noop("a fresh position"),
}


def origin_text(origin: str) -> str:
    return tr(_ORIGINS[origin])


def return_text(seconds: float) -> str:
    """For a position that comes back after that long."""
    if seconds <= 0:
        return tr("This position comes back the next time that you drill.")
    return trn(
        "This position comes back in {count} day.",
        "This position comes back in {count} days.",
        math.ceil(seconds / _DAY_SECONDS),
    )


def trend_text(window: int) -> str:
    if window == 1:
        return tr("Deal by deal:")
    return tr("Over time, {count} deals at a time:", count=window)


def luck_text(splits: Sequence[Split]) -> str:
    """Tells luck from skill, in coins a deal. The figures add up to the rounded result."""
    mean = Split.mean(splits)
    return tr(
        "In an average deal, the cards and luck, which you cannot change, gave you {chance}."
        " Your mistakes, which you can, cost you {mistakes}.",
        chance=signed(round(mean.net, 1) + round(mean.mistakes, 1), 1),
        mistakes=amount(mean.mistakes, 1),
    )
