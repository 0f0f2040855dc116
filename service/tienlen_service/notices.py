"""The events that a table adds to the game's own: who came, who went, and who wants what."""

from dataclasses import dataclass

from tienlen.events import Event


@dataclass(frozen=True)
class Notice(Event):
    seat: int


@dataclass(frozen=True)
class Join(Notice):
    type = "join"
    name: str


@dataclass(frozen=True)
class Leave(Notice):
    type = "leave"


@dataclass(frozen=True)
class Away(Notice):
    type = "away"


@dataclass(frozen=True)
class Back(Notice):
    type = "back"


@dataclass(frozen=True)
class Ready(Notice):
    type = "ready"


@dataclass(frozen=True)
class Vote(Notice):
    type = "vote"
    wants_redeal: bool


@dataclass(frozen=True)
class Level(Notice):
    type = "level"
    level: str
