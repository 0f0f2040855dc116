"""The one interface through which the CLI plays, in this process or on a server."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, NamedTuple, Protocol, TypeVar

from tienlen.errors import CodedError
from tienlen.events import GameEvent
from tienlen.move import Move
from tienlen.rules import Rules
from tienlen.view import View
from tienlen.wording.text import plain_text
from tienlen.wording.waiting import Wait

if TYPE_CHECKING:
    from tienlen.notices import Notice
    from tienlen.standings import Standing

E = TypeVar("E", covariant=True)


class TableError(CodedError):
    """A request that the table refused, or could not carry out. Nothing has changed.

    A refused move is an `IllegalMove` instead. `fatal` means that the game cannot go on.
    """

    def __init__(self, code: str, message: str, /, *, fatal: bool = False) -> None:
        super().__init__(code, plain_text(message))
        self.fatal = fatal


class Player(NamedTuple):
    name: str = ""  # a person's name, if they gave one
    bot: str | None = None  # None for a person
    vacant: bool = False  # a person's seat that nobody has taken yet
    away: bool = False  # a bot is standing in
    ready: bool = False  # for the next deal
    wants_redeal: bool = False
    display_name: str = ""  # the same on every screen
    id: int = 0  # at a hosted table, names a person for `Lobby`
    connected: bool = False  # known only at a hosted table
    stepped_out: bool = False  # has quit and kept the seat
    could_be: tuple[int, ...] = ()  # the `id` of each absent person whom the host may say this is
    recognised_as: int = 0  # the `id` of the person whom the host has said this is
    is_bot: bool = False  # a person's seat, which an author's bot plays


class Allowed(NamedTuple):
    """What this player may do now. The defaults are those of a local game."""

    hints: bool = True
    undo: bool = True
    rematch: bool = False
    set_level: bool = True
    talk: bool = False
    start: bool = False
    manage: bool = False  # `update` and `remove`: this player is the host
    leave: bool = False
    interrupt: bool = False  # the host may pause, and remove a seated person


class HostedState(NamedTuple):
    """What a hosted table has beyond a plain one."""

    host: int | None = None  # a seat
    paused: bool = False
    hints: bool = False
    admits_latecomers: bool = True
    latecomers: tuple[Player, ...] = ()
    deals: int = 0  # the length of the match, or 0 for no end
    deals_finished: int = 0
    match_over: bool = False
    closed: bool = False
    current_deal: int = 1
    removed: tuple[Player, ...] = ()  # known only to the host


class Named(NamedTuple, Generic[E]):
    """An event, with the players as they were when it happened."""

    event: E
    names: tuple[str, ...]  # by seat
    own_seat: int | None


class Talk(NamedTuple):
    seat: int | None  # None for a latecomer
    name: str
    text: str = ""
    reaction: str = ""  # a key of `wording.reactions.REACTIONS`, in place of text
    player_id: int = 0


@dataclass(frozen=True)
class Scene:
    """All that a screen shows."""

    seat: int | None  # None for a spectator
    rules: Rules
    players: tuple[Player, ...]
    view: View | None  # None until every seat is taken
    deadline: float | None = None  # when the clock runs out, on `time.monotonic`
    chosen_cards: bool = False  # dealt from a seed or a script that someone at the table chose
    connected: bool = True
    allowed: Allowed = Allowed()  # noqa: RUF009
    hosting: HostedState | None = None
    player_id: int = 0  # at a hosted table; with no `seat`, this player is a latecomer
    wait: Wait | None = None  # whom this player is waiting for, if a server says
    last_deal_played: int | None = None  # its number, or 0 for none, if a server says
    kind: str = ""  # as in view.proto, if a server says

    @property
    def is_rated(self) -> bool:
        return self.kind == "rated"

    @property
    def is_daily(self) -> bool:
        return self.kind == "daily"

    @property
    def is_contest(self) -> bool:
        """Whether results are compared, so that there is no help and no redeal."""
        return self.is_rated or self.is_daily

    @property
    def is_shared(self) -> bool:
        """Whether anyone else has a person's seat."""
        return self.seat is None or sum(not player.bot for player in self.players) > 1

    @property
    def has_others(self) -> bool:
        """Whether other people are here or may come, so that bots need marking as such."""
        return self.is_shared or self.hosting is not None

    @property
    def has_coach(self) -> bool:
        """Whether `why` and the tutor are allowed."""
        return not (self.is_shared or self.is_contest)

    @property
    def is_latecomer(self) -> bool:
        return self.seat is None and self.player_id != 0

    @property
    def is_paused(self) -> bool:
        return self.hosting is not None and self.hosting.paused

    @property
    def is_match_over(self) -> bool:
        return self.hosting is not None and self.hosting.match_over

    @property
    def is_between_deals(self) -> bool:
        return self.view is not None and self.view.turn is None


class Table(Protocol):
    """An action returns nothing: what it caused comes from `poll`, as everything else does."""

    @property
    def lobby(self) -> Lobby | None:
        """None where no other person can come."""

    @property
    def scene(self) -> Scene:
        """The table as it stands after the events that `poll` has returned."""

    def poll(self, timeout: float) -> list[Named[GameEvent]]:
        """The next events, as this seat may see them, each exactly once and in order.

        The first are those of the current deal so far. Returns as soon as there are events or the
        scene has changed, and with none if nothing happens within `timeout` seconds. A local table
        makes one bot's move here, and never waits.
        """

    def move(self, move: Move) -> None: ...

    def hints(self) -> list[Move]:
        """Best first."""

    def redeal(self) -> None:
        """Abandons the deal, or votes to if other people are playing."""

    def next_deal(self) -> None:
        """Starts the next deal, or says that this seat is ready if other people are playing."""

    def set_level(self, level: str) -> None: ...

    def undo(self) -> None:
        """Takes back this seat's last move and all that followed it."""

    def record(self) -> str:
        """The match as a script. A server gives only the finished deals."""

    def standings(self) -> list[Standing]:
        """Best first. A server's cover its match, and a local table's the deals of this run."""


class Lobby(Protocol):
    """What a table has where people meet: their comings and goings, their talk, and a host."""

    def notices(self) -> list[Named[Notice]]:
        """The table's own events, such as who has joined, since the last call."""

    def talk(self) -> list[Talk]:
        """What has been said since the last call. `poll` returns as soon as something is."""

    def say(self, text: str) -> None: ...

    def react(self, reaction: str) -> None: ...

    def rematch(self) -> None:
        """Votes for a new match, after the last deal."""

    def start(self) -> None:
        """For the host: starts the match with bots in the empty seats."""

    def update(self, **changes: bool | int) -> None:
        """For the host: sets fields of `UpdateTableRequest`, such as `paused`."""

    def remove(self, player_id: int) -> None:
        """For the host: removes a seated person or a latecomer."""

    def recognise(self, newcomer_id: int, player_id: int) -> None:
        """For the host: says that a latecomer is a seated person, or with 0 takes that back."""

    def leave(self) -> None:
        """Gives the seat up. Nothing more can be done at the table."""
