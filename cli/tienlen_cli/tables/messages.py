"""Reads the service's messages as the values of the `Table` interface. Names become plain text."""

from __future__ import annotations

import time
from collections.abc import Iterable
from typing import Any, TypeVar

from tienlen.rules import Rules
from tienlen.standings import Standing
from tienlen.v1 import view_pb2
from tienlen.wording.language import tr
from tienlen.wording.text import plain_text
from tienlen_cli.tables import Allowed, HostedState, Player, Scene, Talk
from tienlen_service.refusals import Refusal
from tienlen_service.wire.views import optional, read_deal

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
        arranged=view.arranged,
        allowed=_read_allowed(view),
        hosting=read_hosting(view.hosting) if view.HasField("hosting") else None,
        player_id=view.player_id,
    )


def read_players(players: Iterable[view_pb2.Player]) -> tuple[Player, ...]:
    return tuple(_read(Player, p, bot=plain_text(p.bot) or None) for p in players)


def read_hosting(hosting: view_pb2.Hosting) -> HostedState:
    host, latecomers = optional(hosting, "host"), read_players(hosting.latecomers)
    return _read(HostedState, hosting, host=host, latecomers=latecomers)


def read_rules(names: Iterable[str]) -> Rules:
    try:
        return Rules(names)
    except ValueError:
        message = tr("the table has rules that this release lacks: upgrade tienlen")
        raise Refusal("bad_reply", message) from None


def read_talk(talk: Any) -> Talk:
    return _read(Talk, talk)


def read_standing(row: Any) -> Standing:
    return _read(Standing, row, places=tuple(row.places), running_net=tuple(row.running_net))


def _read_allowed(view: view_pb2.View) -> Allowed:
    if view.HasField("allowed"):
        return _read(Allowed, view.allowed, undo=False)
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
