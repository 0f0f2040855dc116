"""Lists legal moves, as sets of cards. The pass is the empty set.

Each function appends to `out` from index `n` and returns the new count. `out` is a dict in Python,
which needs no size, and an array of `MAX_MOVES` in the kernel.
"""

from tienlen.core.bits import (
    ALL_RANKS,
    BLACK_CARDS,
    RED_CARDS,
    RUN_RANKS,
    TWOS,
    lowest,
    lowest_run,
    ranks_of,
    ranks_with,
    run_starts,
)
from tienlen.core.combinations import (
    FOUR_OF_A_KIND,
    FOUR_PAIRS,
    NO_BOMB,
    SHORTEST_RUN,
    THREE_PAIRS,
    bomb_of,
    has_pair_runs,
    is_combination,
    may_follow,
    strands_twos,
    weakest_chop,
    weakest_late_chop,
)
from tienlen.core.state import FOLLOW_SUIT, NO_LAST_TWO

Moves = dict[int, int]

MAX_MOVES = 1024


def legal_moves(
    hand: int, table: int, required: int, has_passed: bool, flags: int, every_suit: bool, out: Moves
) -> int:
    """Without `every_suit`, a run takes only the lowest suits below its top rank."""
    if table:
        n = _answers(hand, table, flags, every_suit, out)
        if has_passed:
            n = _keep_bombs(weakest_late_chop(flags), out, n)
    else:
        n = _suited_leads(hand, out) if flags & FOLLOW_SUIT else _leads(hand, every_suit, out)
        if required:
            n = _keep_holding(required, out, n)
    if flags & NO_LAST_TWO:
        n = _drop_stranding(hand, out, n)
    if table:
        out[n] = 0
        n += 1
    return n


def plays_of_lowest(hand: int, flags: int, out: Moves, n: int) -> int:
    """The combinations that hold the hand's lowest card, for a search of the ways to split it.

    Where suits need not be followed, a set takes the lowest suits, and so does a run, except that
    it may also end on the highest.
    """
    card = hand & -hand
    first = ranks_of(card)
    if flags & FOLLOW_SUIT:
        others = subset = hand & first * 15 ^ card
        for _ in range(1 << others.bit_count()):
            if is_combination(card | subset, flags):
                out[n] = card | subset
                n += 1
            subset = (subset - 1) & others
        run = card
        while card << 4 & hand & ~TWOS:
            card <<= 4
            run |= card
            if run.bit_count() >= SHORTEST_RUN:
                out[n] = run
                n += 1
        return n
    for width in range(1, (hand & first * 15).bit_count() + 1):
        body, rank, length = lowest(hand, width), first << 4, 2
        out[n] = body
        n += 1
        while width <= 2 and rank & RUN_RANKS and (hand & rank * 15).bit_count() >= width:
            group = hand & rank * 15
            low, high = lowest(group, width), group ^ lowest(group, group.bit_count() - width)
            if length >= SHORTEST_RUN:
                out[n] = body | low
                out[n + 1] = body | high
                n += 1 if low == high else 2
            body |= low
            rank <<= 4
            length += 1
    return n


def _leads(hand: int, every_suit: bool, out: Moves) -> int:
    n = _singles(hand, out)
    for width in range(2, 5):
        ranks = ranks_with(hand, width)
        if not ranks:
            break
        n = _sets(hand, ranks, width, 0, out, n)
    for width in range(1, 3):
        length = SHORTEST_RUN
        starts = run_starts(ranks_with(hand, width), length)
        while starts:
            n = _runs(hand, starts, length, width, 0, every_suit, out, n)
            starts &= starts >> 4
            length += 1
    return n


def _suited_leads(hand: int, out: Moves) -> int:
    """The leads under `follow-suit`."""
    n = _singles(hand, out)
    for alike in (hand & BLACK_CARDS & ~TWOS, hand & RED_CARDS & ~TWOS, hand & TWOS):
        n = _sets(alike, ranks_with(alike, 2), 2, 0, out, n)
    for width in range(3, 5):
        n = _sets(hand, ranks_with(hand, width), width, 0, out, n)
    for suit in range(4):
        suited, length = hand & ALL_RANKS << suit, SHORTEST_RUN
        starts = run_starts(suited >> suit, length)
        while starts:
            n = _runs(suited, starts, length, 1, 0, False, out, n)
            starts &= starts >> 4
            length += 1
    return n


