"""What follows by itself when people come, go or vote: a new host, new seating, the next deal."""

from __future__ import annotations

from tienlen.deal_setup import Setup, starting_coins
from tienlen.events import Event
from tienlen.match import REMATCH_NOTE, MatchLog
from tienlen.shuffle import deal_hands, random_seed
from tienlen_service import notices
from tienlen_service.tables.seats import Receipt, Seat
from tienlen_service.tables.state import TableState, replaced


def settle(table: TableState) -> None:
    """Call this after anyone has come or gone."""
    if table.hosting:
        choose_host(table)
    if not table.started:
        if not any(seat.vacant for seat in table.seats):
            table.begin()
    elif table.latecomers and not table.people:
        # Everyone has left, so there is nobody for the latecomers to watch or to ask.
        table.change_hosting(paused=False, admits_latecomers=True)
        deal_again(table)
    else:
        deal_if_agreed(table)


def deal_if_agreed(table: TableState) -> bool:
    voters = [seat for seat in table.seats if _has_a_vote(seat, table.match_over)]
    agreed = bool(voters) and all(seat.ready or seat.wants_redeal for seat in voters)
    if agreed and not table.paused:
        deal_again(table)
        return True
    return False


def deal_again(table: TableState) -> None:
    """Starts the next deal, abandoning this one if it is not over. After the last, a rematch."""
    table.emit(*table.match.abandon())
    is_rematch = table.match_over
    if is_rematch:
        table.emit(notices.Rematch())
        table.finished_before, table.arranged = table.finished, False
    if table.hosting:
        _seat_latecomers(table)
        fill_with_bots(table)
        choose_host(table)
    table.start_deal(_start_rematch(table.match) if is_rematch else table.match.next_deal())


def fill_with_bots(table: TableState) -> None:
    assert table.hosting is not None
    level = table.hosting.level
    table.seats = tuple(Seat(level) if seat.vacant else seat for seat in table.seats)
    table.record_seats()


def sit_down(table: TableState, at: int, person: Seat) -> None:
    table.restore_clock(at)
    table.set_seat(at, person)
    table.receipts = replaced(table.receipts, at, Receipt())
    table.emit(notices.Join(at, table.recorded_name(person)))


def _start_rematch(match: MatchLog) -> list[Event]:
    """Deal numbers go on rising, because a retry of a vote is recognised by its deal's number."""
    match.seed, number, rules = random_seed(), match.following()[0], match.rules
    hands = deal_hands(match.seed, number, (0,) * rules.seats)
    events = match.start(Setup(rules, hands, None, starting_coins(rules), number))
    match.note(REMATCH_NOTE)
    return events


def _has_a_vote(seat: Seat, match_over: bool) -> bool:
    """Someone whose connection has gone keeps their vote until their clock has run out too."""
    return seat.is_playing and not (seat.absent and (seat.away or match_over))


def _seat_latecomers(table: TableState) -> None:
    assert table.hosting is not None
    still_waiting = []
    for person in table.latecomers:
        free = [at for at, seat in enumerate(table.seats) if not seat.has_person]
        if free and table.hosting.admits_latecomers:
            # The seat that they asked for, else one that a person has left, else a bot's.
            at = min(free, key=lambda at: (at != person.wanted_seat, not table.seats[at].vacant))
            sit_down(table, at, person._replace(seated_after=table.sequence, wanted_seat=None))
        else:
            still_waiting.append(person)
    table.change_hosting(latecomers=tuple(still_waiting))


def choose_host(table: TableState) -> None:
    """The role is lent while its owner is not present, and passes for good when they leave."""
    assert table.hosting is not None
    old, owner = table.hosting.host, table.hosting.owner

    def priority(at: int) -> tuple[bool, bool, bool, int]:
        seat = table.seats[at]
        return not seat.is_present, seat.id != owner, at != old, seat.id

    seated = [at for at, seat in enumerate(table.seats) if seat.has_person]
    host = min(seated, key=priority, default=None)
    if host is not None and all(seat.id != owner for seat in table.people):
        owner = table.seats[host].id
    table.change_hosting(host=host, owner=owner)
    if host is not None and host != old and table.hosting.last_id > 1:
        table.emit(notices.Host(host))
