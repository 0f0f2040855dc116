"""Seats the built-in bots at whole deals in compiled code."""

from __future__ import annotations

import numpy as np

from tienlen.bots import COMPILED_BOTS
from tienlen.bots.base import seed_number
from tienlen.bots.heuristics import rate_easy, rate_medium
from tienlen.bots.kernel.compiler import entry_point, jitable
from tienlen.bots.kernel.playout import begin, new_position, step
from tienlen.bots.kernel.policy import Scratch, best_of, new_scratch, rate_hard
from tienlen.bots.network import Array, Weights, shipped_weights
from tienlen.bots.yardsticks import rate_greedy, rate_random
from tienlen.core.state import HAND, NET, NOBODY, PLACE, TURN, RulesRow

_RANDOM, _GREEDY, _EASY, _MEDIUM, _HARD = range(len(COMPILED_BOTS))


def duplicate_results(
    hands: Array, rules: RulesRow, bot: str, opponent: str, weights: Weights | None = None
) -> tuple[Array, Array]:
    """Plays each row of `hands` with `bot` in each seat in turn. Returns its coins and places."""
    results = np.zeros((*hands.shape, 2), np.int64)
    bots = COMPILED_BOTS.index(bot), COMPILED_BOTS.index(opponent)
    weights = weights or shipped_weights()
    _play(hands, bots, seed_number(0), weights, new_scratch(), new_position(rules), results)
    return results[..., 0], results[..., 1]


@entry_point
def _play(
    hands: Array,
    bots: tuple[int, int],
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
            begin(s, NOBODY)
            while s[TURN] != NOBODY:
                step(s, _bot_move(bots[0 if s[TURN] == seat else 1], s, seed, weights, scratch))
            results[row, seat, 0] = s[NET + seat]
            results[row, seat, 1] = s[PLACE + seat]


@jitable
def _bot_move(bot: int, s: Array, seed: int, weights: Weights, scratch: Scratch) -> int:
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
