"""A table's state, and the questions that can be asked of it. No I/O.

A state that has been saved is never changed. An action changes a `draft`, which takes its place
once it is on disk, so a refusal or a failed write leaves nothing half made.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from tienlen.line_up import LineUp
from tienlen.match import Entry, MatchLog
from tienlen.notices import TableEvent
from tienlen.wording.language import tr, tr_noop
from tienlen.wording.names import seat_names
from tienlen_service.callers import secret_hash
from tienlen_service.refusals import Refusal
from tienlen_service.stores.schema import EventPage, FinishedDeal
from tienlen_service.tables.people import SPECTATOR, Bot, Person, Played, Presence, Seat, Viewer
from tienlen_service.tables.policy import Policy
from tienlen_service.tables.seat_history import Handover, players_at
from tienlen_service.wire.events import pack

NO_HINTS = tr_noop("rated deals and today's deals are played without hints")
_LONGEST_LOG = 256

T = TypeVar("T")


@dataclass
class Options:
    """What the table's creator chose. A host can change all but the clock."""

    turn_seconds: float | None
    level: str = ""  # of the bots that fill vacant seats
    hints: bool = True  # a person alone has hints anyway
    deals: int = 0  # the length of the match, or 0 for no end
    admits_latecomers: bool = True
    closed: bool = False
    paused: bool = False
    day: str = ""  # whose deals a daily table plays
    day_ends: float | None = None


