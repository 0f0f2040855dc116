"""Says who has come or gone, and what the host has decided."""

from __future__ import annotations

from tienlen import notices
from tienlen.wording.language import tr
from tienlen.wording.names import translated
from tienlen.wording.notices import notice_text
from tienlen_cli.render.names import screen_names
from tienlen_cli.tables import Named, Player, Scene

# The status line, the standings or the control itself has already said these.
_UNSAID = notices.Ready | notices.MatchEnd
_UNSAID_OF_ME = notices.Vote | notices.Level | notices.Back | notices.Leave | notices.StepOut


def news(named: Named[notices.Notice], after: Scene) -> str:
    """A table's own event as a sentence, or nothing if the player needs none."""
    notice, me = named.event, named.own_seat
    if isinstance(notice, _UNSAID) or (isinstance(notice, _UNSAID_OF_ME) and notice.seat == me):
        return ""
    text = notice_text(notice, screen_names(named.names, me), me)
    may_agree = after.seat is not None and not after.players[after.seat].wants_redeal
    if isinstance(notice, notices.Vote) and may_agree and after.players[notice.seat].wants_redeal:
        return text + " " + tr("To agree, type redeal.")
    if after.allowed.manage and any(one.could_be for one in _arrivals(notice, after)):
        if isinstance(notice, notices.Host):
            return text + " " + tr("If you were here before on another device, type recognise.")
        return text + " " + tr("If that is an absent player on another device, type recognise.")
    return text


def _arrivals(notice: notices.Notice, after: Scene) -> list[Player]:
    """The person who has just sat down, begun to wait or become the host, if that is the news."""
    if isinstance(notice, notices.Join | notices.Host):
        # A new host is asked about themselves. A host is asked about others as they sit down.
        is_asked = (notice.seat == after.seat) == isinstance(notice, notices.Host)
        return [after.players[notice.seat]] * is_asked
    if isinstance(notice, notices.Latecomer) and after.hosting:
        return [
            one for one in after.hosting.latecomers if one.display_name == translated(notice.name)
        ]
    return []
