"""What a set of cards is, what beats what, and what could, under the house rules in `flags`."""

from tienlen.core.bits import (
    BLACK_CARDS,
    DECK,
    HAND_SIZE,
    RED_CARDS,
    RUN_RANKS,
    TWOS,
    lowest_run,
    rank_counts,
    ranks_of,
    ranks_with,
    run_starts,
    suits_of,
)
from tienlen.core.state import BOMBS_ANYTIME, FOLLOW_SUIT, NO_LAST_TWO, WEAK_QUAD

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
    """The kind by ranks alone. `is_combination` says whether the rules allow it."""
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


def is_combination(cards: int, flags: int) -> bool:
    kind = kind_of(cards)
    if flags & FOLLOW_SUIT:
        if kind == PAIR:
            return cards & TWOS != 0 or not cards & RED_CARDS or not cards & BLACK_CARDS
        if kind == STRAIGHT:
            return suits_of(cards) == suits_of(cards & -cards)
        if kind == PAIRS:
            return False
    return kind != INVALID


def has_pair_runs(flags: int) -> bool:
    """Whether consecutive pairs are a combination. Without them, the quad is the only bomb."""
    return not flags & FOLLOW_SUIT


def may_follow(table: int, flags: int) -> int:
    """The cards from which a play of the table's own shape may be made."""
    return suits_of(table) | TWOS if flags & FOLLOW_SUIT else DECK


def likeness(cards: int, flags: int) -> int:
    """A number that two plays share if they differ only in suits that nobody has to follow."""
    return cards if flags & FOLLOW_SUIT else rank_counts(cards)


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
    if not flags & WEAK_QUAD:
        return FOUR_OF_A_KIND
    return FOUR_PAIRS if has_pair_runs(flags) else NO_BOMB


def is_priced(table: int) -> bool:
    """Whether a play is one 2, a pair of 2s or a bomb, even where nothing may chop it."""
    return weakest_chop(table, 0) != NO_BOMB


def beats(cards: int, table: int, flags: int) -> bool:
    """Whether one combination beats another that shares no card with it."""
    if cards.bit_count() == table.bit_count() and kind_of(cards) == kind_of(table):
        return cards > table and not cards & ~may_follow(table, flags)
    return NO_BOMB < weakest_chop(table, flags) <= bomb_of(cards)


def is_chop(cards: int, table: int) -> bool:
    """Whether a legal move chops the table."""
    return table != 0 and bomb_of(cards) != NO_BOMB


def weakest_late_chop(flags: int) -> int:
    """The weakest sort of bomb that a seat may play on an extra turn, after it has passed."""
    return THREE_PAIRS if flags & BOMBS_ANYTIME else FOUR_PAIRS


def strands_twos(hand: int, cards: int) -> bool:
    """Whether a play leaves a hand of nothing but 2s, which `no-last-two` forbids."""
    rest = hand & ~cards
    return rest != 0 and rest & ~TWOS == 0


def rivals(table: int, cards: int, room: int, flags: int) -> int:
    """How many of `cards` could be the highest card of a play that beats the table, chops aside.

    `room` is the size of the hand that would make that play.
    """
    size = table.bit_count()
    if size > room:
        return 0
    cards &= may_follow(table, flags)
    higher = cards & -(1 << table.bit_length())
    if size == 1:
        return higher.bit_count()
    length = ranks_of(table).bit_count()
    if length == 1:
        return (higher & ranks_with(cards, size) * 15).bit_count()
    starts = run_starts(ranks_with(cards, 1 if size == length else 2), length)
    return (higher & (starts << 4 * (length - 1)) * 15).bit_count()


def choppers(table: int, cards: int, room: int, flags: int) -> int:
    """How many different bombs of `cards` could chop the table, from a hand of `room` cards."""
    if room < 4 or weakest_chop(table, flags) == NO_BOMB:
        return 0
    return _chops(table, cards, room, THREE_PAIRS, flags)


def can_answer(hand: int, table: int, has_passed: bool, flags: int) -> bool:
    """Whether a seat that still holds all its cards has a legal play on the table."""
    if has_passed:
        return _chops(table, hand, HAND_SIZE, weakest_late_chop(flags), flags) > 0
    if flags & NO_LAST_TWO and hand & TWOS and (hand & ~TWOS).bit_count() == table.bit_count():
        return False  # so long a run would take every card but the 2s
    return rivals(table, hand, HAND_SIZE, flags) + choppers(table, hand, HAND_SIZE, flags) > 0


def _chops(table: int, cards: int, room: int, weakest: int, flags: int) -> int:
    count = 0
    quads = ranks_with(cards, 4) if weakest <= FOUR_OF_A_KIND else 0
    while quads:
        count += beats((quads & -quads) * 15, table, flags)
        quads &= quads - 1
    pairs = ranks_with(cards, 2) if has_pair_runs(flags) else 0
    for length in range(3 if weakest == THREE_PAIRS else 4, min(room // 2, 4) + 1):
        starts = run_starts(pairs, length)
        while starts:
            count += beats(lowest_run(cards, starts & -starts, length, 2), table, flags)
            starts &= starts - 1
    return count
