"""The few ways in which one kind of table differs from another."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    CASUAL = "casual"
    RATED = "rated"
    DAILY = "daily"


class Policy(NamedTuple):
    name: str
    kind: Kind = Kind.CASUAL
    # One person starts the match and changes its settings. Views show ids and who is connected.
    has_host: bool = True
    # Once the match has begun, a person who quits keeps the seat, newcomers wait for the next deal
    # and see no earlier hand, and bots take the vacant seats.
    keeps_seats: bool = True
    times_lone_player: bool = False  # the clock also runs for a person whom nobody is waiting for
    lease_seconds: float | None = 30.0  # how long a client counts as connected after a call
    stand_in: str = "medium"  # the bot that moves for a person who is late or has gone

    @property
    def is_contest(self) -> bool:
        """Whether results are compared, so that there are no hints and no deal is interrupted."""
        return self.kind != Kind.CASUAL

    @property
    def is_rated(self) -> bool:
        """A rated deal always runs to its end, so it is dealt only to those who ask for it."""
        return self.kind == Kind.RATED

    @property
    def is_daily(self) -> bool:
        """Whether the table is one profile's alone, and nothing about it can be changed."""
        return self.kind == Kind.DAILY


PLAIN = Policy(
    "plain", has_host=False, keeps_seats=False, times_lone_player=True, lease_seconds=None
)
HOSTED = Policy("hosted")
RATED = Policy("rated", Kind.RATED, stand_in="easy")
DAILY = Policy("daily", Kind.DAILY)
POLICIES = {policy.name: policy for policy in (PLAIN, HOSTED, RATED, DAILY)}
