"""Moves, and a seat's view of a deal, on the wire."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from tienlen.bots.planner import group_hand, stretches
from tienlen.cards import cards_of, mask_of
from tienlen.move import PASS, Move, move_mask, move_of
from tienlen.rules import Rules
from tienlen.v1 import view_pb2 as pb
from tienlen.view import History, View
from tienlen_service.wire.events import read_cards

_CACHED = 4096


def write_move(move: Move) -> pb.Move:
    action: dict[str, Any] = {"pass": pb.Pass()} if move == PASS else {"play": _combination(move)}
    return pb.Move(**action)


def named_move(message: pb.Move) -> Move | list[str]:
    """The pass, or cards that are yet to be checked. An empty message names no cards."""
    return PASS if message.HasField("pass") else list(message.play.cards)


def read_move(message: pb.Move) -> Move:
    named = named_move(message)
    return named if isinstance(named, Move) else Move(named)


def add_deal(
    message: pb.DealView, view: View, *, with_moves: bool = True, history: bytes | None = None
) -> None:
    """Fills an empty message. `with_moves` is False where the seat may not move now.

    `history` is `pack_history` of the view's moves, from a caller that keeps it up to date.
    """
    # Building messages is slow, and parsing their cached bytes is quick.
    parts = [
        pack_history(view.history) if history is None else history,
        _standing(view.opener, view.lowest_opens, view.frozen, view.places),
        _round(view.turn, view.owner, view.chain, view.passed),
        _score(view.number, view.net, view.coins),
        *(_stretch(cards, view.rules) for cards in stretches(mask_of(view.hand))),
    ]
    if with_moves:
        parts += map(_legal, map(move_mask, view.legal_moves()))
    if view.table:
        parts.append(_table(move_mask(view.table)))
    message.MergeFromString(b"".join(parts))
    message.counts.extend(view.counts)


def pack_history(history: History) -> bytes:
    """The moves as the `history` of a `DealView`. Packs may be joined."""
    return b"".join([pack_move(seat, move_mask(move)) for seat, move in history])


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


def optional(message: Any, field: str) -> Any:
    """An `optional` field's value, or None where protobuf would give a zero."""
    return getattr(message, field) if message.HasField(field) else None


def _combination(move: Move) -> pb.Combination:
    return pb.Combination(cards=move.cards, kind=move.kind)


@lru_cache(_CACHED)
def _standing(
    opener: int, lowest_opens: bool, frozen: tuple[bool, ...], places: tuple[int, ...]
) -> bytes:
    part = pb.DealView(opener=opener, lowest_opens=lowest_opens, frozen=frozen, places=places)
    return part.SerializeToString()


@lru_cache(_CACHED)
def _round(turn: int | None, owner: int | None, chain: int, passed: tuple[bool, ...]) -> bytes:
    return pb.DealView(turn=turn, owner=owner, chain=chain, passed=passed).SerializeToString()


@lru_cache(_CACHED)
def _score(number: int, net: tuple[int, ...], coins: tuple[int, ...]) -> bytes:
    return pb.DealView(number=number, net=net, coins=coins).SerializeToString()


@lru_cache(_CACHED)
def pack_move(seat: int, cards: int) -> bytes:
    past = pb.PastMove(seat=seat, move=write_move(move_of(cards)))
    return pb.DealView(history=[past]).SerializeToString()


@lru_cache(_CACHED)
def _legal(cards: int) -> bytes:
    return pb.DealView(legal_moves=[write_move(move_of(cards))]).SerializeToString()


@lru_cache(_CACHED)
def _stretch(cards: int, rules: Rules) -> bytes:
    hand = cards_of(cards)
    groups = map(_group, map(move_mask, group_hand(hand, rules)))
    return pb.DealView(hand=hand).SerializeToString() + b"".join(groups)


@lru_cache(_CACHED)
def _group(cards: int) -> bytes:
    return pb.DealView(groups=[_combination(move_of(cards))]).SerializeToString()


@lru_cache(_CACHED)
def _table(cards: int) -> bytes:
    return pb.DealView(table=_combination(move_of(cards))).SerializeToString()
