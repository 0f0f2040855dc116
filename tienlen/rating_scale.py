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
    (): {4: (2.45, 20.8), 3: (2.4, 20.9), 2: (3.0, 26.5)},
    ("follow-suit",): {4: (1.85, 18.2), 3: (1.55, 17.8), 2: (1.55, 21.6)},
    ("count-cards",): {4: (3.6, 33.7), 3: (3.1, 27.6), 2: (2.5, 20.5)},
    ("count-cards", "follow-suit"): {4: (1.9, 20.7), 3: (1.45, 16.9), 2: (1.15, 12.7)},
    ("winner-takes-all",): {4: (4.8, 43.7), 3: (4.0, 35.7), 2: (3.0, 26.4)},
    ("winner-takes-all", "follow-suit"): {4: (3.5, 40.0), 3: (2.5, 32.0), 2: (1.55, 21.6)},
}
# How much a coin of each price adds to skill and to luck, beside a coin of `last`.
_WEIGHTS = {
    "black-two": (0.2, 0.3),
    "red-two": (0.2, 0.3),
    "three-pairs": (0.02, 0.2),
    "quad": (0.02, 0.15),
    "four-pairs": (0.01, 0.05),
    "last": (1.0, 1.0),
    "third": (0.5, 1.0),
    "frozen": (0.05, 0.2),
    "instant-win": (0.0, 0.2),
    "card": (6.0, 6.0),
    "frozen-card": (0.5, 2.0),
    "out-on-three-spades": (0.1, 0.2),
    "left-with-three-spades": (0.1, 0.3),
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
