"""A table as the store holds it. A row has only the current deal, however long the match."""

from __future__ import annotations

from dataclasses import MISSING, fields
from typing import Any

from tienlen.bots import SLOW_BOTS
from tienlen.script import read_script, write_record
from tienlen_service.stores.migrations import decode_state, encode_state
from tienlen_service.stores.schema import Change, Row, Write
from tienlen_service.tables import leases, listing
from tienlen_service.tables.people import Bot, Person, Presence, Receipt, Seat
from tienlen_service.tables.policy import POLICIES
from tienlen_service.tables.seat_history import Handover
from tienlen_service.tables.state import Options, TableState
from tienlen_service.wire.events import unpack

# How long a server has to make a slow bot's move before any other may make it too.
_SLOW_MOVE_SECONDS = 3.0

_PLAIN_FIELDS = (
    *("request_hash", "public", "chosen_cards", "started", "turn_id", "deadline", "finished"),
    *("finished_before", "sequence", "deal_after", "last_id", "host_id", "owner_id"),
    *("seat_history", "dealt_to"),
)
_DEFAULTS = {field.name: field.default for field in fields(Person) if field.default is not MISSING}


def to_change(table: TableState, writes: tuple[Write, ...] = ()) -> Change:
    state = {name: getattr(table, name) for name in _PLAIN_FIELDS} | {
        "policy": table.policy.name,
        "options": vars(table.options),
        "seats": list(map(_write_seat, table.seats)),
        "latecomers": list(map(_write_person, table.latecomers)),
        "departed": list(map(_write_person, table.departed)),
    }
    row = Row(
        id=table.id,
        version=table.version,
        listing=listing.listing_of(table),
        due=_due(table),
        touched=table.now,
        state=encode_state(state),
        script=write_record(table.match),
        events=table.packed_log,
        started=int(table.started),
    )
    return Change(row, table.new_deals, table.new_page, writes)


def from_row(row: Row) -> TableState:
    state = decode_state(row.state)
    state |= {
        "policy": POLICIES[state["policy"]],
        "options": Options(**state["options"]),
        "seats": list(map(_read_seat, state["seats"])),
        "latecomers": list(map(_read_person, state["latecomers"])),
        "departed": list(map(_read_person, state["departed"])),
        "seat_history": tuple(Handover(*one) for one in state["seat_history"]),
        "dealt_to": tuple(state.get("dealt_to", [""] * len(state["seats"]))),
    }
    state |= {"log": unpack(row.events), "packed_log": row.events}
    match = read_script(row.script)
    return TableState(row.id, version=row.version, now=row.touched, match=match, **state)


def _write_seat(seat: Seat) -> object:
    """A person's fields, a bot's level, or null."""
    return _write_person(seat) if isinstance(seat, Person) else seat and seat.level


def _read_seat(stored: Any) -> Seat:
    return _read_person(stored) if isinstance(stored, dict) else stored and Bot(stored)


def _write_person(person: Person) -> dict[str, object]:
    return {name: v for name, v in vars(person).items() if v != _DEFAULTS.get(name, MISSING)}


def _read_person(stored: dict[str, Any]) -> Person:
    person = Person(**stored)
    person.presence, person.receipt = Presence(person.presence), Receipt(*person.receipt)
    person.lease_ends = person.lease_ends and float(person.lease_ends)
    return person


def _due(table: TableState) -> float | None:
    due = table.now + _SLOW_MOVE_SECONDS if table.bot_to_move in SLOW_BOTS else table.deadline
    return min(filter(None, [due, leases.next_expiry(table)]), default=None)
