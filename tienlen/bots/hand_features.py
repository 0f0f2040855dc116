"""Lists of facts for the network, and the facts that describe one hand."""

from __future__ import annotations

from tienlen.bots.planner import PLAY, Stack, bomb_worth
from tienlen.bots.threats import runs_out
from tienlen.core.bits import (
    TWOS,
    rank_counts,
    ranks_of,
    ranks_with,
    suited_pairs,
    suited_starts,
    suits_of,
)
from tienlen.core.layout import Layout
from tienlen.core.state import FOLLOW_SUIT

Facts = dict[int, int]  # an array in the kernel

MAX_HAND_FACTS = 48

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
# Under `follow-suit`, each card adds one of these rows, so a row may count several times.
_SUITED_CARD = _hand.block(5 * 7 * 4)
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
    bombs = bomb_worth(hand, flags)
    if bombs:
        out[n] = base + _BOMBS + min(bombs // 10 - 3, 5)
        n += 1
    if runs_out(hand, unseen, room, flags, False, stack):
        out[n] = base + _RUNS_OUT
        n += 1
    if flags & FOLLOW_SUIT:
        n = _suited_card_facts(hand, unseen, base + _SUITED_CARD, out, n)
    return n


def _suited_card_facts(hand: int, unseen: int, base: int, out: Facts, n: int) -> int:
    """For each card but the 2s: what it combines in, and the cards of its suit above and below."""
    starts = suited_starts(hand)
    in_straight = starts | starts << 4 | starts << 8
    in_triple = ranks_with(hand & ~in_straight, 3) * 15
    in_pair = suited_pairs(hand & ~in_straight)
    rest = hand & ~TWOS
    while rest:
        card = rest & -rest
        rest ^= card
        suit = suits_of(card) & ~TWOS
        above, below = (unseen & suit & -card).bit_count(), (unseen & suit & card - 1).bit_count()
        if card & in_straight:
            role = 0
        elif card & in_triple:
            role = 1
        elif card & in_pair:
            role = 2
        else:
            role = 3 if rest & suit else 4  # 4 is the hand's highest card of the suit
        out[n] = base + (role * 7 + min(coarse(above), 6)) * 4 + min(coarse(below), 3)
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
