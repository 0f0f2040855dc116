"""How much skill and luck are worth in coins, under any rules.

`python -m tests.bench.fit_rating` measures both tables.
"""

from __future__ import annotations

import math
from functools import lru_cache
from typing import NamedTuple

from tienlen.rules import PRICES, Rules, charged_prices


class Scale(NamedTuple):
    skill: float  # the coins a deal that a player wins by being 100 points above the others
    luck: float  # the standard deviation of a seat's coins in one deal


# At the usual prices, by the house rules that change them much, and then by the number of seats.
_SCORING_RULES = ("count-cards", "winner-takes-all", "follow-suit")
_USUAL: dict[tuple[str, ...], dict[int, tuple[float, float]]] = {
    (): {4: (2.65, 20.81), 3: (2.62, 20.98), 2: (3.23, 26.53)},
    ("follow-suit",): {4: (2.04, 18.26), 3: (1.71, 17.79), 2: (1.78, 21.83)},
    ("count-cards",): {4: (3.85, 34.41), 3: (3.35, 27.81), 2: (2.67, 20.57)},
    ("count-cards", "follow-suit"): {4: (2.06, 23.08), 3: (1.6, 18.59), 2: (1.29, 13.53)},
    ("winner-takes-all",): {4: (5.19, 44.51), 3: (4.33, 36.0), 2: (3.17, 26.44)},
    ("winner-takes-all", "follow-suit"): {4: (3.41, 37.31), 3: (2.56, 30.21), 2: (1.75, 21.69)},
}
# For each coin of a price: what it adds to `Scale.skill`, and its weight in `Scale.luck`.
_WEIGHTS = {
    "black-two": (0.0128, 0.336),
    "red-two": (0.0139, 0.289),
    "three-pairs": (0.0005, 0.102),
    "quad": (0.0001, 0.051),
    "four-pairs": (0.0000, 0.025),
    "last": (0.0973, 0.687),
    "third": (0.0228, 0.624),
    "frozen": (0.0023, 0.175),
    "instant-win": (0.0000, 0.319),
    "card": (1.0079, 10.765),
    "frozen-card": (0.0318, 1.959),
    "out-on-three-spades": (0.0062, 0.224),
    "left-with-three-spades": (0.0038, 0.206),
}


@lru_cache(maxsize=64)
def scale_of(rules: Rules) -> Scale:
    """Each price adds to the gain from skill, and to the variance from luck."""
    skill, luck = _USUAL[tuple(name for name in _SCORING_RULES if name in rules)][rules.seats]
    names = [name for name in charged_prices(rules) if name in _WEIGHTS]

    def weighed(prices: dict[str, int]) -> Scale:
        return Scale(
            math.fsum(_WEIGHTS[name][0] * prices[name] for name in names),
            math.hypot(*(_WEIGHTS[name][1] * prices[name] for name in names)),
        )

    here, usual = weighed(rules.prices), weighed({name: PRICES[name].default for name in names})
    return Scale(skill * here.skill / usual.skill, luck * here.luck / usual.luck)
