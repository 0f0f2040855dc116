"""Small charts."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from rich.cells import cell_len
from rich.text import Text

from tienlen_cli.render.text import styled

_BARS = "▁▂▃▄▅▆▇█"


def chart(
    values: Sequence[float], width: int, label: Callable[[int], str], height: int = 7
) -> list[Text]:
    """The values from left to right, with the first and the last always among those drawn."""
    low, high = min(values), max(values)
    if round(low) == round(high):
        height = 1
    labels = {height - 1: label(round(high)), 0: label(round(low))}
    margin = max(map(cell_len, labels.values()))
    room = width - margin - 2
    levels = [_level(value, low, high, height) for value in _at_most(values, room)]
    count = len(levels)
    step = min(room // count, 4)
    rows = [[" "] * (count * step) for _ in range(height)]
    for at, (before, level) in enumerate(zip([levels[0], *levels], levels, strict=False)):
        column = at * step
        rows[level][column : column + step] = "─" * step
        if level != before:
            for row in range(min(level, before), max(level, before)):
                rows[row][column] = "│"
            rows[before][column], rows[level][column] = "╯╭" if level > before else "╮╰"
    return [
        styled(labels.get(row, "").rjust(margin) + " ┤", "dim")
        + styled("".join(rows[row]), "accent")
        for row in reversed(range(height))
    ]


def sparklines(series: Sequence[Sequence[float]], width: int) -> list[str]:
    """Series of one length, each as a line of bars, all on one scale."""
    low, high = min(map(min, series)), max(map(max, series))
    lines = []
    for values in series:
        shown = _at_most(values, width)
        levels = (_level(value, low, high, len(_BARS)) for value in shown)
        lines.append("".join(_BARS[level] * min(width // len(shown), 4) for level in levels))
    return lines


def _at_most(values: Sequence[float], most: int) -> list[float]:
    """Evenly spaced values, the first and the last among them."""
    count = min(len(values), most)
    return [values[round(at * (len(values) - 1) / max(count - 1, 1))] for at in range(count)]


def _level(value: float, low: float, high: float, levels: int) -> int:
    return round((value - low) / ((high - low) or 1) * (levels - 1))
