"""What the network reads: lists of the facts that hold, each fact a row of its first layer.

Changing anything here needs a new training run.
"""

from __future__ import annotations

from tienlen.bots.candidates import room_to_answer
from tienlen.bots.planner import PLAY, Stack, hand_cost
from tienlen.bots.position import (
    DECLINED_PAIR,
    DECLINED_SINGLE,
    DECLINED_STRAIGHT,
    LATEST,
    fewest_cards,
    most_cards,
    opponents,
    unseen_cards,
)
from tienlen.bots.threats import choppers, rivals, runs_out
from tienlen.core.bits import rank_counts, ranks_of, ranks_with, run_starts
from tienlen.core.combinations import is_chop, kind_of
from tienlen.core.prices import bombs_price, leftovers
from tienlen.core.state import (
    ACTIVE,
    CHAIN,
    FROZEN,
    HAND,
    OWNER,
    PASSED,
    PLAYED,
    RULES,
    TABLE,
    TURN,
    State,
    cards_left,
    next_seat,
    seat_count,
)
from tienlen.rules import STANDARD_ROW

Facts = dict[int, int]  # an array in the kernel

MAX_VIEW_FACTS = 128
MAX_MOVE_FACTS = 40


class Layout:
    """Hands out the rows of a first layer."""

    def __init__(self, size: int = 0) -> None:
        self.size = size

    def block(self, rows: int) -> int:
        self.size += rows
        return self.size - rows


_RANK_ROWS = 13 * 4 + 8  # the count of each rank, then the exact aces and 2s
_STEPS = 10  # the values of `_coarse`

_hand = Layout(_RANK_ROWS)
_SIZE = _hand.block(14)
_PLAYS = _hand.block(14)
_ODDS = _hand.block(14)
_BOMBS = _hand.block(6)
_HIGHEST = _hand.block(_STEPS)
_SECOND_HIGHEST = _hand.block(_STEPS)
_SECOND_LOWEST = _hand.block(_STEPS)
_MASTERS = _hand.block(5 * 7)
_RUNS_OUT = _hand.block(1)
HAND_ROWS = _hand.size

_seat = Layout()
_COUNT = _seat.block(14)
_ROLE = _seat.block(4 * 5)
_DECLINED_SINGLE = _seat.block(14)
_DECLINED_PAIR = _seat.block(14)
_DECLINED_STRAIGHT = _seat.block(14)
_LATEST = _seat.block(7 * 14)
_PLAYED_RANKS = _seat.block(13)
_SEAT_ROWS = _seat.size

_view = Layout(HAND_ROWS)
_UNSEEN = _view.block(_RANK_ROWS)
_UNSEEN_QUADS = _view.block(4)
_UNSEEN_PAIR_RUNS = _view.block(6)
_SEATS = _view.block(3 * _SEAT_ROWS)
_TABLE_TOP = _view.block(7 * 14)
_TABLE_SIZE = _view.block(13)
_TABLE_RIVALS = _view.block(_STEPS)
_CHAIN = _view.block(6)
_STAKES = _view.block(3 * 3 * 3)
_DANGER = _view.block(6 * 2)
_HOUSE_RULES = _view.block(6)
VIEW_ROWS = _view.size

_move = Layout(HAND_ROWS)  # the hand that the move leaves
_MOVE_TOP = _move.block(7 * 14)
_MOVE_SIZE = _move.block(13)
_RIVALS = _move.block(7 * _STEPS)
_CHOPPERS = _move.block(6)
_CHOPS = _move.block(1)
_PLAYS_SAVED = _move.block(5)
_ODDS_SAVED = _move.block(9)
_PRICE_SHED = _move.block(6)
_FITS_NEXT = _move.block(3 * 3)
MOVE_ROWS = _move.size


