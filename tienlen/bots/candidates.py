"""The moves worth weighing: none that wastes a high suit, or that gives up a sure way out."""

from __future__ import annotations

from tienlen.bots.planner import Stack
from tienlen.bots.position import (
    most_cards,
    opponents,
    own_moves,
    risks_feeding,
    three_spades_prize,
    unseen_cards,
)
from tienlen.bots.threats import can_be_beaten, runs_out
from tienlen.core.bits import THREE_OF_SPADES, TWOS
from tienlen.core.combinations import likeness
from tienlen.core.movegen import Moves
from tienlen.core.state import HAND, LATE_CHOPS, PASSED, RULES, TURN, State

MAX_CANDIDATES = 128


def sensible_moves(s: State, out: Moves, stack: Stack) -> int:
    n = distinct_moves(s, out)
    if n == 1:
        return 1
    sure = 0
    for i in range(n):
        if out[i] == s[HAND + s[TURN]]:
            out[0] = out[i]
            return 1
    for i in range(n):
        if is_sure(s, out[i], stack):
            out[sure] = out[i]
            sure += 1
    return sure if sure else n


def distinct_moves(s: State, out: Moves) -> int:
    """The legal moves, less those that spend higher suits to no effect."""
    n = own_moves(s, False, out)
    unseen = unseen_cards(s)
    kept = 1
    for i in range(1, n):
        if not _is_twin(s, out[i], out[kept - 1], unseen):
            out[kept] = out[i]
            kept += 1
    return kept


def is_sure(s: State, cards: int, stack: Stack) -> bool:
    """Whether this play keeps the lead until the hand is empty, whatever the others hold."""
    rest, unseen = s[HAND + s[TURN]] ^ cards, unseen_cards(s)
    if not rest:
        return True
    if not cards or can_be_beaten(cards, unseen, room_to_answer(s), s[RULES], True):
        return False
    return runs_out(rest, unseen, most_cards(s, opponents(s)), s[RULES], True, stack)


def room_to_answer(s: State) -> int:
    """The largest hand that may answer a play made now."""
    out_of_round = 0 if s[RULES] & LATE_CHOPS else s[PASSED]
    return most_cards(s, opponents(s) & ~out_of_round)


def _is_twin(s: State, cards: int, lower: int, unseen: int) -> bool:
    """Whether a play differs from a lower one only in suits that change nothing."""
    if cards & TWOS or likeness(cards, s[RULES]) != likeness(lower, s[RULES]):
        return False  # the suits of 2s set their price
    if lower & ~cards & THREE_OF_SPADES and three_spades_prize(s):
        return False
    if risks_feeding(s, lower) and not risks_feeding(s, cards):
        return False
    return not unseen & (1 << cards.bit_length()) - (1 << lower.bit_length())
