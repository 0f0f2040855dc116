"""Whom a person, or a spectator, is waiting for."""

from __future__ import annotations

from tienlen.wording.waiting import Wait, WaitReason
from tienlen_service.tables import clock
from tienlen_service.tables.people import Person, Viewer
from tienlen_service.tables.state import TableState


def wait_of(table: TableState, viewer: Viewer, now: float) -> Wait | None:
    """None while the table waits for the viewer's own move or vote."""
    if table.has_lapsed(now):
        return Wait(WaitReason.DAY_OVER)
    if table.policy.is_daily and table.match_over:
        return Wait(WaitReason.REMATCH)
    if not table.started:
        vacant = tuple(at for at, seat in enumerate(table.seats) if seat is None)
        return Wait(WaitReason.PLAYERS, vacant)
    host = _seats_of(table, [person for person in table.seated if person.id == table.host_id])
    if table.options.paused:
        return Wait(WaitReason.PAUSED, host)
    is_latecomer = viewer.person is not None and viewer.seat is None
    if is_latecomer and viewer.person not in table.incoming:
        if table.options.admits_latecomers:
            return Wait(WaitReason.NO_FREE_SEAT)
        return Wait(WaitReason.ADMISSION, host)
    awaited, turn = clock.awaited(table), table.match.deal.turn
    if viewer.person in awaited:
        return None
    if table.match_over:
        return Wait(WaitReason.REMATCH, _seats_of(table, [p for p in awaited if p.is_present]))
    if is_latecomer:
        return Wait(WaitReason.SEAT)
    if turn is None:
        return Wait(WaitReason.NEXT_DEAL, _seats_of(table, awaited))
    return Wait(WaitReason.MOVE, (turn,))


def _seats_of(table: TableState, people: list[Person]) -> tuple[int, ...]:
    return tuple(map(table.seats.index, people))
