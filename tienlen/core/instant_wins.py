"""Which hands win as they are dealt."""

from tienlen.core.bits import (
    BLACK_CARDS,
    HAND_SIZE,
    RED_CARDS,
    RUN_RANKS,
    THREES,
    TWOS,
    ranks_of,
    ranks_with,
    run_starts,
)
from tienlen.core.state import FOUR_THREES_WIN, FOUR_TRIPLES_WIN, NO_INSTANT_WINS, ONE_COLOUR_WINS

# `events.WinningHand` finds these by name.
NO_INSTANT_WIN = 0
FOUR_TWOS = 1
DRAGON = 2
SIX_PAIRS = 3
FIVE_PAIR_RUN = 4
ONE_COLOUR = 5
FOUR_TRIPLES = 6
FOUR_THREES = 7


def instant_win(hand: int, flags: int, lowest_opens: int) -> int:
    """The first kind of winning hand that this one is. `lowest_opens` is as `s[LOWEST_OPENS]`."""
    if flags & NO_INSTANT_WINS:
        return NO_INSTANT_WIN
    pairs = ranks_with(hand, 2)
    most_of_a_colour = max((hand & RED_CARDS).bit_count(), (hand & BLACK_CARDS).bit_count())
    kind = NO_INSTANT_WIN
    if hand & TWOS == TWOS:
        kind = FOUR_TWOS
    elif ranks_of(hand) & RUN_RANKS == RUN_RANKS:
        kind = DRAGON
    elif pairs.bit_count() + ranks_with(hand, 4).bit_count() >= 6:
        kind = SIX_PAIRS
    elif run_starts(pairs, 5):
        kind = FIVE_PAIR_RUN
    elif flags & ONE_COLOUR_WINS and most_of_a_colour == HAND_SIZE:
        kind = ONE_COLOUR
    elif flags & FOUR_TRIPLES_WIN and ranks_with(hand, 3).bit_count() >= 4:
        kind = FOUR_TRIPLES
    elif flags & FOUR_THREES_WIN and lowest_opens and hand & THREES == THREES:
        kind = FOUR_THREES
    return kind
