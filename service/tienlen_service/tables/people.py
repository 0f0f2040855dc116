"""Who is at a table. A seat holds a `Person`, a `Bot` or nobody."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from tienlen.match import Entry

UNKNOWN_DEAL = -1  # the `last_deal` in a row of an earlier release, until the hub has looked it up


class Presence(StrEnum):
    CONNECTED = "connected"
    DISCONNECTED = "disconnected"  # only just, so the table still waits for their vote
    ABSENT = "absent"
    STEPPED_OUT = "stepped_out"  # has quit and kept the seat
    LEFT = "left"
    REMOVED = "removed"


class Receipt(NamedTuple):
    """A person's last move. It is the idempotency key by which a retry is recognised."""

    turn_id: int = 0
    cards: int = 0  # a bit mask
    after: int = 0  # the sequence number just before it


@dataclass
class Person:
    id: int  # from 1, and theirs at this table for good
    name: str  # as they gave it
    display_name: str  # unique at the table
    token_hash: str
    device_hash: str = ""
    profile_id: str = ""
    is_bot: bool = False  # their profile is that of an author's bot
    presence: Presence = Presence.CONNECTED
    lease_ends: float | None = None  # when they become disconnected, or absent; see `leases`
    keep_place_seconds: float = 0.0  # how long an absent guest or latecomer keeps their place
    timed_out: bool = False  # their clock ran out, and they have not acted since
    has_voted: bool = False  # for a redeal, or after a deal for the next one
    receipt: Receipt = Receipt()  # noqa: RUF009
    hands_after: int = 0  # they may see only the hands dealt after this sequence number
    last_deal: int = 0  # the number of the last finished deal that they played from the start
    wanted_seat: int | None = None  # a latecomer's
    recognised_as: int = 0  # the id of the seated person whom the host says this newcomer is

    @property
    def is_playing(self) -> bool:
        """Whether the table waits for a seated person's moves."""
        return self.presence != Presence.STEPPED_OUT

    @property
    def is_present(self) -> bool:
        return self.presence in (Presence.CONNECTED, Presence.DISCONNECTED)

    @property
    def is_away(self) -> bool:
        """Whether a bot is standing in for them."""
        return self.timed_out or not self.is_playing

    @property
    def is_recognisable(self) -> bool:
        """Whether the host may say that a newcomer is this person, on another device."""
        return (self.timed_out or self.presence != Presence.CONNECTED) and not self.recognised_as


class Played(NamedTuple):
    """A deal that has just ended, for the histories of those who played it."""

    entry: Entry  # with the notes that name its people
    profile_ids: tuple[str, ...]  # by seat; empty for a bot or a guest


class Bot(NamedTuple):
    level: str


Seat = Person | Bot | None


class Viewer(NamedTuple):
    """Whom a reply is for. The default is a spectator, and a latecomer has no seat."""

    seat: int | None = None
    person: Person | None = None


SPECTATOR = Viewer()
