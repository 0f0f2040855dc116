"""A table's state, and how it moves on: deals, moves and the clock. No I/O.

A state that has been saved is never changed. An action changes a `draft`, which takes its place
once it is on disk, so a refusal or a failed write leaves nothing half made.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from tienlen.events import Event
from tienlen.match import HUMAN, Entry, MatchLog, Note
from tienlen.move import Move, move_mask
from tienlen.rules import Rules
from tienlen.script import move_line, write_entry, write_header
from tienlen.wording.language import tr
from tienlen_service import notices
from tienlen_service.refusals import Refusal
from tienlen_service.stores.schema import EventPage, FinishedDeal
from tienlen_service.tables.seats import SPECTATOR, Hosting, Receipt, Seat, Viewer
from tienlen_service.tables.tokens import token_hash
from tienlen_service.wire.events import pack
from tienlen_service.wire.views import pack_history, pack_move

STAND_IN_LEVEL = "medium"  # of the bot that moves for a person who is late or has gone
AWAY_SECONDS = 5.0  # the clock of someone who has already let it run out
_LONGEST_LOG = 256

T = TypeVar("T")


@dataclass
class TableState:
    id: str
    match: MatchLog  # only its current deal
    seats: tuple[Seat, ...]
    receipts: tuple[Receipt, ...]
    request_hash: str  # of the request that made it
    public: bool
    arranged: bool
    turn_seconds: float | None
    hosting: Hosting | None = None
    # By a person's id: when they next count as disconnected, or as absent. See `leases`.
    leases: Mapping[int, float] = field(default_factory=dict)
    version: int = 1
    touched: float = 0.0
    started: bool = False
    turn_id: int = 0
    deadline: float | None = None
    script: str = ""  # `match`, as it is stored
    finished: int = 0  # how many deals are in the record
    finished_before: int = 0  # how many of those are a script's, or an earlier match's
    sequence: int = 0  # of the last event
    deal_after: int = 0  # the sequence number just before the current deal
    log: list[Event] = field(default_factory=list)  # the latest events; the store has the rest
    packed_log: bytes = b""
    packed_history: bytes = b""  # the current deal's moves, as every view holds them
    # These go to the store's archive when this version is saved.
    new_deals: tuple[FinishedDeal, ...] = ()
    new_page: EventPage | None = None

    @property
    def log_after(self) -> int:
        return self.sequence - len(self.log)

    @property
    def number(self) -> int:
        return self.match.entry.setup.number

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.has_person]

    @property
    def latecomers(self) -> tuple[Seat, ...]:
        return self.hosting.latecomers if self.hosting else ()

    @property
    def display_names(self) -> list[str]:
        return [person.display_name for person in (*self.people, *self.latecomers)]

    @property
    def paused(self) -> bool:
        return self.hosting is not None and self.hosting.paused

    @property
    def deals_finished(self) -> int:
        """In this match."""
        return max(self.finished - self.finished_before, 0)

    @property
    def match_over(self) -> bool:
        return self.hosting is not None and 0 < self.hosting.deals <= self.deals_finished

    @property
    def allows_hints(self) -> bool:
        if self.hosting is None or self.hosting.hints:
            return True
        return sum(not seat.bot for seat in self.seats) <= 1

    @property
    def clock_seconds(self) -> float | None:
        """The length of the clock. A hosted table has none while only one person plays."""
        if self.hosting and self.started and sum(seat.is_playing for seat in self.seats) <= 1:
            return None
        return self.turn_seconds

    @property
    def bot_to_move(self) -> str | None:
        turn = self.match.deal.turn
        if turn is None or not self.started or self.paused:
            return None
        seat = self.seats[turn]
        if seat.bot or seat.is_playing:
            return seat.bot or None
        # A table that everyone has left waits for them as it is.
        return STAND_IN_LEVEL if any(seat.is_playing for seat in self.seats) else None

    def holder(self, token: str) -> int | None:
        """The seat that the token holds, or was the last to hold."""
        hashed = token_hash(token)
        return next((at for at, seat in enumerate(self.seats) if seat.token_hash == hashed), None)

    def find(self, token: str | None) -> Viewer | None:
        """The token's person, seated or a latecomer. None if it holds nothing here."""
        if token is None:
            return SPECTATOR
        hashed = token_hash(token)
        for at, seat in enumerate(self.seats):
            if seat.token_hash == hashed and not seat.vacant:
                return Viewer(at, seat.id, seat.seated_after)
        late = (Viewer(None, one.id) for one in self.latecomers if one.token_hash == hashed)
        return next(late, None)

    def viewer(self, token: str | None) -> Viewer:
        if (viewer := self.find(token)) is not None:
            return viewer
        self.check_not_removed(token or "")
        raise Refusal("bad_token", tr("this token holds no seat at this table"))

    def check_not_removed(self, token: str) -> None:
        if self.hosting and token_hash(token) in self.hosting.removed:
            message = tr("the host has removed you from this table")
            raise Refusal("bad_token", message, cause="removed")

    def seat_of(self, token: str | None) -> int:
        if token is None:
            message = tr("send the seat's token as 'authorization: Bearer TOKEN'")
            raise Refusal("token_needed", message)
        if (seat := self.viewer(token).seat) is None:
            raise Refusal("not_seated", tr("you are watching until you get a seat"))
        return seat

    def draft(self) -> TableState:
        """The next version, to be changed."""
        draft, entry = _shallow_copy(self), self.match.entry
        draft.match = _shallow_copy(self.match)
        draft.match.entries = [Entry(entry.deal.copy(), entry.seatings.copy(), entry.notes.copy())]
        draft.version += 1
        draft.new_deals, draft.new_page = (), None
        # Earlier deals' events are archived only now, so that the streams had them from memory.
        old = len(self.log) if len(self.log) > _LONGEST_LOG else self.deal_after - self.log_after
        draft.log = self.log[max(old, 0) :]
        if old > 0:
            draft.new_page = EventPage(self.log_after + old, pack(self.log[:old]))
            draft.packed_log = pack(draft.log)
        return draft

    def emit(self, *events: Event) -> None:
        self.log += events
        self.packed_log += pack(events)
        self.sequence += len(events)

    def set_seat(self, at: int, seat: Seat) -> None:
        self.seats = replaced(self.seats, at, seat)

    def change_seat(self, at: int, **changes: Any) -> None:
        self.set_seat(at, self.seats[at]._replace(**changes))

    def change_hosting(self, **changes: Any) -> None:
        assert self.hosting is not None
        self.hosting = self.hosting._replace(**changes)

    def begin(self) -> None:
        """Shows the first deal, which was dealt when the table was made."""
        self.started = True
        self._show_deal(self.match.entry.events())

    def start_deal(self, events: list[Event]) -> None:
        """Moves on to the deal that has just been added to `match`, whose events those are."""
        del self.match.entries[:-1]
        self.rewrite_script()
        self._show_deal(events)

    def move(self, move: Move, seat: int | None = None) -> None:
        deal = self.match.deal
        mover = deal.turn
        self.emit(*deal.apply(move, seat=seat))
        assert mover is not None  # or the move was refused
        self.script += move_line(mover, move) + "\n"
        self.packed_history += pack_move(mover, move_mask(move))
        self._next_turn()

    def move_for_bot(self, move: Move) -> None:
        """Makes a bot's move, for its own seat or as a person's stand-in."""
        turn = self.match.deal.turn
        if turn is not None and not self.seats[turn].bot:
            self.match.note(f"stand-in-{turn}", STAND_IN_LEVEL)
            self.rewrite_script()
        self.move(move)

    def record_seats(self) -> None:
        """Tells the record who is playing."""
        players = tuple(seat.bot or HUMAN for seat in self.seats)
        self.match.reseat(players)
        if not (self.started or self.match.deal.history):
            self.match.entry.seatings[0] = players  # even if the deal was won as dealt
        self.rewrite_script()

    def rewrite_script(self) -> None:
        self.script = write_header(self.match) + write_entry(self.match.entry)

    def add_to_record(self, entry: Entry) -> None:
        self.finished += 1
        self.new_deals += (FinishedDeal(self.finished, entry.setup.number, write_entry(entry)),)

    def clear_votes(self) -> None:
        self.seats = tuple(seat._replace(ready=False, wants_redeal=False) for seat in self.seats)

    def wind_clock(self, now: float) -> None:
        """Starts, shortens or stops the clock, to suit whom the table is waiting for."""
        self.touched = now
        if (seconds := self.clock_seconds) is None or not (awaited := self._awaited()):
            self.deadline = None
            return
        if all(seat.away for seat in awaited):
            seconds = min(seconds, AWAY_SECONDS)
        self.deadline = min(now + seconds, self.deadline or now + seconds)

    def restore_clock(self, at: int) -> None:
        """Someone is coming to that seat, so a clock that was cut short starts afresh."""
        if self.match.deal.turn in (None, at) and all(seat.away for seat in self._awaited()):
            self.deadline = None

    def _awaited(self) -> list[Seat]:
        turn = self.match.deal.turn
        if not self.started or self.paused or self.match_over:
            return []
        if turn is not None:
            return [self.seats[turn]] if self.seats[turn].is_playing else []
        if all(seat.away for seat in self.people):
            return []  # or bots would play an abandoned table for ever
        return [seat for seat in self.seats if seat.is_playing and not seat.ready]

    def _show_deal(self, events: list[Event]) -> None:
        self.deal_after = self.sequence
        self.packed_history = pack_history(self.match.deal.history)
        self.clear_votes()
        self.emit(*events)
        self._next_turn()

    def _next_turn(self) -> None:
        self.turn_id += 1
        self.deadline = None
        entry = self.match.entry
        if entry.deal.is_over:
            self.clear_votes()
            self.rewrite_script()  # which now says what the deal paid
            names = enumerate(map(self.recorded_name, self.seats))
            notes = [Note(f"name-{at}", name) for at, name in names if name]
            self.add_to_record(Entry(entry.deal, entry.seatings, notes + entry.notes))
            if self.match_over:
                self.emit(notices.MatchEnd(self.deals_finished))

    def recorded_name(self, seat: Seat) -> str:
        """The person's name in records and events."""
        return seat.display_name if self.hosting else seat.name


def record_header(rules: Rules) -> str:
    """The start of a table's record, made afresh so that it cannot hold the seed."""
    return write_header(MatchLog(None, rules))


def replaced(items: tuple[T, ...], at: int, item: T) -> tuple[T, ...]:
    return (*items[:at], item, *items[at + 1 :])


def _shallow_copy(value: T) -> T:
    """As `copy.copy`, in a fifth of the time."""
    copy = object.__new__(type(value))
    copy.__dict__ = value.__dict__.copy()
    return copy
