"""Styled lines: measuring, aligning and wrapping them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple


class Span(NamedTuple):
    text: str
    style: str = ""  # keys of `look.STYLES`, separated by spaces
    target: str = ""  # the card or the control that a click on it means


Line = list[Span]

# A no-break space keeps words together in `wrap`, and is printed as an ordinary one.
GLUE = "\u00a0"
_WORDS = re.compile("( +)")
_CARDS = re.compile(r"\w+[♠♣♦♥](?: \w+[♠♣♦♥])+")
_RED_CARD = re.compile(r"((?:10|[2-9JQKA])[♦♥])")


def styled(text: str, style: str = "") -> Line:
    """Text in one style, except that the red cards in it are red."""
    text = _CARDS.sub(_glued, text)
    parts = enumerate(_RED_CARD.split(text))
    return [Span(part, f"{style} red" if at % 2 else style) for at, part in parts if part]


def _glued(cards: re.Match[str]) -> str:
    """Cards that a line break will not part, unless they are too many for a narrow screen."""
    return cards[0].replace(" ", GLUE) if len(cards[0]) < 24 else cards[0]


def plain(line: Line) -> str:
    return "".join(span.text for span in line)


def cells(text: str) -> int:
    """The columns that a terminal gives to the text."""
    if text.isascii():
        return len(text)
    return sum(map(_cells_of, text))


def _cells_of(char: str) -> int:
    if unicodedata.category(char) in ("Mn", "Me"):
        return 0
    return 2 if unicodedata.east_asian_width(char) in "WF" else 1


def width_of(line: Line) -> int:
    return cells(plain(line))


def clipped(text: str, width: int) -> str:
    if cells(text) <= width:
        return text
    text = text[:width]
    while text and cells(text) >= width:
        text = text[:-1]
    return text + "…"


def padded(text: str, width: int) -> str:
    return text + " " * (width - cells(text))


def aligned(line: Line, width: int, side: str = "<") -> Line:
    """The line filled out to a width; `side` is `<`, `^` or `>`."""
    spare = max(width - width_of(line), 0)
    before = {"<": 0, "^": spare // 2, ">": spare}[side]
    return [Span(" " * before), *line, Span(" " * (spare - before))]


def joined(lines: Iterable[Line], gap: str = " ") -> Line:
    whole: Line = []
    for line in filter(None, lines):
        whole += [Span(gap), *line] if whole else line
    return whole


def ruled(title: str, width: int, style: str = "dim") -> Line:
    head = f"── {clipped(title, width - 6)} "
    return styled(head + "─" * (width - cells(head)), style)


def wrap(line: Line, width: int, indent: int = 0) -> list[Line]:
    """Breaks a line at its spaces. Each further line starts with `indent` spaces."""
    if width_of(line) <= width:
        return [line]
    lines: list[Line] = [[]]
    for gap, word in _words(line):
        if lines[-1] and width_of(lines[-1] + gap + word) > width:
            lines.append([Span(" " * indent), *word])
        else:
            lines[-1] += gap + word
    return lines


def folded_at(line: Line, width: int) -> list[Line]:
    """Breaks a line at the edge, even in mid-word, as a terminal does."""
    if width_of(line) <= width:
        return [line]
    lines: list[Line] = [[]]
    for span in line:
        for char in span.text:
            if width_of(lines[-1]) + cells(char) > width:
                lines.append([])
            lines[-1].append(span._replace(text=char))
    return lines


def paragraph(text: str, width: int, style: str = "", indent: int = 0) -> list[Line]:
    return wrap(styled(text, style), width, indent)


def definitions(rows: Iterable[tuple[str, str]], width: int) -> list[Line]:
    """Terms and their meanings: in two columns, or one under the other on a narrow screen."""
    rows = list(rows)
    column = max((cells(term) for term, _ in rows), default=0) + 2
    lines: list[Line] = []
    for term, meaning in rows:
        if width - column >= 24:
            lines += wrap(styled(padded(term, column), "bold") + styled(meaning), width, column)
        else:
            lines += paragraph(term, width, "bold") + paragraph("  " + meaning, width, indent=2)
    return lines


def _words(line: Line) -> list[tuple[Line, Line]]:
    """Each word, which may change style midway, with the spaces before it."""
    words: list[tuple[Line, Line]] = [([], [])]
    for span in line:
        for part in filter(None, _WORDS.split(span.text)):
            is_gap = part[0] == " "
            if is_gap and words[-1][1]:
                words.append(([], []))
            words[-1][not is_gap].append(span._replace(text=part))
    return [(gap, word) for gap, word in words if word]
