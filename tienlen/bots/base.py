"""What a bot is, and what the built-in ones share."""

from __future__ import annotations

import hashlib
from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple, Protocol

from tienlen.bots.position import HASH_RANGE, position_of
from tienlen.core.movegen import Moves
from tienlen.core.state import State
from tienlen.move import Move, MoveLike, move_of
from tienlen.shuffle import normal_seed
from tienlen.view import View, is_to_move

Scores = dict[int, int]  # an array in the kernel


class Bot(Protocol):
    """Any object with `choose(view)`."""

    def choose(self, view: View) -> MoveLike: ...


class MadeBot(Protocol):
    """All that is public of a built-in bot."""

    def choose(self, view: View) -> Move: ...


class Candidate(NamedTuple):
    move: Move
    score: float  # higher is better, in the bot's `unit`


class BuiltInBot(ABC):
    """Keeps no state: its move depends only on its seed and the view."""

    unit: ClassVar[str]  # what a candidate's score means

    def __init__(self, seed: str | int = 0) -> None:
        self._seed = seed_number(seed)

    def choose(self, view: View) -> Move:
        return self.weigh(view)[0].move

    def weigh(self, view: View) -> list[Candidate]:
        """The moves that the bot considers, its choice first."""
        _check_turn(view)
        return self._weigh(view)

    @abstractmethod
    def _weigh(self, view: View) -> list[Candidate]: ...


class ScoringBot(BuiltInBot):
    """Plays the move with the most points, by a `rate_` function that the kernel also compiles.

    Such a function fills `moves` and `scores`, and returns how many moves there are.
    """

    unit = "points"
    needs_memory: ClassVar[bool] = True  # whether its position must remember the earlier moves

    def choose(self, view: View) -> Move:
        _check_turn(view)
        return self.choose_at(position_of(view, with_memory=self.needs_memory))

    def choose_at(self, position: State) -> Move:
        moves: Moves = {}
        scores: Scores = {}
        n = self._rate(position, moves, scores)
        return move_of(moves[max(range(n), key=scores.__getitem__) if n > 1 else 0])

    def _weigh(self, view: View) -> list[Candidate]:
        moves: Moves = {}
        scores: Scores = {}
        position = position_of(view, with_memory=self.needs_memory)
        return ranked(moves, scores, self._rate(position, moves, scores))

    @abstractmethod
    def _rate(self, s: State, moves: Moves, scores: Scores) -> int: ...


def _check_turn(view: View) -> None:
    if not is_to_move(view):
        raise ValueError("a bot needs the view of the seat whose turn it is")


def seed_number(seed: str | int) -> int:
    return int.from_bytes(hashlib.sha256(normal_seed(seed).encode()).digest(), "big") % HASH_RANGE


def ranked(moves: Moves, scores: Scores, n: int) -> list[Candidate]:
    """Best first. Among equals the first listed wins, as it does in the kernel."""
    order = sorted(range(n), key=scores.__getitem__, reverse=True)
    return [Candidate(move_of(moves[i]), scores[i]) for i in order]
