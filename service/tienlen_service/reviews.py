"""The coach's review of a finished deal, as a reply. It runs in a worker."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tienlen.cards import with_symbols
from tienlen.script import read_script
from tienlen.v1 import review_pb2 as pb
from tienlen.v1.game_service_pb2 import ReviewDealResponse
from tienlen_service.wire.views import add_deal, write_move

if TYPE_CHECKING:
    from tienlen.coach.analysis import Option, Verdict


def review(script: str, seat: int) -> ReviewDealResponse:
    from tienlen.coach.analysis import review_deal  # the server itself never loads the compiler

    found = review_deal(read_script(script).deal, seat)
    return ReviewDealResponse(
        deal_number=found.number,
        seat=seat,
        verdicts=map(_verdict, found.verdicts),
        coins_lost=found.coins_lost,
        coins_lost_ci95=found.coins_lost_ci95,
        net=found.net,
    )


def _verdict(verdict: Verdict) -> pb.Verdict:
    from tienlen.coach.reasons import WORDINGS

    message = pb.Verdict(
        move_number=verdict.number,
        played=_value(verdict.played),
        best=_value(verdict.best),
        loss=verdict.loss,
        loss_ci95=verdict.loss_ci95,
    )
    add_deal(message.position, verdict.view)
    if why := verdict.reason:
        words = WORDINGS[why.code].format(cards=with_symbols(why.cards), seat=why.seat)
        message.mistake.CopyFrom(
            pb.Explanation(code=why.code, message=words, cards=why.cards, seat=why.seat)
        )
    return message


def _value(option: Option) -> pb.MoveValue:
    return pb.MoveValue(move=write_move(option.move), coins=option.coins, ci95=option.ci95)
