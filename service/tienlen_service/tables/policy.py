"""The few ways in which one kind of table differs from another."""

from __future__ import annotations

from typing import NamedTuple


class Policy(NamedTuple):
    name: str
    # One person starts the match and changes its settings. Views show ids and who is connected.
    has_host: bool
    # Once the match has begun, a person who quits keeps the seat, newcomers wait for the next deal
    # and see no earlier hand, and bots take the vacant seats.
    keeps_seats: bool
    times_lone_player: bool  # the clock also runs for a person whom nobody is waiting for
    lease_seconds: float | None  # for which a call shows that a client is connected; None for ever


PLAIN = Policy(
    "plain", has_host=False, keeps_seats=False, times_lone_player=True, lease_seconds=None
)
HOSTED = Policy(
    "hosted", has_host=True, keeps_seats=True, times_lone_player=False, lease_seconds=30.0
)
POLICIES = {policy.name: policy for policy in (PLAIN, HOSTED)}
