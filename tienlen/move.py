"""A move: a combination of cards, or the pass."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from typing import Any

from tienlen.cards import Cards, cards_of
from tienlen.core import combinations, movegen
from tienlen.core.bits import THREES, TWOS
from tienlen.errors import IllegalMove
from tienlen.notation import format_cards, parse_move


class Kind(StrEnum):
    PASS = "pass"
    SINGLE = "single"
    PAIR = "pair"
    TRIPLE = "triple"
    QUAD = "quad"
    STRAIGHT = "straight"
    PAIRS = "pairs"


_KINDS = {getattr(combinations, kind.name): kind for kind in Kind}


class Move:
    """`Move("10s 10h")`, `Move(["10s", "10h"])` or `Move("pass")`."""

    __slots__ = ("_mask",)

    def __init__(self, cards: Move | str | Iterable[str]) -> None:
        self._mask: int = move_mask(cards)
        check_combination(self._mask)

    @property
    def cards(self) -> Cards:
        """Lowest first; none for the pass."""
        return cards_of(self._mask)

    @property
    def kind(self) -> Kind:
        return _KINDS[combinations.kind_of(self._mask)]

    def __eq__(self, other: object) -> bool:
        return self._mask == other._mask if isinstance(other, Move) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._mask)

    def __str__(self) -> str:
        return format_cards(self._mask) or "pass"

    def __repr__(self) -> str:
        return f"Move({str(self)!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Move, (str(self),)


MoveLike = Move | str | Iterable[str]


@lru_cache(maxsize=1 << 15)
def move_of(mask: int) -> Move:
    """The move of a bit mask that is known to be a combination."""
    move = object.__new__(Move)
    move._mask = mask
    return move


PASS = move_of(0)


def move_mask(move: MoveLike) -> int:
    """The bit mask of a move, or of text that may yet turn out to be no combination."""
    return move._mask if isinstance(move, Move) else parse_move(move)


def history_masks(history: Iterable[tuple[int, Move]]) -> list[tuple[int, int]]:
    """Each move's seat and bit mask, which make a quicker key for a cache than a `Move` does."""
    return [(seat, move._mask) for seat, move in history]


def list_moves(
    hand: int,
    table: int,
    required: int,
    has_passed: bool,
    flags: int = 0,
    *,
    every_suit: bool = True,
) -> list[Move]:
    found: movegen.Moves = {}
    count = movegen.legal_moves(hand, table, required, has_passed, flags, every_suit, found)
    moves = list(map(move_of, found.values()))
    del moves[count:]
    return moves


def check_combination(cards: int, flags: int = 0) -> None:
    if combinations.is_combination(cards, flags):
        return
    kind = combinations.kind_of(cards)
    if kind in (combinations.PAIR, combinations.STRAIGHT):
        raise IllegalMove("mixed_suits", cards=format_cards(cards), kind=_KINDS[kind])
    if kind == combinations.PAIRS:
        raise IllegalMove("not_a_combination", cards=format_cards(cards), rule="follow-suit")
    if cards & TWOS and not cards & THREES and combinations.is_combination(cards >> 4, 0):
        if combinations.has_pair_runs(flags):
            raise IllegalMove("two_in_run")
        if combinations.kind_of(cards >> 4) == combinations.STRAIGHT:
            raise IllegalMove("two_in_run", rule="follow-suit")
    raise IllegalMove("not_a_combination", cards=format_cards(cards))
