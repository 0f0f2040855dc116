"""A deal's set-up, gathered line by line until the first move or check."""

from __future__ import annotations

from dataclasses import dataclass, field

from tienlen.core.bits import HAND_SIZE, THREE_OF_SPADES
from tienlen.core.instant_wins import NO_INSTANT_WIN, instant_win
from tienlen.core.state import MAX_SEATS
from tienlen.deal_setup import Setup
from tienlen.match import MatchLog, Note
from tienlen.notation import format_cards
from tienlen.rules import rule_flags
from tienlen.script.moves import WrittenMove
from tienlen.shuffle import deal_hands
from tienlen.wording.language import tr


@dataclass
class Draft:
    line: int  # where the deal begins
    number: int
    opener: int | None
    coins: tuple[int, ...]
    hands: dict[int, int] = field(default_factory=dict)
    unknown: set[int] = field(default_factory=set)  # the seats whose `hand` line has a `?`
    notes: list[Note] = field(default_factory=list)

    def give(self, seat: int, cards: int, *, is_unknown: bool) -> None:
        if cards.bit_count() > HAND_SIZE:
            raise ValueError(
                tr(
                    "a hand has at most {most} cards, not {given}",
                    most=HAND_SIZE,
                    given=cards.bit_count(),
                )
            )
        for other, hand in self.hands.items():
            if cards & hand:
                raise ValueError(
                    tr(
                        "{cards} is already in hand {seat}",
                        cards=format_cards(cards & hand),
                        seat=other,
                    )
                )
        self.hands[seat] = cards
        if is_unknown:
            self.unknown.add(seat)

    def start(self, match: MatchLog, first_move: WrittenMove | None) -> None:
        """Deals the cards. The first move may show which unknown hand holds the lowest card."""
        hands = self._dealt(match)
        if self.unknown and self.opener is None:
            self._place_lowest_card(hands, rule_flags(match.rules), first_move)
        unknown = tuple(sorted(self.unknown))
        match.start(Setup(match.rules, tuple(hands), self.opener, self.coins, self.number, unknown))
        match.entry.notes = self.notes

    def _dealt(self, match: MatchLog) -> list[int]:
        given = [self.hands.get(seat, 0) for seat in range(match.rules.seats)]
        known = [seat for seat in range(len(given)) if seat not in self.unknown]
        short = [seat for seat in known if given[seat].bit_count() < HAND_SIZE]
        if not short:
            return given
        if match.seed is None:
            raise ValueError(
                tr(
                    "hand {seat} of deal {number} has {given} of its 13 cards: give every hand"
                    " whole, or a seed to deal the rest, or write hand {seat}: ? if nobody"
                    " knows it",
                    seat=short[0],
                    number=self.number,
                    given=given[short[0]].bit_count(),
                )
            )
        whole = deal_hands(match.seed, self.number, given)
        return [whole[seat] if seat in known else given[seat] for seat in range(len(given))]

    def _place_lowest_card(self, hands: list[int], flags: int, move: WrittenMove | None) -> None:
        """Gives the card that must open to an unknown hand, unless a known card is the lowest."""
        seen = sum(hands)
        if seen & THREE_OF_SPADES:
            return
        if len(hands) == MAX_SEATS:
            lowest = THREE_OF_SPADES
        else:
            cards = seen | (move.cards if move else 0)
            lowest = cards & -cards
        if lowest & seen:
            return
        holders = [seat for seat in self.unknown if hands[seat].bit_count() < HAND_SIZE]
        if move and move.seat in holders:
            holders = [move.seat]
        if lowest and len(holders) == 1:
            hands[holders[0]] |= lowest
        elif all(instant_win(hand, flags, 1) == NO_INSTANT_WIN for hand in hands):
            raise ValueError(
                tr(
                    "it is not known who holds the lowest card of deal {number}: start the"
                    " first move with its seat, like 2: 3s, or add an opener line if another"
                    " card opened",
                    number=self.number,
                )
            )
