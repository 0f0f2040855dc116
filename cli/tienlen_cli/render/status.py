"""The line under the table that says what it is waiting for."""

from __future__ import annotations

import math
import time

from rich.text import Text

from tienlen.cards import with_symbols
from tienlen.view import View
from tienlen.wording.language import tr
from tienlen.wording.waiting import Wait, WaitReason, wait_text
from tienlen_cli.render.names import player_names
from tienlen_cli.render.text import glued, styled
from tienlen_cli.tables import Scene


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
    if scene.is_paused and scene.allowed.manage:
        return styled(tr("Paused. Type resume to go on."), "warning")
    if wait := scene.wait or _inferred_wait(scene):
        text = wait_text(wait, player_names(scene.players, scene.seat))
        if scene.allowed.start:
            return styled(text + " ", "dim") + styled(
                tr("Type start to begin with bots."), "accent"
            )
        return styled(
            text, "warning" if scene.is_paused else "accent" if scene.is_latecomer else "dim"
        )
    if scene.is_match_over:
        return styled(tr("The match is over. Press Enter for a rematch."), "accent bold")
    if scene.view is None or scene.view.turn is None:
        return styled(tr("Press Enter for the next deal."), "accent bold")
    return styled(_task(scene.view), "accent bold")


def _inferred_wait(scene: Scene) -> Wait | None:
    """What the scene shows by itself, for a local table or an older server, which do not say."""
    if scene.view is None:
        return Wait(WaitReason.PLAYERS, tuple(at for at, p in enumerate(scene.players) if p.vacant))
    if scene.is_paused:
        return Wait(WaitReason.PAUSED)
    if (turn := scene.view.turn) is not None:
        return None if turn == scene.seat else Wait(WaitReason.MOVE, (turn,))
    may_vote = scene.seat is not None and not scene.players[scene.seat].ready
    return None if may_vote else Wait(WaitReason.NEXT_DEAL)


def _task(view: View) -> str:
    if view.table is None and view.lowest_opens and not view.history:
        return tr("You open: your play must include {card}.", card=with_symbols(view.hand[:1]))
    if view.table is None:
        return tr("Your lead: play anything.")
    if not any(move.cards for move in view.legal_moves()):
        return tr("You cannot beat that: pass (b).")
    return tr("Your turn: beat it, or pass (b).")
