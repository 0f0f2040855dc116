"""A deal as the built-in bots read it: the engine's state, and a memory of the moves so far.

A position made from a view holds one hand. In the kernel it holds all four, and the same functions
read only that of the seat to move; a test holds the two to the same choices.
"""

from __future__ import annotations

from tienlen.core import state
from tienlen.core.bits import DECK, TWOS, suits_of
from tienlen.core.combinations import PAIR, SINGLE, STRAIGHT, kind_of, rivals
from tienlen.core.layout import Layout
from tienlen.core.liability import may_feed
from tienlen.core.movegen import Moves, legal_moves
from tienlen.core.prices import is_charged
from tienlen.core.state import (
    ACTIVE,
    HAND,
    MAX_SEATS,
    NOBODY,
    PASSED,
    PLAYED,
    REQUIRED,
    STATE_SIZE,
    TABLE,
    TURN,
    State,
    cards_left,
    next_seat,
)
from tienlen.deal import Deal, state_seen_by_mover
from tienlen.move import move_mask
from tienlen.rules import STANDARD_ROW, rules_row
from tienlen.view import History, View, played_by_seat, situation

_memory = Layout(STATE_SIZE)
TRAIL = _memory.field()  # a hash of the moves so far
LAST_PLAY = _memory.field()
# The lowest play of each kind that a seat has passed on.
DECLINED_SINGLE = _memory.block(MAX_SEATS)
DECLINED_PAIR = _memory.block(MAX_SEATS)
DECLINED_STRAIGHT = _memory.block(MAX_SEATS)
# The cards of all the singles, and of all the pairs, that it has passed on.
UNFOLLOWED_SINGLES = _memory.block(MAX_SEATS)
UNFOLLOWED_PAIRS = _memory.block(MAX_SEATS)
LATEST = _memory.block(MAX_SEATS)  # its latest play
POSITION_SIZE = _memory.size

_STAKE_PARTS = 32
STANDARD_STAKE = _STAKE_PARTS * STANDARD_ROW[state.PRICE_LAST]

HASH_RANGE = 1 << 62
_HALF = (1 << 31) - 1


def position_of(view: View, *, with_memory: bool = True) -> State:
    """The position of the seat to move."""
    assert view.seat is not None
    s = [0] * POSITION_SIZE
    s[: state.RULES_SIZE] = rules_row(view.rules)
    s[state.LOWEST_OPENS] = int(view.lowest_opens)
    s[TURN] = view.seat
    s[HAND + view.seat], s[TABLE], s[REQUIRED], _, _ = situation(view)
    s[state.OWNER] = NOBODY if view.owner is None else view.owner
    s[state.CHAIN] = view.chain
    for seat, place in enumerate(view.places):
        s[ACTIVE] |= (place == 0) << seat
        s[PASSED] |= view.passed[seat] << seat
        s[state.FROZEN] |= view.frozen[seat] << seat
    s[PLAYED : PLAYED + len(view.counts)] = played_by_seat(view)
    return _after(s, view.history) if with_memory else s


def position_in(deal: Deal, *, with_memory: bool = True) -> State:
    """As `position_of` the view of the seat to move, without the cost of building that view."""
    s = state_seen_by_mover(deal) + [0] * (POSITION_SIZE - STATE_SIZE)
    return _after(s, deal.history) if with_memory else s


def _after(s: State, history: History) -> State:
    for seat, move in history:
        remember(s, seat, move_mask(move))
    return s


def remember(s: State, seat: int, cards: int) -> None:
    s[TRAIL] = mix(s[TRAIL], cards)
    if cards:
        s[LAST_PLAY] = s[LATEST + seat] = cards
        return
    declined = s[LAST_PLAY]
    field = declined_field(declined)
    if field and (not s[field + seat] or declined < s[field + seat]):
        s[field + seat] = declined
    if field == DECLINED_SINGLE:
        s[UNFOLLOWED_SINGLES + seat] |= declined
    elif field == DECLINED_PAIR:
        s[UNFOLLOWED_PAIRS + seat] |= declined


def has_declined(s: State, seat: int, cards: int) -> bool:
    """Whether the seat has passed on a lower play, which any answer to this one would beat too."""
    if not s[state.RULES] & state.FOLLOW_SUIT:
        field = declined_field(cards)
        return field != 0 and 0 < s[field + seat] < cards
    if cards.bit_count() > 2:
        return False
    field = UNFOLLOWED_SINGLES if cards.bit_count() == 1 else UNFOLLOWED_PAIRS
    return s[field + seat] & suits_of(cards) & (cards & -cards) - 1 != 0


