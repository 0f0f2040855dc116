"""Writes text in ASCII, for `--ascii` and for streams whose encoding lacks a character."""

from __future__ import annotations

import unicodedata

# Each of these becomes one character, so that columns stay aligned. The next line adds longer ones.
_ALIKE = str.maketrans("♠♣♦♥╭╮╰╯─│┤·…▮█’«»đĐ–—−×▁▂▃▄▅▆▇", "scdh..''-||-.##'\"\"dD---x_.:-=+*")
_REPLACEMENTS: dict[int, int | str] = {**_ALIKE, ord("œ"): "oe", ord("±"): "+/-", ord("→"): "->"}


def in_ascii(text: str) -> str:
    """`3♠` becomes `3s` and `Tiến` becomes `Tien`. What has no likeness becomes `?`."""
    letters = unicodedata.normalize("NFKD", text.translate(_REPLACEMENTS))
    bare = "".join(char for char in letters if not unicodedata.combining(char))
    return bare.encode("ascii", "replace").decode()
