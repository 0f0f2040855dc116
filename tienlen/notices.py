"""The events that a server's table adds to the game's own: who came, who went, who wants what.

Each has the fields of its message in events.proto, which says what they mean.
"""

from __future__ import annotations

from dataclasses import dataclass

from tienlen.events import GameEvent


@dataclass(frozen=True)
class Join:
    seat: int
    name: str
    coins: int | None = None


@dataclass(frozen=True)
class Leave:
    seat: int
    name: str = ""


@dataclass(frozen=True)
class Away:
    seat: int


@dataclass(frozen=True)
class Back:
    seat: int


@dataclass(frozen=True)
class Ready:
    seat: int


@dataclass(frozen=True)
class Vote:
    seat: int
    wants_redeal: bool


@dataclass(frozen=True)
class Level:
    seat: int
    level: str


@dataclass(frozen=True)
class StepOut:
    seat: int


@dataclass(frozen=True)
class Connection:
    seat: int
    connected: bool


@dataclass(frozen=True)
class Host:
    seat: int


@dataclass(frozen=True)
class Removed:
    seat: int | None
    name: str


@dataclass(frozen=True)
class Latecomer:
    name: str
    waiting: bool


@dataclass(frozen=True)
class Start:
    seat: int


@dataclass(frozen=True)
class Pause:
    seat: int
    paused: bool


@dataclass(frozen=True)
class Hints:
    seat: int
    allowed: bool


@dataclass(frozen=True)
class Admission:
    seat: int
    allowed: bool


@dataclass(frozen=True)
class Length:
    seat: int
    deals: int


@dataclass(frozen=True)
class MatchEnd:
    deals: int


@dataclass(frozen=True)
class Rematch:
    pass


@dataclass(frozen=True)
class Closure:
    seat: int
    closed: bool


@dataclass(frozen=True)
class Recognition:
    seat: int
    name: str
    stands: bool


@dataclass(frozen=True)
class Pardon:
    name: str


Notice = (
    Join
    | Leave
    | Away
    | Back
    | Ready
    | Vote
    | Level
    | StepOut
    | Connection
    | Host
    | Removed
    | Latecomer
    | Start
    | Pause
    | Hints
    | Admission
    | Length
    | MatchEnd
    | Rematch
    | Closure
    | Recognition
    | Pardon
)
TableEvent = GameEvent | Notice
