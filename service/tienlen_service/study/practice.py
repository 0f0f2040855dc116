"""Drills and progress, on the wire."""

from __future__ import annotations

from collections.abc import Sequence

from tienlen.coach.progress import Progress, loss_rates
from tienlen.coach.themes import THEME_OF, THEMES
from tienlen.findings import Split
from tienlen.line_up import ANY_BOT
from tienlen.script import read_script
from tienlen.v1 import study_pb2 as pb
from tienlen.wording import practice
from tienlen.wording.coach import mistake_name
from tienlen.wording.language import tr
from tienlen_service.study.deals import FoundDeal, replay_of, shown_names


def write_theme(name: str) -> pb.Theme:
    return pb.Theme(name=name, title=tr(THEMES[name].title))


def drill_deal(script: str) -> FoundDeal:
    """`script` stops at the position to solve."""
    deal = read_script(script).deal
    assert deal.turn is not None
    return FoundDeal(script, deal.turn, shown_names((ANY_BOT,) * deal.rules.seats))


async def drill_reply(drill_id: str, origin: str, script: str, due: int) -> pb.NextDrillResponse:
    """`origin` is the value of an `Origin`."""
    return pb.NextDrillResponse(
        drill_id=drill_id,
        origin=origin,
        origin_text=practice.origin_text(origin),
        replay=await replay_of(drill_deal(script)),
        due=due,
    )


def progress_reply(progress: Progress, splits: Sequence[Split]) -> pb.GetProgressResponse:
    """`splits` has one for each reviewed deal."""
    reply = pb.GetProgressResponse(losses=progress.losses, not_reviewed=progress.not_reviewed)
    reply.rates.extend(pb.LossRate(**rate._asdict()) for rate in loss_rates(progress.losses))
    reply.kinds.extend(
        pb.MistakeKind(**kind._asdict(), name=mistake_name(kind.code), theme=THEME_OF[kind.code])
        for kind in progress.kinds
    )
    if progress.losses:
        reply.trend.extend(progress.trend)
        reply.trend_text = practice.trend_text(progress.window)
    if splits:
        mean = Split.mean(splits)
        text = practice.luck_text(splits)
        reply.split.CopyFrom(pb.ResultSplit(**mean._asdict(), net=mean.net, text=text))
    return reply
