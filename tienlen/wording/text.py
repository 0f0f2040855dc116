"""Helpers for any text: making it safe to show, dropping its accents, and ending a sentence."""

from __future__ import annotations

import re
import unicodedata

# Controls, formats (such as overrides of the writing direction), surrogates and line separators.
_NOT_PLAIN = {"Cc", "Cf", "Cs", "Zl", "Zp"}
_JOINERS = "\u200c\u200d"  # these are formats too, but Persian and emoji need them
# The flag of a region, such as England, is a black flag and then its code in format characters.
_REGION_FLAG = re.compile("(\U0001f3f4[\U000e0030-\U000e0039\U000e0061-\U000e007a]{3,6}\U000e007f)")


def plain_text(text: str) -> str:
    """The text on one line, with nothing left in it that a terminal or a log would obey.

    A tab becomes a space, and any other control becomes U+FFFD.
    """
    if text.isprintable():
        return text
    parts = _REGION_FLAG.split(text)
    parts[::2] = ("".join(map(_plain_character, part)) for part in parts[::2])
    return "".join(parts)


def _plain_character(char: str) -> str:
    if unicodedata.category(char) not in _NOT_PLAIN or char in _JOINERS:
        return char
    return " " if char == "\t" else "\ufffd"


def without_accents(text: str) -> str:
    """The text as it is typed on a keyboard that has none. Invisible marks go too."""
    letters = unicodedata.normalize("NFKD", text).replace("đ", "d").replace("Đ", "D")
    return "".join(char for char in letters if unicodedata.category(char) not in ("Mn", "Cf"))


def sentence(clause: str) -> str:
    """The clause with a capital and a full stop."""
    return clause[:1].upper() + clause[1:] + ("" if clause.endswith((".", "?", "!")) else ".")
