"""Draws cards: a play on the table, and the hand."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from tienlen.cards import Card, Cards, with_symbols
from tienlen_cli.render.text import Line, Span, joined, plain, styled, width_of

CARD_WIDTH = 5
_TOP, _BOTTOM = "╭───╮", "╰───╯"


def spread(cards: Cards, width: int) -> list[Line]:
    """A play, on three lines: as whole cards, overlapped, or as text if neither fits."""
    if CARD_WIDTH * len(cards) <= width:
        boxes = [_box(card, "") for card in cards]
        return [[span for box in boxes for span in box[row]] for row in range(3)]
    faces = [with_symbols([card]) for card in cards]
    middle = styled("│" + "│".join(faces) + "│")
    if width_of(middle) > width:
        return [[], in_text(cards), []]
    edges = ["─" * len(face) for face in faces]
    return [[Span("╭" + "╭".join(edges) + "╮")], middle, [Span("╰" + "╰".join(edges) + "╯")]]


def in_text(cards: Cards, raised: Collection[Card] = ()) -> Line:
    faces = [(card, with_symbols([card])) for card in cards]
    return joined(
        _clickable(styled(f"[{face}]", "bold") if card in raised else styled(face), card)
        for card, face in faces
    )


def hand_in_text(groups: Sequence[Cards], raised: Collection[Card], width: int) -> list[Line]:
    def row(groups: Sequence[Cards]) -> Line:
        return joined((in_text(group, raised) for group in groups), " · ")

    if width_of(row(groups)) <= width:
        return [row(groups)]
    return [row(half) for half in _halves(groups, 8)]


def hand_in_boxes(
    groups: Sequence[Cards], raised: Collection[Card], width: int, cursor: Card | None = None
) -> list[Line]:
    """One row of cards, or two if the screen is narrow, the second held over the first."""
    count = sum(map(len, groups))
    rows = [groups] if count * CARD_WIDTH <= width else _halves(groups, width // CARD_WIDTH)
    lines: list[Line] = []
    for row in rows:
        spare = width - CARD_WIDTH * sum(map(len, row))
        gap = " " * min(spare // max(len(row) - 1, 1), 2)
        drawn = [_row(group, raised, cursor) for group in row]
        top, *rest = (joined((group[at] for group in drawn), gap) for at in range(4))
        # The rows share a line, which raised cards take from the row above.
        if not lines or plain(top).strip():
            lines[-1:] = [top]
        lines += rest
    return lines


def _row(cards: Cards, raised: Collection[Card], cursor: Card | None) -> list[Line]:
    lines: list[Line] = [[], [], [], []]
    for card in cards:
        top, face, bottom = _box(card, "accent bold" if card in raised else "")
        if card == cursor:
            face = [face[0], face[1]._replace(style=f"{face[1].style} button"), face[2]]
        gap = [Span(" " * CARD_WIDTH)]
        box = [top, face, bottom, gap] if card in raised else [gap, top, face, bottom]
        for line, part in zip(lines, box, strict=True):
            line += _clickable(part, card)
    return lines


def _box(card: Card, edge: str) -> list[Line]:
    face = Span(with_symbols([card]).rjust(3), "bold red" if card.suit in "dh" else "bold")
    return [[Span(_TOP, edge)], [Span("│", edge), face, Span("│", edge)], [Span(_BOTTOM, edge)]]


def _clickable(line: Line, card: Card) -> Line:
    return [span._replace(target=card) for span in line]


def _halves(groups: Sequence[Cards], most: int) -> list[Sequence[Cards]]:
    """Two rows, parted between groups if both then hold at most `most` cards."""
    sizes = list(map(len, groups))
    longer = {at: max(sum(sizes[:at]), sum(sizes[at:])) for at in range(1, len(groups))}
    if longer and min(longer.values()) <= most:
        at = min(longer, key=longer.__getitem__)
        return [groups[:at], groups[at:]]
    upper = [card for group in groups for card in group][: (sum(sizes) + 1) // 2]
    return [
        [part for group in groups if (part := tuple(c for c in group if (c in upper) == wanted))]
        for wanted in (True, False)
    ]
