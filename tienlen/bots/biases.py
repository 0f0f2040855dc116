"""Settles the network's close calls the way a player would.

Self-play leaves it indifferent where the coins are the same, and unsure in rare positions. It may
still feed a player on one card or hold back a chop, but only where it sees a clear reason to.
"""

from __future__ import annotations

from tienlen.bots.position import fewest_cards, opponents
from tienlen.core.bits import ranks_of
from tienlen.core.combinations import is_chop
from tienlen.core.state import HAND, PLAYED, TABLE, TURN, State

# In log-odds. Past these gaps, search mostly sides with the network.
FEEDING = 3
CHOPPING = 5
RISKING_A_FREEZE = 7
NEVER = 100


def bias(s: State, cards: int) -> int:
    """What to add to the log-odds of a move."""
    hand, others = s[HAND + s[TURN]], opponents(s)
    if s[TABLE]:
        if cards:
            return CHOPPING if is_chop(cards, s[TABLE]) else 0
        return -RISKING_A_FREEZE if not s[PLAYED + s[TURN]] and fewest_cards(s, others) <= 5 else 0
    if cards.bit_count() == 1 and hand >= ranks_of(cards) << 4 and fewest_cards(s, others) == 1:
        # With nobody else to think of, a lone card that is not the highest can always wait.
        return -NEVER if others.bit_count() == 1 else -FEEDING
    return 0
