"""Hints for a person: the best play first, then the other sensible ones."""

from __future__ import annotations

from tienlen.bots import built_in_bot
from tienlen.move import Move
from tienlen.view import View


def hints(view: View) -> list[Move]:
    """Never empty on the seat's turn. The pass is among them when it is sensible or forced."""
    return [candidate.move for candidate in built_in_bot("hard").weigh(view)]