def declined_field(cards: int) -> int:
    """Where passes on this kind of play are remembered, or 0 if they are not."""
    kind = kind_of(cards)
    if kind == SINGLE:
        return DECLINED_SINGLE
    if kind == PAIR:
        return DECLINED_PAIR
    return DECLINED_STRAIGHT if kind == STRAIGHT else 0


def mix(digest: int, value: int) -> int:
    """Stirs a value into a 62-bit hash. Nothing overflows, so compiled code agrees with Python."""
    high, low = (digest ^ value) >> 31, (digest ^ value) & _HALF
    for _ in range(3):
        product = (low + 0x1E3779B9) * 0x5BD1E995
        high, low = low, (high ^ product ^ product >> 29) & _HALF
    return high << 31 | low


def random_bits(s: State, seed: int) -> int:
    """All of a bot's randomness: a hash of its own seed and what it has seen."""
    return mix(mix(seed, s[TRAIL]), s[HAND + s[TURN]])


def top_rank(cards: int) -> int:
    """From 1 for a 3 to 13 for a 2, and 0 for no cards."""
    return (cards.bit_length() + 3) >> 2


def own_moves(s: State, every_suit: bool, out: Moves) -> int:
    seat = s[TURN]
    has_passed = s[PASSED] >> seat & 1 == 1
    hand, flags = s[HAND + seat], s[state.RULES]
    return legal_moves(hand, s[TABLE], s[REQUIRED], has_passed, flags, every_suit, out)


def unseen_cards(s: State) -> int:
    played = s[PLAYED] | s[PLAYED + 1] | s[PLAYED + 2] | s[PLAYED + 3]
    return DECK & ~played & ~s[HAND + s[TURN]]


def opponents(s: State) -> int:
    return s[ACTIVE] & ~(1 << s[TURN])


def stake(rules: state.RulesRow) -> int:
    """The unit that prices are compared with: what a better place is worth, in 32nds of a coin.

    It is at least a 32nd of any 2's or bomb's price, so that those ratios stay in a known range.
    """
    if rules[state.RULES] & state.COUNT_CARDS:
        places = 10 * rules[state.PRICE_CARD]
    elif is_charged(state.PRICE_THIRD, rules[state.RULES]):
        places = max(rules[state.PRICE_LAST], 2 * rules[state.PRICE_THIRD])
    else:
        places = rules[state.PRICE_LAST]
    parts = max(places * _STAKE_PARTS, 1)
    for field in range(state.PRICE_BLACK_TWO, state.PRICE_FOUR_PAIRS + 1):
        if is_charged(field, rules[state.RULES]):
            parts = max(parts, rules[field])
    return parts


def three_spades_prize(s: State) -> int:
    """What going out on 3♠ would earn from each seat. Only the winner can earn it."""
    return s[state.PRICE_OUT_ON_THREE_SPADES] if nobody_is_out(s) else 0


def nobody_is_out(s: State) -> bool:
    return s[ACTIVE].bit_count() == state.seat_count(s[state.RULES])


def risks_feeding(s: State, cards: int) -> bool:
    """Whether the next seat could win on its last card, and so make this move's author liable."""
    in_round = opponents(s) & ~s[PASSED]
    if not (in_round and may_feed(s, cards) and nobody_is_out(s)):
        return False
    after = next_seat(in_round, s[TURN])
    if cards_left(s, after) != 1 or (not cards and after == s[state.OWNER]):
        return False
    barred = TWOS if s[state.RULES] & state.NO_LAST_TWO else 0
    return rivals(cards if cards else s[TABLE], unseen_cards(s) & ~barred, 1, s[state.RULES]) > 0


def most_cards(s: State, seats: int) -> int:
    most = 0
    for seat in range(MAX_SEATS):
        if seats >> seat & 1:
            most = max(most, cards_left(s, seat))
    return most


def fewest_cards(s: State, seats: int) -> int:
    """More than any hand holds if there are no such seats."""
    fewest = 14
    for seat in range(MAX_SEATS):
        if seats >> seat & 1:
            fewest = min(fewest, cards_left(s, seat))
    return fewest
