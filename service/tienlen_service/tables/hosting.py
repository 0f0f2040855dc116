"""What the host of a hosted table may do to a draft of it."""

from __future__ import annotations

from tienlen import notices
from tienlen.v1.game_service_pb2 import UpdateTableRequest
from tienlen.wording.language import tr
from tienlen_service.refusals import Refusal, bad_request, checked_seat
from tienlen_service.tables import deals, flow, places, seating
from tienlen_service.tables.people import Person, Presence
from tienlen_service.tables.state import NO_HINTS, TableState, not_allowed

MOST_DEALS = 1000


def check_hosted(table: TableState) -> None:
    if not table.policy.has_host:
        raise Refusal("not_hosted", tr("this table has no host"))


def host_seat(table: TableState, token: str | None) -> int:
    """The token's seat, which must be the host's."""
    at, person = table.seat_of(token)
    check_hosted(table)
    if table.policy.is_daily:
        raise not_allowed(tr("a day's deals are the same for everyone, and cannot be changed"))
    seating.mark_active(table, person)
    if table.host_id != person.id:
        raise Refusal("not_host", tr("only the host can do that"))
    return at


def check_may_interrupt(table: TableState) -> None:
    if table.policy.is_contest and table.in_mid_deal:
        raise not_allowed(tr("this deal is rated, so that must wait until it ends"))


def start(table: TableState, token: str | None) -> None:
    at = host_seat(table, token)
    if not table.started:
        table.emit(notices.Start(at))
        flow.unseat_the_unready(table)
        flow.fill_with_bots(table)
        deals.begin(table)


def update(table: TableState, token: str | None, request: UpdateTableRequest) -> None:
    at, options = host_seat(table, token), table.options
    if request.HasField("paused") and request.paused != options.paused:
        check_may_interrupt(table)
        options.paused = request.paused
        table.emit(notices.Pause(at, options.paused))
    if request.HasField("hints") and request.hints != options.hints:
        if table.policy.is_contest:
            raise not_allowed(tr(NO_HINTS))
        options.hints = request.hints
        table.emit(notices.Hints(at, options.hints))
    admits = request.admits_latecomers
    if request.HasField("admits_latecomers") and admits != options.admits_latecomers:
        options.admits_latecomers = admits
        table.emit(notices.Admission(at, admits))
    if request.HasField("closed") and request.closed != options.closed:
        options.closed = request.closed
        table.emit(notices.Closure(at, options.closed))
    if request.HasField("deals") and request.deals != options.deals:
        _set_length(table, at, request.deals)
    if request.HasField("pardon"):
        _pardon(table, request.pardon)
    if request.HasField("host"):
        _hand_over(table, request.host)


def remove(table: TableState, token: str | None, person_id: int) -> None:
    """A person who has just left is removed too, or they could dodge it by leaving first."""
    host_seat(table, token)
    _check_id(table, "player_id", person_id)
    if person_id == table.host_id:
        raise bad_request("player_id", tr("is your own: leave the table instead"))
    if any(playing.person == person_id for playing in table.line_up):
        check_may_interrupt(table)
    for person in table.people + table.departed:
        if person.id == person_id and person.presence != Presence.REMOVED:
            places.depart(table, person, Presence.REMOVED)


def recognise(table: TableState, token: str | None, newcomer_id: int, person_id: int) -> None:
    host_seat(table, token)
    newcomer, owner = table.person_with(newcomer_id), table.person_with(person_id)
    if newcomer is None:
        raise bad_request("newcomer_id", tr("names nobody at this table"))
    if newcomer.recognised_as == person_id:
        return
    if not person_id:
        return places.withdraw_recognition(table, newcomer)
    if owner is None or person_id not in table.could_be(newcomer):
        message = tr("must name a seated person who came earlier and is not playing now")
        raise bad_request("player_id", message)
    for other in table.people:
        if other.recognised_as == person_id:
            places.withdraw_recognition(table, other)
    newcomer.recognised_as = person_id
    table.emit(notices.Recognition(table.seats.index(owner), newcomer.display_name, True))


def checked_length(count: int, least: int = 0) -> int:
    if count and not max(least, 0) <= count <= MOST_DEALS:
        limits = {"least": max(least, 1), "most": MOST_DEALS}
        raise bad_request("deals", tr("must be from {least} to {most}, or 0 for no end", **limits))
    return count


def _set_length(table: TableState, at: int, count: int) -> None:
    begun = table.deals_finished + (table.started and not table.match.deal.is_over)
    was_over = table.match_over
    table.options.deals = checked_length(count, begun)
    table.emit(notices.Length(at, count))
    if table.match_over != was_over:
        deals.clear_votes(table)  # being ready for a deal is no vote for a rematch, nor the reverse
    if table.match_over:
        table.emit(notices.MatchEnd(count))


def _pardon(table: TableState, person_id: int) -> None:
    _check_id(table, "pardon", person_id)
    for person in table.departed:
        if person.id == person_id and person.presence == Presence.REMOVED:
            person.presence = Presence.LEFT
            table.emit(notices.Pardon(person.display_name))


def _hand_over(table: TableState, seat: int) -> None:
    person = table.seats[checked_seat(seat, len(table.seats))]
    if not (isinstance(person, Person) and person.is_present):
        raise bad_request("host", tr("must be the seat of a person who is here"))
    if person.id != table.host_id:
        table.owner_id = person.id


def _check_id(table: TableState, field: str, person_id: int) -> None:
    if not 1 <= person_id <= table.last_id:
        raise bad_request(field, tr("names nobody at this table"))
