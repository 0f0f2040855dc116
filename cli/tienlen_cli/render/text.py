"""Builds the lines of a screen with Rich. Each line is a `Text`, and a page is a list of them.

Nothing here reads Rich's markup, so brackets in a name or in talk stay as they are.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from rich.align import AlignMethod
from rich.cells import cell_len
from rich.console import Console
from rich.style import Style
from rich.text import Text
from rich.theme import Theme

# Only the terminal's own palette, and no yellow, blue, black or white: each of those vanishes on
# some common background.
THEME = Theme(
    {
        "red": "bright_red",
        "gain": "green",
        "loss": "bright_red",
        "accent": "cyan",
        "talk": "italic",
        "warning": "bold magenta",
        "banner": "bold reverse",
    }
)
# Rich breaks lines at no-break spaces too. This blank, which is not a space to it, stands for them
# until the text is printed.
GLUE = "\u2800"

_CARDS = re.compile(r"\w+[♠♣♦♥](?: \w+[♠♣♦♥])+")
_RED_CARD = re.compile(r"(?:10|[2-9JQKA])[♦♥]")
_LONGEST_GLUED = 18  # columns of cards; more might not fit a narrow screen
_NARROWEST_MEANING = 24
_LAYOUT = Console(theme=THEME, width=1000, height=1, legacy_windows=False)  # it never prints


def styled(text: str, style: str = "") -> Text:
    """Text whose red cards are red, and whose short runs of cards no line break will part.

    `style` holds names of `THEME` or of Rich, separated by spaces.
    """
    text = text.replace("\xa0", GLUE).replace("\u202f", GLUE)
    line = Text(_CARDS.sub(_glued_cards, text))
    for name in style.split():
        line.stylize(name)
    line.highlight_regex(_RED_CARD, "red")
    return line


def clickable(line: Text, target: str) -> Text:
    """Marks the line with the card or the control that a click on it means."""
    line.apply_meta({"target": str(target)})
    return line


def target_of(style: Style | None) -> str:
    return str(style.meta.get("target", "")) if style else ""


def glued(text: str) -> str:
    """Words that stay on one line."""
    return text.replace(" ", GLUE)


def unglued(text: str) -> str:
    return text.replace(GLUE, " ").replace("\xa0", " ").replace("\u202f", " ")


def _glued_cards(cards: re.Match[str]) -> str:
    return glued(cards[0]) if len(cards[0]) <= _LONGEST_GLUED else cards[0]


def clipped(text: str, width: int) -> str:
    line = Text(text)
    line.truncate(width, overflow="ellipsis")
    return line.plain


def padded(line: Text, width: int, side: AlignMethod = "left") -> Text:
    """The line filled out to a width. One that is too long stays whole."""
    line = line.copy()
    line.align(side, max(width, line.cell_len))
    return line


def joined(lines: Iterable[Text], gap: str = " ") -> Text:
    return Text(gap).join(filter(None, lines))


def ruled(title: str, width: int, style: str = "dim") -> Text:
    head = f"── {clipped(title, width - 6)} "
    return styled(head + "─" * (width - cell_len(head)), style)


def wrap(line: Text, width: int, indent: int = 0) -> list[Text]:
    """Breaks a line at its spaces. Each further line starts with `indent` spaces."""
    if line.cell_len <= width:
        return [line]
    first, *rest = line.wrap(_LAYOUT, width)
    if indent and rest:
        indent = min(indent, width // 2)
        remainder = line[len(line) - len(line.plain[len(first) :].lstrip(" ")) :]
        rest = [Text(" " * indent) + part for part in remainder.wrap(_LAYOUT, width - indent)]
    for part in (first, *rest):
        part.rstrip()
    return [first, *rest]


def paragraph(text: str, width: int, style: str = "", indent: int = 0) -> list[Text]:
    return wrap(styled(text, style), width, indent)


def columns(
    rows: Iterable[Sequence[Text | str]], width: int, sides: str = "", gap: int = 2
) -> list[Text]:
    """A table with no borders. `sides` has `<` or `>` for each column; the default is `<`."""
    from rich.table import Table  # the first prompt has no table, and is quicker without this

    grid = Table.grid(padding=(0, gap))
    cells = [[styled(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
    for side in sides.ljust(max(map(len, cells), default=0), "<"):
        grid.add_column(justify="right" if side == ">" else "left", overflow="fold")
    for row in cells:
        grid.add_row(*row)
    drawn = _LAYOUT.render_lines(grid, _LAYOUT.options.update_width(width), pad=False)
    return [Text.assemble(*((part.text, part.style or "") for part in line)) for line in drawn]


def definitions(rows: Iterable[tuple[str, str]], width: int) -> list[Text]:
    """Terms and their meanings: in two columns, or one under the other on a narrow screen."""
    rows = list(rows)
    if width - max((cell_len(term) for term, _ in rows), default=0) - 2 >= _NARROWEST_MEANING:
        return columns(((styled(glued(term), "bold"), meaning) for term, meaning in rows), width)
    lines: list[Text] = []
    for term, meaning in rows:
        lines += paragraph(term, width, "bold") + paragraph("  " + meaning, width, indent=2)
    return lines
