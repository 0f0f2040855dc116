"""A set of cards is a 52-bit integer, four bits a rank: 3♠ is bit 0 and 2♥ is bit 51.

A set of ranks uses each rank's spade bit, so `ranks * 15` is every card of those ranks.
"""

HAND_SIZE = 13
DECK = (1 << 52) - 1
ALL_RANKS = 0x1111111111111
RUN_RANKS = 0x0111111111111  # 3 to A: no run holds a 2
BLACK_CARDS = 0x3 * ALL_RANKS
RED_CARDS = 0xC * ALL_RANKS
THREE_OF_SPADES = 1
THREES = 0xF
TWOS = 0xF << 48
BLACK_TWOS = 0x3 << 48
RED_TWOS = 0xC << 48


def rank_counts(cards: int) -> int:
    """How many cards there are of each rank, in that rank's four bits."""
    halves = cards - ((cards >> 1) & 0x5555555555555)
    return (halves & 0x3333333333333) + ((halves >> 2) & 0x3333333333333)


def ranks_of(cards: int) -> int:
    cards |= cards >> 2
    return (cards | cards >> 1) & ALL_RANKS


def suits_of(cards: int) -> int:
    """Every card of the suits that these cards have."""
    cards |= cards >> 32
    cards |= cards >> 16
    cards |= cards >> 8
    return ((cards | cards >> 4) & 15) * ALL_RANKS


def ranks_with(cards: int, count: int) -> int:
    """The ranks of which there are at least `count` cards."""
    return ((rank_counts(cards) + (8 - count) * ALL_RANKS) >> 3) & ALL_RANKS


def run_starts(ranks: int, length: int) -> int:
    """The ranks at which `length` consecutive ones begin, 2s aside."""
    starts = ranks & RUN_RANKS
    while starts and length > 1:
        starts &= starts >> 4
        length -= 1
    return starts


def suited_starts(cards: int) -> int:
    """The cards at which three consecutive ones of a suit begin, 2s aside."""
    cards &= ~TWOS
    return cards & cards >> 4 & cards >> 8


def suited_pairs(cards: int) -> int:
    """The cards that have a partner of the same rank and colour."""
    return (cards & cards >> 1 & 5 * ALL_RANKS) * 3


def lowest(cards: int, count: int) -> int:
    rest = cards
    while count:
        rest &= rest - 1
        count -= 1
    return cards ^ rest


def lowest_run(cards: int, start: int, length: int, width: int) -> int:
    """The lowest `width` cards of each of `length` ranks from the rank `start` up."""
    run = 0
    for step in range(length):
        run |= lowest(cards & (start * 15 << 4 * step), width)
    return run
