"""The events that a table adds to the game's own: who came, who went, and who wants what."""

from __future__ import annotations

from dataclasses import dataclass

from tienlen.events import Event


@dataclass(frozen=True)
class Notice(Event):
    """Each has the fields of its message in events.proto, which says what they mean."""


@dataclass(frozen=True)
class Join(Notice):
    type = "join"
    seat: int
    name: str


@dataclass(frozen=True)
class Leave(Notice):
    type = "leave"
    seat: int
    name: str = ""


@dataclass(frozen=True)
class Away(Notice):
    type = "away"
    seat: int


@dataclass(frozen=True)
class Back(Notice):
    type = "back"
    seat: int


@dataclass(frozen=True)
class Ready(Notice):
    type = "ready"
    seat: int


@dataclass(frozen=True)
class Vote(Notice):
    type = "vote"
    seat: int
    wants_redeal: bool


@dataclass(frozen=True)
class Level(Notice):
    type = "level"
    seat: int
    level: str


@dataclass(frozen=True)
class StepOut(Notice):
    type = "step_out"
    seat: int


@dataclass(frozen=True)
class Connection(Notice):
    type = "connection"
    seat: int
    connected: bool


@dataclass(frozen=True)
class Host(Notice):
    type = "host"
    seat: int


@dataclass(frozen=True)
class Removed(Notice):
    type = "removed"
    seat: int | None
    name: str


@dataclass(frozen=True)
class Latecomer(Notice):
    type = "latecomer"
    name: str
    waiting: bool


@dataclass(frozen=True)
class Start(Notice):
    type = "start"
    seat: int


@dataclass(frozen=True)
class Pause(Notice):
    type = "pause"
    seat: int
    paused: bool


@dataclass(frozen=True)
class Hints(Notice):
    type = "hints"
    seat: int
    allowed: bool


@dataclass(frozen=True)
class Admission(Notice):
    type = "admission"
    seat: int
    allowed: bool


@dataclass(frozen=True)
class Length(Notice):
    type = "length"
    seat: int
    deals: int


@dataclass(frozen=True)
class MatchEnd(Notice):
    type = "match_end"
    deals: int


@dataclass(frozen=True)
class Rematch(Notice):
    type = "rematch"
