"""The coach's review of a deal."""

from __future__ import annotations

from collections.abc import Sequence

from tienlen.findings import MoveValue, Review, Verdict
from tienlen.v1 import review_pb2 as pb
from tienlen.v1.game_service_pb2 import ReviewDealResponse
from tienlen.v1.study_pb2 import ReviewSummary
from tienlen.wording.coach import details_text, mistakes_text, reason_text, split_text
from tienlen.wording.language import tr
from tienlen.wording.numbers import amount
from tienlen_service.wire.views import add_deal, write_move


def review_reply(found: Review, names: Sequence[str]) -> ReviewDealResponse:
    """`names` has what each seat is called."""
    reply = ReviewDealResponse(
        deal_number=found.number,
        seat=found.seat,
        verdicts=[write_verdict(verdict, names) for verdict in found.choices],
        coins_lost=found.coins_lost,
        coins_lost_ci95=found.ci95,
        net=found.net,
        coins_from_cards=found.coins_from_cards,
        luck=found.luck,
        summary=split_text(found),
        brief=review_summary(len(found.mistakes), found.coins_lost),
    )
    for message, verdict in zip(reply.verdicts, found.choices, strict=True):
        add_deal(message.position, verdict.view)
    return reply


def review_summary(mistakes: int, coins_lost: float) -> ReviewSummary:
    text = mistakes_text(mistakes)
    if mistakes:
        text += " · " + tr("coins lost: {coins}", coins=amount(coins_lost, 1))
    return ReviewSummary(mistakes=mistakes, coins_lost=coins_lost, text=text)


def write_verdict(verdict: Verdict, names: Sequence[str]) -> pb.Verdict:
    """Leaves out the verdict's position, which only a review needs."""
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