def view_facts(s: State, out: Facts, stack: Stack) -> int:
    me, table, unseen = s[TURN], s[TABLE], unseen_cards(s)
    others, seats = opponents(s), seat_count(s[RULES])
    n = hand_facts(s[HAND + me], unseen, most_cards(s, others), 0, out, 0, stack)
    n = _rank_facts(unseen, _UNSEEN, out, n)
    # Opponents still in the deal come first, in turn order: the next to move always has one place.
    base, seat = _SEATS, me
    for _ in range(others.bit_count()):
        seat = next_seat(others, seat)
        n = _seat_facts(s, seat, base, out, n)
        base += _SEAT_ROWS
    frozen = s[FROZEN].bit_count()
    gone = seats - s[ACTIVE].bit_count() - frozen
    out[n] = _UNSEEN_QUADS + min(ranks_with(unseen, 4).bit_count(), 3)
    out[n + 1] = _UNSEEN_PAIR_RUNS + min(run_starts(ranks_with(unseen, 2), 3).bit_count(), 5)
    out[n + 2] = _TABLE_TOP + _kind_and_top(table)
    out[n + 3] = _TABLE_SIZE + table.bit_count()
    out[n + 4] = _STAKES + (seats - 2) * 9 + gone * 3 + frozen
    out[n + 5] = _DANGER + min(fewest_cards(s, others) - 1, 5) * 2 + (s[PLAYED + me] == 0)
    n += 6
    if table:
        out[n] = _TABLE_RIVALS + _coarse(rivals(table, unseen, room_to_answer(s)))
        n += 1
    if s[CHAIN]:
        out[n] = _CHAIN + min(s[CHAIN] // 20, 5)
        n += 1
    return _bit_facts(s[RULES] & 63, _HOUSE_RULES, out, n)


def move_facts(s: State, cards: int, cost_now: int, out: Facts, stack: Stack) -> int:
    """`cost_now` is the `hand_cost` of the whole hand."""
    hand, unseen = s[HAND + s[TURN]], unseen_cards(s)
    others, rest = opponents(s), hand ^ cards
    cost = hand_cost(rest, stack)
    n = _planned_hand_facts(rest, cost, unseen, most_cards(s, others), 0, out, 0, stack)
    out[n] = _MOVE_TOP + _kind_and_top(cards)
    if not cards:
        return n + 1
    size, room = cards.bit_count(), room_to_answer(s)
    higher = rivals(cards, unseen, room)
    # Whether this play may let the next seat, or a later one, go out.
    in_round = others & ~s[PASSED]
    fits = 0
    if in_round and cards_left(s, next_seat(in_round, s[TURN])) == size:
        fits = 2
    elif fewest_cards(s, in_round) == size:
        fits = 1
    out[n + 1] = _MOVE_SIZE + size
    out[n + 2] = _RIVALS + kind_of(cards) * _STEPS + _coarse(higher)
    out[n + 3] = _PLAYS_SAVED + min(cost // PLAY - cost_now // PLAY + 1, 4)
    out[n + 4] = _ODDS_SAVED + max(0, min(cost_now % PLAY - cost % PLAY + 5, 8))
    out[n + 5] = _FITS_NEXT + fits * 3 + min((higher + 2) // 3, 2)
    n += 6
    threats = choppers(cards, unseen, room)
    if threats:
        out[n] = _CHOPPERS + min(threats, 6) - 1
        n += 1
    if is_chop(cards, s[TABLE]):
        out[n] = _CHOPS
        n += 1
    shed = leftovers(STANDARD_ROW, hand)[0] - leftovers(STANDARD_ROW, rest)[0]
    if shed:
        out[n] = _PRICE_SHED + min(shed // 10, 6) - 1
        n += 1
    return n


def hand_facts(
    hand: int, unseen: int, room: int, base: int, out: Facts, n: int, stack: Stack
) -> int:
    return _planned_hand_facts(hand, hand_cost(hand, stack), unseen, room, base, out, n, stack)


def _planned_hand_facts(
    hand: int, cost: int, unseen: int, room: int, base: int, out: Facts, n: int, stack: Stack
) -> int:
    n = _rank_facts(hand, base, out, n)
    masters = (hand >> unseen.bit_length()).bit_count()
    out[n] = base + _SIZE + hand.bit_count()
    out[n + 1] = base + _PLAYS + cost // PLAY
    out[n + 2] = base + _ODDS + min(cost % PLAY, 13)
    out[n + 3] = base + _MASTERS + min(masters, 4) * 7 + min(cost // PLAY, 6)
    n += 4
    if hand:
        out[n] = base + _HIGHEST + _cards_above(hand, unseen)
        n += 1
    if hand & (hand - 1):
        but_lowest = hand & (hand - 1)
        but_highest = hand ^ 1 << hand.bit_length() - 1
        out[n] = base + _SECOND_HIGHEST + _cards_above(but_highest, unseen)
        out[n + 1] = base + _SECOND_LOWEST + _cards_above(but_lowest & -but_lowest, unseen)
        n += 2
    bombs = bombs_price(STANDARD_ROW, hand)
    if bombs:
        out[n] = base + _BOMBS + min(bombs // 10 - 3, 5)
        n += 1
    if runs_out(hand, unseen, room, False, stack):
        out[n] = base + _RUNS_OUT
        n += 1
    return n


def _seat_facts(s: State, seat: int, base: int, out: Facts, n: int) -> int:
    count = cards_left(s, seat)
    role = 3 if seat == s[OWNER] else 2 if s[PASSED] >> seat & 1 else 1 if s[TABLE] else 0
    out[n] = base + _COUNT + count
    out[n + 1] = base + _ROLE + role * 5 + min(count, 5) - 1
    n += 2
    for memory, rows in (
        (DECLINED_SINGLE, _DECLINED_SINGLE),
        (DECLINED_PAIR, _DECLINED_PAIR),
        (DECLINED_STRAIGHT, _DECLINED_STRAIGHT),
    ):
        if s[memory + seat]:
            out[n] = base + rows + _top_rank(s[memory + seat])
            n += 1
    if count == 13:
        return n
    out[n] = base + _LATEST + _kind_and_top(s[LATEST + seat])
    n += 1
    ranks = ranks_of(s[PLAYED + seat])
    while ranks:
        out[n] = base + _PLAYED_RANKS + ((ranks & -ranks).bit_length() >> 2)
        n += 1
        ranks &= ranks - 1
    return n


def _rank_facts(cards: int, base: int, out: Facts, n: int) -> int:
    counts, ranks = rank_counts(cards), ranks_of(cards)
    while ranks:
        at = (ranks & -ranks).bit_length() - 1
        out[n] = base + at + (counts >> at & 15) - 1
        n += 1
        ranks &= ranks - 1
    return _bit_facts(cards >> 44, base + 52, out, n)


def _bit_facts(bits: int, base: int, out: Facts, n: int) -> int:
    while bits:
        out[n] = base + (bits & -bits).bit_length() - 1
        n += 1
        bits &= bits - 1
    return n


def _top_rank(cards: int) -> int:
    """From 1 for a 3 to 13 for a 2; 0 for no cards."""
    return (cards.bit_length() + 3) >> 2


def _kind_and_top(cards: int) -> int:
    return kind_of(cards) * 14 + _top_rank(cards)


def _cards_above(cards: int, unseen: int) -> int:
    return _coarse((unseen >> cards.bit_length()).bit_count())


def _coarse(count: int) -> int:
    """0 to 4 as they are, then in ever wider steps up to 9."""
    if count <= 4:
        return count
    return 5 + (count > 6) + (count > 9) + (count > 14) + (count > 21)
