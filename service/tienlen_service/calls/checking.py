"""Says whether a move would be legal, at a table or in a past deal."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from tienlen.errors import IllegalMove
from tienlen.move import Move, MoveLike, check_combination, move_mask
from tienlen.rules import Rules, rule_flags
from tienlen.v1 import guide_pb2 as pb
from tienlen.view import checked_move
from tienlen.wording import labels
from tienlen.wording.text import sentence
from tienlen_service.calls.finding import DealFinder
from tienlen_service.refusals import STATUSES, Refusal
from tienlen_service.tables import actions
from tienlen_service.tables.hub import Hub
from tienlen_service.tables.state import TableState
from tienlen_service.wire.views import named_move
from tienlen_service.wire.words import refusal_text


class Checking:
    def __init__(self, hub: Hub, finder: DealFinder) -> None:
        self._hub, self._finder = hub, finder

    async def CheckMove(
        self, request: pb.CheckMoveRequest, token: str | None
    ) -> pb.CheckMoveResponse:
        move = named_move(request.move)
        if request.HasField("at"):
            found = await self._finder.find(request.at.deal, token)
            view = found.view_before(request.at.move_number)
            return _verdict(move, view.rules, lambda: checked_move(view, move))
        table, now = await self._hub.latest(request.table_id), self._hub.clock()
        reply = _verdict(move, table.match.rules, lambda: _check(table, token, move, now))
        reply.turn_id = table.turn_id
        return reply


def _verdict(
    move: Move | list[str], rules: Rules, check: Callable[[], object]
) -> pb.CheckMoveResponse:
    reply = pb.CheckMoveResponse()
    try:
        check()
        reply.legal = True
    except (IllegalMove, Refusal) as error:
        if isinstance(error, Refusal) and STATUSES[error.code] != "FAILED_PRECONDITION":
            raise  # it is the call that is wrong, and not the move
        reply.reason, reply.message = error.code, sentence(refusal_text(error))
    if isinstance(move, list) and move:
        with suppress(IllegalMove):
            reply.name = labels.kind_name(_combination(move, rules))
    return reply


def _check(table: TableState, token: str | None, move: MoveLike, now: float) -> None:
    table.seat_of(token)
    actions.check_not_stopped(table, now)
    try:
        view = actions.turn_view(table, token)
    except IllegalMove as error:
        if error.code == "not_your_turn" and move:
            _combination(move, table.match.rules)  # that refusal tells the player more
        raise
    checked_move(view, move)


def _combination(move: MoveLike, rules: Rules) -> Move:
    """The move, or the `IllegalMove` for cards that never go together under these rules."""
    check_combination(move_mask(move), rule_flags(rules))
    return Move(move)
