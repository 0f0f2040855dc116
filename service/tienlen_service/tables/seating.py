"""Taking a seat at a table, returning to it, and leaving it."""

from __future__ import annotations

import time
from typing import Any

from tienlen.errors import IllegalMove
from tienlen.wording.language import tr
from tienlen.wording.names import unique_name
from tienlen_service import notices
from tienlen_service.refusals import Refusal
from tienlen_service.tables import flow
from tienlen_service.tables.seats import Seat, Viewer
from tienlen_service.tables.state import TableState
from tienlen_service.tables.tokens import token_hash

LEASE_SECONDS = 30.0  # for which one call shows that its client is connected
MOST_LATECOMERS = 8


def join(table: TableState, token: str, name: str, wanted: int | None) -> None:
    """Gives a new token a vacant seat, or a place among the latecomers."""
    if table.find(token) or table.holder(token) is not None:
        return return_to_seat(table, token)
    table.check_not_removed(token)
    if wanted is not None and wanted not in range(len(table.seats)):
        raise IllegalMove("no_such_seat", seat=wanted)
    _admit(table, Seat(name=name, token_hash=token_hash(token)), wanted)


def return_to_seat(table: TableState, token: str) -> None:
    at = table.holder(token)
    if at is None or not table.seats[at].vacant:
        viewer = table.viewer(token)
        return keep_connected(table, viewer) if viewer.seat is None else act(table, viewer.seat)
    seat, receipts = table.seats[at], table.receipts
    table.change_seat(at, token_hash="")
    _admit(table, Seat(name=seat.name, token_hash=seat.token_hash), at)
    if not table.hosting:
        table.receipts = receipts  # so that a retry of their last move is still recognised


def leave(table: TableState, token: str | None, give_up: bool = False) -> None:
    if token and (at := table.holder(token)) is not None and table.seats[at].vacant:
        return
    if (viewer := table.viewer(token)).id and viewer.seat is None:
        table.emit(notices.Latecomer(take_away(table, viewer).display_name, False))
        return
    at = table.seat_of(token)
    if give_up or not (table.hosting and table.started):
        name = take_away(table, viewer).display_name
        table.emit(notices.Leave(at, name if table.hosting else ""))
    elif not table.seats[at].stepped_out:
        table.change_seat(at, stepped_out=True, away=True, ready=False, wants_redeal=False)
        table.change_seat(at, connected=False, absent=True)
        set_lease(table, viewer.id, None)
        table.emit(notices.StepOut(at))
    flow.settle(table)


def take_away(table: TableState, viewer: Viewer) -> Seat:
    """Takes a person off the table, and returns them. Their seat, if any, is left vacant."""
    person = person_of(table, viewer)
    if viewer.seat is None:
        table.change_hosting(latecomers=tuple(one for one in table.latecomers if one != person))
    else:
        # The record still names them for the deal that they began.
        vacated = Seat("", person.name, person.display_name, person.token_hash, vacant=True)
        table.set_seat(viewer.seat, vacated)
    if table.hosting:
        set_lease(table, person.id, None)
    return person


def act(table: TableState, at: int) -> None:
    """Whoever acts is connected and no longer away, and gets a whole clock again."""
    seat = table.seats[at]
    if seat.away:
        table.restore_clock(at)
        table.change_seat(at, away=False, stepped_out=False, connected=bool(table.hosting))
        table.emit(notices.Back(at))
    if table.hosting:
        keep_connected(table, Viewer(at, seat.id))


def keep_connected(table: TableState, viewer: Viewer) -> None:
    """Renews a person's lease at a hosted table, if it needs that."""
    if not needs_renewal(table, viewer):
        return
    person = person_of(table, viewer)
    set_lease(table, person.id, time.time() + LEASE_SECONDS)
    change_person(table, viewer, connected=True, absent=False)
    if viewer.seat is not None and not person.connected:
        table.emit(notices.Connection(viewer.seat, True))
    if person.absent:
        flow.choose_host(table)


def needs_renewal(table: TableState, viewer: Viewer) -> bool:
    if not viewer.id or (person := person_of(table, viewer)).stepped_out:
        return False
    return not person.connected or table.leases.get(person.id, 0) < time.time() + LEASE_SECONDS / 2


def set_lease(table: TableState, person_id: int, until: float | None) -> None:
    others = {other: ends for other, ends in table.leases.items() if other != person_id}
    table.leases = others if until is None else others | {person_id: until}


def find_person(table: TableState, person_id: int) -> Viewer | None:
    for at, seat in enumerate(table.seats):
        if seat.has_person and seat.id == person_id:
            return Viewer(at, person_id)
    return Viewer(None, person_id) if any(one.id == person_id for one in table.latecomers) else None


def person_of(table: TableState, viewer: Viewer) -> Seat:
    if viewer.seat is not None:
        return table.seats[viewer.seat]
    return next(one for one in table.latecomers if one.id == viewer.id)


def change_person(table: TableState, viewer: Viewer, **changes: Any) -> None:
    if viewer.seat is not None:
        return table.change_seat(viewer.seat, **changes)
    changed = (one._replace(**changes) if one.id == viewer.id else one for one in table.latecomers)
    table.change_hosting(latecomers=tuple(changed))


def _admit(table: TableState, person: Seat, wanted: int | None) -> None:
    if table.hosting and table.started:
        if wanted is not None and table.seats[wanted].has_person:
            raise _seat_taken(wanted)
        if len(table.latecomers) >= MOST_LATECOMERS:
            raise _table_full()
        person = _named(table, person._replace(wanted_seat=wanted), 0)
        table.change_hosting(latecomers=(*table.latecomers, person))
        table.emit(notices.Latecomer(person.display_name, True))
    else:
        at = _vacant_seat(table, wanted)
        flow.sit_down(table, at, _named(table, person, at + 1))
    if table.hosting or not table.started:
        flow.settle(table)


def _vacant_seat(table: TableState, wanted: int | None) -> int:
    vacant = [at for at, seat in enumerate(table.seats) if seat.vacant]
    if not vacant:
        raise _table_full()
    if wanted is not None and wanted not in vacant:
        raise _seat_taken(wanted)
    # A seat that someone has left goes last, since they may want it back.
    return (
        min(vacant, key=lambda at: bool(table.seats[at].token_hash)) if wanted is None else wanted
    )


def _named(table: TableState, person: Seat, number: int) -> Seat:
    """The newcomer with a display name, and at a hosted table with an id and a lease."""
    if table.hosting:
        number = table.hosting.last_id + 1
        table.change_hosting(last_id=number)
        set_lease(table, number, time.time() + LEASE_SECONDS)
        person = person._replace(id=number, connected=True)
    return person._replace(display_name=unique_name(person.name, number, table.display_names))


def _table_full() -> Refusal:
    return Refusal("table_full", tr("every seat at this table is taken"))


def _seat_taken(seat: int) -> Refusal:
    return Refusal("seat_taken", tr("seat {seat} is taken", seat=seat), seat=seat)
