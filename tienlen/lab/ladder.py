"""Ranks bots: each plays the same deals at a table of each of the others."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import permutations
from statistics import fmean
from typing import NamedTuple

from tienlen.intervals import interval
from tienlen.lab.arena import fill_table
from tienlen.lab.duplicate import Contest
from tienlen.lab.scores import Scores
from tienlen.rules import Rules


class Rung(NamedTuple):
    """One bot's coins a deal, as a mean and the half-width of its 95% interval."""

    bot: str
    overall: tuple[float, float]
    against: dict[str, tuple[float, float]]  # at a table of each other bot


class LadderRun:
    def __init__(
        self, bots: Sequence[str], rules: Rules, seed: str, move_seconds: float | None = None
    ) -> None:
        self.rules, self.seed, self._bots = rules, seed, bots
        self._pairs = list(permutations(bots, 2))
        self.scores = Scores(
            [Contest(a, fill_table([b], rules), rules, seed, move_seconds) for a, b in self._pairs]
        )

    def ranking(self) -> list[Rung]:
        """The best first. All of a bot's games with one deal's cards count as one sample."""
        rungs = []
        for bot in self._bots:
            tables = {b: self.scores.coins(at) for at, (a, b) in enumerate(self._pairs) if a == bot}
            overall = interval(list(map(fmean, zip(*tables.values(), strict=True))))
            rungs.append(Rung(bot, overall, {b: interval(coins) for b, coins in tables.items()}))
        return sorted(rungs, key=lambda rung: -rung.overall[0])
