"""A rating in words, by the built-in bots that mark the scale."""

from __future__ import annotations

from tienlen.rating import MARKS, Rating
from tienlen.wording.labels import level_name
from tienlen.wording.language import tr

_LEVEL_WITHIN = 30  # points


def rating_text(rating: Rating) -> str:
    """Such as "between medium and hard"."""
    gaps = {level_name(level): mark.shown - rating.shown for level, mark in MARKS.items()}
    below = [level for level, gap in gaps.items() if gap < 0]
    above = [level for level, gap in gaps.items() if gap > 0]
    for level, gap in gaps.items():
        if abs(gap) <= _LEVEL_WITHIN:
            return tr("level with {level}", level=level)
    if not below:
        return tr("below {level}", level=above[0])
    if not above:
        return tr("above {level}", level=below[-1])
    return tr("between {lower} and {higher}", lower=below[-1], higher=above[0])
