"""Makes a table from a request."""

from __future__ import annotations

import hashlib

from tienlen.bots import bots_for
from tienlen.errors import IllegalMove
from tienlen.match import HUMAN, Match
from tienlen.shuffle import MAX_NUMBER
from tienlen.v1.game_service_pb2 import CreateTableRequest
from tienlen_service.bots import checked_level
from tienlen_service.names import checked_name
from tienlen_service.positions import load_position
from tienlen_service.refusals import Refusal, bad_request
from tienlen_service.tables import actions
from tienlen_service.tables.table import Receipt, Seat, Table
from tienlen_service.wire.views import optional

DEFAULT_TURN_SECONDS = 60.0
_LARGEST_START = MAX_NUMBER // 2  # so that no match can outgrow what its record may say


def open_table(request: CreateTableRequest, table_id: str, token: str) -> Table:
    name, match = checked_name(request.name), load_position(request.start)
    seats = _seats(request, match)
    people = sum(seat.vacant for seat in seats)
    turn_seconds = _turn_seconds(request)
    _tidy(match)
    earlier, match.entries = match.entries[:-1], match.entries[-1:]
    table = Table(
        id=table_id,
        match=match,
        seats=seats,
        receipts=(Receipt(),) * len(seats),
        request_hash=request_hash(request),
        public=request.public,
        arranged=request.start.HasField("seed") or bool(request.start.script),
        turn_seconds=turn_seconds if people > 1 else None,
    )
    for entry in earlier:
        if entry.deal.is_over:
            table.add_to_record(entry)
    table.reseat()
    if not people:
        table.begin()
    elif not request.spectate:
        actions.join(table, token, name, optional(request, "seat"))
    return table


def request_hash(request: CreateTableRequest) -> str:
    return hashlib.sha256(request.SerializeToString(deterministic=True)).hexdigest()[:16]


def _seats(request: CreateTableRequest, match: Match) -> tuple[Seat, ...]:
    count = match.rules.seats
    if request.seat not in range(count):
        raise IllegalMove("no_such_seat", seat=request.seat)
    level = request.level and checked_level(request.level)
    if request.seats:
        if request.HasField("humans") or level:
            raise bad_request("seats", "cannot go with humans or level")
        if len(request.seats) != count:
            raise bad_request("seats", f"needs {count} names under these rules")
        names = [HUMAN if n.lower() == HUMAN else checked_level(n, "seats") for n in request.seats]
    else:
        humans = request.humans if request.HasField("humans") else 1
        if not 0 <= humans <= count:
            raise bad_request("humans", f"must be from 0 to {count} under these rules")
        names = bots_for(match.players, level)
        for step in range(humans):
            names[(request.seat + step) % count] = HUMAN
    return tuple(Seat(vacant=True) if name == HUMAN else Seat(name) for name in names)


def _turn_seconds(request: CreateTableRequest) -> float:
    seconds = request.turn_seconds if request.HasField("turn_seconds") else DEFAULT_TURN_SECONDS
    if not 0.1 <= seconds <= 86400:  # NaN fails this too
        raise bad_request("turn_seconds", "must be from 0.1 to 86400")
    return seconds


def _tidy(match: Match) -> None:
    """Readies a script's match to be played on. Its notes may say anything, so they go."""
    setup = match.entry.setup
    if max(setup.number, *map(abs, setup.coins)) > _LARGEST_START:
        raise Refusal("bad_script", f"a table starts with no number above {_LARGEST_START:,}")
    if match.entry.abandoned:
        match.next_deal()
    match.notes = []
    for entry in match.entries:
        entry.notes, entry.recorded_net = [], None
