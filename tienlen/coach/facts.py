"""Facts about a position that a reason can rest on. They come from the cards alone."""

from __future__ import annotations

from collections.abc import Iterator

from tienlen.bots.candidates import room_to_answer
from tienlen.bots.position import most_cards, opponents, position_of, risks_feeding, unseen_cards
from tienlen.cards import cards_of, mask_of
from tienlen.core.bits import DECK, HAND_SIZE, TWOS
from tienlen.core.combinations import bomb_of, choppers, is_chop, may_follow, rivals
from tienlen.core.liability import holds_back
from tienlen.core.prices import chop_price, leftovers
from tienlen.core.state import CHAIN_REFUND, HAND, PASSED, RULES, TABLE, next_seat
from tienlen.findings import Fact, FactKind
from tienlen.move import PASS
from tienlen.view import View

FEW_CARDS = 5  # a hand this short is worth naming
_MOST_LISTED = 4  # a fact lists at most this many cards that are still out
_MOST_GONE = 8  # and at most this many that are gone
_EARLY = 8  # a 2 is spent early if its player still holds this many cards
_OFTEN = 2  # a seat has passed often after this many passes


class Facts:
    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self._view, self._me, self._s = view, view.seat, position_of(view)
        self._unseen, self._flags = unseen_cards(self._s), self._s[RULES]
        self.opponents = [
            at for at, place in enumerate(view.places) if at != self._me and not place
        ]

    def strength(self, cards: int, weaker: int = 0) -> Iterator[Fact]:
        """How hard a play is to beat, if that can be said in a few words."""
        if not cards:
            return
        named, room = cards_of(cards), room_to_answer(self._s)
        may_be_chopped = choppers(cards, self._unseen, room, self._flags) > 0
        higher = DECK & -(cards << 1) & may_follow(cards, self._flags) if len(named) == 1 else 0
        if not room:
            yield Fact(FactKind.ALL_HAVE_PASSED)
        elif not rivals(cards, self._unseen, HAND_SIZE, self._flags):
            # A seat that has passed may still hold a bomb.
            if choppers(cards, self._unseen, most_cards(self._s, opponents(self._s)), self._flags):
                yield Fact(
                    FactKind.ONLY_A_BOMB if may_be_chopped else FactKind.TOO_FEW_CARDS, named
                )
            elif 0 < higher.bit_count() <= _MOST_GONE and not higher & mask_of(self._view.hand):
                yield Fact(FactKind.HIGHER_ARE_GONE, named, others=cards_of(higher))
            else:
                yield Fact(FactKind.UNBEATABLE, named)
        elif may_be_chopped:
            return
        elif not rivals(cards, self._unseen, room, self._flags):
            yield Fact(FactKind.TOO_FEW_CARDS, named)
        elif higher and (higher & self._unseen).bit_count() <= _MOST_LISTED:
            yield Fact(FactKind.FEW_HIGHER, named, others=cards_of(higher & self._unseen))
        elif higher and weaker.bit_count() == 1:
            more = (
                rivals(weaker, self._unseen, 1, self._flags) - (higher & self._unseen).bit_count()
            )
            if more > 0:
                yield Fact(FactKind.FEWER_HIGHER, named, others=cards_of(weaker), number=more)

    def cards_left(self, seat: int) -> Fact:
        return Fact(FactKind.CARDS_LEFT, seat=seat, number=self._view.counts[seat])

    def shortest_hand(self, at_most: int = FEW_CARDS) -> Iterator[Fact]:
        seat = min(self.opponents, key=self._view.counts.__getitem__)
        if self._view.counts[seat] <= at_most:
            yield self.cards_left(seat)

    def blocking(self, seat: int, best: int, played: int) -> Fact:
        """Why the best move is the better one for keeping that seat from going out."""
        named, held = cards_of(best), self._view.counts[seat]
        left = played or self._s[TABLE]  # a pass leaves the table to be beaten
        ours, theirs = (rivals(cards, self._unseen, held, self._flags) for cards in (best, left))
        if not (ours or choppers(best, self._unseen, held, self._flags)):
            return Fact(FactKind.CANNOT_ANSWER, named, seat, cards_of(played))
        if best.bit_count() == left.bit_count() and ours < theirs and not self._view.passed[seat]:
            return Fact(FactKind.HARDER_TO_PASS, named, seat, cards_of(left))
        return Fact(FactKind.HOLDS_UP, named, seat, cards_of(played))

    def yet_to_play(self) -> Iterator[Fact]:
        """Names the opponent who has played no card, if there is exactly one."""
        seats = [seat for seat in self.opponents if self._view.counts[seat] == HAND_SIZE]
        if len(seats) == 1:
            yield Fact(FactKind.HAS_NOT_PLAYED, seat=seats[0])

    def twos_out(self) -> Iterator[Fact]:
        if twos := self._unseen & TWOS:
            yield Fact(FactKind.TWOS_OUT, others=cards_of(twos))

    def chop_income(self, kind: FactKind, bomb: int) -> Fact:
        table = self._s[TABLE]
        coins = chop_price(self._s, table) + self._view.chain
        return Fact(kind, cards_of(bomb), self._view.owner, cards_of(table), coins)

    def chop_cost(self, cards: int, played: int) -> Fact:
        """What it costs if those cards are chopped: at once if they are `played`, or else later."""
        coins = chop_price(self._s, cards)
        if cards != played:
            return Fact(FactKind.CHOPPED_LATER, cards_of(cards), None, cards_of(played), coins)
        if is_chop(cards, self._s[TABLE]):
            received = chop_price(self._s, self._s[TABLE]) + self._view.chain
            coins += received * (2 if self._flags & CHAIN_REFUND else 1)
        return Fact(FactKind.CHOP_COSTS, cards_of(cards), number=coins)

    def leftovers_cost(self, cards: int) -> Fact:
        return Fact(FactKind.LEFTOVERS_COST, cards_of(cards), number=leftovers(self._s, cards)[0])

    def leftovers_remedy(self, cards: int, best: int) -> Fact:
        """How the best move helps with 2s or a bomb that may be left in hand."""
        hand, kind = self._s[HAND + self._me], FactKind.HELPS_TO_PLAY
        if cards & best and (best & TWOS or bomb_of(best)):
            kind = FactKind.PLAY_IT_NOW
        elif cards & best and leftovers(self._s, hand ^ best)[0] < leftovers(self._s, hand)[0]:
            kind = FactKind.BREAKS_UP_BOMB
        return Fact(kind, cards_of(best), others=cards_of(cards))

    def sign_of_a_bomb(self, seat: int) -> Fact:
        """What the seat has done that points to one, or at least leaves room for it."""
        held, passes = HAND_SIZE, 0
        for mover, move in self._view.history:
            if mover == seat:
                held, passes = held - len(move.cards), passes + (move == PASS)
                if move.cards and not mask_of(move.cards) & ~TWOS and held >= _EARLY:
                    return Fact(FactKind.EARLY_TWO, move.cards, seat)
        kind = FactKind.PASSED_OFTEN if passes >= _OFTEN else FactKind.ROOM_FOR_A_BOMB
        return Fact(kind, seat=seat, number=self._view.counts[seat])

    def liability(self, played: int, best: int) -> Iterator[Fact]:
        if holds_back(self._s, played):
            yield Fact(FactKind.LIABLE_IF_FROZEN)
        elif risks_feeding(self._s, played):
            seat = next_seat(opponents(self._s) & ~self._s[PASSED], self._me)
            yield self.cards_left(seat)
            yield Fact(FactKind.LIABLE_IF_FED, cards_of(played or self._s[TABLE]), seat)
            if best and risks_feeding(self._s, best):  # it lessens the risk, and does not end it
                yield self.blocking(seat, best, played)
