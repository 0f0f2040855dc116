"""Đền: which seat pays for the table.

That depends on what a seat could have played, so it is as secret as the hands.
"""

from tienlen.core.combinations import can_answer, may_follow
from tienlen.core.state import (
    FEEDER,
    FEEDER_PAYS_ALL,
    FROZEN,
    FROZEN_PAYS_ALL,
    HAND,
    HELD_BACK,
    HELD_BACK_COUNT,
    MAX_SEATS,
    NOBODY,
    PASSED,
    PLAYED,
    RULES,
    TABLE,
    TURN,
    UNKNOWN,
    WINNER,
    State,
)


def note_liability(s: State, cards: int) -> None:
    """Records whether the move that is about to be made could make its seat liable."""
    seat = s[TURN]
    if s[WINNER] != NOBODY:
        return
    if cards == s[HAND + seat]:
        if cards.bit_count() != 1 or s[TABLE].bit_count() != 1:
            s[FEEDER] = NOBODY
        return
    is_known = not s[UNKNOWN] >> seat & 1
    s[FEEDER] = seat if is_known and may_feed(s, cards) else NOBODY
    if is_known and not s[HELD_BACK + seat] and holds_back(s, cards):
        s[HELD_BACK_COUNT] += 1
        s[HELD_BACK + seat] = s[HELD_BACK_COUNT]


def liable_seat(s: State) -> int:
    """Once the winner is out: the frozen seat that held back first, or the feeder, or NOBODY."""
    for order in range(1, s[HELD_BACK_COUNT] + 1):
        for seat in range(MAX_SEATS):
            if s[HELD_BACK + seat] == order and s[FROZEN] >> seat & 1:
                return seat
    return s[FEEDER]


def holds_back(s: State, cards: int) -> bool:
    """Whether this move makes the seat to move liable, should it end up frozen."""
    seat = s[TURN]
    if cards or s[PLAYED + seat] or not s[RULES] & FROZEN_PAYS_ALL:
        return False
    return can_answer(s[HAND + seat], s[TABLE], s[PASSED] >> seat & 1 == 1, s[RULES])


def may_feed(s: State, cards: int) -> bool:
    """Whether this move makes the seat to move liable, should the next one win on a single."""
    seat, flags = s[TURN], s[RULES]
    hand, left = s[HAND + seat], cards if cards else s[TABLE]
    if not flags & FEEDER_PAYS_ALL or left.bit_count() != 1 or s[PASSED] >> seat & 1:
        return False
    higher = hand & -(left << 1)
    if s[TABLE]:
        higher &= may_follow(s[TABLE], flags)
    # If `no-last-two` bars the higher single, the seat holds a 2, which would do as well.
    return higher != 0
