"""What follows by itself when people come, go or vote: a new host, new seating, the next deal."""

from __future__ import annotations

from tienlen import notices
from tienlen_service.tables import deals, places
from tienlen_service.tables.people import Bot, Person, Presence
from tienlen_service.tables.state import TableState


def settle(table: TableState) -> None:
    """Runs after every action, and starts the match or the next deal if nothing holds it up."""
    _drop_lapsed_recognitions(table)
    if not table.started and None not in table.seats:
        unseat_the_unready(table)
    choose_host(table)
    if not table.started:
        if None not in table.seats:
            deals.begin(table)
    elif table.policy.is_contest and table.in_mid_deal:
        return
    elif not table.seated and any(person.is_present for person in table.latecomers):
        # Everyone has left, so there is nobody for the latecomers to watch or to ask.
        table.options.paused, table.options.admits_latecomers = False, True
        deal_again(table)
    elif is_agreed(table):
        deal_again(table)


def is_agreed(table: TableState) -> bool:
    """Whether the votes call for a new deal now."""
    votes = [person.has_voted for person in table.playing if _has_a_vote(person, table)]
    return bool(votes) and all(votes) and not table.options.paused


def deal_again(table: TableState) -> None:
    """Starts the next deal, abandoning this one if it is not over. After the last, a rematch."""
    notes, is_rematch = deals.abandon(table), table.match_over
    if is_rematch:
        table.emit(notices.Rematch())
    if table.policy.keeps_seats:
        unseat_the_unready(table)
        _change_devices(table)
        _seat_latecomers(table, with_coins=not is_rematch)
        fill_with_bots(table)
        choose_host(table)
    if is_rematch:
        deals.deal_rematch(table)
    else:
        deals.deal_next(table, notes)


def unseat_the_unready(table: TableState) -> None:
    """A rated deal counts whatever happens, so it is not dealt to anyone who may have gone."""
    for person in table.seated if table.policy.is_rated else ():
        if not (person.has_voted if table.started else person.is_present):
            places.depart(table, person)


def fill_with_bots(table: TableState) -> None:
    table.seats = [seat or Bot(table.options.level) for seat in table.seats]


def choose_host(table: TableState) -> None:
    """Someone else is host while the owner is not present, and becomes the owner if they leave."""
    if not table.policy.has_host:
        return

    def priority(person: Person) -> tuple[bool, bool, bool, int]:
        return (
            not person.is_present,
            person.id != table.owner_id,
            person.id != table.host_id,
            person.id,
        )

    host = min(table.seated, key=priority, default=None)
    old, table.host_id = table.host_id, host.id if host else 0
    if host is None:
        return
    if all(person.id != table.owner_id for person in table.seated):
        table.owner_id = host.id
    if host.id != old and table.last_id > 1:
        table.emit(notices.Host(table.seats.index(host)))


def _has_a_vote(person: Person, table: TableState) -> bool:
    """Someone whose connection has gone keeps their vote until their clock has run out too."""
    return person.presence != Presence.ABSENT or not (person.timed_out or table.match_over)


def _drop_lapsed_recognitions(table: TableState) -> None:
    for person in table.people:
        if person.recognised_as and person.recognised_as not in table.could_be(person):
            places.withdraw_recognition(table, person)


def _change_devices(table: TableState) -> None:
    for person in table.seated + table.incoming:
        if owner := table.person_with(person.recognised_as):
            places.change_device(table, owner, person)


def _seat_latecomers(table: TableState, with_coins: bool) -> None:
    for person in table.incoming:
        # The seat that they asked for, else one that a person has left, else a bot's.
        free = [at for at, seat in enumerate(table.seats) if not isinstance(seat, Person)]
        at = min(free, key=lambda at: (at != person.wanted_seat, table.seats[at] is not None))
        table.latecomers.remove(person)
        places.sit_down(table, at, person, with_coins)
