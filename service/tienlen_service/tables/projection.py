"""All that leaves the server about a table passes through here, for one person or a spectator."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tienlen.deal import rewound
from tienlen.events import Dealt, Pass, Play, seen_by
from tienlen.line_up import ANY_BOT, LineUp, Occupant
from tienlen.notices import TableEvent
from tienlen.v1 import view_pb2 as pb
from tienlen.v1.game_service_pb2 import TableSummary
from tienlen_service.tables import clock, listing, seat_history
from tienlen_service.tables.people import SPECTATOR, Bot, Person, Presence, Seat, Viewer
from tienlen_service.tables.state import TableState
from tienlen_service.tables.waiting import wait_of
from tienlen_service.wire.views import add_deal


def seen(events: Sequence[TableEvent], after: int, viewer: Viewer) -> Iterator[TableEvent]:
    """The events that follow that sequence number, without any hand that was not the viewer's."""
    hands_after = viewer.person.hands_after if viewer.person else 0
    for sequence, event in enumerate(events, after + 1):
        seat = viewer.seat if sequence > hands_after else None
        yield seen_by(event, seat) if isinstance(event, Dealt) else event


def add_view(view: pb.View, table: TableState, viewer: Viewer, now: float) -> None:
    """Fills an empty message."""
    _add_table(view, table, viewer)
    view.sequence, view.turn_id = table.sequence, table.turn_id
    if table.started:
        deal = table.match.deal
        is_stopped = table.options.paused or table.has_lapsed(now)
        may_play = deal.turn is not None and deal.turn == viewer.seat and not is_stopped
        add_deal(view.deal, deal.view(viewer.seat), with_moves=may_play)
        view.allowed.play = may_play
        view.allowed.next_deal &= not table.has_lapsed(now)
    if wait := wait_of(table, viewer, now):
        view.wait.reason = wait.reason
        view.wait.seats.extend(wait.seats)
    if table.deadline is not None:
        view.deadline.FromMilliseconds(round(table.deadline * 1000))
        view.seconds_left = max(table.deadline - now, 0)


def move_views(
    table: TableState, events: Sequence[TableEvent], viewer: Viewer
) -> Iterator[pb.View]:
    """The views between the moves among those events, which are the table's latest."""
    numbered = enumerate(events, table.sequence - len(events) + 1)
    steps = [n for n, e in numbered if n > table.deal_after and isinstance(e, Dealt | Play | Pass)]
    if len(steps) < 2:
        return
    history, left = table.match.deal.history, len(steps) - 1
    deal, in_play = rewound(table.match.deal, len(history) - left), pb.View()
    _add_table(in_play, table, viewer, as_in_play=True)
    for sequence, back in zip(steps[1:], range(left, 0, -1), strict=True):
        view = pb.View()
        view.CopyFrom(in_play)
        view.sequence, view.turn_id = sequence - 1, table.turn_id - back
        add_deal(view.deal, deal.view(viewer.seat), with_moves=False)
        yield view
        deal.apply(history[-back][1])


def summary(table: TableState) -> TableSummary:
    view = pb.View()
    _add_table(view, table, SPECTATOR)
    return TableSummary(
        table_id=table.id,
        phase=view.phase,
        players=view.players,
        rules=view.rules,
        arranged=view.arranged,
        hosting=view.hosting if view.HasField("hosting") else None,
        state=view.state,
        level=view.level,
        kind=view.kind,
        turn_seconds=table.options.turn_seconds,
    )


def public_id(table: TableState, person: Person | None) -> int:
    return person.id if person and table.policy.has_host else 0


