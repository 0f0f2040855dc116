"""What the host of a hosted table may do to a draft of it."""

from __future__ import annotations

from tienlen.errors import IllegalMove
from tienlen.v1.game_service_pb2 import UpdateTableRequest
from tienlen.wording.language import tr
from tienlen_service import notices
from tienlen_service.refusals import Refusal, bad_request
from tienlen_service.tables import flow, seating
from tienlen_service.tables.seats import Hosting
from tienlen_service.tables.state import TableState

MOST_DEALS = 1000
_REMOVALS_KEPT = 8


def hosting_of(table: TableState) -> Hosting:
    if table.hosting is None:
        raise Refusal("not_hosted", tr("this table has no host"))
    return table.hosting


def host_seat(table: TableState, token: str | None) -> int:
    """The token's seat, which must be the host's."""
    at = table.seat_of(token)
    seating.act(table, at)  # first, since a host who comes back has the role again
    if hosting_of(table).host != at:
        raise Refusal("not_host", tr("only the host can do that"))
    return at


def start(table: TableState, token: str | None) -> None:
    at = host_seat(table, token)
    if not table.started:
        table.emit(notices.Start(at))
        flow.fill_with_bots(table)
        table.begin()


def update(table: TableState, token: str | None, request: UpdateTableRequest) -> None:
    at = host_seat(table, token)
    switches = {
        "paused": notices.Pause,
        "hints": notices.Hints,
        "admits_latecomers": notices.Admission,
    }
    for name, notice in switches.items():
        value = getattr(request, name)
        if request.HasField(name) and value != getattr(table.hosting, name):
            table.change_hosting(**{name: value})
            table.emit(notice(at, value))
    if request.HasField("deals") and request.deals != hosting_of(table).deals:
        _set_length(table, at, request.deals)
    if request.HasField("host"):
        _hand_over(table, request.host)
    flow.settle(table)  # votes that were cast during a pause count now


def remove(table: TableState, token: str | None, person_id: int) -> None:
    at = host_seat(table, token)
    if not 1 <= person_id <= hosting_of(table).last_id:
        raise bad_request("player_id", tr("names nobody at this table"))
    if person_id == table.seats[at].id:
        raise bad_request("player_id", tr("is your own: leave the table instead"))
    if viewer := seating.find_person(table, person_id):
        person = seating.take_away(table, viewer)
        if viewer.seat is not None:
            table.change_seat(viewer.seat, token_hash="")
        removed = (*hosting_of(table).removed, person.token_hash)
        table.change_hosting(removed=removed[-_REMOVALS_KEPT:])
        table.emit(notices.Removed(viewer.seat, person.display_name))
        flow.settle(table)


def checked_length(deals: int, least: int = 0) -> int:
    if deals and not max(least, 0) <= deals <= MOST_DEALS:
        limits = {"least": max(least, 1), "most": MOST_DEALS}
        raise bad_request("deals", tr("must be from {least} to {most}, or 0 for no end", **limits))
    return deals


def _set_length(table: TableState, at: int, deals: int) -> None:
    begun = table.deals_finished + (table.started and not table.match.deal.is_over)
    was_over = table.match_over
    table.change_hosting(deals=checked_length(deals, begun))
    table.emit(notices.Length(at, deals))
    if table.match_over != was_over:
        table.clear_votes()  # being ready for a deal is no vote for a rematch, nor the reverse
    if table.match_over:
        table.emit(notices.MatchEnd(deals))


def _hand_over(table: TableState, seat: int) -> None:
    if seat not in range(len(table.seats)):
        raise IllegalMove("no_such_seat", seat=seat)
    if not table.seats[seat].is_present:
        raise bad_request("host", tr("must be the seat of a person who is here"))
    if seat != hosting_of(table).host:
        table.change_hosting(owner=table.seats[seat].id)
