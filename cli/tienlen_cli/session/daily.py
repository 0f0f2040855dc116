"""Today's deals: what is said before them, and after them."""

from __future__ import annotations

import time

from tienlen.v1 import profile_pb2 as pb
from tienlen.wording.language import tr
from tienlen.wording.text import plain_text
from tienlen_cli.frontends.base import Frontend
from tienlen_cli.render.club import daily_page, local_time
from tienlen_cli.render.club_json import daily_json
from tienlen_cli.render.text import paragraph, styled
from tienlen_cli.session.profiles import Member

_EXPERT_SECONDS = 10  # for which the result waits for `expert` to finish the same deals


def is_finished(day: pb.GetDailyResponse) -> bool:
    return len(day.own_nets) == day.deals


def introduction(day: pb.GetDailyResponse) -> str:
    return tr(
        "Today's {count} deals are the same for everyone. You have one attempt and no hints, and"
        " can stop and go on until {time}.",
        count=day.deals,
        time=local_time(day.ends),
    )


def report(frontend: Frontend, member: Member, date: str) -> None:
    """Shows the result, or how to go on if there is none yet."""
    server, give_up = member.server, time.monotonic() + _EXPERT_SECONDS
    while (day := server.call(pb.GetDailyRequest(day=date))).expert_pending:
        if time.monotonic() > give_up:
            break
        time.sleep(0.5)
    if is_finished(day):
        lines = daily_page(day, member.profile.id, frontend.width)
        lines += [*paragraph(tr("To share:"), frontend.width), styled(plain_text(day.share_text))]
        own = {"net": sum(day.own_nets), "nets": list(day.own_nets), "share": day.share_text}
        frontend.result(lines, {"type": "daily"} | daily_json(day) | own, is_last=True)
    elif frontend.attended and day.ends.seconds > time.time():
        facts = {"done": len(day.own_nets), "count": day.deals, "time": local_time(day.ends)}
        text = tr("You have finished {done} of {count}. To go on, before {time}:", **facts)
        frontend.farewell(text, server.command("play", "--daily"))
