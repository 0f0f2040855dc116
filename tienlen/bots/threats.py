"""What the unseen cards could do to a play, and whether a hand is sure to go out."""

from __future__ import annotations

from tienlen.bots.planner import Stack
from tienlen.core.bits import RUN_RANKS, TWOS, lowest, lowest_run, ranks_of, ranks_with, run_starts
from tienlen.core.combinations import SHORTEST_RUN, beats, can_be_chopped
from tienlen.core.state import NO_LAST_TWO


def rivals(cards: int, unseen: int, room: int) -> int:
    """How many unseen cards could top a higher play of the same shape, from `room` cards."""
    size = cards.bit_count()
    if size > room:
        return 0
    higher = unseen & -(1 << cards.bit_length())
    if size == 1:
        return higher.bit_count()
    length = ranks_of(cards).bit_count()
    if length == 1:
        return (higher & ranks_with(unseen, size) * 15).bit_count()
    starts = run_starts(ranks_with(unseen, 1 if size == length else 2), length)
    return (higher & (starts << 4 * (length - 1)) * 15).bit_count()


def choppers(cards: int, unseen: int, room: int, flags: int) -> int:
    """How many different bombs of `room` cards or fewer could come from `unseen` and chop."""
    if room < 4 or not can_be_chopped(cards):
        return 0
    count = 0
    quads = ranks_with(unseen, 4)
    while quads:
        count += beats((quads & -quads) * 15, cards, flags)
        quads &= quads - 1
    for length in range(3, min(room // 2, 4) + 1):
        starts = run_starts(ranks_with(unseen, 2), length)
        while starts:
            count += beats(lowest_run(unseen, starts & -starts, length, 2), cards, flags)
            starts &= starts - 1
    return count


def can_be_beaten(cards: int, unseen: int, room: int, flags: int, fear_chops: bool) -> bool:
    if rivals(cards, unseen, room):
        return True
    return fear_chops and choppers(cards, unseen, room, flags) > 0


def runs_out(hand: int, unseen: int, room: int, flags: int, fear_chops: bool, stack: Stack) -> bool:
    """Whether a leader can empty `hand` with plays that nobody can beat, the last one aside."""
    never_last = TWOS if flags & NO_LAST_TWO else 0
    stack[0] = hand << 1  # the low bit says that the one weak play is used up
    top = 1
    while top:
        top -= 1
        rest, weak = stack[top] >> 1, stack[top] & 1
        if not rest:
            return True
        first = ranks_of(rest & -rest)
        for width in range(1, (rest & first * 15).bit_count() + 1):
            body, rank, length = 0, first, 1
            while (rest & rank * 15).bit_count() >= width:
                group = rest & rank * 15
                if length == 1 or length >= SHORTEST_RUN:
                    # A run may end on its lowest suits or, to be harder to beat, on its highest.
                    low = lowest(group, width)
                    high = group ^ lowest(group, group.bit_count() - width)
                    for end in range(1 if length == 1 or low == high else 2):
                        cards = body | (high if end else low)
                        risky = can_be_beaten(cards, unseen, room, flags, fear_chops)
                        used = weak + risky
                        if used <= 1 and not (risky and cards & never_last):
                            stack[top] = (rest ^ cards) << 1 | used
                            top += 1
                body |= lowest(group, width)
                rank <<= 4
                length += 1
                if width > 2 or not rank & RUN_RANKS:
                    break
    return False
