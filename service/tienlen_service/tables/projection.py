"""All that leaves the server about a table passes through here, for one seat or a spectator."""

from __future__ import annotations

import time
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from tienlen.events import Event, seen_by
from tienlen.rules import Rules
from tienlen.v1 import view_pb2 as pb
from tienlen.v1.game_service_pb2 import TableSummary
from tienlen_service.tables.table import Seat, Table
from tienlen_service.wire.events import add_events
from tienlen_service.wire.views import add_deal


def add_seen(reply: Any, told: Iterable[Event], after: int, seat: int | None) -> None:
    add_events(reply, [seen_by(event, seat) for event in told], after)


def add_view(view: pb.View, table: Table, seat: int | None) -> None:
    """Fills an empty message."""
    view.MergeFromString(_company(table.seats, table.match.rules, table.arranged))
    view.table_id = table.id
    view.sequence = table.sequence
    view.phase = _phase(table)
    view.turn_id = table.turn_id
    if seat is not None:
        view.seat = seat
    if table.started:
        add_deal(view.deal, table.match.deal.view(seat))
    if table.deadline is not None:
        view.deadline.FromMilliseconds(round(table.deadline * 1000))
        view.seconds_left = max(table.deadline - time.time(), 0)


def summary(table: Table) -> TableSummary:
    return TableSummary(
        table_id=table.id,
        phase=_phase(table),
        players=map(_player, table.seats),
        rules=table.match.rules.names,
        arranged=table.arranged,
    )


def _phase(table: Table) -> pb.Phase:
    if not table.started:
        return pb.PHASE_WAITING
    return pb.PHASE_DEAL_OVER if table.match.deal.is_over else pb.PHASE_PLAYING


def _player(seat: Seat) -> pb.Player:
    return pb.Player(
        bot=seat.bot,
        name=seat.name,
        vacant=seat.vacant,
        away=seat.away,
        ready=seat.ready,
        wants_redeal=seat.wants_redeal,
    )


@lru_cache(maxsize=4096)
def _company(seats: tuple[Seat, ...], rules: Rules, arranged: bool) -> bytes:
    """The part of a view that a move seldom changes."""
    view = pb.View(players=map(_player, seats), rules=rules.names, arranged=arranged)
    return view.SerializeToString()
