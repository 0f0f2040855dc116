"""A table as the store holds it. A row has only the current deal, however long the match."""

from __future__ import annotations

import json
from operator import attrgetter

from tienlen.bots import SLOW_BOTS
from tienlen.script import read_script
from tienlen_service.stores.schema import Change, Listing, Row
from tienlen_service.tables.table import Receipt, Seat, Table
from tienlen_service.wire.events import unpack

# How long a server has to make an expert's move before any other may make it too.
_LEASE_SECONDS = 3.0

_PLAIN_FIELDS = (
    *("request_hash", "public", "arranged", "turn_seconds", "started", "turn_id", "deadline"),
    *("finished", "sequence", "deal_after", "seats", "receipts"),
)
_plain_values = attrgetter(*_PLAIN_FIELDS)
_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def to_change(table: Table) -> Change:
    state = _to_json(dict(zip(_PLAIN_FIELDS, _plain_values(table), strict=True)))
    due = table.touched + _LEASE_SECONDS if table.bot_to_move in SLOW_BOTS else table.deadline
    row = Row(
        table.id,
        table.version,
        _listing(table),
        due,
        table.touched,
        state,
        table.script,
        table.packed_log,
    )
    return Change(row, table.new_deals, table.new_page)


def from_row(row: Row) -> Table:
    state = json.loads(row.state)
    state["seats"] = tuple(map(Seat._make, state["seats"]))
    state["receipts"] = tuple(map(Receipt._make, state["receipts"]))
    return Table(
        id=row.id,
        version=row.version,
        touched=row.touched,
        match=read_script(row.script),
        script=row.script,
        log=unpack(row.events),
        packed_log=row.events,
        **state,
    )


def _listing(table: Table) -> int:
    if not table.public:
        return Listing.UNLISTED
    if not table.people and any(seat.token_hash for seat in table.seats):
        return Listing.UNLISTED  # everyone has left
    return Listing.OPEN if any(seat.vacant for seat in table.seats) else Listing.FULL
