"""Moves, and a seat's view of a deal, on the wire."""

from __future__ import annotations

from functools import lru_cache
from itertools import starmap
from typing import Any

from tienlen.bots.planner import group_hand
from tienlen.move import PASS, Move, history_masks, move_of
from tienlen.rules import Rules
from tienlen.v1 import view_pb2 as pb
from tienlen.view import View
from tienlen_service.wire import optional
from tienlen_service.wire.events import read_cards


def write_move(move: Move) -> pb.Move:
    action: dict[str, Any] = {"pass": pb.Pass()} if move == PASS else {"play": _combination(move)}
    return pb.Move(**action)


def named_move(message: pb.Move) -> Move | list[str]:
    """`PASS`, or the cards as they were sent, unchecked. An empty message gives an empty list."""
    return PASS if message.HasField("pass") else list(message.play.cards)


def read_move(message: pb.Move) -> Move:
    named = named_move(message)
    return named if isinstance(named, Move) else Move(named)


def add_deal(message: pb.DealView, view: View, *, with_moves: bool = True) -> None:
    """Fills an empty message. `with_moves` is False where the seat may not move now."""
    # Views repeat the same moves, and parsing cached bytes is much quicker than building them.
    parts = [
        *starmap(_past_move, history_masks(view.history)),
        *map(_group, group_hand(view.hand, view.rules)),
        *map(_legal_move, view.legal_moves() if with_moves else ()),
    ]
    message.MergeFromString(b"".join(parts))
    message.MergeFrom(
        pb.DealView(
            number=view.number,
            hand=view.hand,
            turn=view.turn,
            table=_combination(view.table) if view.table else None,
            owner=view.owner,
            chain=view.chain,
            counts=view.counts,
            passed=view.passed,
            frozen=view.frozen,
            places=view.places,
            net=view.net,
            coins=view.coins,
            opener=view.opener,
            lowest_opens=view.lowest_opens,
        )
    )


def read_deal(message: pb.DealView, seat: int | None, rules: Rules) -> View:
    return View(
        seat=seat,
        hand=read_cards(message.hand),
        rules=rules,
        number=message.number,
        opener=message.opener,
        lowest_opens=message.lowest_opens,
        history=tuple((past.seat, read_move(past.move)) for past in message.history),
        turn=optional(message, "turn"),
        table=Move(message.table.cards) if message.HasField("table") else None,
        owner=optional(message, "owner"),
        chain=message.chain,
        counts=tuple(message.counts),
        passed=tuple(message.passed),
        frozen=tuple(message.frozen),
        places=tuple(message.places),
        net=tuple(message.net),
        coins=tuple(message.coins),
    )


def _combination(move: Move) -> pb.Combination:
    return pb.Combination(cards=move.cards, kind=move.kind)


@lru_cache(maxsize=4096)
def _past_move(seat: int, cards: int) -> bytes:
    past = pb.PastMove(seat=seat, move=write_move(move_of(cards)))
    return pb.DealView(history=[past]).SerializeToString()


@lru_cache(maxsize=4096)
def _group(move: Move) -> bytes:
    return pb.DealView(groups=[_combination(move)]).SerializeToString()


@lru_cache(maxsize=4096)
def _legal_move(move: Move) -> bytes:
    return pb.DealView(legal_moves=[write_move(move)]).SerializeToString()
