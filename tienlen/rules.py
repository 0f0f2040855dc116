"""The house rules in force, as one value."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from tienlen.arguments import joined
from tienlen.core import state

STANDARD = "standard"
HOUSE_RULES = {
    "two-players": state.TWO_PLAYERS,
    "three-players": state.THREE_PLAYERS,
    "four-pairs-anytime": state.FOUR_PAIRS_ANYTIME,
    "chain-refund": state.CHAIN_REFUND,
    "count-cards": state.COUNT_CARDS,
    "no-instant-wins": state.NO_INSTANT_WINS,
}
_BOTH_SEAT_RULES = state.TWO_PLAYERS | state.THREE_PLAYERS
_LONGEST_QUOTE = 40


class Rules:
    """`Rules("standard")`, `Rules("two-players, count-cards")`, or the same from a list."""

    __slots__ = ("_flags",)

    def __init__(self, names: Rules | str | Iterable[str] = STANDARD) -> None:
        self._flags: int = names._flags if isinstance(names, Rules) else _parse(names)

    @property
    def names(self) -> tuple[str, ...]:
        """The house rules; none for the standard game."""
        return tuple(name for name, flag in HOUSE_RULES.items() if self._flags & flag)

    @property
    def seats(self) -> int:
        return state.seat_count(self._flags)

    def __contains__(self, name: str) -> bool:
        return name in self.names

    def __eq__(self, other: object) -> bool:
        return self._flags == other._flags if isinstance(other, Rules) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._flags)

    def __str__(self) -> str:
        return " ".join(self.names) or STANDARD

    def __repr__(self) -> str:
        return f"Rules({str(self)!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Rules, (str(self),)


RulesLike = Rules | str | Iterable[str]


def rule_flags(rules: Rules) -> int:
    """The rules as `tienlen.core` reads them."""
    return rules._flags


def _parse(names: str | Iterable[str]) -> int:
    text = joined(names, 'rules are text like "standard" or a list of names')
    flags = 0
    for name in re.findall(r"[^\s,;]+", text.lower()):
        if name in HOUSE_RULES:
            flags |= HOUSE_RULES[name]
        elif name != STANDARD:
            known = ", ".join([STANDARD, *HOUSE_RULES])
            raise ValueError(f"unknown rule {name[:_LONGEST_QUOTE]!r}; the known ones are {known}")
    if flags & _BOTH_SEAT_RULES == _BOTH_SEAT_RULES:
        raise ValueError("two-players and three-players exclude each other")
    return flags
