"""All that is fixed before a deal's first move."""

from __future__ import annotations

from dataclasses import dataclass

from tienlen.core.bits import HAND_SIZE
from tienlen.core.state import (
    PRICE_LEFT_WITH_THREE_SPADES,
    PRICE_OUT_ON_THREE_SPADES,
    STARTING_COINS,
)
from tienlen.notation import format_cards
from tienlen.rules import Rules, rules_row
from tienlen.shuffle import MAX_NUMBER


@dataclass(frozen=True)
class Setup:
    rules: Rules
    hands: tuple[int, ...]  # bit masks
    opener: int | None  # None: whoever holds the lowest card, and with that card
    coins: tuple[int, ...]
    number: int
    unknown: tuple[int, ...] = ()  # the seats of which `hands` has only the cards that were seen

    def __post_init__(self) -> None:
        seats = self.rules.seats
        if len(self.hands) != seats:
            raise ValueError(f"these rules need {seats} hands, not {len(self.hands)}")
        if len(self.coins) != seats:
            raise ValueError(f"these rules need {seats} balances, not {len(self.coins)}")
        if self.opener is not None and self.opener not in range(seats):
            raise ValueError(f"there is no seat {self.opener!r} to open")
        if not 1 <= self.number <= MAX_NUMBER:
            raise ValueError(f"deals are numbered from 1 to {MAX_NUMBER:,}")
        dealt = 0
        for seat, hand in enumerate(self.hands):
            if hand.bit_count() != HAND_SIZE and seat not in self.unknown:
                raise ValueError(f"seat {seat} needs {HAND_SIZE} cards, not {hand.bit_count()}")
            if dealt & hand:
                raise ValueError(f"{format_cards(dealt & hand)} cannot be in two hands")
            dealt |= hand


def starting_coins(rules: Rules) -> tuple[int, ...]:
    return (rules_row(rules)[STARTING_COINS],) * rules.seats


def lone_opener(rules: Rules, number: int) -> int | None:
    """Who opens a deal that follows no other, as in the arena or a drill. None is the lowest card.

    A deal that the lowest card opens spends 3♠ at once. So where 3♠ has a price, each seat in turn
    opens a deal with any play, as a match's winner does, and the lowest card opens the deal after.
    """
    row, turn = rules_row(rules), number % (rules.seats + 1)
    has_price = row[PRICE_OUT_ON_THREE_SPADES] or row[PRICE_LEFT_WITH_THREE_SPADES]
    return turn - 1 if has_price and turn else None
