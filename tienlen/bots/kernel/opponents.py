"""How the search expects an opponent to move.

Each move comes from one of three sources: `hard`, `medium`, or a network that imitates fallible
players. An opponent has a style, which says how often it uses each source.
"""

from __future__ import annotations

from typing import NamedTuple

from tienlen.bots.candidates import distinct_moves, sensible_moves
from tienlen.bots.kernel.playout import draw_index
from tienlen.bots.kernel.policy import (
    Scratch,
    add_biases,
    best_of,
    fill_chances,
    list_facts,
    rate_hard,
    score_candidates,
    score_facts,
)
from tienlen.bots.medium import rate_medium
from tienlen.bots.network import Array, Weights
from tienlen.bots.position import mix
from tienlen.core.combinations import likeness
from tienlen.core.state import RULES

HARD, MEDIUM, FALLIBLE = range(3)


class OpponentModel(NamedTuple):
    hard: Weights
    fallible: Weights
    priors: Array  # the chance of each style, before the opponent has moved
    styles: Array  # for each style, the share of its moves that comes from each source


def source_chances(
    s: Array, cards: int, model: OpponentModel, scratch: Scratch
) -> tuple[float, float, float]:
    """The chance that each source plays `cards` here, or the like in other suits."""
    n = distinct_moves(s, scratch.moves)
    if n == 1:
        return 1.0, 1.0, 1.0
    flags = s[RULES]
    played = likeness(cards, flags)
    score_candidates(s, n, model.fallible, scratch)
    fallible = _chance_of(played, flags, n, scratch)
    # This is `rate_hard`, except that it reuses the facts whenever `hard` weighs the same moves.
    weighed = sensible_moves(s, scratch.moves, scratch.stack)
    if weighed > 1:
        if weighed < n:
            list_facts(s, weighed, scratch)
        score_facts(weighed, model.hard, scratch)
        add_biases(s, weighed, scratch)
    hard = _chance_of(played, flags, weighed, scratch)
    n = rate_medium(s, scratch.moves, scratch.scores, scratch.stack)
    medium = 1.0 if likeness(scratch.moves[best_of(scratch.scores, n)], flags) == played else 0.0
    return hard, medium, fallible


def source_move(s: Array, source: int, rng: int, model: OpponentModel, scratch: Scratch) -> int:
    """The move of one source. Only the fallible network draws its move at random."""
    if source == HARD:
        chosen = best_of(scratch.scores, rate_hard(s, model.hard, scratch))
    elif source == MEDIUM:
        n = rate_medium(s, scratch.moves, scratch.scores, scratch.stack)
        chosen = best_of(scratch.scores, n)
    else:
        n, chosen = distinct_moves(s, scratch.moves), 0
        if n > 1:
            score_candidates(s, n, model.fallible, scratch)
            fill_chances(n, scratch)
            chosen = draw_index(scratch.chances, n, mix(rng, 1))
    cards: int = scratch.moves[chosen]
    return cards


def _chance_of(played: int, flags: int, n: int, scratch: Scratch) -> float:
    fill_chances(n, scratch)
    chance = 0.0
    for i in range(n):
        if likeness(scratch.moves[i], flags) == played:
            chance += scratch.chances[i]
    return chance
