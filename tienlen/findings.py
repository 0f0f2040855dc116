"""What the coach finds, as values. `tienlen.coach` makes them, and `tienlen.wording` words them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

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


class FactKind(Enum):
    """`wording.facts` has the sentence of each."""

    UNBEATABLE = auto()
    HIGHER_ARE_GONE = auto()
    ONLY_A_BOMB = auto()
    TOO_FEW_CARDS = auto()
    FEW_HIGHER = auto()
    CANNOT_ANSWER = auto()
    HARDER_TO_PASS = auto()
    HOLDS_UP = auto()
    HAS_NOT_PLAYED = auto()
    MAY_FREEZE = auto()
    MUST_GET_IN = auto()
    CHOP_EARNS = auto()
    CHOP_DECLINED = auto()
    CHOP_COSTS = auto()
    CHOPPED_LATER = auto()
    EARLY_TWO = auto()
    PASSED_OFTEN = auto()
    ROOM_FOR_A_BOMB = auto()
    LEFTOVERS_COST = auto()
    PLAY_IT_NOW = auto()
    HELPS_TO_PLAY = auto()
    LIABLE_IF_FROZEN = auto()
    LIABLE_IF_FED = auto()
    SPLITS = auto()
    PLAY_IT_WHOLE = auto()
    KEEPS_IT_WHOLE = auto()
    DID_NOT_FOLLOW = auto()
    WINS_LEAD = auto()
    MAY_WIN_LEAD = auto()
    LEAD_FOR = auto()
    LEAD_TO_GO_OUT = auto()
    SURE_WAY_OUT = auto()
    KEEP_FOR_LEAD = auto()
    SHED_NOW = auto()
    LEAD_IT_NOW = auto()
    PASS_AND_KEEP = auto()
    BEATEN_NOW = auto()
    TWOS_OUT = auto()
    KEEP_BOMB = auto()
    SPLITS_BOMB = auto()
    PASS_KEEPS_IT = auto()
    CANNOT_BE_CHOPPED = auto()
    SHED_FIRST = auto()
    NO_CAUSE = auto()
    CARDS_LEFT = auto()
    FEWER_HIGHER = auto()
    ALL_HAVE_PASSED = auto()
    TAKES_LEAD_BACK = auto()
    BREAKS_UP_BOMB = auto()


@dataclass(frozen=True)
class Fact:
    """One sentence of a reason."""

    kind: FactKind
    cards: Cards = ()
    seat: int | None = None
    others: Cards = ()
    number: int = 0  # of cards or of coins


@dataclass(frozen=True)
class Explanation:
    """Why one move is worse than the best one."""

    code: str
    cards: Cards = ()
    seat: int | None = None
    figures: tuple[Figure, ...] = ()
    facts: tuple[Fact, ...] = ()  # private, unlike the fields above


@dataclass(frozen=True)
class Plan:
    """How the deal tends to go after a move."""

    plays: tuple[Move, ...]  # the commonest way to play the rest of the hand, in order
    winners: tuple[Move, ...]  # those of them that win their round two times in three, or more
    round: float  # the chance to win the round in progress
    places: tuple[float, ...]  # the chance of each place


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
class Advice:
    """On one turn."""

    verdicts: tuple[Verdict, ...]  # on the sensible moves, best first
    plan: Plan

    @property
    def best(self) -> Move:
        return self.verdicts[0].played.move


class Split(NamedTuple):
    """Where a finished deal's result came from, in coins."""

    cards: float
    mistakes: float  # never negative
    luck: float

    @property
    def net(self) -> float:
        return self.cards - self.mistakes + self.luck

    @staticmethod
    def mean(splits: Sequence[Split]) -> Split:
        return Split(*(math.fsum(part) / len(splits) for part in zip(*splits, strict=True)))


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
