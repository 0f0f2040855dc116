"""Draws cards: a play on the table, and the hand."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from rich.text import Text

from tienlen.cards import Card, Cards, with_symbols
from tienlen_cli.render.text import clickable, joined, styled, wrap

CARD_WIDTH = 5
_TOP, _BOTTOM = "╭───╮", "╰───╯"


def spread(cards: Cards, width: int) -> list[Text]:
    """A play, on three lines: as whole cards, overlapped, or as text if neither fits."""
    if CARD_WIDTH * len(cards) <= width:
        return _side_by_side([_box(card) for card in cards])
    faces = [with_symbols([card]) for card in cards]
    middle = styled("│" + "│".join(faces) + "│")
    if middle.cell_len > width:
        return [Text(), *wrap(in_text(cards), width), Text()]
    edges = ["─" * len(face) for face in faces]
    return [Text("╭" + "╭".join(edges) + "╮"), middle, Text("╰" + "╰".join(edges) + "╯")]


def in_text(cards: Cards, raised: Collection[Card] = ()) -> Text:
    faces = [(card, with_symbols([card])) for card in cards]
    return joined(
        clickable(styled(f"[{face}]", "bold") if card in raised else styled(face), card)
        for card, face in faces
    )


def hand_in_text(groups: Sequence[Cards], raised: Collection[Card], width: int) -> list[Text]:
    def row(groups: Sequence[Cards]) -> Text:
        return joined((in_text(group, raised) for group in groups), " · ")

    if (whole := row(groups)).cell_len <= width:
        return [whole]
    return [line for half in _halves(groups, 8) for line in wrap(row(half), width)]


def hand_in_boxes(
    groups: Sequence[Cards], raised: Collection[Card], width: int, cursor: Card | None = None
) -> list[Text]:
    """One row of cards, or two on a narrow screen. If two are not enough, the hand is text."""
    count, fitting = sum(map(len, groups)), width // CARD_WIDTH
    if count > 2 * fitting:
        return hand_in_text(groups, raised, width)
    lines: list[Text] = []
    for row in [groups] if count <= fitting else _halves(groups, fitting):
        spare = width - CARD_WIDTH * sum(map(len, row))
        gap = " " * min(spare // max(len(row) - 1, 1), 2)
        drawn = [
            _side_by_side([_held(card, card in raised, card == cursor) for card in group])
            for group in row
        ]
        lines += _side_by_side(drawn, gap)
    return lines


def _held(card: Card, is_raised: bool, has_cursor: bool) -> list[Text]:
    """Four lines: the card, and the space that it rises into or has left."""
    box = _box(card, "accent bold" if is_raised else "", "reverse" if has_cursor else "")
    gap = Text(" " * CARD_WIDTH)
    lines = [*box, gap] if is_raised else [gap, *box]
    return [clickable(line, card) for line in lines]


def _box(card: Card, edge: str = "", face: str = "") -> list[Text]:
    side = styled("│", edge)
    middle = side + styled(with_symbols([card]).rjust(3), f"bold {face}") + side
    return [styled(_TOP, edge), middle, styled(_BOTTOM, edge)]


def _side_by_side(blocks: list[list[Text]], gap: str = "") -> list[Text]:
    return [joined(parts, gap) for parts in zip(*blocks, strict=True)]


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
