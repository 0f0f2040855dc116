"""The coach's work for a client: a review of a deal, a hint or advice. All run in a worker."""

from __future__ import annotations

from collections.abc import Sequence

from tienlen import coach
from tienlen.cards import cards_of
from tienlen.findings import MoveValue, Verdict
from tienlen.line_up import Occupant, line_up_of
from tienlen.move import Move
from tienlen.notation import parse_cards
from tienlen.remembered import ImpossiblePosition, remembered_view
from tienlen.script import read_script
from tienlen.v1 import review_pb2 as pb
from tienlen.v1.game_service_pb2 import GetAdviceRequest, GetAdviceResponse, ReviewDealResponse
from tienlen.view import View, checked_move
from tienlen.wording.coach import (
    advice_text,
    details_text,
    plan_text,
    reason_text,
    split_text,
    verdict_text,
)
from tienlen.wording.names import seat_names
from tienlen_service.positions import checked_rules, position_to_move
from tienlen_service.refusals import Refusal
from tienlen_service.wire import optional
from tienlen_service.wire.views import add_deal, named_move, write_move


def review(script: str, seat: int, names: Sequence[str]) -> ReviewDealResponse:
    """`names` has what each seat is called."""
    found = coach.review(read_script(script).deal, seat)
    return ReviewDealResponse(
        deal_number=found.number,
        seat=seat,
        verdicts=[_verdict_with_position(verdict, names) for verdict in found.choices],
        coins_lost=found.coins_lost,
        coins_lost_ci95=found.ci95,
        net=found.net,
        coins_from_cards=found.coins_from_cards,
        luck=found.luck,
        summary=split_text(found),
    )


def best_move(view: View) -> Move:
    from tienlen.coach.analysis import choose  # the server itself never loads the compiler

    return choose(view).value.move


def advice(request: GetAdviceRequest) -> GetAdviceResponse:
    if request.HasField("remembered"):
        view = _remembered(request.remembered)
        names = seat_names([Occupant()] * view.rules.seats)
    else:
        match = position_to_move(request.position)
        view, names = match.deal.view(match.deal.turn), seat_names(line_up_of(match.entry))
    move = checked_move(view, named_move(request.move)) if request.HasField("move") else None
    from tienlen.coach.analysis import advise, judge

    found, asked = advise(view), None if move is None else judge(view, move)
    reply = GetAdviceResponse(
        verdicts=[_verdict(verdict, names) for verdict in found.verdicts],
        asked=_verdict(asked, names) if asked else None,
        message=verdict_text(asked, found.best, names) if asked else advice_text(found, names),
        plan=plan_text(found.plan, found.best),
    )
    add_deal(reply.deal, view)
    return reply


def _remembered(position: pb.RememberedPosition) -> View:
    hand, beat, gone = (
        cards_of(parse_cards(list(c))) for c in (position.hand, position.beat, position.gone)
    )
    rules, by = checked_rules(position.rules), optional(position, "by")
    try:
        return remembered_view(rules, hand, position.counts, beat, by, position.passed, gone)
    except ImpossiblePosition as error:
        raise Refusal(error.code, str(error)) from None


def _verdict_with_position(verdict: Verdict, names: Sequence[str]) -> pb.Verdict:
    message = _verdict(verdict, names)
    add_deal(message.position, verdict.view)
    return message


def _verdict(verdict: Verdict, names: Sequence[str]) -> pb.Verdict:
    message = pb.Verdict(
        move_number=verdict.number,
        played=_value(verdict.played),
        best=_value(verdict.best),
        loss=verdict.loss,
        loss_ci95=verdict.ci95,
        repeat_of=verdict.repeat_of,
    )
    if why := verdict.reason:
        message.mistake.CopyFrom(
            pb.Explanation(
                code=why.code,
                message=reason_text(why, names),
                details=details_text(verdict, names),
                cards=why.cards,
                seat=why.seat,
                figures=[pb.Figure(what=f.what, played=f.played, best=f.best) for f in why.figures],
            )
        )
    return message


def _value(value: MoveValue) -> pb.MoveValue:
    return pb.MoveValue(move=write_move(value.move), coins=value.coins, ci95=value.ci95)
