"""Settles the network's close calls the way a player would.

Self-play leaves it indifferent where the coins are the same, and unsure in rare positions. It may
still feed a player on one card or hold back an early chop, but only where it sees a clear gain.
"""

from __future__ import annotations

from tienlen.bots.position import STANDARD_STAKE, fewest_cards, opponents, risks_feeding, stake
from tienlen.core.bits import HAND_SIZE, TWOS, ranks_of
from tienlen.core.combinations import choppers, is_chop
from tienlen.core.liability import holds_back
from tienlen.core.prices import bombs_price, chop_price, twos_price
from tienlen.core.state import FOLLOW_SUIT, HAND, LIABILITY, PLAYED, RULES, TABLE, TURN, State

# In log-odds.
FEEDING = 3
CHOPPING = 5
RISKING_A_FREEZE = 7
HOARDING = 20
NEVER = 100
# Under đền. In playouts, the safe move won more until the network disliked it by about this much.
FEEDING_AT_A_PRICE = 14
HOLDING_BACK = 6
HOLDING_BACK_IN_THE_NORTH = 1

_ACES_AND_TWOS = TWOS | TWOS >> 4
_DEAR_TWOS = 60  # 2s that cost this much, at the standard stake, may be kept for fear of a chop


def bias(s: State, cards: int) -> int:
    """What to add to the log-odds of a move."""
    if not cards and _is_last_chance_to_chop(s):
        return -NEVER
    total = _against_liability(s, cards) if s[RULES] & LIABILITY else 0
    return total if s[RULES] & FOLLOW_SUIT else total + _southern_bias(s, cards)


def _is_last_chance_to_chop(s: State) -> bool:
    """An opponent is nearly out, and a bomb left in hand is paid for."""
    if fewest_cards(s, opponents(s)) > 3:
        return False
    return choppers(s[TABLE], s[HAND + s[TURN]], HAND_SIZE, s[RULES]) > 0 and _chop_pays(s)


def _against_liability(s: State, cards: int) -> int:
    """The networks are trained without đền, so this is all that they know of it."""
    total = FEEDING_AT_A_PRICE if risks_feeding(s, cards) else 0
    if holds_back(s, cards):
        total += HOLDING_BACK_IN_THE_NORTH if s[RULES] & FOLLOW_SUIT else HOLDING_BACK
    return -total


def _southern_bias(s: State, cards: int) -> int:
    """These assume that a higher card always beats a lower one."""
    if not cards:
        return -_against_passing(s)
    if s[TABLE]:
        return CHOPPING if is_chop(cards, s[TABLE]) and _chop_pays(s) else 0
    hand, others = s[HAND + s[TURN]], opponents(s)
    if cards.bit_count() == 1 and hand >= ranks_of(cards) << 4 and fewest_cards(s, others) == 1:
        # With nobody else to think of, a lone card that is not the highest can always wait.
        return -NEVER if others.bit_count() == 1 else -FEEDING
    return 0


def _against_passing(s: State) -> int:
    hand, others = s[HAND + s[TURN]], opponents(s)
    nearest = fewest_cards(s, others)
    if not hand & ~_ACES_AND_TWOS and twos_price(s, hand) * STANDARD_STAKE < _DEAR_TWOS * stake(s):
        return HOARDING  # the hand has no low card to save them for
    if nearest <= 3 and others.bit_count() == 1 and hand & TWOS and s[TABLE].bit_count() == 1:
        return HOARDING
    return RISKING_A_FREEZE if not s[PLAYED + s[TURN]] and nearest <= 5 else 0


def _chop_pays(s: State) -> bool:
    """Whether the prices make a chop worth the risk of being chopped back, as standard ones do."""
    return 12 * chop_price(s, s[TABLE]) >= bombs_price(s, s[HAND + s[TURN]])
