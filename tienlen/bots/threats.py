"""Whether a play is sure to stand, and whether a hand is sure to go out."""

from __future__ import annotations

from tienlen.bots.planner import Stack
from tienlen.core.bits import TWOS
from tienlen.core.combinations import choppers, rivals
from tienlen.core.movegen import plays_of_lowest
from tienlen.core.state import NO_LAST_TWO


def can_be_beaten(cards: int, unseen: int, room: int, flags: int, fear_chops: bool) -> bool:
    if rivals(cards, unseen, room, flags):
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
        # The plays are listed on the stack. Each usable one is replaced by the hand that it leaves.
        for i in range(top, plays_of_lowest(rest, flags, stack, top)):
            cards = stack[i]
            risky = can_be_beaten(cards, unseen, room, flags, fear_chops)
            if not (risky and (weak or cards & never_last)):
                stack[top] = (rest ^ cards) << 1 | weak + risky
                top += 1
    return False
