"""A QR code in text, with two of its rows to a line."""

from __future__ import annotations

from itertools import zip_longest

from rich.text import Text

from tienlen_cli.render.text import joined, paragraph

_MARGIN = 2  # the standard asks for 4, which phones do not need and 24 lines cannot spare
# The light squares are the ink, so that a dark terminal shows the code rightly without colour too.
_BLOCKS = {"00": "█", "01": "▀", "10": "▄", "11": " "}
_GAP = "  "
_NARROWEST_CAPTION = 24


def qr_code(rows: list[str], width: int) -> list[Text]:
    """`rows` has `1` for a dark square. Draws nothing if the code would not fit."""
    size = len(rows) + 2 * _MARGIN
    if size > width:
        return []
    light = ["0" * size] * _MARGIN
    rows = [*light, *(row.center(size, "0") for row in rows), *light, "1" * size]
    lines = []
    for upper, lower in zip(rows[::2], rows[1::2], strict=True):
        blocks = "".join(_BLOCKS[top + bottom] for top, bottom in zip(upper, lower, strict=True))
        lines.append(Text.assemble((blocks, "bright_white on black")))
    return lines


def captioned(code: list[Text], caption: str, width: int) -> list[Text]:
    """The caption goes beside the code if there is room, as 24 lines have none to spare."""
    room = width - code[0].cell_len - len(_GAP)
    if room < _NARROWEST_CAPTION:
        return [*paragraph(caption, width), *code]
    rows = zip_longest(code, paragraph(caption, room), fillvalue=Text())
    return [joined(row, _GAP) for row in rows]
