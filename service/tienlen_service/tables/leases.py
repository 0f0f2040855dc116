"""How people who have lost their connection come to be disconnected, and then absent.

Several servers may share a table, and any may crash, so none can say who is connected. Instead
each person has a lease in the table's state, which their calls and their open streams renew.
"""

from __future__ import annotations

from tienlen import notices
from tienlen_service.tables import places
from tienlen_service.tables.people import Person, Presence
from tienlen_service.tables.state import TableState

CLOSING_SECONDS = 4.0  # after a stream has closed, for the client's next or other one to be noticed
ABSENCE_SECONDS = 20.0  # from being disconnected to being absent


def needs_renewal(table: TableState, token: str | None, now: float) -> bool:
    viewer = table.find(token)
    return bool(viewer and viewer.person and _is_running_out(table, viewer.person, now))


def renew(table: TableState, token: str) -> None:
    if (viewer := table.find(token)) and viewer.person:
        keep_connected(table, viewer.person)


def keep_connected(table: TableState, person: Person) -> None:
    if _is_running_out(table, person, table.now):
        at, was_connected = table.seat_number(person), person.presence == Presence.CONNECTED
        grant(table, person)
        if at is not None and not was_connected:
            table.emit(notices.Connection(at, True))


def grant(table: TableState, person: Person) -> None:
    seconds = table.policy.lease_seconds
    person.presence = Presence.CONNECTED
    person.lease_ends = None if seconds is None else table.now + seconds


def shorten(table: TableState, token: str) -> None:
    """The token's last stream on this server has closed."""
    person = viewer.person if (viewer := table.find(token)) else None
    if person and person.presence == Presence.CONNECTED and person.lease_ends:
        person.lease_ends = min(person.lease_ends, table.now + CLOSING_SECONDS)


def next_expiry(table: TableState) -> float | None:
    return min((person.lease_ends for person in table.people if person.lease_ends), default=None)


def expire(table: TableState, after_outage: bool) -> None:
    """Acts on the leases that have run out. Just after an outage, nobody becomes absent."""
    for person in table.people:
        if person.lease_ends is None or person.lease_ends > table.now:
            continue
        at = table.seat_number(person)
        keeps_place = at is not None and (table.started or person.id == table.owner_id)
        if person.presence == Presence.CONNECTED:
            person.presence, person.lease_ends = Presence.DISCONNECTED, table.now + ABSENCE_SECONDS
            if at is not None:
                table.emit(notices.Connection(at, False))
        elif after_outage:
            person.lease_ends = table.now + ABSENCE_SECONDS
        elif keeps_place:
            person.presence, person.lease_ends = Presence.ABSENT, None
        elif person.presence == Presence.DISCONNECTED and person.keep_place_seconds:
            person.presence = Presence.ABSENT
            person.lease_ends = table.now + person.keep_place_seconds
        else:
            places.depart(table, person)


def _is_running_out(table: TableState, person: Person, now: float) -> bool:
    seconds = table.policy.lease_seconds
    if seconds is None or not person.is_playing:
        return False
    return person.presence != Presence.CONNECTED or (person.lease_ends or 0) < now + seconds / 2
