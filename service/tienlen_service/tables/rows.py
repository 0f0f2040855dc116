"""A table as the store holds it. A row has only the current deal, however long the match."""

from __future__ import annotations

from functools import lru_cache
from operator import attrgetter
from typing import Any

from tienlen.bots import SLOW_BOTS
from tienlen.script import read_script
from tienlen_service.stores.migrations import decode_state, encode_state
from tienlen_service.stores.schema import Change, Listing, Row
from tienlen_service.tables.seats import Hosting, Receipt, Seat
from tienlen_service.tables.state import TableState
from tienlen_service.wire.events import unpack
from tienlen_service.wire.views import pack_history

# How long a server has to make a slow bot's move before any other may make it too.
_SLOW_MOVE_SECONDS = 3.0

_PLAIN_FIELDS = (
    *("request_hash", "public", "arranged", "turn_seconds", "started", "turn_id", "deadline"),
    *("finished", "finished_before", "sequence", "deal_after", "leases"),
)
_plain_values = attrgetter(*_PLAIN_FIELDS)


def to_change(table: TableState) -> Change:
    state = dict(zip(_PLAIN_FIELDS, _plain_values(table), strict=True))
    state["seats"] = _stored_seats(table.seats)
    state["receipts"] = [one._asdict() if one.turn_id else {} for one in table.receipts]
    if table.hosting:
        state["hosting"] = table.hosting._asdict() | {"latecomers": _stored_seats(table.latecomers)}
    row = Row(
        id=table.id,
        version=table.version,
        listing=_listing(table),
        due=_due(table),
        touched=table.touched,
        state=encode_state(state),
        script=table.script,
        events=table.packed_log,
        started=int(table.started),
    )
    return Change(row, table.new_deals, table.new_page)


def from_row(row: Row) -> TableState:
    state = decode_state(row.state)
    state["seats"] = tuple(Seat(**seat) for seat in state["seats"])
    state["receipts"] = tuple(Receipt(**receipt) for receipt in state["receipts"])
    state["leases"] = {int(one): float(ends) for one, ends in state.get("leases", {}).items()}
    if hosting := state.get("hosting"):
        hosting["latecomers"] = tuple(Seat(**person) for person in hosting["latecomers"])
        hosting["removed"] = tuple(hosting["removed"])
        state["hosting"] = Hosting(**hosting)
    match = read_script(row.script)
    return TableState(
        id=row.id,
        version=row.version,
        touched=row.touched,
        match=match,
        script=row.script,
        log=unpack(row.events),
        packed_log=row.events,
        packed_history=pack_history(match.deal.history),
        **state,
    )


@lru_cache(maxsize=4096)
def _stored_seats(seats: tuple[Seat, ...]) -> list[dict[str, Any]]:
    """By field name, without the fields that have their default."""
    defaults = Seat._field_defaults
    return [{k: v for k, v in seat._asdict().items() if v != defaults[k]} for seat in seats]


def _due(table: TableState) -> float | None:
    due = table.touched + _SLOW_MOVE_SECONDS if table.bot_to_move in SLOW_BOTS else table.deadline
    return min(filter(None, [due, *table.leases.values()]), default=None)


def _listing(table: TableState) -> int:
    if not table.public:
        return Listing.UNLISTED
    if table.hosting and not any(seat.connected for seat in table.seats):
        return Listing.UNLISTED
    if not table.people and any(seat.token_hash for seat in table.seats):
        return Listing.UNLISTED  # everyone has left
    if table.hosting and table.started:
        has_room = len(table.people) + len(table.latecomers) < len(table.seats)
        return Listing.OPEN if has_room and table.hosting.admits_latecomers else Listing.FULL
    return Listing.OPEN if any(seat.vacant for seat in table.seats) else Listing.FULL
