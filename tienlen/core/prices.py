"""What cards cost when they are chopped or left in hand, at the prices in `rules`."""

from tienlen.core import state
from tienlen.core.bits import BLACK_TWOS, RED_TWOS, TWOS, lowest_run, ranks_with, run_starts
from tienlen.core.combinations import (
    FOUR_OF_A_KIND,
    FOUR_PAIRS,
    THREE_PAIRS,
    bomb_of,
    has_pair_runs,
)
from tienlen.core.state import (
    PRICE_BLACK_TWO,
    PRICE_FOUR_PAIRS,
    PRICE_QUAD,
    PRICE_RED_TWO,
    PRICE_THREE_PAIRS,
    RULES,
    RulesRow,
)


def is_charged(price: int, flags: int) -> bool:
    """Whether the price in this field of the state can fall due under these house rules."""
    if price in (PRICE_THREE_PAIRS, PRICE_FOUR_PAIRS):
        return has_pair_runs(flags)
    if price in (state.PRICE_CARD, state.PRICE_FROZEN_CARD):
        return flags & state.COUNT_CARDS != 0
    if price in (state.PRICE_LAST, state.PRICE_FROZEN):
        return flags & state.COUNT_CARDS == 0
    if price == state.PRICE_THIRD:
        return state.seat_count(flags) == state.MAX_SEATS and not flags & state.ENDS_AT_FIRST_OUT
    return price != state.PRICE_INSTANT_WIN or not flags & state.NO_INSTANT_WINS


def twos_price(rules: RulesRow, cards: int) -> int:
    black, red = (cards & BLACK_TWOS).bit_count(), (cards & RED_TWOS).bit_count()
    return black * rules[PRICE_BLACK_TWO] + red * rules[PRICE_RED_TWO]


def chop_price(rules: RulesRow, table: int) -> int:
    bomb = bomb_of(table)
    if bomb == THREE_PAIRS:
        return rules[PRICE_THREE_PAIRS]
    if bomb == FOUR_OF_A_KIND:
        return rules[PRICE_QUAD]
    if bomb == FOUR_PAIRS:
        return rules[PRICE_FOUR_PAIRS]
    return twos_price(rules, table)


def leftovers(rules: RulesRow, hand: int) -> tuple[int, int]:
    """The price of a hand's 2s and bombs, split in the way that costs most, and those cards."""
    price, run, others = dearest_bombs(rules, hand)
    return price + twos_price(rules, hand), run | others | hand & TWOS


def bombs_price(rules: RulesRow, hand: int) -> int:
    return dearest_bombs(rules, hand)[0]


def dearest_bombs(rules: RulesRow, hand: int) -> tuple[int, int, int]:
    """Splits a hand into the bombs that cost most. Four 2s are never one of them.

    Returns their price, the run of pairs among them if there is one, and the cards of the others,
    which are either quads or a second run.
    """
    rest = hand & ~TWOS
    best, best_others = _quads(rules, rest)
    best_run, pairs = 0, ranks_with(rest, 2) if has_pair_runs(rules[RULES]) else 0
    for length in range(3, 5):
        starts = run_starts(pairs, length)
        if not starts:
            break
        while starts:
            run = lowest_run(rest, starts & -starts, length, 2)
            starts &= starts - 1
            price, others = _second_bomb(rules, rest ^ run)
            price += chop_price(rules, run)
            if price > best:
                best, best_run, best_others = price, run, others
    return best, best_run, best_others


def _quads(rules: RulesRow, cards: int) -> tuple[int, int]:
    ranks = ranks_with(cards, 4)
    return ranks.bit_count() * rules[PRICE_QUAD], ranks * 15


def _second_bomb(rules: RulesRow, cards: int) -> tuple[int, int]:
    """A run of pairs leaves at most seven cards, which hold a quad or three pairs, never both."""
    starts = run_starts(ranks_with(cards, 2), 3)
    if starts:
        return rules[PRICE_THREE_PAIRS], lowest_run(cards, starts & -starts, 3, 2)
    return _quads(rules, cards)
