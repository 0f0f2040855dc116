"""Splits a hand into the fewest plays."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache

from tienlen.cards import Card, mask_of
from tienlen.core.bits import (
    ALL_RANKS,
    RUN_RANKS,
    TWOS,
    rank_counts,
    ranks_of,
    run_starts,
    suited_pairs,
    suited_starts,
)
from tienlen.core.combinations import SHORTEST_RUN
from tienlen.core.prices import bombs_price, twos_price
from tienlen.core.state import FOLLOW_SUIT
from tienlen.move import Move, list_moves, move_mask
from tienlen.rules import STANDARD_ROW, Rules, rule_flags, rules_row

Stack = dict[int, int]  # scratch space: an array of STACK_SIZE in the kernel
_DEEPEST = 512
_CACHED_COSTS = 4093  # the kernel keeps a hash table of this prime size, after the stack itself
_COST_BITS = 10
STACK_SIZE = _DEEPEST + _CACHED_COSTS

# A plan costs PLAY for each of its plays, plus a few points for low singles and low pairs.
PLAY = 64

_FOLLOW_SUIT_ROW = rules_row(Rules("follow-suit"))

_UP_TO_NINE = 0x1111111
_UP_TO_JACK = 0x111111111
_UP_TO_KING = 0x11111111111


def plan_cost(counts: int, stack: Stack) -> int:
    """The cost of the cheapest split of a hand, given as its `rank_counts`."""
    best = 99 * PLAY
    stack[0] = counts
    stack[1] = 0
    top = 2
    while top:
        top -= 2
        rest = stack[top]
        starts = run_starts(ranks_of(rest), SHORTEST_RUN)
        first = starts & -starts
        below = rest & (first - 1)  # no run can use these; with no run left, that is all of them
        cost = stack[top + 1] + _sets_cost(below)
        rest -= below
        if not rest:
            best = min(best, cost)
        elif cost + PLAY < best:
            stack[top] = rest & ~(first * 15)
            stack[top + 1] = cost + _sets_cost(rest & first * 15)
            top += 2
            for width in range(1, 3):
                left, rank = rest, first
                while rank & RUN_RANKS and rest & rank * 15 >= rank * width:
                    left -= rank * width
                    if rank >= first << 4 * (SHORTEST_RUN - 1):
                        stack[top] = left
                        stack[top + 1] = cost + PLAY
                        top += 2
                    rank <<= 4
    return best


def suited_plan_cost(hand: int, stack: Stack) -> int:
    """As `plan_cost`, under `follow-suit`. It tries every choice of straights, lowest first."""
    best = 99 * PLAY
    stack[0] = hand
    stack[1] = stack[2] = 0
    top = 3
    while top:
        top -= 3
        rest, cost, last_start = stack[top], stack[top + 1], stack[top + 2]
        counts = rank_counts(rest)
        unpaired = counts >> 1 & ~counts & RUN_RANKS & ~ranks_of(suited_pairs(rest))
        best = min(best, cost + _sets_cost(counts - unpaired) + _sets_cost(unpaired))
        starts = suited_starts(rest) >> last_start << last_start
        while starts:
            start = starts & -starts
            starts ^= start
            run, card = start | start << 4, start << 8
            while card & rest & ~TWOS:
                run |= card
                card <<= 4
                stack[top] = rest ^ run
                stack[top + 1] = cost + PLAY
                stack[top + 2] = start.bit_length()
                top += 3
    return best


def _sets_cost(counts: int) -> int:
    singles = counts & ~(counts >> 1) & ALL_RANKS
    pairs = counts >> 1 & ~counts & ALL_RANKS
    odds = (singles & _UP_TO_JACK).bit_count() + (singles & _UP_TO_KING).bit_count()
    return PLAY * ranks_of(counts).bit_count() + odds + (pairs & _UP_TO_NINE).bit_count()


def hand_cost(hand: int, flags: int, stack: Stack) -> int:
    """The cost of a hand's plan. The kernel has no `lru_cache`, and calls the next function."""
    if flags & FOLLOW_SUIT:
        return _cached_suited_cost(hand)
    return _cached_cost(rank_counts(hand))


def compiled_hand_cost(hand: int, flags: int, stack: Stack) -> int:
    key = hand << 1 | 1 if flags & FOLLOW_SUIT else rank_counts(hand) << 1
    slot = _DEEPEST + key % _CACHED_COSTS
    if stack[slot] >> _COST_BITS != key:
        cost = suited_plan_cost(hand, stack) if key & 1 else plan_cost(key >> 1, stack)
        stack[slot] = key << _COST_BITS | cost
    return stack[slot] & (1 << _COST_BITS) - 1


@lru_cache(maxsize=1 << 14)
def _cached_suited_cost(hand: int) -> int:
    return suited_plan_cost(hand, {})


@lru_cache(maxsize=1 << 16)
def _cached_cost(counts: int) -> int:
    if (first := _first_stretch(counts)) == counts:
        return plan_cost(counts, {})
    return _cached_cost(first) + _cached_cost(counts - first)


def _first_stretch(cards: int) -> int:
    """The cards, or their `rank_counts`, below the first gap in their ranks.

    No play spans a gap, and such stretches recur far more often than whole hands do.
    """
    held = ranks_of(cards) * 15
    return cards & ~(held + (held & -held))


def bomb_worth(hand: int, flags: int) -> int:
    """The standard price of a hand's bombs. It measures them even where they are free."""
    if flags & FOLLOW_SUIT:
        return bombs_price(_FOLLOW_SUIT_ROW, hand)
    return bombs_price(STANDARD_ROW, hand)


def leftovers_worth(hand: int, flags: int) -> int:
    """The standard price of a hand's 2s and bombs."""
    return bomb_worth(hand, flags) + twos_price(STANDARD_ROW, hand)


def group_hand(cards: Iterable[Card], rules: Rules) -> list[Move]:
    """A hand in its fewest plays, lowest first. Ties keep bombs whole, then avoid low singles."""
    flags = rule_flags(rules) & FOLLOW_SUIT  # no other rule changes what is a combination
    return [move for part in stretches(mask_of(cards)) for move in _grouped(part, flags)]


def stretches(hand: int) -> Iterator[int]:
    """The parts of a hand that can each be grouped alone, lowest first."""
    while hand:
        yield (first := _first_stretch(hand))
        hand ^= first


@lru_cache(maxsize=1 << 12)
def _grouped(hand: int, flags: int) -> tuple[Move, ...]:
    bombs = bomb_worth(hand, flags)

    def cost(move: Move) -> tuple[int, int, int]:
        parts = move_mask(move), hand ^ move_mask(move)
        total = sum(hand_cost(part, flags, {}) for part in parts)
        kept = bombs and sum(bomb_worth(part, flags) for part in parts)
        return total // PLAY, -kept, total

    moves = list_moves(hand, 0, hand & -hand, False, flags, every_suit=False)
    first = min(moves, key=cost) if len(moves) > 1 else moves[0]
    rest = stretches(hand ^ move_mask(first))
    return first, *(move for part in rest for move in _grouped(part, flags))
