"""What a set of cards is, and what beats what."""

from tienlen.core.bits import RUN_RANKS, TWOS, ranks_of, ranks_with
from tienlen.core.state import WEAK_QUAD

# Kinds, which `move.Kind` finds by name. Those of one rank equal their card count.
INVALID = -1
PASS = 0
SINGLE = 1
PAIR = 2
TRIPLE = 3
QUAD = 4
STRAIGHT = 5
PAIRS = 6

SHORTEST_RUN = 3

# Bombs, weakest first.
NO_BOMB = 0
THREE_PAIRS = 1
FOUR_OF_A_KIND = 2
FOUR_PAIRS = 3


def kind_of(cards: int) -> int:
    size = cards.bit_count()
    if size <= 1:
        return size
    ranks = ranks_of(cards)
    length = ranks.bit_count()
    if length == 1:
        return size
    has_gap = (ranks & ~(ranks << 4)).bit_count() > 1
    if length < SHORTEST_RUN or has_gap or ranks & ~RUN_RANKS:
        return INVALID
    if size == length:
        return STRAIGHT
    if size == 2 * length and ranks_with(cards, 2) == ranks:
        return PAIRS
    return INVALID


def bomb_of(cards: int) -> int:
    size = cards.bit_count()
    if size == 4 and kind_of(cards) == QUAD:
        return FOUR_OF_A_KIND
    if size == 6 and kind_of(cards) == PAIRS:
        return THREE_PAIRS
    if size == 8 and kind_of(cards) == PAIRS:
        return FOUR_PAIRS
    return NO_BOMB


def weakest_chop(table: int, flags: int) -> int:
    """The weakest sort of bomb that may chop `table`, or NO_BOMB if none may."""
    size = table.bit_count()
    if size > 2:
        return bomb_of(table)
    if not table & TWOS:
        return NO_BOMB
    if size == 1:
        return THREE_PAIRS
    return FOUR_PAIRS if flags & WEAK_QUAD else FOUR_OF_A_KIND


def can_be_chopped(table: int) -> bool:
    """House rules change which bombs chop a play, but never whether some bomb does."""
    return weakest_chop(table, 0) != NO_BOMB


def beats(cards: int, table: int, flags: int) -> bool:
    """Whether one combination beats another that shares no card with it."""
    if cards.bit_count() == table.bit_count() and kind_of(cards) == kind_of(table):
        return cards > table
    return NO_BOMB < weakest_chop(table, flags) <= bomb_of(cards)


def is_chop(cards: int, table: int) -> bool:
    """Whether a legal move chops the table."""
    return table != 0 and bomb_of(cards) != NO_BOMB


def chops_after_passing(cards: int) -> bool:
    """Whether `four-pairs-anytime` lets a seat that has passed play these cards."""
    return bomb_of(cards) == FOUR_PAIRS


def strands_twos(hand: int, cards: int) -> bool:
    """Whether a play leaves a hand of nothing but 2s, which `no-last-two` forbids."""
    rest = hand & ~cards
    return rest != 0 and rest & ~TWOS == 0
