"""`expert`: the network's best few moves, raced against each other by search."""

from __future__ import annotations

from tienlen.bots.base import BuiltInBot, Candidate
from tienlen.bots.hard import HardBot
from tienlen.bots.search import WORLDS_A_ROUND, Estimate, Search
from tienlen.bots.stakes import coin_scale
from tienlen.move import Move
from tienlen.view import View

MOST_RACED = 5
MAX_PLAYOUTS = 2400
MAX_WORLDS = 960

WORST_ODDS = -14.0  # a move whose log-odds are lower is not searched
DROP_BELOW = 2.0  # standard errors behind the leader

# Before any search, a move is believed to be worth what the network's log-odds suggest, give or
# take PRIOR_ERROR. Both are in coins at the standard prices.
COINS_A_LOG_ODD = 0.3
PRIOR_ERROR = 2.0


class ExpertBot(BuiltInBot):
    unit = "coins against the network's choice"

    def _weigh(self, view: View) -> list[Candidate]:
        liked = HardBot().weigh(view)[:MOST_RACED]
        odds = {move: score for move, score in liked if score >= WORST_ODDS}
        first, racing = liked[0].move, list(odds)
        beliefs = {first: 0.0}
        if len(racing) == 1:
            return [Candidate(first, 0.0)]
        search, scale = Search(view, self._seed), coin_scale(view)
        while (
            len(racing) > 1 and search.playout_count < MAX_PLAYOUTS and search.worlds < MAX_WORLDS
        ):
            search.play_round(racing)
            # Measured against a move that is still racing, so that the newest worlds count.
            anchor = racing[0]
            for move in racing[1:]:
                mean = COINS_A_LOG_ODD * (odds[move] - odds[anchor])
                prior = Estimate(scale * mean, scale * PRIOR_ERROR)
                beliefs[move] = beliefs[anchor] + _blended(prior, search.edge(move, anchor))
            leader = max(racing, key=beliefs.__getitem__)
            racing = [move for move in racing if not _is_beaten(search, move, leader)]
        order = sorted(beliefs, key=lambda move: (move not in racing, -beliefs[move]))
        return [Candidate(move, beliefs[move]) for move in order]


def _blended(prior: Estimate, found: Estimate) -> float:
    """The mean of two estimates, weighted by the inverse of their variances."""
    spread = prior.error * prior.error
    trust = spread / (spread + found.error * found.error)
    return trust * found.mean + (1 - trust) * prior.mean


def _is_beaten(search: Search, move: Move, leader: Move) -> bool:
    edge, error = search.edge(leader, move)
    if move == leader or (edge == 0 and search.worlds == WORLDS_A_ROUND):
        return False
    # An error that comes from few worlds is itself unsure, so the early rounds ask for more.
    return edge >= (DROP_BELOW + WORLDS_A_ROUND / search.worlds) * error
