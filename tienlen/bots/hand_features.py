"""Lists of facts for the network, and the facts that describe one hand."""

from __future__ import annotations

from tienlen.bots.planner import PLAY, Stack, bomb_worth
from tienlen.bots.threats import runs_out
from tienlen.core.bits import rank_counts, ranks_of

Facts = dict[int, int]  # an array in the kernel

MAX_HAND_FACTS = 32


class Layout:
    """Hands out the rows of a first layer."""

    def __init__(self, size: int = 0) -> None:
        self.size = size

    def block(self, rows: int) -> int:
        self.size += rows
        return self.size - rows


RANK_ROWS = 13 * 4 + 8  # the count of each rank, then the exact aces and 2s
STEPS = 10  # the values of `coarse`

_hand = Layout(RANK_ROWS)
_SIZE = _hand.block(14)
_PLAYS = _hand.block(14)
_ODDS = _hand.block(14)
_BOMBS = _hand.block(6)
_HIGHEST = _hand.block(STEPS)
_SECOND_HIGHEST = _hand.block(STEPS)
_SECOND_LOWEST = _hand.block(STEPS)
_MASTERS = _hand.block(5 * 7)
_RUNS_OUT = _hand.block(1)
HAND_ROWS = _hand.size


def hand_facts(
    hand: int,
    cost: int,
    unseen: int,
    room: int,
    flags: int,
    base: int,
    out: Facts,
    n: int,
    stack: Stack,
) -> int:
    """Appends to `out` from index `n`, and returns the new count. `cost` is the `hand_cost`."""
    n = rank_facts(hand, base, out, n)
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
    bombs = bomb_worth(hand)
    if bombs:
        out[n] = base + _BOMBS + min(bombs // 10 - 3, 5)
        n += 1
    if runs_out(hand, unseen, room, flags, False, stack):
        out[n] = base + _RUNS_OUT
        n += 1
    return n


def rank_facts(cards: int, base: int, out: Facts, n: int) -> int:
    counts, ranks = rank_counts(cards), ranks_of(cards)
    while ranks:
        at = (ranks & -ranks).bit_length() - 1
        out[n] = base + at + (counts >> at & 15) - 1
        n += 1
        ranks &= ranks - 1
    highest = cards >> 44
    while highest:
        out[n] = base + 52 + (highest & -highest).bit_length() - 1
        n += 1
        highest &= highest - 1
    return n


def _cards_above(cards: int, unseen: int) -> int:
    return coarse((unseen >> cards.bit_length()).bit_count())


def coarse(count: int) -> int:
    """0 to 4 as they are, then in ever wider steps up to 9."""
    if count <= 4:
        return count
    return 5 + (count > 6) + (count > 9) + (count > 14) + (count > 21)
