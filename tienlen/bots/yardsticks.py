"""Two bots that exist only to measure the others."""

from __future__ import annotations

from tienlen.bots.base import BuiltInBot, Candidate
from tienlen.move import move_mask
from tienlen.view import View


class RandomBot(BuiltInBot):
    unit = "chance"

    def _weigh(self, view: View) -> list[Candidate]:
        moves = view.legal_moves()
        moves.insert(0, moves.pop(self._luck(view) % len(moves)))
        return [Candidate(move, 1 / len(moves)) for move in moves]


class GreedyBot(BuiltInBot):
    unit = "order"

    def _weigh(self, view: View) -> list[Candidate]:
        moves = view.legal_moves()
        if view.table is None:
            moves = [move for move in moves if move.cards[0] == view.hand[0]]
            moves.sort(key=lambda move: (-len(move.cards), move_mask(move)))
        else:
            moves.sort(key=lambda move: (len(move.cards) or 99, move_mask(move)))
        return [Candidate(move, -index) for index, move in enumerate(moves)]
