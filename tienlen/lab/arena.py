"""Measures one bot at a table of others, alone or against a baseline on the same deals."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from operator import sub
from statistics import fmean

from tienlen.arguments import whole_number
from tienlen.bots import Bot
from tienlen.bots.lineup import BotSpec, spec_of
from tienlen.intervals import interval
from tienlen.lab.duplicate import Contest, DealResult
from tienlen.lab.scores import Scores
from tienlen.lab.sequential import SequentialTest
from tienlen.lab.worst import WorstGames
from tienlen.rules import STANDARD, Rules, RulesLike
from tienlen.shuffle import normal_seed


@dataclass(frozen=True)
class ArenaResult:
    """An interval is a 95% half-width, and is infinite while the deals are too few."""

    deals: int
    coins_per_deal: float
    ci95: float
    places: tuple[float, ...]  # shares, first to last
    edge: float | None = None  # in coins a deal over the baseline, if there is one
    edge_ci95: float | None = None


class ArenaRun:
    """With `until_settled`, it stops once the edge, or else the coins, clearly differ from 0."""

    def __init__(
        self,
        contest: Contest,
        baseline: BotSpec | None = None,
        *,
        until_settled: bool = False,
        worst: int = 0,
    ) -> None:
        self.contest, self.baseline = contest, baseline
        self.test = SequentialTest() if until_settled else None
        self.worst = WorstGames(worst) if worst else None
        rival = [contest._replace(bot=baseline)] if baseline else []
        self.scores = Scores([contest._replace(keeps_games=bool(worst)), *rival], self._on_deal)

    def _on_deal(self, results: list[DealResult]) -> bool:
        result, baseline = results[0], results[1] if self.baseline else None
        if self.worst:
            self.worst.add(result, baseline)
        if self.test is None:
            return False
        self.test.add(fmean(result.coins) - (fmean(baseline.coins) if baseline else 0))
        return self.test.is_settled

    def result(self) -> ArenaResult:
        coins, places = self.scores.coins(), self.scores.places[0]
        shares = tuple(places[at + 1] / places.total() for at in range(self.contest.rules.seats))
        # A run that may stop early needs the wider interval for the figure that stops it.
        wide = self.test.half_width if self.test else -math.inf
        mean, half = interval(coins)
        if self.baseline is None:
            return ArenaResult(len(coins), mean, max(half, wide), shares)
        edge, edge_half = interval(list(map(sub, coins, self.scores.coins(1))))
        return ArenaResult(len(coins), mean, half, shares, edge, max(edge_half, wide))


def fill_table(opponents: Sequence[BotSpec], rules: Rules) -> tuple[BotSpec, ...]:
    """A bot for each other seat, from one for all of them or one for each."""
    others = rules.seats - 1
    if len(opponents) not in (1, others):
        raise ValueError(
            f"name one opponent, or one for each other seat ({others}), not {len(opponents)}"
        )
    return tuple(opponents) * (others // len(opponents))


def arena(
    bot: Bot | BotSpec,
    opponents: Bot | BotSpec | Sequence[Bot | BotSpec],
    *,
    baseline: Bot | BotSpec | None = None,
    deals: int = 1000,
    seed: str | int = "arena",
    rules: RulesLike = STANDARD,
    jobs: int = 1,
) -> ArenaResult:
    """Does what `tienlen arena` does.

    A bot is a name, a class or function that makes one, or an object, which each seat copies.
    """
    if whole_number(deals, "deals") < 1 or whole_number(jobs, "jobs") < 1:
        raise ValueError("deals and jobs are at least 1")
    rules = Rules(rules)
    listed = opponents if isinstance(opponents, list | tuple) else [opponents]
    table = fill_table(list(map(_spec, listed)), rules)
    contest = Contest(_spec(bot), table, rules, normal_seed(seed))
    run = ArenaRun(contest, None if baseline is None else _spec(baseline))
    run.scores.play(deals, jobs)
    return run.result()


def _spec(bot: object) -> BotSpec:
    return spec_of(bot, copied=True)