def _add_table(view: pb.View, table: TableState, viewer: Viewer, as_in_play: bool = False) -> None:
    """All but the deal and the clock. `as_in_play` shows the table as before the deal's end."""
    is_over = table.match.deal.is_over
    if not table.started:
        view.phase = pb.PHASE_WAITING
    else:
        view.phase = pb.PHASE_DEAL_OVER if is_over and not as_in_play else pb.PHASE_PLAYING
    view.table_id, view.arranged = table.id, table.chosen_cards
    view.state, view.kind = listing.state_of(table), table.policy.kind
    view.rules.extend(table.match.rules.names)
    if viewer.seat is not None:
        view.seat = viewer.seat
    if viewer.person:
        view.player_id = public_id(table, viewer.person)
        view.last_deal_played = viewer.person.last_deal
    for seat, name in zip(table.seats, table.names_of(_shown_line_up(table)), strict=True):
        _add_player(view.players.add(), table, seat, name)
    for person in table.departed:
        at = seat_history.last_seat_of(table.seat_history, person.id)
        if at is not None and table.seats[at] is None:
            view.players[at].name = person.name
    if (seconds := clock.length(table)) is not None:
        view.turn_seconds = seconds
    levels = {seat.level for seat in table.seats if isinstance(seat, Bot)} or {table.options.level}
    view.level = levels.pop() if len(levels) == 1 else ""
    _add_allowed(view.allowed, table, viewer, view.phase)
    if table.policy.has_host:
        _add_hosting(view.hosting, table, view.allowed.manage)
        if is_over and as_in_play:
            view.hosting.match_over = False
            view.hosting.deals_finished = max(table.deals_finished - 1, 0)


def _shown_line_up(table: TableState) -> LineUp:
    """Those in the seats now. A seat that was left keeps its player's name until the next deal."""
    shown = []
    for seat, playing in zip(table.seats, table.line_up, strict=True):
        if isinstance(seat, Person):
            shown.append(Occupant(seat.id, seat.display_name))
        else:
            shown.append(playing if playing.person else ANY_BOT)
    return tuple(shown)


def _add_player(player: pb.Player, table: TableState, seat: Seat, name: str) -> None:
    player.display_name = name
    if seat is None:
        player.vacant = True
    elif isinstance(seat, Bot):
        player.bot = seat.level
    else:
        is_over = table.match.deal.is_over
        player.name, player.away = seat.name, seat.is_away
        player.profile_id, player.is_bot = seat.profile_id, seat.is_bot
        player.ready = seat.has_voted and is_over
        player.wants_redeal = seat.has_voted and not is_over
        if table.policy.has_host:
            player.id, player.recognised_as = seat.id, seat.recognised_as
            player.connected = seat.presence == Presence.CONNECTED
            player.stepped_out = not seat.is_playing
            if seat.presence != Presence.REMOVED:
                player.could_be.extend(table.could_be(seat))


def _add_hosting(hosting: pb.Hosting, table: TableState, for_the_host: bool) -> None:
    options = table.options
    if host := table.person_with(table.host_id):
        hosting.host = table.seats.index(host)
    hosting.paused, hosting.hints = options.paused, table.allows_hints
    hosting.admits_latecomers, hosting.closed = options.admits_latecomers, options.closed
    hosting.deals, hosting.deals_finished = options.deals, table.deals_finished
    hosting.current_deal, hosting.match_over = table.current_deal, table.match_over
    for person in table.latecomers:
        _add_player(hosting.latecomers.add(), table, person, person.display_name)
    for person in table.departed:
        if for_the_host and person.presence == Presence.REMOVED and person.display_name:
            _add_player(hosting.removed.add(), table, person, person.display_name)


def _add_allowed(allowed: pb.Allowed, table: TableState, viewer: Viewer, phase: pb.Phase) -> None:
    """Fills all of `allowed` but `play`, which changes with every move."""
    person, deal_over = viewer.person, phase == pb.PHASE_DEAL_OVER
    allowed.record = table.finished > 0
    if person is None:
        allowed.next_deal = deal_over and table.has_only_bots
        return
    allowed.talk, allowed.leave, allowed.review = True, True, person.last_deal > 0
    if viewer.seat is None:
        return
    is_host, may_vote = person.id == table.host_id, deal_over and not person.has_voted
    has_bots = any(isinstance(seat, Bot) for seat in table.seats)
    allowed.hints, allowed.come_back = table.allows_hints, person.is_away
    allowed.redeal = phase == pb.PHASE_PLAYING and not table.policy.is_contest
    allowed.next_deal = may_vote and not table.match_over
    if table.policy.is_daily:
        return
    allowed.rematch = may_vote and table.match_over
    allowed.interrupt = is_host and not (table.policy.is_contest and phase == pb.PHASE_PLAYING)
    allowed.set_level = allowed.interrupt if table.policy.has_host else has_bots
    allowed.start, allowed.manage = is_host and phase == pb.PHASE_WAITING, is_host
