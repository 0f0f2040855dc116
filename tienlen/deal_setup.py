"""All that is fixed before a deal's first move."""

from __future__ import annotations

from dataclasses import dataclass

from tienlen.core.bits import HAND_SIZE
from tienlen.core.state import STARTING_COINS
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
