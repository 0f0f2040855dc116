"""What players, bots and the clock do to a draft of a table.

An action that emits no event has changed nothing, which is how a retry is applied only once.
"""

from __future__ import annotations

from tienlen import referee
from tienlen.move import Move, MoveLike, move_mask, move_of
from tienlen.view import View
from tienlen.wording.language import tr
from tienlen_service import notices
from tienlen_service.bots import checked_level, move_in
from tienlen_service.refusals import Refusal, bad_request
from tienlen_service.tables import flow, hosting, seating
from tienlen_service.tables.seats import Receipt, Seat
from tienlen_service.tables.state import STAND_IN_LEVEL, TableState, replaced


def play(table: TableState, token: str | None, turn_id: int, move: MoveLike) -> None:
    at, cards = table.seat_of(token), move_mask(move)
    if table.receipts[at][:2] == (turn_id, cards) and turn_id:
        return
    _check_started(table)
    if not turn_id:
        message = tr("is missing: send that of the view that the move answers")
        raise bad_request("turn_id", message)
    if turn_id != table.turn_id:
        message = tr("the table has moved on, so that move came too late")
        raise Refusal("stale_turn", message, turn_id=table.turn_id)
    check_not_paused(table)
    table.receipts = replaced(table.receipts, at, Receipt(turn_id, cards, table.sequence))
    seating.act(table, at)
    table.move(move_of(cards), at)


def check_not_paused(table: TableState) -> None:
    if table.paused:
        raise Refusal("paused", tr("the host has paused the game"))


def view_for_hints(table: TableState, token: str | None) -> View:
    table.seat_of(token)
    if not table.allows_hints:
        raise Refusal("hints_off", tr("hints are off at this table; the host can turn them on"))
    return turn_view(table, token)


def turn_view(table: TableState, token: str | None) -> View:
    """The view of the token's seat, which must be the one to move."""
    at = table.seat_of(token)
    _check_started(table)
    view = table.match.deal.view(at)
    referee.check_turn(at, view.turn, len(table.seats))
    return view


def redeal(table: TableState, token: str | None, number: int, withdraw: bool) -> None:
    at = table.seat_of(token)
    if _is_past(table, number):
        return
    if table.match.deal.is_over:
        return None if withdraw else next_deal(table, token, number)
    seating.act(table, at)
    if table.seats[at].wants_redeal == withdraw:
        table.change_seat(at, wants_redeal=not withdraw)
        if not flow.deal_if_agreed(table):
            table.emit(notices.Vote(at, not withdraw))


def next_deal(table: TableState, token: str | None, number: int) -> None:
    only_bots = all(seat.bot for seat in table.seats)
    at = table.viewer(token).seat if only_bots else table.seat_of(token)
    if _is_past(table, number):
        return
    if not table.match.deal.is_over:
        raise Refusal("deal_not_over", tr("the deal is not over: finish it, or ask for a redeal"))
    if at is None:
        return flow.deal_again(table)
    seating.act(table, at)
    if not table.seats[at].ready:
        table.change_seat(at, ready=True)
        if not flow.deal_if_agreed(table):
            table.emit(notices.Ready(at))


def rematch(table: TableState, token: str | None, number: int) -> None:
    table.seat_of(token)
    hosting.hosting_of(table)
    if not (_is_past(table, number) or table.match_over):
        raise Refusal("match_not_over", tr("a rematch comes after the match's last deal"))
    next_deal(table, token, number)


def set_level(table: TableState, token: str | None, level: str) -> None:
    at = hosting.host_seat(table, token) if table.hosting else table.seat_of(token)
    level = checked_level(level)
    seating.act(table, at)
    levels = {seat.bot for seat in table.seats if seat.bot}
    if table.hosting:
        levels.add(table.hosting.level)
        table.change_hosting(level=level)
    if levels - {level}:
        table.seats = tuple(Seat(level) if seat.bot else seat for seat in table.seats)
        table.record_seats()
        table.emit(notices.Level(at, level))


def time_out(table: TableState, now: float) -> None:
    """Moves on without those whose clock has run out, if it has."""
    if table.deadline is None or now < table.deadline:
        return
    turn = table.match.deal.turn
    for at, seat in enumerate(table.seats):
        late = seat.has_person and not seat.ready if turn is None else at == turn
        if late and not seat.away:
            table.change_seat(at, away=True)
            table.emit(notices.Away(at))
    if turn is None:
        flow.deal_again(table)
    elif not flow.deal_if_agreed(table):  # a redeal may have been waiting only for them
        table.move_for_bot(move_in(table.match.deal, STAND_IN_LEVEL))


def answer_for_bot(table: TableState, turn_id: int, move: Move) -> None:
    """Makes a move that took a bot a while, unless the table has moved on or is paused."""
    if table.turn_id == turn_id and not table.paused:
        table.move_for_bot(move)


def _check_started(table: TableState) -> None:
    if not table.started:
        raise Refusal("not_started", tr("the match begins when every seat is taken"))


def _is_past(table: TableState, number: int) -> bool:
    _check_started(table)
    if not 1 <= number <= table.number:
        message = tr("must be that of the current deal, {number}", number=table.number)
        raise bad_request("deal_number", message)
    return number < table.number
