"""All that leaves the server about a table passes through here, for one seat or a spectator."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, repeat
from typing import Any, NamedTuple

from tienlen.deal import rewound
from tienlen.events import Dealt, Event, Pass, Play, seen_by
from tienlen.rules import Rules
from tienlen.v1 import view_pb2 as pb
from tienlen.v1.game_service_pb2 import TableSummary
from tienlen.wording.names import nicknames
from tienlen_service.tables.seats import SPECTATOR, Hosting, Seat, Viewer
from tienlen_service.tables.state import TableState
from tienlen_service.wire.events import add_events
from tienlen_service.wire.views import add_deal


class _Setting(NamedTuple):
    """All of a table that a view shows and that a move seldom changes."""

    table_id: str
    seats: tuple[Seat, ...]
    hosting: Hosting | None
    rules: Rules
    arranged: bool
    phase: pb.Phase
    clock_seconds: float | None
    allows_hints: bool
    deals_finished: int
    match_over: bool


def add_seen(reply: Any, events: Sequence[Event], after: int, viewer: Viewer) -> None:
    """Fills a reply's `events`. Hands dealt before the viewer had the seat are hidden too."""
    seats = chain(repeat(None, viewer.seated_after - after), repeat(viewer.seat))
    add_events(reply, map(seen_by, events, seats), after)


def add_view(view: pb.View, table: TableState, viewer: Viewer) -> None:
    """Fills an empty message."""
    view.MergeFromString(_setting_view(_setting(table), viewer))
    view.sequence, view.turn_id = table.sequence, table.turn_id
    if table.started:
        deal = table.match.deal
        may_play = deal.turn is not None and deal.turn == viewer.seat and not table.paused
        seen = deal.view(viewer.seat)
        add_deal(view.deal, seen, with_moves=may_play, history=table.packed_history)
        if may_play:
            view.allowed.play = True
    if table.deadline is not None:
        view.deadline.FromMilliseconds(round(table.deadline * 1000))
        view.seconds_left = max(table.deadline - time.time(), 0)


def move_views(table: TableState, events: Sequence[Event], viewer: Viewer) -> Iterator[pb.View]:
    """The views between the moves among those events, which are the table's latest."""
    numbered = enumerate(events, table.sequence - len(events) + 1)
    steps = [n for n, e in numbered if n > table.deal_after and isinstance(e, Dealt | Play | Pass)]
    if len(steps) < 2:
        return
    history, left = table.match.deal.history, len(steps) - 1
    deal = rewound(table.match.deal, len(history) - left)
    finished = max(table.deals_finished - table.match.deal.is_over, 0)
    then = _setting(table)._replace(
        phase=pb.PHASE_PLAYING, deals_finished=finished, match_over=False
    )
    for sequence, back in zip(steps[1:], range(left, 0, -1), strict=True):
        view = pb.View.FromString(_setting_view(then, viewer))
        view.sequence, view.turn_id = sequence - 1, table.turn_id - back
        add_deal(view.deal, deal.view(viewer.seat), with_moves=False)
        yield view
        deal.apply(history[-back][1])


def summary(table: TableState) -> TableSummary:
    view = pb.View.FromString(_setting_view(_setting(table), SPECTATOR))
    return TableSummary(
        table_id=table.id,
        phase=view.phase,
        players=view.players,
        rules=view.rules,
        arranged=view.arranged,
        hosting=view.hosting if table.hosting else None,
    )


def _setting(table: TableState) -> _Setting:
    if not table.started:
        phase = pb.PHASE_WAITING
    else:
        phase = pb.PHASE_DEAL_OVER if table.match.deal.is_over else pb.PHASE_PLAYING
    return _Setting(
        table.id,
        table.seats,
        table.hosting,
        table.match.rules,
        table.arranged,
        phase,
        table.clock_seconds,
        table.allows_hints,
        table.deals_finished if table.hosting else 0,
        table.match_over,
    )


@lru_cache(maxsize=8192)
def _setting_view(setting: _Setting, viewer: Viewer) -> bytes:
    """Cached as bytes, since parsing a message is much quicker than building it."""
    seats, hosting = setting.seats, setting.hosting
    latecomers = hosting.latecomers if hosting else ()
    people = [one.display_name for one in (*seats, *latecomers) if one.has_person]
    levels = {seat.bot for seat in seats if seat.bot} or {hosting.level if hosting else ""}
    view = pb.View(
        table_id=setting.table_id,
        seat=viewer.seat,
        player_id=viewer.id,
        phase=setting.phase,
        players=map(_player, seats, nicknames(len(seats), people)),
        rules=setting.rules.names,
        arranged=setting.arranged,
        allowed=_allowed(setting, viewer),
        turn_seconds=setting.clock_seconds,
        level=levels.pop() if len(levels) == 1 else "",
    )
    if hosting:
        view.hosting.CopyFrom(
            pb.Hosting(
                host=hosting.host,
                paused=hosting.paused,
                hints=setting.allows_hints,
                admits_latecomers=hosting.admits_latecomers,
                latecomers=map(_player, latecomers),
                deals=hosting.deals,
                deals_finished=setting.deals_finished,
                match_over=setting.match_over,
            )
        )
    return view.SerializeToString()


def _player(seat: Seat, nickname: str = "") -> pb.Player:
    """A vacant seat goes by the name of the bot that plays it, or would."""
    return pb.Player(
        bot=seat.bot,
        name=seat.name,
        vacant=seat.vacant,
        away=seat.away,
        ready=seat.ready,
        wants_redeal=seat.wants_redeal,
        display_name=seat.display_name if seat.has_person else nickname,
        id=seat.id,
        connected=seat.connected,
        stepped_out=seat.stepped_out,
    )


def _allowed(setting: _Setting, viewer: Viewer) -> pb.Allowed:
    """All but `play`, which changes with every move."""
    deal_over = setting.phase == pb.PHASE_DEAL_OVER
    if viewer.seat is None:
        only_bots = all(seat.bot for seat in setting.seats)
        return pb.Allowed(next_deal=deal_over and only_bots, leave=bool(viewer.id))
    seat = setting.seats[viewer.seat]
    is_host = setting.hosting is not None and setting.hosting.host == viewer.seat
    return pb.Allowed(
        hints=setting.allows_hints,
        redeal=setting.phase == pb.PHASE_PLAYING,
        next_deal=deal_over and not (seat.ready or setting.match_over),
        rematch=setting.match_over and not seat.ready,
        set_level=is_host if setting.hosting else any(other.bot for other in setting.seats),
        talk=True,
        start=is_host and setting.phase == pb.PHASE_WAITING,
        manage=is_host,
        leave=True,
        come_back=seat.away,
    )
