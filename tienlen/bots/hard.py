"""`hard`: the network's best move, in NumPy alone."""

from __future__ import annotations

from tienlen.bots.base import BuiltInBot, Candidate, ranked
from tienlen.bots.biases import bias
from tienlen.bots.candidates import sensible_moves
from tienlen.bots.features import move_facts, view_facts
from tienlen.bots.hand_features import Facts
from tienlen.bots.network import ONE, Weights, score_moves, shipped_weights
from tienlen.bots.planner import hand_cost
from tienlen.bots.position import position_of
from tienlen.core.movegen import Moves
from tienlen.core.state import HAND, RULES, TURN, State
from tienlen.view import View


class HardBot(BuiltInBot):
    unit = "log-odds against the best move"

    def __init__(self, seed: str | int = 0, weights: Weights | None = None) -> None:
        super().__init__(seed)
        self._weights = weights

    def _weigh(self, view: View) -> list[Candidate]:
        s = position_of(view)
        moves: Moves = {}
        return rate_moves(s, moves, sensible_moves(s, moves, {}), self._weights)


def rate_moves(s: State, moves: Moves, n: int, weights: Weights | None = None) -> list[Candidate]:
    """The first `n` moves as the network likes them, best first."""
    scores = [0]
    if n > 1:
        view: Facts = {}
        view_facts(s, view, {})
        cost = hand_cost(s[HAND + s[TURN]], s[RULES], {})
        each: list[Facts] = [{} for _ in range(n)]
        for i, facts in enumerate(each):
            move_facts(s, moves[i], cost, facts, {})
        rows = [list(facts.values()) for facts in each]
        logits = score_moves(weights or shipped_weights(s[RULES]), list(view.values()), rows)
        scores = [logit + ONE * bias(s, moves[i]) for i, logit in enumerate(logits)]
    order = ranked(moves, dict(enumerate(scores)), n)
    return [Candidate(move, (score - order[0].score) / ONE) for move, score in order]
