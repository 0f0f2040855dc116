"""Draws the table as one seat sees it, with that seat at the bottom."""

from __future__ import annotations

from itertools import zip_longest
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from tienlen.cards import Card, Cards
from tienlen.view import View
from tienlen.wording import labels
from tienlen.wording.events import deal_title
from tienlen.wording.language import tr, trn
from tienlen.wording.numbers import amount
from tienlen.wording.rules import short_names
from tienlen_cli.render import cards
from tienlen_cli.render.names import bot_mark, player_names
from tienlen_cli.render.people import absence, people
from tienlen_cli.render.text import clipped, glued, joined, padded, paragraph, ruled, styled, wrap
from tienlen_cli.tables import Scene

FEW_CARDS = 2
_WIDE = 66  # at this width or more, the play lies between the side seats
_SIDE = 18
_BAR = "▮"  # one for each card that a seat holds


class Frame(NamedTuple):
    """A scene, and how its player has arranged the hand."""

    scene: Scene
    groups: tuple[Cards, ...] = ()
    raised: Cards = ()
    cursor: Card | None = None


def draw_table(frame: Frame, width: int) -> list[Text]:
    """The full drawing: seats around the play, and the hand as cards."""
    scene, view = frame.scene, frame.scene.view
    if view is None or view.turn is None:
        return draw_compact(frame, width)
    seats = len(scene.players)
    bottom = scene.seat or 0
    others = [_seat(scene, view, (bottom + step) % seats) for step in range(1, seats)]
    right, left = (others[0], others[-1]) if seats > 2 else ([], [])
    lines = _heading(scene, width)
    if seats != 3:
        top = others[len(others) // 2]
        lines += [padded(line, width, "center") for line in wrap(joined(top, "  "), width)]
    room = width - 2 * _SIDE if width >= _WIDE else width
    play = _play(scene, view, room)
    if width >= _WIDE and all(line.cell_len <= room for line in play):
        rows = zip_longest(left, play, right, fillvalue=Text())
        lines += [_across(one, middle, other, width) for one, middle, other in rows]
    else:
        if seats > 2:
            sides = (_squeezed(seat, width // 2) for seat in (left, right))
            pairs = zip_longest(*sides, fillvalue=Text())
            lines += [_across(one, Text(), other, width) for one, other in pairs]
        lines += [padded(line, width, "center") for line in play]
    hand = cards.hand_in_boxes(frame.groups, frame.raised, width, frame.cursor) if view.hand else []
    margin = Text(" " * ((width - max((line.cell_len for line in hand), default=0)) // 2))
    lines += [margin + line for line in hand]
    own = joined(_seat(scene, view, bottom), "  ")
    return lines + [padded(line, width, "center") for line in wrap(own, width)]


def draw_compact(frame: Frame, width: int) -> list[Text]:
    """The same facts as text, for a pipe or a very short screen."""
    scene, view = frame.scene, frame.scene.view
    if view is None:
        return _heading(scene, width) + people(scene, width)
    if view.turn is None:
        return []
    lines = _heading(scene, width) + _seat_rows(scene, view, width)
    if view.table:
        lines += wrap(
            styled(tr("To beat, {play}:", play=_whose(scene, view)) + " ")
            + cards.in_text(view.table.cards),
            width,
            2,
        )
    if view.hand:
        label = styled(tr("Your hand:") + " ")
        hand = cards.hand_in_text(frame.groups, frame.raised, width)
        if len(hand) == 1 and label.cell_len + hand[0].cell_len <= width:
            lines.append(label + hand[0])
        else:
            lines += [label, *hand]
    return lines


def _seat_rows(scene: Scene, view: View, width: int) -> list[Text]:
    """A line for each seat, in the order of play, with the player's own last."""
    names = player_names(scene.players, scene.seat)
    marked = [styled(name, "bold") + _mark(scene, seat) for seat, name in enumerate(names)]
    column = max(name.cell_len for name in marked)
    lines = []
    for step in range(1, len(names) + 1):
        seat = ((scene.seat or 0) + step) % len(names)
        coins = styled(amount(view.coins[seat]), "dim")
        count, state = _count(view, seat, bar=False), _state(scene, view, seat)
        cells = [padded(marked[seat], column), padded(coins, 6, "right"), padded(count, 10), state]
        row = joined(cells, "  ")
        row.rstrip()
        if row.cell_len > width:  # drop the coins and the alignment
            row = joined([marked[seat], count, state])
        lines += wrap(row, width, 2)
    return lines


def _heading(scene: Scene, width: int) -> list[Text]:
    """The deal, then the table's settings: beside it if they fit, or else on a second line."""
    hosting = scene.hosting
    facts = list(dict.fromkeys(labels.level_name(p.bot) for p in scene.players if p.bot))
    if scene.is_contest:
        facts.insert(0, tr("rated") if scene.is_rated else tr("daily"))
    elif scene.is_shared:
        facts.insert(0, tr("hints off") if hosting and not hosting.hints else tr("hints on"))
    first, rest = _title(scene), facts + short_names(scene.rules)
    while rest and cell_len(f"{first} · {rest[0]}") <= width - 6:
        first += f" · {rest.pop(0)}"
    second = [styled(clipped(" · ".join(rest), width), "dim")] if rest else []
    return [ruled(first, width), *second]


def _title(scene: Scene) -> str:
    hosting = scene.hosting
    length = hosting.deals if hosting else 0
    if scene.view is None:
        return tr("Table") + (
            " · " + trn("{count} deal", "{count} deals", length) if length else ""
        )
    return deal_title(hosting.current_deal if hosting else scene.view.number, length)


def _seat(scene: Scene, view: View, seat: int) -> list[Text]:
    """Three lines: the name and coins, the cards left, and what the seat is doing."""
    name = player_names(scene.players, scene.seat)[seat]
    label = styled(name, "banner" if seat == view.turn else "bold")
    coins = _mark(scene, seat) + styled(" " + amount(view.coins[seat]), "dim")
    count = Text() if seat == scene.seat else _count(view, seat, bar=True)
    state = _state(scene, view, seat)
    return [label + coins, count, state] if count else [label + coins, state, Text()]


def _mark(scene: Scene, seat: int) -> Text:
    is_bot = scene.players[seat].bot or scene.players[seat].is_bot
    return Text(" ") + bot_mark() if scene.has_others and is_bot else Text()


def _count(view: View, seat: int, bar: bool) -> Text:
    count = view.counts[seat]
    if not count:
        return Text()
    if count <= FEW_CARDS and seat != view.seat:
        return styled(trn("{count} card!", "{count} cards!", count), "warning")
    if not bar:
        return styled(glued(labels.card_count(count)))
    return styled(_BAR * count, "dim" if view.passed[seat] else "accent") + f" {count}"


def _state(scene: Scene, view: View, seat: int) -> Text:
    player = scene.players[seat]
    states = []
    if view.frozen[seat]:
        states.append(styled(tr("frozen"), "warning"))
    elif view.places[seat]:
        states.append(
            styled(tr("out, {place}", place=labels.place_name(view.places[seat])), "gain")
        )
    elif view.passed[seat]:
        states.append(styled(tr("passed"), "dim"))
    if absent := absence(player, scene):
        states.append(absent)
    elif player.wants_redeal:
        states.append(styled(tr("redeal?"), "warning"))
    return joined(states, ", ")


def _play(scene: Scene, view: View, width: int) -> list[Text]:
    """Four lines: the cards to beat, and whose they are."""
    if view.table is None:
        return [Text(), styled(tr("new round"), "dim"), Text(), Text()]
    return [*cards.spread(view.table.cards, width), *paragraph(_whose(scene, view), width)]


def _whose(scene: Scene, view: View) -> str:
    assert view.table and view.owner is not None
    kind = labels.kind_name(view.table)
    if view.owner == scene.seat:
        return tr("your {kind}", kind=kind)
    name = player_names(scene.players, scene.seat)[view.owner]
    return tr("{name}'s {kind}", name=name, kind=kind)


def _squeezed(seat: list[Text], width: int) -> list[Text]:
    """Fits a seat on two lines if it can, cutting its bar of cards to make room for its state."""
    name, count, state = seat
    if state and joined([count, state]).cell_len >= width:
        count = count[max(count.plain.count(_BAR) - 1, 0) :]
    both = joined([count, state])
    return [name, both] if both.cell_len < width else [name, count, state]


def _across(left: Text, middle: Text, right: Text, width: int) -> Text:
    line = padded(left, (width - middle.cell_len) // 2 if middle else 0) + middle
    return line + padded(right, max(width - line.cell_len, right.cell_len + bool(right)), "right")
