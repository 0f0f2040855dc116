"""Spaced repetition: which positions a player has been set, and when a missed one comes back."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from tienlen.shuffle import random_seed

# A missed position comes back after each of these waits in turn, and starts over if missed again.
# The second is six hours short of three days, for a player who comes earlier on the third day.
WAIT_SECONDS = (0, (3 * 24 - 6) * 3600)


class Missed(NamedTuple):
    script: str  # it stops at the position
    solved: int  # how many times in a row, since the last miss
    due: float  # in seconds since the epoch


def after_answer(before: Missed | None, script: str, now: float, is_solved: bool) -> Missed | None:
    """None if the position does not come back."""
    solved = before.solved + 1 if before and is_solved else 0
    if (before or not is_solved) and solved < len(WAIT_SECONDS):
        return Missed(script, solved, int(now) + WAIT_SECONDS[solved])
    return None


@dataclass
class Schedule:
    """A position is known by its `deal_key`."""

    seed: str = field(default_factory=random_seed)  # of this player's fresh positions
    next_number: int = 1  # the first of that seed's deals that has not been used
    answered: set[str] = field(default_factory=set)  # the player's own mistakes that were set
    missed: dict[str, Missed] = field(default_factory=dict)

    def due(self, now: float) -> list[str]:
        """The scripts of the missed positions whose time has come, the longest waiting first."""
        waiting = sorted(self.missed.values(), key=lambda missed: missed.due)
        return [missed.script for missed in waiting if missed.due <= now]

    def record(self, key: str, script: str, now: float, *, is_solved: bool, is_own: bool) -> None:
        if missed := after_answer(self.missed.pop(key, None), script, now, is_solved):
            self.missed[key] = missed
        if is_own:
            self.answered.add(key)
