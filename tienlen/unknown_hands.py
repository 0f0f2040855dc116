"""Hands that nobody wrote down. Such a hand holds whatever its seat goes on to play.

A `Setup` lists only the cards of these hands that were seen. In the state, the bit `UNSEEN` stands
for all the others, so no card is ever made up until `filled_setup` is asked to.
"""

from __future__ import annotations

from dataclasses import replace

from tienlen.core import state
from tienlen.core.bits import DECK, HAND_SIZE, THREE_OF_SPADES, TWOS
from tienlen.core.combinations import strands_twos
from tienlen.core.instant_wins import NO_INSTANT_WIN, instant_win
from tienlen.core.prices import bombs_price, twos_price
from tienlen.core.scoring import pays_leftovers
from tienlen.core.state import HAND, LOWEST_OPENS, PLAYED, RULES, State
from tienlen.deal_setup import Setup
from tienlen.errors import IllegalMove
from tienlen.notation import format_cards
from tienlen.shuffle import MAX_NUMBER, deal_hands
from tienlen.wording.language import tr

UNSEEN = 1 << 56  # far enough above the deck that no rule takes it for a card

_SMALLEST_BOMB = 4
_FILLING_ATTEMPTS = 1000


def marked(seen: int) -> int:
    """A hand as it was dealt, with `UNSEEN` for the cards that it lacks."""
    return seen | UNSEEN if seen.bit_count() < HAND_SIZE else seen


def with_cards_seen(setup: Setup, s: State, seat: int, cards: int) -> Setup:
    """The set-up in which an unknown seat was dealt `cards`, or `IllegalMove` if it cannot be."""
    new = cards & ~setup.hands[seat]
    for holder, hand in enumerate(setup.hands):
        if played := cards & s[PLAYED + holder]:
            raise _impossible("played", seat, played)
        if new & hand:
            raise _impossible("held", seat, new & hand, holder=holder)
    seen = setup.hands[seat] | new
    if seen.bit_count() > HAND_SIZE:
        raise _impossible("too_many", seat, new)
    if undealt := new & ~_unseen_cards(setup):
        raise _impossible("undealt", seat, undealt)
    if instant_win(seen, s[RULES], s[LOWEST_OPENS]) != NO_INSTANT_WIN:
        raise _impossible("instant_win", seat, new)
    goes_out = cards.bit_count() == state.cards_left(s, seat)
    if s[RULES] & state.NO_LAST_TWO and goes_out and not cards & ~TWOS:
        raise IllegalMove("only_twos_left", cards=format_cards(cards), why="last_two")
    return replace(setup, hands=(*setup.hands[:seat], seen, *setup.hands[seat + 1 :]))


def seats_with_unknown_leftovers(setup: Setup, s: State) -> list[int]:
    """In a finished deal, the seats that may owe more for cards that nobody saw."""
    if not s[state.WINNING_PLAY]:  # an instant win, after which nobody pays leftovers
        return []
    unseen, seats = _unseen_cards(setup), []
    three_spades = unseen & THREE_OF_SPADES and s[state.PRICE_LEFT_WITH_THREE_SPADES]
    for seat in setup.unknown:
        if s[HAND + seat] & UNSEEN and pays_leftovers(s, seat):
            has_room = state.cards_left(s, seat) >= _SMALLEST_BOMB
            bombs = has_room and bombs_price(s, unseen | s[HAND + seat])
            if twos_price(s, unseen) or bombs or three_spades:
                seats.append(seat)
    return seats


def filled_setup(setup: Setup, s: State, seed: str) -> Setup:
    """Deals the unseen cards from a seed, in a way that agrees with the play so far."""
    unseen = _unseen_cards(setup)
    for attempt in range(_FILLING_ATTEMPTS):
        # The first attempt uses the deal's own shuffle. The others use numbers beyond any deal's.
        hands = deal_hands(seed, setup.number + attempt * MAX_NUMBER, setup.hands, unseen)
        if all(_is_possible(s, seat, hands[seat]) for seat in setup.unknown):
            return replace(setup, hands=hands, unknown=())
    raise ValueError(
        tr("no way to deal the unseen cards of deal {number} fits its moves", number=setup.number)
    )


def _is_possible(s: State, seat: int, hand: int) -> bool:
    if s[RULES] & state.NO_LAST_TWO and strands_twos(hand, s[PLAYED + seat]):
        return False
    wins = instant_win(hand, s[RULES], s[LOWEST_OPENS]) != NO_INSTANT_WIN
    return hand.bit_count() == HAND_SIZE and not wins


def _unseen_cards(setup: Setup) -> int:
    """The cards that unknown hands may hold. None is below a card that opened as the lowest."""
    seen = sum(setup.hands)
    return DECK & ~seen & (-(seen & -seen) if setup.opener is None else -1)


def _impossible(why: str, seat: int, cards: int, **params: int) -> IllegalMove:
    return IllegalMove("card_not_held", cards=format_cards(cards), why=why, seat=seat, **params)
