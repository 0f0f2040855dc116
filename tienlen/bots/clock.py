"""Times bots without counting the time that this process spends suspended, as by Ctrl-Z."""

from __future__ import annotations

import threading
import time
from collections.abc import Iterator

TICK_SECONDS = 0.05
_LONGEST_GAP = 4 * TICK_SECONDS


class RunningClock:
    """A clock that stands still while the process is suspended. Read it at least once a tick.

    A long gap between two readings is either a suspension or a computation that held the GIL,
    so only the processor time used in it counts.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._seconds = 0.0
        self._wall, self._cpu = time.perf_counter(), time.process_time()

    def now(self) -> float:
        with self._lock:
            wall, cpu = time.perf_counter(), time.process_time()
            gap = wall - self._wall
            self._seconds += gap if gap < _LONGEST_GAP else min(gap, cpu - self._cpu)
            self._wall, self._cpu = wall, cpu
            return self._seconds


def short_waits(limit: float | None) -> Iterator[float]:
    """Yields how long to wait next, until `limit` seconds of running time have passed."""
    while limit is None:
        yield TICK_SECONDS
    clock = RunningClock()
    while (left := limit - clock.now()) > 0:
        yield min(left, TICK_SECONDS)
    yield 0  # a last look, in case this process was the late one
