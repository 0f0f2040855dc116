"""Checks on what callers pass in, so that a wrong type fails where it is given."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from typing import Any


def whole_number(value: Any, what: str) -> int:
    """Takes NumPy's integers too, but not `True` or `1.0`."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise wrong_type(value, f"{what} is a whole number")
    return operator.index(value)


def joined(words: str | Iterable[str], expected: str) -> str:
    """Text as it is, or a collection of words as text."""
    if isinstance(words, str):
        return words
    if isinstance(words, bytes) or not isinstance(words, Iterable):
        raise wrong_type(words, expected)
    listed = list(words)
    for word in listed:
        if not isinstance(word, str):
            raise TypeError(f"{expected}, not a list that holds {type(word).__name__}")
    return " ".join(listed)


def wrong_type(value: object, expected: str) -> TypeError:
    return TypeError(f"{expected}, not {'None' if value is None else type(value).__name__}")
