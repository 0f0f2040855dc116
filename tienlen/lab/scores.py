"""Runs contests side by side on the same deals, and adds up how each bot does."""

from __future__ import annotations

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Sequence
from contextlib import closing

from tienlen.lab.batches import play_batches
from tienlen.lab.duplicate import Contest, DealResult, MoveTimes


class Scores:
    """The results so far, which stay usable when a run is cut short."""

    def __init__(
        self,
        contests: Sequence[Contest],
        on_deal: Callable[[list[DealResult]], bool] = lambda results: False,
    ) -> None:
        """`on_deal` gets each contest's result of a deal, and returns whether the run is done."""
        self._contests, self._on_deal = contests, on_deal
        self.times: dict[str, MoveTimes] = defaultdict(MoveTimes)
        self.places = [Counter[int]() for _ in contests]
        self._coins: list[list[float]] = [[] for _ in contests]

    @property
    def deals(self) -> int:
        return len(self._coins[-1])

    def coins(self, position: int = 0) -> list[float]:
        """One contest's coins in each deal, averaged over the seats that its bot took."""
        return self._coins[position][: self.deals]

    def play(
        self,
        deals: int,
        jobs: int = 1,
        cluster: str | None = None,
        on_progress: Callable[[int], object] = lambda deals: None,
    ) -> None:
        """Counts each deal in order, once every contest has played it."""
        waiting: list[deque[DealResult]] = [deque() for _ in self._contests]
        with closing(play_batches(self._contests, deals, jobs, cluster)) as batches:
            for position, batch in batches:
                waiting[position] += batch.deals
                for name, times in batch.times.items():
                    self.times[name].add(times)
                while all(waiting):
                    results = [queue.popleft() for queue in waiting]
                    self._count(results)
                    on_progress(self.deals)
                    if self._on_deal(results):
                        return

    def _count(self, results: list[DealResult]) -> None:
        for places, coins, result in zip(self.places, self._coins, results, strict=True):
            places.update(result.places)
            coins.append(sum(result.coins) / len(result.coins))
