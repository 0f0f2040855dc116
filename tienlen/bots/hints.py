"""Hints for a person: the best move first, then every other play that differs in its ranks."""

from __future__ import annotations

from tienlen.bots import shared_bot
from tienlen.bots.candidates import distinct_moves
from tienlen.bots.hard import rate_moves
from tienlen.bots.position import position_of
from tienlen.core.combinations import likeness
from tienlen.core.movegen import Moves
from tienlen.move import Move, move_mask
from tienlen.rules import Rules, rule_flags
from tienlen.view import View


def hints(view: View) -> list[Move]:
    """Never empty on the seat's turn. The pass is among them only when it is the best move.

    Their order is that of `hard`, the strongest bot that answers at once. It weighs no other play
    when it has a sure way out, so those follow as its network rates them.
    """
    position = position_of(view)
    others: Moves = {}
    rated = rate_moves(position, others, distinct_moves(position, others))
    weighed = [move for move, _ in shared_bot("hard").weigh(view) + rated]
    return led_by(weighed[0], weighed + view.legal_moves(), view.rules)


def led_by(best: Move | None, moves: list[Move], rules: Rules) -> list[Move]:
    """The hints with this move first, if there is one.

    Of plays that differ only in suits that nobody has to follow, the first stays.
    """
    if best is None:
        return moves
    distinct: dict[int, Move] = {}
    for move in [best, *(move for move in moves if move.cards)]:
        distinct.setdefault(likeness(move_mask(move), rule_flags(rules)), move)
    return list(distinct.values())
