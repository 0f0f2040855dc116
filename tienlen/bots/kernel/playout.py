"""Deals and steps whole games in compiled code."""

from __future__ import annotations

import numpy as np

from tienlen.bots.kernel.compiler import entry_point
from tienlen.bots.network import Array
from tienlen.bots.position import HASH_RANGE, POSITION_SIZE, TRAIL, mix, own_moves, remember
from tienlen.core.bits import HAND_SIZE
from tienlen.core.state import HAND, NOBODY, RULES, RULES_SIZE, TURN, RulesRow, seat_count
from tienlen.core.turns import advance, open_deal
from tienlen.rules import STANDARD_ROW


def new_position(rules: RulesRow = STANDARD_ROW) -> Array:
    s = np.zeros(POSITION_SIZE, np.int64)
    s[:RULES_SIZE] = rules
    return s


def begin(s: Array, opener: int) -> None:
    """Opens a deal from the rules and the hands in `s`, with an empty memory."""
    for i in range(TRAIL, POSITION_SIZE):
        s[i] = 0
    open_deal(s, opener)


def step(s: Array, cards: int) -> None:
    remember(s, s[TURN], cards)
    advance(s, cards)


def copy_row(source: Array, target: Array) -> None:
    for i in range(len(source)):
        target[i] = source[i]


def below(rng: int, bound: int) -> int:
    """A number under `bound`, from a result of `mix`."""
    return (rng >> 31) * bound >> 31


def draw_index(weights: Array, n: int, rng: int) -> int:
    """An index under `n`, drawn in proportion to the weights, from a result of `mix`."""
    total = 0.0
    for i in range(n):
        total += weights[i]
    left = total * (rng / HASH_RANGE)
    for i in range(n - 1):
        left -= weights[i]
        if left < 0:
            return i
    return n - 1


def draw_cards(pool: Array, start: int, end: int, count: int, rng: int) -> int:
    """Moves `count` random cards of `pool[start:end]` to its front, and returns them."""
    cards = 0
    for i in range(start, start + count):
        j = i + below(mix(rng, i), end - i)
        pool[i], pool[j] = pool[j], pool[i]
        cards |= pool[i]
    return cards


def deal_at_random(s: Array, deck: Array, opener: int, rng: int) -> None:
    for seat in range(seat_count(s[RULES])):
        s[HAND + seat] = draw_cards(deck, seat * HAND_SIZE, len(deck), HAND_SIZE, rng)
    begin(s, opener)


@entry_point
def random_playouts(starts: Array, s: Array, moves: Array, rng: int) -> int:
    """Plays each position to its end at random, leaves it there, and returns the moves made."""
    made = 0
    for row in range(len(starts)):
        copy_row(starts[row], s)
        while s[TURN] != NOBODY:
            made += 1
            advance(s, moves[below(mix(rng, made), own_moves(s, True, moves))])
        copy_row(s, starts[row])
    return made
