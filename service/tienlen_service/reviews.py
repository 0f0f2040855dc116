"""The coach's work for a client: a review of a deal, or a hint. Both run in a worker."""

from __future__ import annotations

from collections.abc import Sequence

from tienlen import coach
from tienlen.findings import MoveValue, Verdict
from tienlen.move import Move
from tienlen.script import read_script
from tienlen.v1 import review_pb2 as pb
from tienlen.v1.game_service_pb2 import ReviewDealResponse
from tienlen.view import View
from tienlen.wording.coach import mistake_text, split_text
from tienlen_service.wire.views import add_deal, write_move


def review(script: str, seat: int, names: Sequence[str]) -> ReviewDealResponse:
    """`names` has what each seat is called."""
    found = coach.review(read_script(script).deal, seat)
    return ReviewDealResponse(
        deal_number=found.number,
        seat=seat,
        verdicts=[_verdict(verdict, names) for verdict in found.choices],
        coins_lost=found.coins_lost,
        coins_lost_ci95=found.ci95,
        net=found.net,
        coins_from_cards=found.coins_from_cards,
        luck=found.luck,
        summary=split_text(found),
    )


def best_move(view: View) -> Move:
    from tienlen.coach.analysis import advise  # the server itself never loads the compiler

    return advise(view).best


def _verdict(verdict: Verdict, names: Sequence[str]) -> pb.Verdict:
    message = pb.Verdict(
        move_number=verdict.number,
        played=_value(verdict.played),
        best=_value(verdict.best),
        loss=verdict.loss,
        loss_ci95=verdict.ci95,
        repeat_of=verdict.repeat_of,
    )
    add_deal(message.position, verdict.view)
    if why := verdict.reason:
        message.mistake.CopyFrom(
            pb.Explanation(
                code=why.code,
                message=mistake_text(verdict, names),
                cards=why.cards,
                seat=why.seat,
                figures=[pb.Figure(what=f.what, played=f.played, best=f.best) for f in why.figures],
            )
        )
    return message


def _value(value: MoveValue) -> pb.MoveValue:
    return pb.MoveValue(move=write_move(value.move), coins=value.coins, ci95=value.ci95)