@dataclass
class TableState:
    id: str
    policy: Policy
    options: Options
    match: MatchLog  # only its current deal
    seats: list[Seat]
    request_hash: str  # of the request that made it
    public: bool
    chosen_cards: bool  # its creator gave a seed or a script
    latecomers: list[Person] = field(default_factory=list)
    departed: list[Person] = field(default_factory=list)  # the last who left or were removed
    seat_history: tuple[Handover, ...] = ()
    dealt_to: tuple[str, ...] = ()  # by seat: the profile that the current deal was dealt to
    last_id: int = 0
    host_id: int = 0
    owner_id: int = 0  # of the person who is the host whenever they are present
    version: int = 1
    now: float = 0.0  # when this version was drafted; no action reads any other clock
    started: bool = False
    turn_id: int = 0
    deadline: float | None = None
    finished: int = 0  # how many deals are in the record
    finished_before: int = 0  # how many of those are a script's, or an earlier match's
    sequence: int = 0  # of the last event
    deal_after: int = 0  # the sequence number just before the current deal
    log: list[TableEvent] = field(default_factory=list)  # the latest; the store has the rest
    packed_log: bytes = b""  # kept up with `log`, since every move saves all of it
    # These go to the store's archive when this version is saved.
    new_deals: tuple[FinishedDeal, ...] = ()
    new_page: EventPage | None = None
    newly_played: tuple[Played, ...] = ()

    @property
    def log_after(self) -> int:
        return self.sequence - len(self.log)

    @property
    def number(self) -> int:
        return self.match.entry.setup.number

    @property
    def deals_finished(self) -> int:
        """In this match."""
        return max(self.finished - self.finished_before, 0)

    @property
    def current_deal(self) -> int:
        """Which deal of the match is on the table. An abandoned one is not counted."""
        return max(self.deals_finished + (not self.match.deal.is_over), 1)

    @property
    def in_mid_deal(self) -> bool:
        return self.started and not self.match.deal.is_over

    def has_lapsed(self, now: float) -> bool:
        """Whether a daily table's day ended before its deals were finished."""
        return now >= (self.options.day_ends or math.inf) and not self.match_over

    @property
    def match_over(self) -> bool:
        return 0 < self.options.deals <= self.deals_finished

    @property
    def seated(self) -> list[Person]:
        return [seat for seat in self.seats if isinstance(seat, Person)]

    @property
    def playing(self) -> list[Person]:
        return [person for person in self.seated if person.is_playing]

    @property
    def people(self) -> list[Person]:
        """Those who have a seat or are waiting for one."""
        return self.seated + self.latecomers

    @property
    def incoming(self) -> list[Person]:
        """The latecomers whom the next deal will seat."""
        present = [person for person in self.latecomers if person.is_present]
        staying = sum(not person.recognised_as for person in self.seated)
        free_seats = len(self.seats) - staying if self.options.admits_latecomers else 0
        others = [person for person in present if not person.recognised_as]
        return [person for person in present if person.recognised_as] + others[:free_seats]

    @property
    def has_only_bots(self) -> bool:
        return all(isinstance(seat, Bot) for seat in self.seats)

    @property
    def allows_hints(self) -> bool:
        is_alone = sum(not isinstance(seat, Bot) for seat in self.seats) <= 1
        return (self.options.hints or is_alone) and not self.policy.is_contest

    @property
    def bot_to_move(self) -> str | None:
        turn = self.match.deal.turn
        if turn is None or not self.started or self.options.paused:
            return None
        seat = self.seats[turn]
        if isinstance(seat, Bot):
            return seat.level
        if seat is not None and seat.is_playing:
            return None
        # If everyone has stepped out, no bot moves and the table waits for them. It waits only
        # until the clock runs out if a latecomer wants a seat or the deal is rated.
        must_go_on = (seat is None or seat.timed_out) and (self.incoming or self.policy.is_rated)
        return self.policy.stand_in if self.playing or must_go_on else None

    @property
    def line_up(self) -> LineUp:
        """Who the current deal counts for in each seat, even if they have left."""
        return players_at(self.seat_history, len(self.seats), self.sequence + 1)

    def names_of(self, line_up: LineUp, others: Iterable[str] = ()) -> list[str]:
        """No bot is given the name of anyone whom the table remembers, or of one of `others`."""
        known = [person.display_name for person in self.people + self.departed]
        return seat_names(line_up, {*known, *others, *(one.name for one in self.seat_history)})

    def seat_number(self, person: Person) -> int | None:
        return next((at for at, seat in enumerate(self.seats) if seat is person), None)

    def person_with(self, person_id: int) -> Person | None:
        return next((person for person in self.people if person.id == person_id), None)

    def could_be(self, newcomer: Person) -> list[int]:
        """The ids of the seated people whom the host may recognise in this newcomer.

        A seated newcomer can only be someone who came earlier, and so has a lower id.
        """
        if self.policy.is_contest:
            return []
        is_waiting = self.seat_number(newcomer) is None
        return [
            owner.id
            for owner in self.seated
            if self.started and owner.is_recognisable and (is_waiting or owner.id < newcomer.id)
        ]

    def departed_with(self, token: str) -> Person | None:
        return _holder_of(token, self.departed)

    def find(self, token: str | None) -> Viewer | None:
        """The token's person, seated or a latecomer. None if it holds nothing here."""
        if token is None:
            return SPECTATOR
        person = _holder_of(token, self.people)
        return Viewer(self.seat_number(person), person) if person else None

    def viewer(self, token: str | None) -> Viewer:
        if (viewer := self.find(token)) is not None:
            return viewer
        departed = self.departed_with(token or "")
        raise removed() if departed and departed.presence == Presence.REMOVED else no_seat()

    def person_of(self, token: str | None) -> Person:
        if (person := self.viewer(token).person) is None:
            message = tr("send the seat's token as 'authorization: Bearer TOKEN'")
            raise Refusal("token_needed", message)
        return person

    def seat_of(self, token: str | None) -> tuple[int, Person]:
        person = self.person_of(token)
        if (seat := self.seat_number(person)) is None:
            raise Refusal("not_seated", tr("you are watching until you get a seat"))
        return seat, person

    def draft(self, now: float) -> TableState:
        """The next version, to be changed."""
        draft, entry = _shallow_copy(self), self.match.entry
        draft.version, draft.now = self.version + 1, now
        draft.options, draft.match = _shallow_copy(self.options), _shallow_copy(self.match)
        draft.match.entries = [Entry(entry.deal.copy(), entry.seatings.copy(), entry.notes.copy())]
        draft.seats = [_shallow_copy(s) if isinstance(s, Person) else s for s in self.seats]
        draft.latecomers = list(map(_shallow_copy, self.latecomers))
        draft.departed = list(map(_shallow_copy, self.departed))
        # Earlier deals' events are archived one version late, so streams read them from memory.
        old = len(self.log) if len(self.log) > _LONGEST_LOG else self.deal_after - self.log_after
        draft.log, draft.new_page = self.log.copy(), None
        if old > 0:
            draft.new_page = EventPage(self.log_after + old, pack(self.log[:old]))
            draft.replace_log(self.log[old:])
        draft.new_deals = draft.newly_played = ()
        return draft

    def differs_from(self, saved: TableState) -> bool:
        """Whether a draft needs saving. Every change either emits an event or alters a person."""
        now, before = ((one.people, one.departed, one.seat_history) for one in (self, saved))
        return self.sequence != saved.sequence or now != before

    def emit(self, *events: TableEvent) -> None:
        self.log += events
        self.packed_log += pack(events)
        self.sequence += len(events)

    def replace_log(self, events: list[TableEvent]) -> None:
        self.log, self.packed_log = events, pack(events)


def removed() -> Refusal:
    return Refusal("bad_token", tr("the host has removed you from this table"), cause="removed")


def not_allowed(message: str) -> Refusal:
    return Refusal("not_allowed", message)


def day_over() -> Refusal:
    return Refusal("day_over", tr("the day of these deals has ended"))


def no_seat() -> Refusal:
    return Refusal("bad_token", tr("this token holds no seat at this table"))


def _holder_of(token: str, people: list[Person]) -> Person | None:
    token_hash = secret_hash(token)
    return next((one for one in people if one.token_hash == token_hash), None)


def _shallow_copy(value: T) -> T:
    """As `copy.copy`, in a fifth of the time."""
    copy = object.__new__(type(value))
    copy.__dict__ = value.__dict__.copy()
    return copy
