"""Two bots that exist only to measure the others.

Like every `rate_` function, these fill `moves` and `scores` and return how many there are.
"""

from __future__ import annotations

from tienlen.bots.base import BuiltInBot, Candidate, Scores, ranked
from tienlen.bots.position import own_moves, position_of, random_bits
from tienlen.core.movegen import Moves
from tienlen.core.state import HAND, TABLE, TURN, State
from tienlen.view import View


class RandomBot(BuiltInBot):
    unit = "1 for the move drawn"

    def _weigh(self, view: View) -> list[Candidate]:
        moves: Moves = {}
        scores: Scores = {}
        return ranked(moves, scores, rate_random(position_of(view), self._seed, moves, scores))


class GreedyBot(BuiltInBot):
    unit = "order of preference"

    def _weigh(self, view: View) -> list[Candidate]:
        moves: Moves = {}
        scores: Scores = {}
        n = rate_greedy(position_of(view, with_memory=False), moves, scores)
        return [Candidate(move, -at) for at, (move, _) in enumerate(ranked(moves, scores, n))]


def rate_random(s: State, seed: int, moves: Moves, scores: Scores) -> int:
    n = own_moves(s, True, moves)
    for i in range(n):
        scores[i] = 0
    scores[random_bits(s, seed) % n] = 1
    return n


def rate_greedy(s: State, moves: Moves, scores: Scores) -> int:
    """Ties go to the lower bit mask: the lowest highest card, then the lowest next card."""
    hand = s[HAND + s[TURN]]
    n = own_moves(s, False, moves)
    for i in range(n):
        cards = moves[i]
        if s[TABLE]:
            merit = 16 - cards.bit_count() if cards else 0
        else:
            merit = cards.bit_count() if cards & hand & -hand else 0
        scores[i] = (merit << 52) - cards
    return n
