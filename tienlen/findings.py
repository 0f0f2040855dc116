"""What the coach finds, as values. `tienlen.coach` makes them, and `tienlen.wording` words them."""

from __future__ import annotations

import math
from dataclasses import dataclass

from tienlen.cards import Cards
from tienlen.move import Move
from tienlen.view import View


@dataclass(frozen=True)
class MoveValue:
    move: Move
    coins: float  # expected from the whole deal, chops so far included
    ci95: float  # as a half-width


@dataclass(frozen=True)
class Figure:
    """The share of the playouts in which something happens, after each of two moves."""

    what: str
    played: float
    best: float


@dataclass(frozen=True)
class Explanation:
    """Why one move is worse than the best one."""

    code: str
    cards: Cards = ()
    seat: int | None = None
    figures: tuple[Figure, ...] = ()


@dataclass(frozen=True)
class Plan:
    """How the deal tends to go after a move."""

    plays: tuple[Move, ...]  # the commonest way to play the rest of the hand, in order
    winners: tuple[Move, ...]  # those of them that win their round two times in three, or more
    round: float  # the chance to win the round in progress
    places: tuple[float, ...]  # the chance of each place


@dataclass(frozen=True)
class Advice:
    """On one turn."""

    moves: tuple[MoveValue, ...]  # best first
    reason: Explanation | None  # against the second move, unless the two are too close to tell
    plan: Plan

    @property
    def best(self) -> Move:
        return self.moves[0].move


@dataclass(frozen=True)
class Verdict:
    """On one real choice."""

    number: int  # of the move in the deal, from 1, as `--at DEAL:MOVE` takes it
    view: View  # just before the move
    played: MoveValue
    best: MoveValue  # the move played, unless another proved better
    loss: float  # in coins, never negative
    ci95: float
    reason: Explanation | None  # only for a mistake
    repeat_of: int | None = None  # the move at which the same missed chance is counted


@dataclass(frozen=True)
class Review:
    """On one seat's part in one deal."""

    number: int  # of the deal
    seat: int
    choices: tuple[Verdict, ...]  # in order
    net: int  # what the seat really won
    coins_from_cards: float  # what the hand dealt is worth when it is played well
    is_finished: bool

    @property
    def mistakes(self) -> list[Verdict]:
        """The costliest first."""
        return sorted((v for v in self.choices if v.reason), key=lambda v: -v.loss)

    @property
    def coins_lost(self) -> float:
        """To mistakes. A difference within the noise counts for nothing."""
        return math.fsum(verdict.loss for verdict in self.mistakes)

    @property
    def ci95(self) -> float:
        """Of `coins_lost`."""
        return math.sqrt(math.fsum(verdict.ci95 * verdict.ci95 for verdict in self.mistakes))

    @property
    def luck(self) -> float | None:
        """The rest of the result: where the other cards lay, and how the others played them."""
        return self.net - self.coins_from_cards + self.coins_lost if self.is_finished else None
