"""What people, and the clock, do to a draft of a table.

An action that tells no event has changed nothing, which is how a retry is applied only once.
"""

from __future__ import annotations

from tienlen import referee
from tienlen.errors import IllegalMove
from tienlen.move import Move, MoveLike, move_mask, move_of
from tienlen.view import View
from tienlen_service import notices
from tienlen_service.bots import checked_level, move_in
from tienlen_service.refusals import Refusal, bad_request
from tienlen_service.tables.table import STAND_IN, Receipt, Seat, Table, replaced
from tienlen_service.tables.tokens import token_hash


def join(table: Table, token: str, name: str, wanted: int | None) -> None:
    """Gives a vacant seat to a new token."""
    if table.holder(token) is not None:
        return return_to_seat(table, token)
    vacant = [at for at, seat in enumerate(table.seats) if seat.vacant]
    if wanted is not None and wanted not in range(len(table.seats)):
        raise IllegalMove("no_such_seat", seat=wanted)
    if not vacant:
        raise Refusal("table_full", "every seat at this table is taken")
    if wanted is not None and wanted not in vacant:
        raise Refusal("seat_taken", f"seat {wanted} is taken", seat=wanted)
    # A seat that someone has left goes last, since they may want it back.
    at = min(vacant, key=lambda at: bool(table.seats[at].token_hash)) if wanted is None else wanted
    table.restore_clock(at)
    table.seats = replaced(table.seats, at, Seat(name=name, token_hash=token_hash(token)))
    table.receipts = replaced(table.receipts, at, Receipt())
    _sit_down(table, at)


def return_to_seat(table: Table, token: str) -> None:
    at = table.holder(token)
    if at is not None and table.seats[at].vacant:
        table.restore_clock(at)
        table.change_seat(at, vacant=False)
        _sit_down(table, at)
    else:
        _present(table, table.seat_of(token))


def leave(table: Table, token: str | None) -> None:
    if token and (at := table.holder(token)) is not None and table.seats[at].vacant:
        return
    at = table.seat_of(token)
    table.change_seat(at, vacant=True, away=False, ready=False, wants_redeal=False)
    table.tell(notices.Leave(at))
    _deal_if_agreed(table)


def play(table: Table, token: str | None, turn_id: int, move: MoveLike) -> None:
    at, cards = table.seat_of(token), move_mask(move)
    if table.receipts[at][:2] == (turn_id, cards) and turn_id:
        return
    _check_started(table)
    if not turn_id:
        raise bad_request("turn_id", "is missing: send that of the view that the move answers")
    if turn_id != table.turn_id:
        message = f"this move answers turn {turn_id}, and the table is at turn {table.turn_id}"
        raise Refusal("stale_turn", message, turn_id=table.turn_id)
    table.receipts = replaced(table.receipts, at, Receipt(turn_id, cards, table.sequence))
    _present(table, at)
    table.move(move_of(cards), at)


def turn_view(table: Table, token: str | None) -> View:
    """The view of the token's seat, which must be the one to move."""
    at = table.seat_of(token)
    _check_started(table)
    view = table.match.deal.view(at)
    referee.check_turn(at, view.turn, len(table.seats))
    return view


def redeal(table: Table, token: str | None, number: int, withdraw: bool) -> None:
    at = table.seat_of(token)
    if _is_past(table, number):
        return
    if table.match.deal.is_over:
        return None if withdraw else next_deal(table, token, number)
    _present(table, at)
    if table.seats[at].wants_redeal == withdraw:
        table.change_seat(at, wants_redeal=not withdraw)
        if not _deal_if_agreed(table):
            table.tell(notices.Vote(at, not withdraw))


def next_deal(table: Table, token: str | None, number: int) -> None:
    at = table.viewer(token) if all(seat.bot for seat in table.seats) else table.seat_of(token)
    if _is_past(table, number):
        return
    if not table.match.deal.is_over:
        raise Refusal("deal_not_over", "the deal is not over: finish it, or ask for a redeal")
    if at is None:
        return table.deal_again()
    _present(table, at)
    if not table.seats[at].ready:
        table.change_seat(at, ready=True)
        if not _deal_if_agreed(table):
            table.tell(notices.Ready(at))


def set_level(table: Table, token: str | None, level: str) -> None:
    at, level = table.seat_of(token), checked_level(level)
    _present(table, at)
    if any(seat.bot not in ("", level) for seat in table.seats):
        table.seats = tuple(Seat(level) if seat.bot else seat for seat in table.seats)
        table.reseat()
        table.tell(notices.Level(at, level))


def time_out(table: Table, now: float) -> None:
    """Moves on without those whose clock has run out, if it has."""
    if table.deadline is None or now < table.deadline:
        return
    turn = table.match.deal.turn
    for at, seat in enumerate(table.seats):
        late = seat.has_person and not seat.ready if turn is None else at == turn
        if late and not seat.away:
            table.change_seat(at, away=True)
            table.tell(notices.Away(at))
    if turn is None:
        table.deal_again()
    else:
        table.move_for_bot(move_in(table.match.deal, STAND_IN))


def answer_for_bot(table: Table, turn_id: int, move: Move) -> None:
    """Makes a move that took a bot a while, unless the table has moved on."""
    if table.turn_id == turn_id:
        table.move_for_bot(move)


def _sit_down(table: Table, at: int) -> None:
    table.tell(notices.Join(at, table.seats[at].name))
    if not table.started and not any(seat.vacant for seat in table.seats):
        table.begin()


def _present(table: Table, at: int) -> None:
    """Whoever acts is no longer away, and gets a whole clock again."""
    if table.seats[at].away:
        table.restore_clock(at)
        table.change_seat(at, away=False)
        table.tell(notices.Back(at))


def _deal_if_agreed(table: Table) -> bool:
    people = table.people
    agreed = bool(people) and all(seat.ready or seat.wants_redeal for seat in people)
    if agreed:
        table.deal_again()
    return agreed


def _check_started(table: Table) -> None:
    if not table.started:
        raise Refusal("not_started", "the match begins when every seat is taken")


def _is_past(table: Table, number: int) -> bool:
    _check_started(table)
    if not 1 <= number <= table.number:
        raise bad_request("deal_number", f"must be that of the current deal, {table.number}")
    return number < table.number
