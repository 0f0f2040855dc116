"""Draws the table as one seat sees it, with that seat at the bottom."""

from __future__ import annotations

import math
import time
from itertools import zip_longest
from typing import NamedTuple

from tienlen.cards import Card, Cards, with_symbols
from tienlen.view import View
from tienlen.wording import labels
from tienlen.wording.language import tr, trn
from tienlen.wording.numbers import amount
from tienlen_cli.render import cards
from tienlen_cli.render.names import seat_names
from tienlen_cli.render.text import (
    GLUE,
    Line,
    Span,
    aligned,
    cells,
    joined,
    padded,
    paragraph,
    ruled,
    styled,
    width_of,
    wrap,
)
from tienlen_cli.tables import Player, Scene

FEW_CARDS = 2
_WIDE = 66  # from here on, the play lies between the side seats
_SIDE = 18
_NOTHING: Line = []


class Frame(NamedTuple):
    """A scene, and how its player has arranged the hand."""

    scene: Scene
    groups: tuple[Cards, ...] = ()
    raised: Cards = ()
    cursor: Card | None = None


def draw_table(frame: Frame, width: int) -> list[Line]:
    """The full drawing: seats around the play, and the hand as cards."""
    scene, view = frame.scene, frame.scene.view
    if view is None:
        return _lobby(scene, width)
    if view.turn is None:
        return []
    seats = len(scene.players)
    bottom = scene.seat or 0
    others = [_seat(scene, view, (bottom + step) % seats) for step in range(1, seats)]
    right, left = (others[0], others[-1]) if seats > 2 else ([], [])
    lines = _heading(scene, width)
    if seats != 3:
        top = others[len(others) // 2]
        lines += [aligned(line, width, "^") for line in wrap(joined(top, "  "), width)]
    room = width - 2 * _SIDE if width >= _WIDE else width
    play = _play(scene, view, room)
    if width >= _WIDE and all(width_of(line) <= room for line in play):
        rows = zip_longest(left, play, right, fillvalue=_NOTHING)
        lines += [_across(one, middle, other, width) for one, middle, other in rows]
    else:
        if seats > 2:
            sides = (_squeezed(seat, width // 2) for seat in (left, right))
            pairs = zip_longest(*sides, fillvalue=_NOTHING)
            lines += [_across(one, [], other, width) for one, other in pairs]
        lines += [aligned(line, width, "^") for line in play]
    hand = cards.hand_in_boxes(frame.groups, frame.raised, width, frame.cursor) if view.hand else []
    margin = Span(" " * ((width - max(map(width_of, hand), default=0)) // 2))
    lines += [[margin, *line] for line in hand]
    own = joined(_seat(scene, view, bottom), "  ")
    return lines + [aligned(line, width, "^") for line in wrap(own, width)]


def draw_compact(frame: Frame, width: int) -> list[Line]:
    """The same facts as text, for a pipe or a very short screen."""
    scene, view = frame.scene, frame.scene.view
    if view is None:
        return _lobby(scene, width)
    if view.turn is None:
        return []
    names = seat_names(scene.players, scene.seat)
    column = max(map(cells, names))
    lines = _heading(scene, width)
    for step in range(1, len(names) + 1):
        seat = ((scene.seat or 0) + step) % len(names)
        name = [Span(padded(names[seat], column), "bold")]
        coins = [Span(amount(view.coins[seat]).rjust(6), "dim")]
        count = aligned(_count(view, seat, bar=False), 10)
        lines += wrap(joined([name, coins, count, _state(scene, view, seat)], "  "), width, 2)
    if view.table:
        lines += wrap(
            styled(tr("To beat, {play}:", play=_whose(scene, view)) + " ")
            + cards.in_text(view.table.cards),
            width,
            2,
        )
    if view.hand:
        label = tr("Your hand:") + " "
        hand = cards.hand_in_text(frame.groups, frame.raised, width - cells(label))
        if len(hand) == 1:
            lines.append([Span(label), *hand[0]])
        else:
            lines += [[Span(label)], *(line for row in hand for line in wrap(row, width))]
    return lines


def _heading(scene: Scene, width: int) -> list[Line]:
    levels = dict.fromkeys(labels.level_name(p.bot) for p in scene.players if p.bot)
    title = tr("Deal {number}", number=scene.view.number) if scene.view else tr("Table")
    whole = " · ".join([title, *levels, *scene.rules.names])
    if cells(whole) <= width - 6 or not scene.rules.names:
        return [ruled(whole, width)]
    rules = paragraph(" · ".join(scene.rules.names), width, "dim")
    return [ruled(" · ".join([title, *levels]), width), *rules]


def status(scene: Scene) -> Line:
    """What the table is waiting for."""
    if not scene.connected:
        return styled(tr("Connection lost: reconnecting…"), "warning")
    line = _awaited(scene)
    if (seconds := seconds_left(scene)) is not None:
        clock = tr("{seconds} s left", seconds=seconds).replace(" ", GLUE)
        line += styled(f" ({clock})", "warning" if seconds <= 10 else "dim")
    return line


def seconds_left(scene: Scene) -> int | None:
    if scene.deadline is None:
        return None
    return max(math.ceil(scene.deadline - time.monotonic()), 0)


def _awaited(scene: Scene) -> Line:
    view, names = scene.view, seat_names(scene.players, scene.seat)
    if view is None:
        count = sum(player.vacant for player in scene.players)
        text = trn("Waiting for {count} more player…", "Waiting for {count} more players…", count)
        return styled(text, "dim")
    if view.turn is None:
        if scene.seat is not None and not scene.players[scene.seat].ready:
            return styled(tr("Press Enter for the next deal."), "accent bold")
        seats = zip(names, scene.players, strict=True)
        late = ", ".join(name for name, player in seats if _is_awaited(player))
        return styled(tr("Waiting for {name}…", name=late), "dim") if late else []
    if view.turn != scene.seat:
        return styled(tr("Waiting for {name}…", name=names[view.turn]), "dim")
    if view.table is None and view.lowest_opens and not view.history:
        text = tr("You open: your play must include {card}.", card=with_symbols(view.hand[:1]))
    elif view.table is None:
        text = tr("Your lead: play anything.")
    elif not any(move.cards for move in view.legal_moves()):
        text = tr("You cannot beat that: pass (b).")
    else:
        text = tr("Your turn: beat it, or pass (b).")
    return styled(text, "accent bold")


def _is_awaited(player: Player) -> bool:
    return not (player.bot or player.ready or player.vacant)


def _lobby(scene: Scene, width: int) -> list[Line]:
    lines = _heading(scene, width)
    for name, player in zip(seat_names(scene.players, scene.seat), scene.players, strict=True):
        if player.vacant:
            lines.append(styled("  " + tr("(free seat)"), "dim"))
        else:
            level = f" ({labels.level_name(player.bot)})" if player.bot else ""
            lines += paragraph(f"  {name}{level}", width)
    return lines


def _seat(scene: Scene, view: View, seat: int) -> list[Line]:
    """Three lines: the name and coins, the cards left, and what the seat is doing."""
    name = seat_names(scene.players, scene.seat)[seat]
    label = Span(name, "banner" if seat == view.turn else "bold")
    coins = Span(" " + amount(view.coins[seat]), "dim")
    count = [] if seat == scene.seat else _count(view, seat, bar=True)
    state = _state(scene, view, seat)
    return [[label, coins], count, state] if count else [[label, coins], state, []]


def _count(view: View, seat: int, bar: bool) -> Line:
    count = view.counts[seat]
    if not count:
        return []
    if count <= FEW_CARDS and seat != view.seat:
        return [Span(trn("{count} card!", "{count} cards!", count), "warning")]
    if not bar:
        return [Span(labels.card_count(count))]
    return [Span("▮" * count, "dim" if view.passed[seat] else "accent"), Span(f" {count}")]


def _state(scene: Scene, view: View, seat: int) -> Line:
    player = scene.players[seat]
    states = []
    if view.frozen[seat]:
        states.append(Span(tr("frozen"), "warning"))
    elif view.places[seat]:
        states.append(Span(tr("out, {place}", place=labels.place_name(view.places[seat])), "gain"))
    elif view.passed[seat]:
        states.append(Span(tr("passed"), "dim"))
    if player.away or player.vacant:
        states.append(Span(tr("away"), "warning"))
    elif player.wants_redeal:
        states.append(Span(tr("redeal?"), "warning"))
    return joined([state] for state in states)


def _play(scene: Scene, view: View, width: int) -> list[Line]:
    """Four lines: the cards to beat, and whose they are."""
    if view.table is None:
        return [[], styled(tr("new round"), "dim"), [], []]
    return [*cards.spread(view.table.cards, width), styled(_whose(scene, view))]


def _whose(scene: Scene, view: View) -> str:
    assert view.table and view.owner is not None
    kind = labels.kind_name(view.table)
    if view.owner == scene.seat:
        return tr("your {kind}", kind=kind)
    name = seat_names(scene.players, scene.seat)[view.owner]
    return tr("{name}'s {kind}", name=name, kind=kind)


def _squeezed(seat: list[Line], width: int) -> list[Line]:
    """A seat on two lines if it can be, with its bar of cards giving way to its state."""
    name, count, state = seat
    if state and len(count) > 1 and width_of(joined([count, state])) >= width:
        count = [count[0]._replace(text="▮"), count[1]]
    both = joined([count, state])
    return [name, both] if width_of(both) < width else [name, count, state]


def _across(left: Line, middle: Line, right: Line, width: int) -> Line:
    line = aligned(left, (width - width_of(middle)) // 2 if middle else 0) + middle
    return line + aligned(right, width - width_of(line), ">")
