"""The network's sparse features: lists of the facts that hold, each a row of its first layer.

Changing the meaning of a row needs a new training run. Prices in this module are the standard
ones, which say what the cards are; `rule_features` says how a table's own prices differ.
"""

from __future__ import annotations

from tienlen.bots.candidates import room_to_answer
from tienlen.bots.hand_features import (
    HAND_ROWS,
    RANK_ROWS,
    STEPS,
    Facts,
    coarse,
    hand_facts,
    rank_facts,
)
from tienlen.bots.planner import PLAY, Stack, hand_cost, leftovers_worth
from tienlen.bots.position import (
    DECLINED_PAIR,
    DECLINED_SINGLE,
    DECLINED_STRAIGHT,
    LATEST,
    STANDARD_STAKE,
    fewest_cards,
    has_declined,
    most_cards,
    opponents,
    stake,
    top_rank,
    unseen_cards,
)
from tienlen.bots.rule_features import (
    RULE_MOVE_ROWS,
    RULE_VIEW_ROWS,
    rule_move_facts,
    rule_view_facts,
)
from tienlen.bots.suit_features import (
    SUIT_MOVE_ROWS,
    SUIT_VIEW_ROWS,
    suit_move_facts,
    suit_view_facts,
)
from tienlen.core.bits import ranks_of, ranks_with, run_starts
from tienlen.core.combinations import choppers, is_chop, kind_of, rivals
from tienlen.core.layout import Layout
from tienlen.core.state import (
    ACTIVE,
    CHAIN,
    FOLLOW_SUIT,
    FROZEN,
    HAND,
    MAX_SEATS,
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

MAX_VIEW_FACTS = 224
MAX_MOVE_FACTS = 96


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
_UNSEEN = _view.block(RANK_ROWS)
_UNSEEN_QUADS = _view.block(4)
_UNSEEN_PAIR_RUNS = _view.block(6)
_SEATS = _view.block(3 * _SEAT_ROWS)
_TABLE_TOP = _view.block(7 * 14)
_TABLE_SIZE = _view.block(13)
_TABLE_RIVALS = _view.block(STEPS)
_CHAIN = _view.block(6)
_STAKES = _view.block(3 * 3 * 3)
_DANGER = _view.block(6 * 2)
_VIEW_SUITS = _view.block(SUIT_VIEW_ROWS)
_VIEW_RULES = _view.block(RULE_VIEW_ROWS)
VIEW_ROWS = _view.size

_move = Layout(HAND_ROWS)  # the hand that the move leaves
_MOVE_TOP = _move.block(7 * 14)
_MOVE_SIZE = _move.block(13)
_RIVALS = _move.block(7 * STEPS)
_CHOPPERS = _move.block(6)
_CHOPS = _move.block(1)
_PLAYS_SAVED = _move.block(5)
_ODDS_SAVED = _move.block(9)
_PRICE_SHED = _move.block(6)
_FITS_NEXT = _move.block(3 * 3)
_CONTENDERS = _move.block(3 * 4 * 5)
_HELD_SHARE = _move.block(6 * 4 * 5)
_MOVE_SUITS = _move.block(SUIT_MOVE_ROWS)
_MOVE_RULES = _move.block(RULE_MOVE_ROWS)
MOVE_ROWS = _move.size


def view_facts(s: State, out: Facts, stack: Stack) -> int:
    me, table, unseen = s[TURN], s[TABLE], unseen_cards(s)
    others, seats = opponents(s), seat_count(s[RULES])
    hand, room = s[HAND + me], most_cards(s, others)
    n = hand_facts(hand, hand_cost(hand, s[RULES], stack), unseen, room, s[RULES], 0, out, 0, stack)
    n = rank_facts(unseen, _UNSEEN, out, n)
    # Opponents still in the deal are listed in turn order, so the next one always has these rows.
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
        out[n] = _TABLE_RIVALS + coarse(rivals(table, unseen, room_to_answer(s), s[RULES]))
        n += 1
    if s[CHAIN]:
        out[n] = _CHAIN + min(s[CHAIN] * STANDARD_STAKE // stake(s) // 20, 5)
        n += 1
    if s[RULES] & FOLLOW_SUIT:
        n = suit_view_facts(s, _VIEW_SUITS, out, n)
    return rule_view_facts(s, _VIEW_RULES, out, n)


def move_facts(s: State, cards: int, cost_now: int, out: Facts, stack: Stack) -> int:
    """`cost_now` is the `hand_cost` of the whole hand."""
    hand, unseen = s[HAND + s[TURN]], unseen_cards(s)
    others, rest = opponents(s), hand ^ cards
    cost = hand_cost(rest, s[RULES], stack)
    n = hand_facts(rest, cost, unseen, most_cards(s, others), s[RULES], 0, out, 0, stack)
    if s[RULES] & FOLLOW_SUIT:
        n = suit_move_facts(s, cards, _MOVE_SUITS, out, n)
    out[n] = _MOVE_TOP + _kind_and_top(cards)
    if not cards:
        return n + 1
    size, room = cards.bit_count(), room_to_answer(s)
    higher = rivals(cards, unseen, room, s[RULES])
    # Whether this play may let the next seat, or a later one, go out.
    in_round = others & ~s[PASSED]
    fits = 0
    if in_round and cards_left(s, next_seat(in_round, s[TURN])) == size:
        fits = 2
    elif fewest_cards(s, in_round) == size:
        fits = 1
    out[n + 1] = _MOVE_SIZE + size
    out[n + 2] = _RIVALS + kind_of(cards) * STEPS + coarse(higher)
    out[n + 3] = _PLAYS_SAVED + min(cost // PLAY - cost_now // PLAY + 1, 4)
    out[n + 4] = _ODDS_SAVED + max(0, min(cost_now % PLAY - cost % PLAY + 5, 8))
    out[n + 5] = _FITS_NEXT + fits * 3 + min((higher + 2) // 3, 2)
    # How likely the play is to stand: who may still answer it, and with how many cards.
    kind, danger = kind_of(cards), (min(coarse(higher), 8) + 1) // 2
    share = min(5 * room // unseen.bit_count(), 3)
    out[n + 6] = _CONTENDERS + ((min(kind, 3) - 1) * 4 + _contenders(s, cards)) * 5 + danger
    out[n + 7] = _HELD_SHARE + ((kind - 1) * 4 + share) * 5 + danger
    n += 8
    threats = choppers(cards, unseen, room, s[RULES])
    if threats:
        out[n] = _CHOPPERS + min(threats, 6) - 1
        n += 1
    if is_chop(cards, s[TABLE]):
        out[n] = _CHOPS
        n += 1
    shed = leftovers_worth(hand, s[RULES]) - leftovers_worth(rest, s[RULES])
    if shed:
        out[n] = _PRICE_SHED + min(shed // 10, 6) - 1
        n += 1
    return rule_move_facts(s, cards, cost, threats > 0, _MOVE_RULES, out, n)


def _contenders(s: State, cards: int) -> int:
    """The opponents in the round with cards enough, who never declined a lower play of the kind."""
    count, in_round = 0, opponents(s) & ~s[PASSED]
    for seat in range(MAX_SEATS):
        if in_round >> seat & 1 and cards_left(s, seat) >= cards.bit_count():
            count += not has_declined(s, seat, cards)
    return count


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
            out[n] = base + rows + top_rank(s[memory + seat])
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


def _kind_and_top(cards: int) -> int:
    return kind_of(cards) * 14 + top_rank(cards)
