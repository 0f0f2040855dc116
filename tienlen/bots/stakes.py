"""How much is at stake under a table's rules and prices."""

from __future__ import annotations

from functools import lru_cache

from tienlen.core.bits import THREE_OF_SPADES
from tienlen.core.state import ENDS_AT_FIRST_OUT
from tienlen.rules import Rules, charged_prices, rule_flags
from tienlen.view import View, played_by_seat


def coin_scale(view: View) -> float:
    """How many coins in this position matter as much as one does under the standard rules."""
    return coin_spread(view.rules, _three_spades_counts(view)) / coin_spread(Rules())


@lru_cache(maxsize=64)
def coin_spread(rules: Rules, with_three_spades: bool = True) -> float:
    """About how far a deal's coins spread. It is never less than 1."""
    price = rules.prices
    if "count-cards" in rules:
        places = 5 * price["card"] + price["frozen-card"] / 4
    elif "winner-takes-all" in rules:
        places = price["last"] / 2 + price["frozen"] / 20
    else:
        places = (price["last"] + price["third"]) / 3 + price["frozen"] / 20
    twos = (price["black-two"] + price["red-two"]) / 6
    charged = charged_prices(rules)
    bombs = (
        sum(price[name] for name in ("three-pairs", "quad", "four-pairs") if name in charged) / 30
    )
    threes = (price["out-on-three-spades"] + price["left-with-three-spades"] / 4) / 5
    everyone_pays = rule_flags(rules) & ENDS_AT_FIRST_OUT
    return max(
        (places + twos + bombs) * (2 if everyone_pays else 1) + threes * with_three_spades, 1
    )


def _three_spades_counts(view: View) -> bool:
    """Whether what is still to be played can bring about one of the two payments for 3♠."""
    if view.lowest_opens or sum(played_by_seat(view)) & THREE_OF_SPADES:
        return False
    return not any(view.places) or view.rules.prices["left-with-three-spades"] > 0
