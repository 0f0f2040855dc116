"""Reads the service's messages as the values of the `Table` interface. Names become plain text."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from tienlen.line_up import Occupant
from tienlen.notices import TableEvent
from tienlen.results import Tally
from tienlen.rules import Rules
from tienlen.statistics import Statistics
from tienlen.v1 import events_pb2, profile_pb2, view_pb2
from tienlen.wording.language import tr
from tienlen.wording.names import seat_names
from tienlen.wording.text import plain_text
from tienlen.wording.waiting import Wait
from tienlen_cli.tables import Allowed, HostedState, Named, Player, Scene, Talk
from tienlen_service.refusals import Refusal
from tienlen_service.wire import optional
from tienlen_service.wire.events import read_with_messages
from tienlen_service.wire.views import read_deal

T = TypeVar("T")


def read_scene(view: view_pb2.View) -> Scene:
    seat, rules = optional(view, "seat"), read_rules(view.rules)
    left = optional(view, "seconds_left")
    return Scene(
        seat=seat,
        rules=rules,
        players=read_players(view.players),
        view=read_deal(view.deal, seat, rules) if view.HasField("deal") else None,
        deadline=None if left is None else time.monotonic() + left,
        chosen_cards=view.arranged,
        allowed=_read_allowed(view),
        hosting=read_hosting(view.hosting, view.phase) if view.HasField("hosting") else None,
        player_id=view.player_id,
        wait=Wait(view.wait.reason, tuple(view.wait.seats)) if view.HasField("wait") else None,
        last_deal_played=view.last_deal_played if view.allowed.record else None,
        kind=view.kind,
    )


def read_players(players: Sequence[view_pb2.Player]) -> tuple[Player, ...]:
    # A server of version 1.0 gives no display names.
    names = seat_names([Occupant(0, one.name, one.bot) for one in players])
    return tuple(map(_read_player, players, names))


def read_hosting(hosting: view_pb2.Hosting, phase: view_pb2.Phase) -> HostedState:
    # A server of version 1.1 does not say which deal is on the table.
    begun = hosting.deals_finished + (phase != view_pb2.PHASE_DEAL_OVER)
    return _read(
        HostedState,
        hosting,
        host=optional(hosting, "host"),
        latecomers=tuple(map(_read_player, hosting.latecomers)),
        removed=tuple(map(_read_player, hosting.removed)),
        current_deal=hosting.current_deal or max(begun, 1),
    )


def read_named(messages: Iterable[events_pb2.Event], scene: Scene) -> list[Named[TableEvent]]:
    """Before version 1.2 a server did not say who played an event, so the scene has to."""
    now = tuple(player.display_name for player in scene.players)
    return [
        Named(event, tuple(message.names), optional(message, "own_seat"))
        if message.names
        else Named(event, now, scene.seat)
        for event, message in read_with_messages(messages)
    ]


def read_rules(names: Iterable[str]) -> Rules:
    try:
        return Rules(names)
    except ValueError:
        message = tr("the table has rules that this release lacks: upgrade tienlen")
        raise Refusal("bad_reply", message) from None


def read_talk(talk: Any) -> Talk:
    return _read(Talk, talk, seat=optional(talk, "seat"))


def read_statistics(reply: profile_pb2.GetStatisticsResponse) -> Statistics:
    def tally(one: profile_pb2.Tally) -> Tally:
        places = Counter(dict(enumerate(one.places, 1)))
        return _read(Tally, one, places=places, refills=0, coins=None, redeals=0)

    levels = {plain_text(one.level): tally(one) for one in reply.levels}
    return Statistics(tally(reply.total), levels, winnings=list(reply.winnings))


def _read_player(player: view_pb2.Player, default_name: str = "") -> Player:
    return _read(
        Player,
        player,
        bot=plain_text(player.bot) or None,
        display_name=plain_text(player.display_name or default_name),
        could_be=tuple(player.could_be),
    )


def _read_allowed(view: view_pb2.View) -> Allowed:
    if view.HasField("allowed"):
        # Before version 1.2 a server names no kind of table, and a host may always interrupt.
        interrupt = view.allowed.interrupt if view.kind else view.allowed.manage
        return _read(Allowed, view.allowed, undo=False, interrupt=interrupt)
    # A server of version 1.0 does not say, and lets any seated person do all that it offers.
    seated = view.HasField("seat")
    return Allowed(hints=seated, undo=False, set_level=seated, leave=seated)


def _read(kind: type[T], message: Any, **given: object) -> T:
    """Makes a value from the message's fields of the same names, but for those given."""
    names = [name for name in kind.__annotations__ if name not in given]
    values = {name: getattr(message, name) for name in names}
    return kind(
        **{k: plain_text(v) if isinstance(v, str) else v for k, v in values.items()}, **given
    )
