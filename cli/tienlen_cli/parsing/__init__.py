"""Reads what a player types, in English, French or Vietnamese."""

from __future__ import annotations

import re

from tienlen.errors import CodedError
from tienlen.wording.text import without_accents

_LETTERS = str.maketrans("♤♧♢◇♡❤’–—", "♠♣♦♦♥♥'--") | str.maketrans({"œ": "oe", "Œ": "OE"})


class BadLine(CodedError):
    """A line that cannot be acted on, for a reason that is not a rule of the game."""


def folded(line: str) -> str:
    """A line without accents, emoji marks or odd spaces. Letter case is kept."""
    bare = without_accents(line).translate(_LETTERS)
    return " ".join(re.split(r"[\s,;]+", bare)).strip()