def _answers(hand: int, table: int, flags: int, every_suit: bool, out: Moves) -> int:
    size, suited = table.bit_count(), hand & may_follow(table, flags)
    if size == 1:
        n = _singles(suited & -table, out)
    else:
        ranks = ranks_of(table)
        length = ranks.bit_count()
        no_lower = suited & -(ranks & -ranks)
        if length == 1:
            n = _sets(suited, ranks_with(no_lower, size), size, table, out, 0)
        else:
            width = 1 if size == length else 2
            starts = run_starts(ranks_with(no_lower, width), length)
            n = _runs(suited, starts, length, width, table, every_suit, out, 0)
    weakest = weakest_chop(table, flags)
    if weakest == NO_BOMB:
        return n
    # Higher bombs of the table's own sort are already listed.
    return _bombs(hand, max(weakest, bomb_of(table) + 1), flags, every_suit, out, n)


def _bombs(hand: int, weakest: int, flags: int, every_suit: bool, out: Moves, n: int) -> int:
    pairs = ranks_with(hand, 2) if has_pair_runs(flags) else 0
    if weakest <= THREE_PAIRS:
        n = _runs(hand, run_starts(pairs, 3), 3, 2, 0, every_suit, out, n)
    if weakest <= FOUR_OF_A_KIND:
        n = _sets(hand, ranks_with(hand, 4), 4, 0, out, n)
    if weakest <= FOUR_PAIRS:
        n = _runs(hand, run_starts(pairs, 4), 4, 2, 0, every_suit, out, n)
    return n


def _singles(cards: int, out: Moves) -> int:
    n = 0
    while cards:
        card = cards & -cards
        out[n] = card
        n += 1
        cards ^= card
    return n


def _sets(hand: int, ranks: int, width: int, floor: int, out: Moves, n: int) -> int:
    """Every `width` cards of one of `ranks` that reach higher than `floor`."""
    while ranks:
        rank = ranks & -ranks
        ranks ^= rank
        group = hand & rank * 15
        subset = lowest(group, width)
        while subset:
            if subset > floor and subset.bit_count() == width:
                out[n] = subset
                n += 1
            subset = (subset - group) & group
    return n


def _runs(
    hand: int,
    starts: int,
    length: int,
    width: int,
    floor: int,
    every_suit: bool,
    out: Moves,
    n: int,
) -> int:
    """Every run that begins at one of `starts` and reaches higher than `floor`."""
    while starts:
        start = starts & -starts
        starts ^= start
        first = n
        n = _sets(hand, start << 4 * (length - 1), width, floor, out, n)
        body = lowest_run(hand, start, length - 1, width)
        for i in range(first, n):
            out[i] |= body
        if every_suit:
            spare = hand & ~body & ranks_of(body) * 15
            while spare:
                group = hand & ranks_of(spare & -spare) * 15
                spare &= ~group
                n = _vary_suits(group, width, out, first, n)
    return n


def _vary_suits(group: int, width: int, out: Moves, first: int, n: int) -> int:
    """Repeats the moves from `first` on with each other choice of `width` cards from `group`."""
    end = n
    subset = (lowest(group, width) - group) & group
    while subset:
        if subset.bit_count() == width:
            for i in range(first, end):
                out[n] = out[i] & ~group | subset
                n += 1
        subset = (subset - group) & group
    return n


def _keep_holding(card: int, out: Moves, n: int) -> int:
    kept = 0
    for i in range(n):
        if out[i] & card:
            out[kept] = out[i]
            kept += 1
    return kept


def _keep_bombs(weakest: int, out: Moves, n: int) -> int:
    kept = 0
    for i in range(n):
        if bomb_of(out[i]) >= weakest:
            out[kept] = out[i]
            kept += 1
    return kept


def _drop_stranding(hand: int, out: Moves, n: int) -> int:
    kept = 0
    for i in range(n):
        if not strands_twos(hand, out[i]):
            out[kept] = out[i]
            kept += 1
    return kept
