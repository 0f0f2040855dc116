"""A table's state, and how it moves on: deals, moves and the clock. No I/O.

A table that has been saved is never changed. An action changes a `draft`, which takes its place
once it is on disk, so a refusal or a failed write leaves nothing half made.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from tienlen.events import Event
from tienlen.match import HUMAN, Entry, Match, Note
from tienlen.move import Move
from tienlen.script import move_line, write_entry, write_header
from tienlen_service.refusals import Refusal
from tienlen_service.stores.schema import EventPage, FinishedDeal
from tienlen_service.tables.tokens import token_hash
from tienlen_service.wire.events import pack

STAND_IN = "medium"
AWAY_SECONDS = 5.0  # the clock of someone who has already let it run out
_LONGEST_LOG = 256

T = TypeVar("T")


class Seat(NamedTuple):
    bot: str = ""  # empty for a person's seat
    name: str = ""
    token_hash: str = ""  # outlives a leaving, so that the same token can come back
    vacant: bool = False
    away: bool = False
    ready: bool = False
    wants_redeal: bool = False

    @property
    def has_person(self) -> bool:
        return not (self.bot or self.vacant)


class Receipt(NamedTuple):
    """A seat's last move, by which its retry is known."""

    turn_id: int = 0
    cards: int = 0  # a bit mask
    after: int = 0  # the sequence number just before it


@dataclass
class Table:
    id: str
    match: Match  # only its current deal
    seats: tuple[Seat, ...]
    receipts: tuple[Receipt, ...]
    request_hash: str  # of the request that made it
    public: bool
    arranged: bool
    turn_seconds: float | None
    version: int = 1
    touched: float = 0.0
    started: bool = False
    turn_id: int = 0
    deadline: float | None = None
    script: str = ""  # `match`, as it is stored
    finished: int = 0  # how many deals are in the record
    sequence: int = 0  # of the last event
    deal_after: int = 0  # the sequence number just before the current deal
    log: list[Event] = field(default_factory=list)  # the latest events; the store has the rest
    packed_log: bytes = b""
    # What leaves the table for the store's archive when this version is saved.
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
    def bot_to_move(self) -> str | None:
        turn = self.match.deal.turn
        if turn is None or not self.started:
            return None
        seat = self.seats[turn]
        # A table that everyone has left waits for them as it is.
        return seat.bot or (STAND_IN if seat.vacant and self.people else None)

    def holder(self, token: str) -> int | None:
        """The seat that the token holds, or was the last to hold."""
        hashed = token_hash(token)
        return next((at for at, seat in enumerate(self.seats) if seat.token_hash == hashed), None)

    def seat_of(self, token: str | None) -> int:
        if token is None:
            raise Refusal("token_needed", "send the seat's token as 'authorization: Bearer TOKEN'")
        seat = self.holder(token)
        if seat is None or self.seats[seat].vacant:
            raise Refusal("bad_token", "this token holds no seat at this table")
        return seat

    def viewer(self, token: str | None) -> int | None:
        return None if token is None else self.seat_of(token)

    def draft(self) -> Table:
        """The next version, to be changed."""
        twin, entry = _shallow_copy(self), self.match.entry
        twin.match = _shallow_copy(self.match)
        twin.match.entries = [Entry(entry.deal.copy(), entry.seatings.copy(), entry.notes.copy())]
        twin.version += 1
        twin.new_deals, twin.new_page = (), None
        # Earlier deals' events go only now, so that the streams have had them from memory.
        old = len(self.log) if len(self.log) > _LONGEST_LOG else self.deal_after - self.log_after
        twin.log = self.log[max(old, 0) :]
        if old > 0:
            twin.new_page = EventPage(self.log_after + old, pack(self.log[:old]))
            twin.packed_log = pack(twin.log)
        return twin

    def tell(self, *events: Event) -> None:
        self.log += events
        self.packed_log += pack(events)
        self.sequence += len(events)

    def change_seat(self, at: int, **changes: Any) -> None:
        self.seats = replaced(self.seats, at, self.seats[at]._replace(**changes))

    def begin(self) -> None:
        """Shows the first deal, which has lain face down since the table was made."""
        self.started = True
        self._announce(self.match.entry.events())

    def deal_again(self) -> None:
        """Starts the next deal, abandoning this one if it is not over."""
        self.tell(*self.match.abandon())
        events = self.match.next_deal()
        del self.match.entries[:-1]
        self.rewrite_script()
        self._announce(events)

    def move(self, move: Move, seat: int | None = None) -> None:
        deal = self.match.deal
        mover = deal.turn
        self.tell(*deal.apply(move, seat=seat))
        assert mover is not None  # or the move was refused
        self.script += move_line(mover, move) + "\n"
        self._next_turn()

    def move_for_bot(self, move: Move) -> None:
        """Makes a bot's move, for its own seat or for an absent person's."""
        turn = self.match.deal.turn
        if turn is not None and not self.seats[turn].bot:
            self.match.note(f"stand-in-{turn}", STAND_IN)
            self.rewrite_script()
        self.move(move)

    def reseat(self) -> None:
        """Tells the record who is playing."""
        self.match.reseat(tuple(seat.bot or HUMAN for seat in self.seats))
        self.rewrite_script()

    def rewrite_script(self) -> None:
        self.script = write_header(self.match) + write_entry(self.match.entry)

    def add_to_record(self, entry: Entry) -> None:
        self.finished += 1
        self.new_deals += (FinishedDeal(self.finished, entry.setup.number, write_entry(entry)),)

    def wind_clock(self, now: float) -> None:
        """Starts, shortens or stops the clock, to suit whom the table is waiting for."""
        self.touched = now
        if self.turn_seconds is None or not (awaited := self._awaited()):
            self.deadline = None
            return
        seconds = self.turn_seconds
        if all(seat.away for seat in awaited):
            seconds = min(seconds, AWAY_SECONDS)
        self.deadline = min(now + seconds, self.deadline or now + seconds)

    def restore_clock(self, at: int) -> None:
        """Someone is coming to that seat: a clock cut short for the absent starts afresh."""
        if self.match.deal.turn in (None, at) and all(seat.away for seat in self._awaited()):
            self.deadline = None

    def _awaited(self) -> list[Seat]:
        turn, people = self.match.deal.turn, self.people
        if not self.started:
            return []
        if turn is not None:
            return [self.seats[turn]] if self.seats[turn].has_person else []
        if all(seat.away for seat in people):
            return []  # or bots would play an abandoned table for ever
        return [seat for seat in people if not seat.ready]

    def _announce(self, events: list[Event]) -> None:
        self.deal_after = self.sequence
        self._clear_votes()
        self.tell(*events)
        self._next_turn()

    def _next_turn(self) -> None:
        self.turn_id += 1
        self.deadline = None
        entry = self.match.entry
        if entry.deal.is_over:
            self._clear_votes()
            names = [Note(f"name-{at}", s.name) for at, s in enumerate(self.seats) if s.name]
            self.add_to_record(Entry(entry.deal, entry.seatings, names + entry.notes))

    def _clear_votes(self) -> None:
        self.seats = tuple(seat._replace(ready=False, wants_redeal=False) for seat in self.seats)


def replaced(items: tuple[T, ...], at: int, item: T) -> tuple[T, ...]:
    return (*items[:at], item, *items[at + 1 :])


def _shallow_copy(value: T) -> T:
    """As `copy.copy`, in a fifth of the time."""
    twin = object.__new__(type(value))
    twin.__dict__ = value.__dict__.copy()
    return twin
