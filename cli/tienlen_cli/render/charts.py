"""A small line chart."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from rich.cells import cell_len
from rich.text import Text

from tienlen_cli.render.text import (
    styled,
)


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
    count = min(len(values), room)
    shown = [values[round(at * (len(values) - 1) / max(count - 1, 1))] for at in range(count)]
    levels = [round((value - low) / ((high - low) or 1) * (height - 1)) for value in shown]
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
