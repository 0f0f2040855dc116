"""What cards cost when they are chopped or left in hand, and which hands win at once."""

from tienlen.core.bits import (
    BLACK_TWOS,
    RED_TWOS,
    RUN_RANKS,
    TWOS,
    lowest_run,
    ranks_of,
    ranks_with,
    run_starts,
)
from tienlen.core.combinations import FOUR_OF_A_KIND, NO_BOMB, bomb_of

BLACK_TWO_PRICE = 10
RED_TWO_PRICE = 20
BOMB_PRICES = (0, 30, 40, 50)  # by sort of bomb

NO_INSTANT_WIN = 0
FOUR_TWOS = 1
DRAGON = 2
SIX_PAIRS = 3
FIVE_PAIR_RUN = 4


def twos_price(cards: int) -> int:
    black, red = (cards & BLACK_TWOS).bit_count(), (cards & RED_TWOS).bit_count()
    return black * BLACK_TWO_PRICE + red * RED_TWO_PRICE


def chop_price(table: int) -> int:
    bomb = bomb_of(table)
    return twos_price(table) if bomb == NO_BOMB else BOMB_PRICES[bomb]


def leftovers(hand: int) -> tuple[int, int]:
    """The price of a hand's 2s and bombs, split in the way that costs most, and those cards."""
    rest = hand & ~TWOS
    best, priced = _quads(rest)
    for length in range(3, 5):
        starts = run_starts(ranks_with(rest, 2), length)
        while starts:
            run = lowest_run(rest, starts & -starts, length, 2)
            starts &= starts - 1
            price, second = _second_bomb(rest ^ run)
            price += chop_price(run)
            if price > best:
                best, priced = price, run | second
    return best + twos_price(hand), priced | hand & TWOS


def bombs_price(hand: int) -> int:
    return leftovers(hand & ~TWOS)[0]


def _quads(cards: int) -> tuple[int, int]:
    ranks = ranks_with(cards, 4)
    return ranks.bit_count() * BOMB_PRICES[FOUR_OF_A_KIND], ranks * 15


def _second_bomb(cards: int) -> tuple[int, int]:
    """A run of pairs leaves at most seven cards: room for a quad or three pairs, not both."""
    starts = run_starts(ranks_with(cards, 2), 3)
    if starts:
        run = lowest_run(cards, starts & -starts, 3, 2)
        return chop_price(run), run
    return _quads(cards)


def instant_win(hand: int) -> int:
    if hand & TWOS == TWOS:
        return FOUR_TWOS
    if ranks_of(hand) & RUN_RANKS == RUN_RANKS:
        return DRAGON
    pairs = ranks_with(hand, 2)
    if pairs.bit_count() + ranks_with(hand, 4).bit_count() >= 6:
        return SIX_PAIRS
    return FIVE_PAIR_RUN if run_starts(pairs, 5) else NO_INSTANT_WIN
