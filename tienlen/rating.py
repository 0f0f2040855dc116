"""Ratings: an extended Kalman filter on the coins of each deal, with the bots' ratings fixed.

As in Elo's model, what a player is expected to win from another is a logistic curve of the gap
between them. A rating moves by how far the deal's coins differ from that.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from tienlen.rating_scale import scale_of
from tienlen.rules import Rules

_FIRST_MEAN = 1200.0
_FIRST_DEVIATION = 250.0
_SETTLED_DEVIATION = 100.0  # its margin is a little less than the step from one bot to the next
_DRIFT = 2.5  # how far a person's skill may change in a deal, which keeps a rating able to follow
_GREATEST_EDGE = 920.0  # matches what the bots win from `random`
# What can be won from an opponent far below `easy` depends on the rules more than on skill, so a
# deal against one counts for less.
_WEAK = 800.0
_NOISE_A_WEAK_POINT = 8.0  # for each point by which the opponent is below _WEAK
# Newcomers' ratings are only guesses, so beating them cannot show that someone is strong.
_STRONG = 1350.0
_NOISE_A_STRONG_POINT = 100.0  # against a newcomer, for each point of the player's above _STRONG
_OUTLIER = 4  # standard deviations of luck; a deal's coins count for no more


class Rating(NamedTuple):
    """In points. The defaults are those of a newcomer."""

    mean: float = _FIRST_MEAN
    deviation: float = _FIRST_DEVIATION  # against the opponents' ratings, taken as right
    # The share of `mean` that still rests on the starting rating, this player's or the opponents'.
    # It falls only in play against the bots, or against people who have played them.
    prior_weight: float = 1.0

    @property
    def shown(self) -> int:
        return round(self.mean)

    @property
    def margin(self) -> int:
        """The half-width of the 95% interval, against the bots' fixed ratings."""
        return round(1.96 * max(self.deviation, self.prior_weight * _FIRST_DEVIATION))

    @property
    def is_provisional(self) -> bool:
        return self.deviation > _SETTLED_DEVIATION


# The bots' ratings, which never change and so fix the scale.
MARKS = {
    level: Rating(points, deviation=0.0, prior_weight=0.0)
    for level, points in (
        ("easy", 1000.0),
        ("medium", 1270.0),
        ("hard", 1500.0),
        ("expert", 1620.0),
    )
}


def expected_edge(gap: float) -> float:
    """What a lead of so many points brings in, in points. There is only so much to win."""
    return _GREATEST_EDGE * math.tanh(gap / _GREATEST_EDGE)


def rate(ratings: Sequence[Rating], net: Sequence[int], rules: Rules) -> list[Rating]:
    """The ratings after a deal, by seat. A bot's comes back unchanged."""
    scale = scale_of(rules)
    if not scale.skill:  # these prices pay nothing for playing well
        return list(ratings)
    points_a_coin = 100 / scale.skill
    luck = scale.luck * points_a_coin
    return [
        _updated(own, [*ratings[:seat], *ratings[seat + 1 :]], coins * points_a_coin, luck)
        if own.deviation
        else own
        for seat, (own, coins) in enumerate(zip(ratings, net, strict=True))
    ]


def _updated(own: Rating, others: list[Rating], result: float, luck: float) -> Rating:
    """One step of the filter. The result and its standard deviation are in points."""
    expected = slope = excess_weight = 0.0
    noise = luck**2
    for other in others:
        edge = expected_edge(own.mean - other.mean)
        sensitivity = (1 - (edge / _GREATEST_EDGE) ** 2) / len(others)
        expected += edge / len(others)
        slope += sensitivity
        noise += (sensitivity * other.deviation) ** 2
        noise += (_doubt(own, other) / len(others)) ** 2
        excess_weight += sensitivity * (own.prior_weight - other.prior_weight)
    variance = own.deviation**2 + _DRIFT**2
    gain = variance * slope / (variance * slope**2 + noise)
    surprise = max(-_OUTLIER * luck, min(result - expected, _OUTLIER * luck))
    return Rating(
        own.mean + gain * surprise,
        min(math.sqrt(variance * (1 - gain * slope)), _FIRST_DEVIATION),
        own.prior_weight - gain * excess_weight,
    )


def _doubt(own: Rating, other: Rating) -> float:
    """The noise, in points, that is added because this opponent says little about the player."""
    newness = max(other.deviation - _SETTLED_DEVIATION, 0) / (_FIRST_DEVIATION - _SETTLED_DEVIATION)
    too_weak, too_strong = max(_WEAK - other.mean, 0), max(own.mean - _STRONG, 0)
    return _NOISE_A_WEAK_POINT * too_weak + _NOISE_A_STRONG_POINT * newness * too_strong
