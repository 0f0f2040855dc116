"""Who is at a table: the values that a table's state holds for its people and its host."""

from __future__ import annotations

from typing import NamedTuple


class Seat(NamedTuple):
    """A seat and whoever is in it. A latecomer, who has no seat yet, is described by one too."""

    bot: str = ""  # empty for a person's seat
    name: str = ""  # as the person gave it
    display_name: str = ""  # the person's, made unique when they came
    token_hash: str = ""  # kept when the person leaves, so that the same token can come back
    vacant: bool = False
    away: bool = False
    ready: bool = False
    wants_redeal: bool = False
    # The rest is used only at hosted tables.
    id: int = 0
    connected: bool = False
    absent: bool = False  # has not been connected for some time
    stepped_out: bool = False
    seated_after: int = 0  # hands dealt up to this sequence number were someone else's
    wanted_seat: int | None = None  # a latecomer's

    @property
    def has_person(self) -> bool:
        return not (self.bot or self.vacant)

    @property
    def is_playing(self) -> bool:
        """Whether the table waits for this seat's moves."""
        return self.has_person and not self.stepped_out

    @property
    def is_present(self) -> bool:
        return self.is_playing and not self.absent


class Hosting(NamedTuple):
    """What a hosted table has beyond a plain one."""

    level: str  # of the bots that fill empty seats
    paused: bool = False
    hints: bool = False  # as the host set it; a person alone has hints anyway
    admits_latecomers: bool = True
    deals: int = 0  # the length of the match, or 0 for no end
    host: int | None = None  # a seat
    owner: int = 0  # the id of the person who is the host whenever they are present
    last_id: int = 0
    latecomers: tuple[Seat, ...] = ()
    removed: tuple[str, ...] = ()  # the token hashes of the last people whom the host removed


class Receipt(NamedTuple):
    """A seat's last move, by which a retry of it is recognised."""

    turn_id: int = 0
    cards: int = 0  # a bit mask
    after: int = 0  # the sequence number just before it


class Viewer(NamedTuple):
    """Whom a reply is for. The default is a spectator."""

    seat: int | None = None
    id: int = 0
    seated_after: int = 0


SPECTATOR = Viewer()
