"""Hints for a person: the best play first, then the other sensible ones."""

from __future__ import annotations

from tienlen.bots import shared_bot
from tienlen.move import Move
from tienlen.view import View

MAX_HINTS = 6
WORST_ODDS = -12.0  # in the network's eyes


def hints(view: View) -> list[Move]:
    """Never empty on the seat's turn. The pass is among them when it is sensible or forced.

    They come from `hard`, the strongest bot that answers at once. Where it would pass, its best
    play still follows, for whoever wants to know what beats the table.
    """
    liked = shared_bot("hard").weigh(view)
    best_play = next((move for move, _ in liked if move.cards), None)
    return [move for move, odds in liked if odds >= WORST_ODDS or move == best_play][:MAX_HINTS]


def led_by(best: Move | None, moves: list[Move]) -> list[Move]:
    """The hints with the coach's move first, if it has one."""
    return moves if best is None else list(dict.fromkeys([best, *moves]))[:MAX_HINTS]
