"""What players, bots and the clock do to a draft of a table.

An action that finds its work done changes nothing, which is how a retry is applied only once.
"""

from __future__ import annotations

from tienlen import notices, referee
from tienlen.move import Move, MoveLike, move_mask, move_of
from tienlen.view import View
from tienlen.wording.language import tr
from tienlen_service.bots import check_rated_level, checked_level, move_in
from tienlen_service.refusals import Refusal, bad_request
from tienlen_service.tables import clock, deals, flow, hosting, seating
from tienlen_service.tables.people import Bot, Person, Receipt
from tienlen_service.tables.state import NO_HINTS, TableState, day_over, not_allowed


def play(table: TableState, token: str | None, turn_id: int, move: MoveLike) -> None:
    (at, person), cards = table.seat_of(token), move_mask(move)
    if person.receipt[:2] == (turn_id, cards) and turn_id:
        return
    _check_started(table)
    if not turn_id:
        message = tr("is missing: send that of the view that the move answers")
        raise bad_request("turn_id", message)
    if turn_id != table.turn_id:
        message = tr("the table has moved on, so that move came too late")
        raise Refusal("stale_turn", message, turn_id=table.turn_id)
    check_not_stopped(table, table.now)
    person.receipt = Receipt(turn_id, cards, table.sequence)
    seating.mark_active(table, person)
    deals.move(table, move_of(cards), at)


def check_not_stopped(table: TableState, now: float) -> None:
    """Refuses while nobody may move: in a pause, or once a daily table's day has ended."""
    if table.options.paused:
        raise Refusal("paused", tr("the host has paused the game"))
    _check_not_lapsed(table, now)


def view_for_hints(table: TableState, token: str | None) -> View:
    table.seat_of(token)
    if table.policy.is_contest:
        raise Refusal("hints_off", tr(NO_HINTS))
    if not table.allows_hints:
        raise Refusal("hints_off", tr("hints are off at this table; the host can turn them on"))
    return turn_view(table, token)


def turn_view(table: TableState, token: str | None) -> View:
    """The view of the token's seat, which must be the one to move."""
    at, _ = table.seat_of(token)
    _check_started(table)
    view = table.match.deal.view(at)
    referee.check_turn(at, view.turn, len(table.seats))
    return view


def redeal(table: TableState, token: str | None, number: int, withdraw: bool) -> None:
    at, person = table.seat_of(token)
    if _is_past(table, number):
        return
    if table.match.deal.is_over:
        return None if withdraw else next_deal(table, token, number)
    if table.policy.is_contest:
        raise not_allowed(tr("a deal that counts cannot be abandoned"))
    _vote(table, person, not withdraw, notices.Vote(at, not withdraw))


def next_deal(table: TableState, token: str | None, number: int) -> None:
    at, person = table.viewer(token) if table.has_only_bots else table.seat_of(token)
    if _is_past(table, number):
        return
    if not table.match.deal.is_over:
        raise Refusal("deal_not_over", tr("the deal is not over: finish it, or ask for a redeal"))
    if table.policy.is_daily and table.match_over:
        raise not_allowed(tr("a day's deals are played only once"))
    _check_not_lapsed(table, table.now)
    if at is None or person is None:
        flow.deal_again(table)
    else:
        _vote(table, person, True, notices.Ready(at))


def rematch(table: TableState, token: str | None, number: int) -> None:
    table.seat_of(token)
    hosting.check_hosted(table)
    if not (_is_past(table, number) or table.match_over):
        raise Refusal("match_not_over", tr("a rematch comes after the match's last deal"))
    next_deal(table, token, number)


def set_level(table: TableState, token: str | None, level: str) -> None:
    at, person = table.seat_of(token)
    if table.policy.has_host:
        hosting.host_seat(table, token)
    level = checked_level(level)
    hosting.check_may_interrupt(table)
    if table.policy.is_rated:
        check_rated_level(level)
    seating.mark_active(table, person)
    levels = {seat.level for seat in table.seats if isinstance(seat, Bot)}
    if table.policy.keeps_seats:  # it may get more bots later
        levels.add(table.options.level)
        table.options.level = level
    if levels - {level}:
        table.seats = [Bot(level) if isinstance(seat, Bot) else seat for seat in table.seats]
        deals.record_levels(table)
        table.emit(notices.Level(at, level))


def time_out(table: TableState) -> None:
    """Moves on without those whose clock has run out, if it has."""
    if table.deadline is None or table.now < table.deadline:
        return
    for person in clock.awaited(table):
        if not person.timed_out:
            person.timed_out = True
            table.emit(notices.Away(table.seats.index(person)))
    if table.match.deal.is_over or flow.is_agreed(table):  # a redeal may have waited only for them
        flow.deal_again(table)
    else:
        deals.move_for_bot(table, move_in(table.match.deal, table.policy.stand_in))


def answer_for_bot(table: TableState, turn_id: int, move: Move) -> None:
    """Makes a move that took a bot a while, unless the table has moved on or is paused."""
    if table.turn_id == turn_id and not table.options.paused:
        deals.move_for_bot(table, move)


def _vote(table: TableState, person: Person, vote: bool, notice: notices.Notice) -> None:
    """The deciding vote gets no event of its own, since the new deal follows at once."""
    seating.mark_active(table, person)
    if person.has_voted != vote:
        person.has_voted = vote
        if not flow.is_agreed(table):
            table.emit(notice)


def _check_started(table: TableState) -> None:
    if not table.started:
        raise Refusal("not_started", tr("the match begins when every seat is taken"))


def _check_not_lapsed(table: TableState, now: float) -> None:
    if table.has_lapsed(now):
        raise day_over()


def _is_past(table: TableState, number: int) -> bool:
    """Whether the table has moved on from that deal, as it has when a vote is retried."""
    _check_started(table)
    if not 1 <= number <= table.number:
        message = tr("must be that of the current deal, {number}", number=table.number)
        raise bad_request("deal_number", message)
    return number < table.number
