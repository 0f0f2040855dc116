"""`expert`: the network's best few moves, raced against each other by search."""

from __future__ import annotations

from tienlen.bots.base import BuiltInBot, Candidate
from tienlen.bots.hard import HardBot
from tienlen.bots.search import WORLDS_A_ROUND, Search
from tienlen.move import Move
from tienlen.view import View

MOST_RACED = 5
MAX_PLAYOUTS = 2400
MAX_WORLDS = 960

# What is believed of a move's edge over the network's choice before any search.
WORST_ODDS = -14.0  # a move whose log-odds are lower is not searched
COINS_A_LOG_ODD = 0.3
PRIOR_ERROR = 2.0  # coins
DROP_BELOW = 2.0  # standard errors behind the leader


class ExpertBot(BuiltInBot):
    unit = "coins against the network's choice"

    def _weigh(self, view: View) -> list[Candidate]:
        liked = HardBot().weigh(view)[:MOST_RACED]
        odds = {move: score for move, score in liked if score >= WORST_ODDS}
        first, racing = liked[0].move, list(odds)
        beliefs = {first: 0.0}
        if len(racing) == 1:
            return [Candidate(first, 0.0)]
        search = Search(view, self._seed)
        while len(racing) > 1 and search.playouts < MAX_PLAYOUTS and search.worlds < MAX_WORLDS:
            search.play_round(racing)
            # Measured against a move that is still racing, so that the newest worlds count.
            anchor = racing[0]
            for move in racing[1:]:
                prior = COINS_A_LOG_ODD * (odds[move] - odds[anchor])
                beliefs[move] = beliefs[anchor] + _belief(search, move, anchor, prior)
            leader = max(racing, key=beliefs.__getitem__)
            racing = [move for move in racing if not _is_beaten(search, move, leader)]
        order = sorted(beliefs, key=lambda move: (move not in racing, -beliefs[move]))
        return [Candidate(move, beliefs[move]) for move in order]


def _belief(search: Search, move: Move, anchor: Move, prior: float) -> float:
    edge, error = search.edge(move, anchor)
    trust = PRIOR_ERROR * PRIOR_ERROR / (PRIOR_ERROR * PRIOR_ERROR + error * error)
    return trust * edge + (1 - trust) * prior


def _is_beaten(search: Search, move: Move, leader: Move) -> bool:
    edge, error = search.edge(leader, move)
    if move == leader or (edge == 0 and search.worlds == WORLDS_A_ROUND):
        return False
    # An error taken from few worlds is itself unsure.
    return edge >= (DROP_BELOW + WORLDS_A_ROUND / search.worlds) * error
