"""The coach: what each of a seat's choices cost, judged only by what it could know then.

`review_deal(deal, seat)` reviews a deal, and `value_moves(view)` answers "why" for one turn. Both
depend on their arguments alone. They load the kernel.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass

from tienlen.bots.candidates import distinct_moves, sensible_moves
from tienlen.bots.hard import rate_moves
from tienlen.bots.position import position_of
from tienlen.bots.search import Search
from tienlen.coach.reasons import Explanation, explain
from tienlen.core.movegen import Moves
from tienlen.deal import Deal, rewound
from tienlen.move import Move, move_mask
from tienlen.view import View

MOST_VALUED = 5  # moves at each choice, beside the one played
SCOUTING_ROUNDS = 4  # to pick the best move
JUDGING_ROUNDS = 10  # to measure it, in other worlds, so that picking it does not flatter it
MISTAKE_ERRORS = 3.0  # a mistake stands this many standard errors clear of the noise
SMALLEST_MISTAKE = 1.0  # coins
_Z95 = 2.0
_SEED = 0


@dataclass(frozen=True)
class Option:
    move: Move
    coins: float  # expected from the whole deal, chops so far included
    ci95: float  # as a half-width


@dataclass(frozen=True)
class Verdict:
    """On one real choice."""

    number: int  # of the move in the deal, from 1, as `--at DEAL:MOVE` takes it
    view: View  # just before the move
    played: Option
    best: Option  # the move played, unless another proved better
    loss: float  # in coins, never negative
    loss_ci95: float
    reason: Explanation | None  # only for a mistake

    @property
    def is_mistake(self) -> bool:
        return self.reason is not None


@dataclass(frozen=True)
class Review:
    number: int  # of the deal
    seat: int
    verdicts: tuple[Verdict, ...]  # in order; each `played.coins` is a point of the chart
    net: int  # what the seat really won

    @property
    def mistakes(self) -> list[Verdict]:
        """The costliest first."""
        return sorted((v for v in self.verdicts if v.is_mistake), key=lambda v: -v.loss)

    @property
    def coins_lost(self) -> float:
        """To mistakes. A difference within the noise counts for nothing."""
        return math.fsum(verdict.loss for verdict in self.mistakes)

    @property
    def coins_lost_ci95(self) -> float:
        return math.sqrt(math.fsum(v.loss_ci95 * v.loss_ci95 for v in self.mistakes))


def real_choices(deal: Deal, seat: int) -> list[int]:
    """The numbers of the seat's moves at which it had more than one distinct option."""
    numbers, again = [], rewound(deal, 0)
    for number, (mover, move) in enumerate(deal.history, 1):
        if mover == seat and distinct_moves(position_of(again.view(seat)), {}) > 1:
            numbers.append(number)
        again.apply(move)
    return numbers


def review_deal(
    deal: Deal, seat: int, on_choice: Callable[[Verdict], object] = lambda verdict: None
) -> Review:
    """Calls `on_choice` after each of `real_choices`. The deal need not be over."""
    if seat not in range(deal.rules.seats):
        raise ValueError(f"there is no seat {seat}")
    verdicts = []
    for number in real_choices(deal, seat):
        verdicts.append(judge(rewound(deal, number - 1).view(seat), deal.history[number - 1][1]))
        on_choice(verdicts[-1])
    return Review(deal.view(seat).number, seat, tuple(verdicts), deal.net[seat])


def judge(view: View, played: Move) -> Verdict:
    others = [move for move in _sensible(view) if move != played]
    rival = others[0] if others else played
    if len(others) > 1:
        scout = _searched(view, _SEED + 1, others, SCOUTING_ROUNDS)
        rival = max(others, key=lambda move: scout.value(move).mean)
    search = _searched(view, _SEED, list(dict.fromkeys([played, rival])), JUDGING_ROUNDS)
    loss, error = search.edge(rival, played)
    best = rival if loss > 0 else played
    is_mistake = loss >= max(MISTAKE_ERRORS * error, SMALLEST_MISTAKE)
    return Verdict(
        number=len(view.history) + 1,
        view=view,
        played=_option(search, played),
        best=_option(search, best),
        loss=max(loss, 0.0),
        loss_ci95=_Z95 * error,
        reason=explain(view, played, best) if is_mistake else None,
    )


def value_moves(view: View) -> list[Option]:
    """The sensible moves of the seat to move, best first."""
    moves = _sensible(view)
    search = _searched(view, _SEED, moves, JUDGING_ROUNDS)
    return sorted((_option(search, move) for move in moves), key=lambda option: -option.coins)


def _sensible(view: View) -> list[Move]:
    """What `hard` weighs, then whatever else the network would like best."""
    s = position_of(view)
    moves: Moves = {}
    rated = [move for move, _ in rate_moves(s, moves, distinct_moves(s, moves))]
    weighed = {moves[i] for i in range(sensible_moves(s, moves, {}))}
    return sorted(rated, key=lambda move: move_mask(move) not in weighed)[:MOST_VALUED]


def _searched(view: View, seed: int, moves: list[Move], rounds: int) -> Search:
    search = Search(view, seed)
    for _ in range(rounds):
        search.play_round(moves)
    return search


def _option(search: Search, move: Move) -> Option:
    mean, error = search.value(move)
    return Option(move, mean, _Z95 * error)
