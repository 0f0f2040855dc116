"""The line under the table that says what it is waiting for."""

from __future__ import annotations

import math
import time

from rich.text import Text

from tienlen.cards import with_symbols
from tienlen.view import View
from tienlen.wording.language import tr, trn
from tienlen_cli.render.names import seat_names
from tienlen_cli.render.text import glued, styled
from tienlen_cli.tables import Player, Scene


def status(scene: Scene, remark: Text | None = None) -> Text:
    """What the table is waiting for, or a remark in its place, and then the clock."""
    if not scene.connected:
        return styled(tr("Connection lost: reconnecting…"), "warning")
    line = remark or _awaited(scene)
    if (seconds := seconds_left(scene)) is not None:
        clock = glued(tr("{seconds} s left", seconds=seconds))
        line += styled(f" ({clock})", "warning" if seconds <= 10 else "dim")
    return line


def seconds_left(scene: Scene) -> int | None:
    if scene.deadline is None:
        return None
    return max(math.ceil(scene.deadline - time.monotonic()), 0)


def _awaited(scene: Scene) -> Text:
    view, names = scene.view, seat_names(scene.players, scene.seat)
    if scene.is_paused:
        text = tr("Paused. Type resume to go on.") if scene.allowed.manage else tr("Paused.")
        return styled(text, "warning")
    if view is None:
        return _in_the_lobby(scene)
    if scene.hosting and scene.is_latecomer:
        if scene.hosting.admits_latecomers:
            return styled(tr("You are watching, and will be seated when a deal begins."), "accent")
        return styled(tr("You are watching until the host lets latecomers in."), "accent")
    if view.turn is None:
        return _between_deals(scene, names)
    if view.turn != scene.seat:
        return styled(tr("Waiting for {name}…", name=names[view.turn]), "dim")
    return styled(_task(view), "accent bold")


def _in_the_lobby(scene: Scene) -> Text:
    count = sum(player.vacant for player in scene.players)
    text = trn("Waiting for {count} more player…", "Waiting for {count} more players…", count)
    if scene.allowed.start:
        return styled(text + " ", "dim") + styled(tr("Type start to begin with bots."), "accent")
    return styled(text, "dim")


def _between_deals(scene: Scene, names: list[str]) -> Text:
    if scene.seat is not None and not scene.players[scene.seat].ready:
        if scene.is_match_over:
            return styled(tr("The match is over. Press Enter for a rematch."), "accent bold")
        return styled(tr("Press Enter for the next deal."), "accent bold")
    seats = zip(names, scene.players, strict=True)
    late = ", ".join(name for name, player in seats if _is_awaited(player))
    return styled(tr("Waiting for {name}…", name=late), "dim") if late else Text()


def _is_awaited(player: Player) -> bool:
    return not (player.bot or player.ready or player.vacant or player.stepped_out)


def _task(view: View) -> str:
    if view.table is None and view.lowest_opens and not view.history:
        return tr("You open: your play must include {card}.", card=with_symbols(view.hand[:1]))
    if view.table is None:
        return tr("Your lead: play anything.")
    if not any(move.cards for move in view.legal_moves()):
        return tr("You cannot beat that: pass (b).")
    return tr("Your turn: beat it, or pass (b).")
