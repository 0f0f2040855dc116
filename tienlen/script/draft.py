"""A deal's set-up, gathered line by line until the first move or check."""

from __future__ import annotations

from dataclasses import dataclass, field

from tienlen.core.bits import HAND_SIZE
from tienlen.deal_setup import Setup
from tienlen.match import Match, Note
from tienlen.notation import format_cards
from tienlen.shuffle import deal_hands


@dataclass
class Draft:
    line: int  # where the deal begins
    number: int
    opener: int | None
    coins: tuple[int, ...]
    hands: dict[int, int] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)

    def give(self, seat: int, cards: int) -> None:
        if cards.bit_count() > HAND_SIZE:
            raise ValueError(f"a hand has at most {HAND_SIZE} cards, not {cards.bit_count()}")
        for other, hand in self.hands.items():
            if cards & hand:
                raise ValueError(f"{format_cards(cards & hand)} is already in hand {other}")
        self.hands[seat] = cards

    def start(self, match: Match) -> None:
        hands = tuple(self.hands.get(seat, 0) for seat in range(match.rules.seats))
        short = [seat for seat, hand in enumerate(hands) if hand.bit_count() < HAND_SIZE]
        if short:
            if match.seed is None:
                raise ValueError(
                    f"hand {short[0]} of deal {self.number} has {hands[short[0]].bit_count()} of"
                    f" its {HAND_SIZE} cards: give every hand whole, or a seed to deal the rest"
                )
            hands = deal_hands(match.seed, self.number, hands)
        match.start(Setup(match.rules, hands, self.opener, self.coins, self.number))
        match.entry.notes = self.notes
