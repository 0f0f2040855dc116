"""The bots that make no plan: `easy`, and `random` and `greedy`, which only measure the others."""

from __future__ import annotations

from tienlen.bots.base import Candidate, Scores, ScoringBot
from tienlen.bots.position import mix, own_moves, random_bits, top_rank
from tienlen.core.bits import TWOS
from tienlen.core.combinations import STRAIGHT, kind_of
from tienlen.core.movegen import Moves
from tienlen.core.state import HAND, TABLE, TURN, State
from tienlen.view import View

_GOES_OUT = 1000


class RandomBot(ScoringBot):
    unit = "1 for the move drawn"

    def _rate(self, s: State, moves: Moves, scores: Scores) -> int:
        return rate_random(s, self._seed, moves, scores)


class GreedyBot(ScoringBot):
    unit = "order of preference"
    needs_memory = False

    def _rate(self, s: State, moves: Moves, scores: Scores) -> int:
        return rate_greedy(s, moves, scores)

    def _weigh(self, view: View) -> list[Candidate]:
        return [Candidate(move, -at) for at, (move, _) in enumerate(super()._weigh(view))]


class EasyBot(ScoringBot):
    def _rate(self, s: State, moves: Moves, scores: Scores) -> int:
        return rate_easy(s, self._seed, moves, scores)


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


def rate_easy(s: State, seed: int, moves: Moves, scores: Scores) -> int:
    """Plays low with no plan, often overlooks a run, and is slow to part with a 2."""
    hand, rng = s[HAND + s[TURN]], random_bits(s, seed)
    n = own_moves(s, False, moves)
    for i in range(n):
        cards = moves[i]
        if cards == hand:
            scores[i] = _GOES_OUT
        elif not cards:
            scores[i] = 0
        elif not s[TABLE]:
            lowest_rank = top_rank(cards & -cards) - 1
            overlooked = kind_of(cards) >= STRAIGHT and mix(rng, 1) % 3 > 0
            scores[i] = (0 if overlooked else 3 * cards.bit_count()) - 8 * lowest_rank
        elif cards & TWOS and hand.bit_count() > 5 and rng % 2 == 0:
            scores[i] = -1
        else:
            scores[i] = 60 - cards.bit_length()
    return n
