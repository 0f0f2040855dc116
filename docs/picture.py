"""`python -m docs.picture` plays in a pseudo-terminal and writes docs/table.svg."""

import tempfile
from html import escape
from itertools import groupby

from tests.cli.playing import greedy_match
from tests.cli.terminal import terminal
from tests.support import ROOT
from tienlen.script import cut_at, write_record

SEED, MOVE, TYPED = 365, 15, "556677"
COLUMNS, ROWS = 80, 24
CELL, LINE, MARGIN = 9, 19, 18
PAPER, INK = "#14181f", "#dfe4ec"
COLOURS = {"brightred": "#ff6b6b", "green": "#6bd68a", "cyan": "#5fd0e0", "magenta": "#e28bf0"}
# Drawn as strokes, since fonts disagree on these. Each joins the middles of two of a cell's sides.
STROKES = {"─": "lr", "│": "tb", "╭": "br", "╮": "bl", "╰": "tr", "╯": "tl"}


def photograph():
    """The screen just before a chop, with the three pairs typed."""
    with tempfile.TemporaryDirectory() as home:
        with open(script := f"{home}/game.txt", "w") as file:
            file.write(write_record(cut_at(greedy_match(SEED), 1, MOVE)))
        flags = ["play", "--from", script, "--level", "medium", "--pace", 0]
        with terminal(*flags, rows=ROWS, TIENLEN_HOME=home, LC_ALL="C.UTF-8", NO_COLOR="") as game:
            game.wait("Your ")
            game.send(TYPED)
            game.wait(lambda: f"> {TYPED}" in game.text and game.raised())
            return [[game.screen.buffer[y][x] for x in range(COLUMNS)] for y in range(ROWS)]


def shapes(row, y):
    top = MARGIN + y * LINE
    for (colour, bold, reverse), run in groupby(enumerate(row), key=style):
        run = [(MARGIN + x * CELL, char.data) for x, char in run]
        if reverse:
            size = f'width="{len(run) * CELL}" height="{LINE - 2}"'
            yield f'<rect x="{run[0][0]}" y="{top + 1}" {size} rx="3" fill="{colour}"/>'
        if path := "".join(stroke(text, x, top) for x, text in run):
            yield f'<path d="{path}" stroke="{colour}" fill="none"/>'
        for x in (x for x, text in run if text == "▮"):
            yield f'<rect x="{x + 1}" y="{top + 4}" width="7" height="11" rx="1" fill="{colour}"/>'
        ink = f'fill="{PAPER if reverse else colour}"' + ' font-weight="bold"' * bold
        for x, text in run:
            if text.strip() and text not in [*STROKES, "▮"]:
                yield f'<text x="{x + CELL / 2}" y="{top + 14}" {ink}>{escape(text)}</text>'


def style(cell):
    _, char = cell
    return COLOURS.get(char.fg, INK), char.bold, char.reverse


def stroke(text, x, y):
    if text not in STROKES:
        return ""
    across, down = x + CELL / 2, y + LINE / 2
    sides = {"l": (x, down), "r": (x + CELL, down), "t": (across, y), "b": (across, y + LINE)}
    (x1, y1), (x2, y2) = (sides[side] for side in STROKES[text])
    return f"M{x1:g} {y1:g}Q{across:g} {down:g} {x2:g} {y2:g}"


def svg(rows):
    width, height = 2 * MARGIN + (COLUMNS - 2) * CELL, 2 * MARGIN + ROWS * LINE
    font = 'font-family="\'DejaVu Sans Mono\',Menlo,Consolas,monospace" font-size="15"'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
            f' viewBox="0 0 {width} {height}" {font} text-anchor="middle">',
            "<title>A game of tienlen play</title>",
            f'<rect width="{width}" height="{height}" rx="10" fill="{PAPER}"/>',
            *("".join(shapes(row, y)) for y, row in enumerate(rows)),
            "</svg>\n",
        ]
    )


if __name__ == "__main__":
    (ROOT / "docs" / "table.svg").write_text(svg(photograph()), encoding="utf-8")
