"""How people who have lost their connection come to be disconnected, and then absent.

Several servers may share a table, and any may crash, so none can say who is connected. Instead
each person has a lease in the table's state, which their calls and their open streams renew.
"""

from __future__ import annotations

import time

from tienlen_service import notices
from tienlen_service.tables import flow, seating
from tienlen_service.tables.state import TableState

CLOSING_SECONDS = 4.0  # after a stream has closed, for the client's next or other one to be noticed
ABSENCE_SECONDS = 20.0  # from being disconnected to being absent


def renew(table: TableState, token: str) -> None:
    if viewer := table.find(token):
        seating.keep_connected(table, viewer)


def shorten(table: TableState, token: str) -> None:
    """The token's last stream on this server has closed."""
    viewer, soon = table.find(token), time.time() + CLOSING_SECONDS
    if viewer and seating.person_of(table, viewer).connected and table.leases[viewer.id] > soon:
        seating.set_lease(table, viewer.id, soon)


def expire(table: TableState, now: float, after_outage: bool) -> None:
    """Acts on the leases that have run out. Just after an outage, nobody becomes absent."""
    for person_id, ends in table.leases.items():
        if ends > now:
            continue
        viewer = seating.find_person(table, person_id)
        assert viewer is not None  # a lease ends when its person leaves
        was_connected = seating.person_of(table, viewer).connected
        if was_connected or after_outage:
            seating.change_person(table, viewer, connected=False)
            seating.set_lease(table, person_id, now + ABSENCE_SECONDS)
            if was_connected and viewer.seat is not None:
                table.emit(notices.Connection(viewer.seat, False))
        elif viewer.seat is None:
            table.emit(notices.Latecomer(seating.take_away(table, viewer).display_name, False))
        elif not table.started and table.hosting and person_id != table.hosting.owner:
            table.emit(notices.Leave(viewer.seat, seating.take_away(table, viewer).display_name))
        else:
            table.change_seat(viewer.seat, absent=True)
            seating.set_lease(table, person_id, None)
    flow.settle(table)
