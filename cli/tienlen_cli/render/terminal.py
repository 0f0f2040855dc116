"""What the terminal can show: its width, colour or none, Unicode or ASCII."""

from __future__ import annotations

import os
import sys
from typing import NamedTuple

from tienlen_cli.render.text import GLUE, Line
from tienlen_cli.transliterate import in_ascii

# SGR codes. Only the theme's own colours, and no yellow, blue, black or white: each of those
# vanishes on some common background.
STYLES = {
    "bold": "1",
    "dim": "2",
    "red": "91",
    "gain": "32",
    "loss": "91",
    "accent": "36",
    "warning": "1;35",
    "banner": "1;7",
    "button": "7",
}
_COLOURS = {"32", "35", "36", "91"}
WIDEST = 78
NARROWEST = 32


class Terminal(NamedTuple):
    styles: bool  # bold, dim and reverse
    colour: bool
    unicode: bool

    @classmethod
    def detect(cls, ascii_only: bool = False) -> Terminal:
        styles = is_screen() or bool(os.environ.get("FORCE_COLOR"))
        colour = styles and not os.environ.get("NO_COLOR")
        return cls(styles, colour, not ascii_only and _speaks_utf8())

    def text(self, text: str) -> str:
        text = text.replace(GLUE, " ").replace("\u202f", " ")
        return text if self.unicode or text.isascii() else in_ascii(text)

    def codes(self, style: str) -> str:
        codes = [code for name in style.split() for code in STYLES[name].split(";")]
        return ";".join(code for code in codes if self.colour or code not in _COLOURS)

    def render(self, line: Line) -> str:
        parts = []
        for span in line:
            text, codes = self.text(span.text), self.codes(span.style)
            parts.append(f"\x1b[{codes}m{text}\x1b[0m" if self.styles and codes else text)
        return "".join(parts).rstrip(" ")

    def show(self, lines: list[Line]) -> None:
        sys.stdout.write("".join(self.render(line) + "\n" for line in lines))
        sys.stdout.flush()


def is_screen() -> bool:
    """Whether standard output is a terminal that can move its cursor."""
    return sys.stdout.isatty() and os.environ.get("TERM") not in ("dumb", "unknown")


def screen_width() -> int:
    try:
        columns = int(os.environ.get("COLUMNS") or os.get_terminal_size().columns)
    except (OSError, ValueError):
        columns = 0
    return usable_width(columns or 80)


def usable_width(columns: int) -> int:
    return max(min(columns - 1, WIDEST), NARROWEST)


def _speaks_utf8() -> bool:
    # Python writes UTF-8 in the C locale too, so the stream alone does not tell.
    if "utf" not in (sys.stdout.encoding or "").lower():
        return False
    names = [os.environ.get(name, "") for name in ("LC_ALL", "LC_CTYPE", "LANG")]
    if sys.flags.utf8_mode and names[1] == "C.UTF-8":  # Python's own stand-in for a missing locale
        del names[1]
    locale = next(filter(None, names), "").lower()
    return locale not in ("c", "posix") and ("." not in locale or "utf" in locale)
