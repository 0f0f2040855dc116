"""Moves people between the seats, the queue of latecomers and the list of those who have gone."""

from __future__ import annotations

from tienlen import notices
from tienlen.deal import coins_of
from tienlen_service.tables import clock
from tienlen_service.tables.people import Person, Presence
from tienlen_service.tables.seat_history import Handover, last_seat_of, with_handover
from tienlen_service.tables.state import TableState

# A table remembers this many people who left, and as many again who were removed.
_REMEMBERED = 32


def sit_down(table: TableState, at: int, person: Person, with_coins: bool = True) -> None:
    """`with_coins` is False where the seat's balance is about to start afresh."""
    inherits = with_coins and table.started and table.line_up[at].person != person.id
    clock.restore(table, at)
    table.seats[at], person.wanted_seat = person, None
    if table.policy.keeps_seats:
        person.hands_after = table.sequence
    handover = Handover(table.sequence, at, person.id, person.display_name)
    table.seat_history = with_handover(table.seat_history, handover)
    name = person.display_name if table.policy.has_host else person.name
    table.emit(notices.Join(at, name, coins_of(table.match.deal)[at] if inherits else None))


def depart(table: TableState, person: Person, presence: Presence = Presence.LEFT) -> None:
    """Takes a person off the table, and tells everyone. Their seat, if any, is left vacant."""
    at = table.seat_number(person)
    _set_aside(table, person, presence)
    if presence == Presence.REMOVED:
        table.emit(notices.Removed(at, person.display_name))
    elif at is None:
        table.emit(notices.Latecomer(person.display_name, False))
    else:
        table.emit(notices.Leave(at, person.display_name))


def change_device(table: TableState, owner: Person, newcomer: Person) -> None:
    """Gives a seated person the newcomer's token, which shows no hand that was dealt before."""
    owner.token_hash, newcomer.token_hash = newcomer.token_hash, owner.token_hash
    owner.device_hash, newcomer.device_hash = newcomer.device_hash, owner.device_hash
    owner.profile_id, newcomer.profile_id = newcomer.profile_id, owner.profile_id
    owner.is_bot, newcomer.is_bot = newcomer.is_bot, owner.is_bot
    owner.receipt, newcomer.receipt = newcomer.receipt, owner.receipt
    owner.presence, owner.lease_ends = newcomer.presence, newcomer.lease_ends
    owner.timed_out, owner.hands_after = newcomer.timed_out, table.sequence
    if table.owner_id == newcomer.id:
        table.owner_id = owner.id
    if table.seat_number(newcomer) is None:
        _set_aside(table, newcomer, Presence.LEFT)
    else:
        depart(table, newcomer)
    if owner.is_present and not owner.is_away:
        table.emit(notices.Back(table.seats.index(owner)))


def withdraw_recognition(table: TableState, newcomer: Person) -> None:
    seat = last_seat_of(table.seat_history, newcomer.recognised_as) or 0
    newcomer.recognised_as = 0
    table.emit(notices.Recognition(seat, newcomer.display_name, False))


def _set_aside(table: TableState, person: Person, presence: Presence) -> None:
    table.seats = [None if seat is person else seat for seat in table.seats]
    table.latecomers = [one for one in table.latecomers if one is not person]
    table.departed = [one for one in table.departed if one is not person]
    person.presence, person.lease_ends, person.wanted_seat = presence, None, None
    person.timed_out, person.has_voted, person.recognised_as = False, False, 0
    table.departed.append(person)
    alike = [one for one in table.departed if one.presence == presence]
    if len(alike) > _REMEMBERED:
        table.departed.remove(alike[0])
