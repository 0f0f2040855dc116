"""Joining a table, returning to it, and leaving it."""

from __future__ import annotations

from typing import NamedTuple

from tienlen import notices
from tienlen.wording.language import tr
from tienlen.wording.names import unique_name
from tienlen_service.callers import secret_hash
from tienlen_service.refusals import Refusal, checked_seat
from tienlen_service.stores.seats import rated_deal_running
from tienlen_service.tables import clock, flow, leases, places
from tienlen_service.tables.people import Person, Presence
from tienlen_service.tables.seat_history import last_person_in, last_seat_of
from tienlen_service.tables.state import TableState, no_seat, removed

MOST_LATECOMERS = 8


class Arrival(NamedTuple):
    """What someone says as they join."""

    name: str = ""
    seat: int | None = None
    device_hash: str = ""
    keep_place_seconds: float = 0.0
    profile_id: str = ""
    is_bot: bool = False
    profile_name: str = ""


def join(table: TableState, token: str, arrival: Arrival) -> None:
    """Gives a new token a vacant seat, or a place among the latecomers."""
    if table.find(token):
        return return_to_seat(table, token)
    if arrival.seat is not None:
        checked_seat(arrival.seat, len(table.seats))
    if table.policy.is_contest and not arrival.profile_id:
        raise Refusal(
            "profile_needed", tr("this table is rated, so it takes a profile to sit here")
        )
    if table.policy.is_contest or not arrival.name:
        arrival = arrival._replace(name=arrival.profile_name)
    person = _known(table, token, arrival)
    if person is None:
        if table.options.closed:
            raise Refusal("table_closed", tr("the host has closed this table to newcomers"))
        table.last_id += 1
        person = Person(table.last_id, arrival.name, "", "", arrival.device_hash)
    person.token_hash, person.keep_place_seconds = secret_hash(token), arrival.keep_place_seconds
    person.profile_id, person.is_bot = arrival.profile_id, arrival.is_bot
    _admit(table, person, _own_free_seat(table, person) if arrival.seat is None else arrival.seat)


def return_to_seat(table: TableState, token: str) -> None:
    """A token that has left comes back, unless another person has taken its seat."""
    person = table.departed_with(token)
    if person is None or person.presence == Presence.REMOVED:
        return mark_active(table, table.person_of(token))
    _check_not_removed(_on_device(table, person.device_hash))
    seat = _own_free_seat(table, person)
    if seat is None and last_seat_of(table.seat_history, person.id) is not None:
        raise no_seat()
    _admit(table, person, seat)


def claim(table: TableState, token: str | None, new_token: str, arrival: Arrival) -> None:
    """Makes a guest's place a profile's, with the deal that they are playing."""
    person = table.person_of(token)
    if person.token_hash == secret_hash(new_token):
        return
    earlier = table.departed_with(new_token)
    _check_not_removed([earlier] if earlier else [])
    if person.profile_id:
        raise Refusal("already_seated", tr("this seat belongs to another profile"))
    if earlier or table.find(new_token):
        raise Refusal("already_seated", tr("your profile has another place at this table"))
    person.token_hash = secret_hash(new_token)
    person.profile_id, person.is_bot = arrival.profile_id, arrival.is_bot
    at = table.seat_number(person)
    if at is not None and table.in_mid_deal and table.line_up[at].person == person.id:
        table.dealt_to = (*table.dealt_to[:at], person.profile_id, *table.dealt_to[at + 1 :])


def leave_unless_playing(table: TableState, token: str, profile_id: str) -> None:
    """Frees a profile to sit at another rated table."""
    if table.in_mid_deal and profile_id in table.dealt_to:
        raise rated_deal_running(table.id)
    if table.find(token):
        leave(table, token, give_up=True)


def leave(table: TableState, token: str | None, give_up: bool = False) -> None:
    departed = table.departed_with(token) if token else None
    if departed and departed.presence == Presence.LEFT:
        return
    person = table.person_of(token)
    at = table.seat_number(person)
    keeps_seat = table.policy.keeps_seats and table.started and not give_up
    if at is None or not (keeps_seat or table.policy.is_daily):
        places.depart(table, person)
    elif person.is_playing:
        person.presence, person.lease_ends, person.has_voted = Presence.STEPPED_OUT, None, False
        table.emit(notices.StepOut(at))


def mark_active(table: TableState, person: Person) -> None:
    """For someone who has acted: they are connected, no longer away, and have a full clock."""
    if person.is_away:
        at = table.seats.index(person)
        clock.restore(table, at)
        person.timed_out = False
        leases.grant(table, person)
        table.emit(notices.Back(at))
    leases.keep_connected(table, person)
    flow.choose_host(table)  # a host who comes back has the role again


def _known(table: TableState, token: str, arrival: Arrival) -> Person | None:
    """The departed person who is coming back: known by token, or a guest by device and name."""
    found, same_device = table.departed_with(token), _on_device(table, arrival.device_hash)
    _check_not_removed([found, *same_device] if found else same_device)
    guests = (one for one in reversed(same_device) if not one.profile_id)
    return found or next((one for one in guests if one.name == arrival.name), None)


def _on_device(table: TableState, device_hash: str) -> list[Person]:
    """Those who have gone, and had come from that device."""
    return [one for one in table.departed if device_hash and one.device_hash == device_hash]


def _check_not_removed(people: list[Person]) -> None:
    if any(person.presence == Presence.REMOVED for person in people):
        raise removed()


def _own_free_seat(table: TableState, person: Person) -> int | None:
    """The seat that they last had, unless another person has had it since."""
    seat = last_seat_of(table.seat_history, person.id)
    is_theirs = seat is not None and last_person_in(table.seat_history, seat) == person.id
    return seat if is_theirs else None


def _admit(table: TableState, person: Person, wanted: int | None) -> None:
    table.departed = [one for one in table.departed if one is not person]
    leases.grant(table, person)
    if table.policy.keeps_seats and table.started:
        if wanted is not None and isinstance(table.seats[wanted], Person):
            raise _seat_taken(wanted)
        if len(table.latecomers) >= MOST_LATECOMERS:
            raise _table_full()
        _name(table, person, person.id)
        person.wanted_seat = wanted
        table.latecomers.append(person)
        table.emit(notices.Latecomer(person.display_name, True))
    else:
        at = _vacant_seat(table, wanted)
        _name(table, person, person.id if table.policy.has_host else at + 1)
        places.sit_down(table, at, person)


def _vacant_seat(table: TableState, wanted: int | None) -> int:
    vacant = [at for at, seat in enumerate(table.seats) if seat is None]
    if not vacant:
        raise _table_full()
    if wanted is None:
        # A seat that someone has left goes last, since they may want it back.
        return min(vacant, key=lambda at: bool(last_person_in(table.seat_history, at)))
    if wanted not in vacant:
        raise _seat_taken(wanted)
    return wanted


def _name(table: TableState, person: Person, number: int) -> None:
    """Gives a unique display name. Those of past players stay taken, as results still show them."""
    taken = [other.display_name for other in table.people]
    taken += [
        one.name for one in table.seat_history if one.moves is not None and one.person != person.id
    ]
    if unique_name(person.display_name, number, taken) != person.display_name:
        person.display_name = unique_name(person.name, number, taken)


def _table_full() -> Refusal:
    return Refusal("table_full", tr("every seat at this table is taken"))


def _seat_taken(seat: int) -> Refusal:
    return Refusal("seat_taken", tr("seat {seat} is taken", seat=seat), seat=seat)
