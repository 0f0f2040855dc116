"""Seats the built-in bots at whole deals in compiled code."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from tienlen.bots import COMPILED_BOTS
from tienlen.bots.base import seed_number
from tienlen.bots.kernel.compiler import entry_point
from tienlen.bots.kernel.playout import begin, new_position, step
from tienlen.bots.kernel.policy import Scratch, best_of, new_scratch, rate_hard
from tienlen.bots.medium import rate_medium
from tienlen.bots.network import Array, Weights, shipped_weights
from tienlen.bots.simple import rate_easy, rate_greedy, rate_random
from tienlen.core.state import HAND, NET, NOBODY, PLACE, TURN
from tienlen.deal_setup import Setup
from tienlen.rules import rule_flags, rules_row

_GREEDY, _EASY, _MEDIUM, _HARD = map(COMPILED_BOTS.index, ("greedy", "easy", "medium", "hard"))


def duplicate_results(
    setups: Sequence[Setup], table: Sequence[str], weights: Weights | None = None
) -> tuple[Array, Array]:
    """Plays each deal, all under one set of rules, with the first bot of `table` in each seat.

    The others follow it in turn order. Returns that bot's coins and places, by deal and by seat.
    """
    rules = setups[0].rules
    if len(table) != rules.seats:
        raise ValueError("a table needs one bot for each hand")
    hands = np.array([setup.hands for setup in setups], np.int64)
    openers = np.array([NOBODY if it.opener is None else it.opener for it in setups], np.int64)
    results = np.zeros((*hands.shape, 2), np.int64)
    bots = np.array([COMPILED_BOTS.index(name) for name in table], np.int64)
    weights, s = weights or shipped_weights(rule_flags(rules)), new_position(rules_row(rules))
    _play(hands, openers, bots, seed_number(0), weights, new_scratch(), s, results)
    return results[..., 0], results[..., 1]


@entry_point
def _play(
    hands: Array,
    openers: Array,
    bots: Array,
    seed: int,
    weights: Weights,
    scratch: Scratch,
    s: Array,
    results: Array,
) -> None:
    for row in range(len(hands)):
        seats = len(hands[row])
        for seat in range(seats):
            for at in range(seats):
                s[HAND + at] = hands[row, at]
            begin(s, openers[row])
            while s[TURN] != NOBODY:
                step(s, bot_move(bots[(s[TURN] - seat) % seats], s, seed, weights, scratch))
            results[row, seat, 0] = s[NET + seat]
            results[row, seat, 1] = s[PLACE + seat]


def bot_move(bot: int, s: Array, seed: int, weights: Weights, scratch: Scratch) -> int:
    """The move of the bot with this index in `COMPILED_BOTS`."""
    if bot == _HARD:
        n = rate_hard(s, weights, scratch)
    elif bot == _MEDIUM:
        n = rate_medium(s, scratch.moves, scratch.scores, scratch.stack)
    elif bot == _EASY:
        n = rate_easy(s, seed, scratch.moves, scratch.scores)
    elif bot == _GREEDY:
        n = rate_greedy(s, scratch.moves, scratch.scores)
    else:
        n = rate_random(s, seed, scratch.moves, scratch.scores)
    cards: int = scratch.moves[best_of(scratch.scores, n)]
    return cards
