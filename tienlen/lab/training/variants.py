"""The rules and prices that the network trains under."""

from __future__ import annotations

import numpy as np

from tienlen.rules import HOUSE_RULES, PRICES, Rules

STANDARD_SHARE = 0.5

# The chance of each house rule, in a deal that is not standard.
_RULE_CHANCES = {
    "two-players": 0.12,
    "three-players": 0.14,
    "four-pairs-anytime": 0.15,
    "chain-refund": 0.15,
    "count-cards": 0.17,
    "no-instant-wins": 0.15,
    "winner-takes-all": 0.22,
    "no-last-two": 0.25,
    "leftovers-to-third": 0.15,
    "weak-quad": 0.15,
}
# Prices that tables tend to change together: their chance, and their fewest and most doublings.
_PRICE_GROUPS = (
    (("black-two", "red-two"), 0.35, -2.5, 4.2),
    (("three-pairs", "quad", "four-pairs"), 0.25, -2.5, 3.5),
    (("last", "third", "card", "frozen-card"), 0.08, -3.0, 3.0),
    (("third",), 0.12, -2.5, 1.0),
    (("frozen", "frozen-card"), 0.15, -2.0, 4.0),
    (("out-on-three-spades",), 0.12, -1.0, 3.0),
    (("left-with-three-spades",), 0.1, -1.0, 3.0),
)
_FREE_SHARE = 0.08  # of changed groups, which then cost nothing
_USUAL_EXTRA = 10  # coins, for a price whose default is nothing


def draw_rules(rng: np.random.Generator) -> Rules:
    if rng.random() < STANDARD_SHARE:
        return Rules()
    names: list[str] = []
    for name, chance in _RULE_CHANCES.items():
        if rng.random() < chance and HOUSE_RULES[name].excludes not in names:
            names.append(name)
    prices = {}
    for group, chance, fewest, most in _PRICE_GROUPS:
        if rng.random() < chance:
            factor = 0 if rng.random() < _FREE_SHARE else 2 ** rng.uniform(fewest, most)
            for name in group:
                usual = PRICES[name].default or _USUAL_EXTRA
                prices[name] = round(usual * factor * 2 ** rng.normal(0, 0.35))
    return Rules(names + [f"{name}={coins}" for name, coins in prices.items()])
