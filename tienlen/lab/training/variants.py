"""The rules and prices that the network trains under."""

from __future__ import annotations

import numpy as np

from tienlen.rules import PRICES, STANDARD, Rules, excluded_by

PLAIN_SHARE = 0.5  # of deals, which have the game's own rules and nothing else

# The chance of each house rule, in the other deals.
_RULE_CHANCES = {
    "two-players": 0.12,
    "three-players": 0.14,
    "four-pairs-anytime": 0.15,
    "bombs-anytime": 0.1,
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


def draw_rules(rng: np.random.Generator, game: str = STANDARD) -> Rules:
    """Rules for the network of `standard` or of `northern`, which always keeps `follow-suit`."""
    if rng.random() < PLAIN_SHARE:
        return Rules(game)
    names = [name for name in Rules(game).names if name == "follow-suit" or rng.random() < 0.5]
    for name, chance in _RULE_CHANCES.items():
        if rng.random() < chance and set(names).isdisjoint(excluded_by(name)):
            names.append(name)
    prices = {}
    for group, chance, fewest, most in _PRICE_GROUPS:
        if rng.random() < chance:
            factor = 0 if rng.random() < _FREE_SHARE else 2 ** rng.uniform(fewest, most)
            for name in group:
                usual = PRICES[name].default or _USUAL_EXTRA
                prices[name] = round(usual * factor * 2 ** rng.normal(0, 0.35))
    return Rules(names + [f"{name}={coins}" for name, coins in prices.items()])
