"""What a bot is, and what the built-in ones share."""

from __future__ import annotations

import hashlib
from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple, Protocol

from tienlen.cards import mask_of
from tienlen.move import Move, move_mask
from tienlen.rules import rule_flags
from tienlen.view import View, is_to_move


class Bot(Protocol):
    """Any object with `choose(view)`."""

    def choose(self, view: View) -> Move | str: ...


class Candidate(NamedTuple):
    move: Move
    score: float  # higher is better, in the bot's `unit`


class BuiltInBot(ABC):
    """Keeps no state: its move depends only on its seed and the view."""

    unit: ClassVar[str]  # what a candidate's score means

    def __init__(self, seed: str | int = 0) -> None:
        self._seed = seed

    def choose(self, view: View) -> Move:
        return self.weigh(view)[0].move

    def weigh(self, view: View) -> list[Candidate]:
        """The moves that the bot considers, its choice first."""
        if not is_to_move(view):
            raise ValueError("a bot needs the view of the seat whose turn it is")
        return self._weigh(view)

    @abstractmethod
    def _weigh(self, view: View) -> list[Candidate]: ...

    def _luck(self, view: View) -> int:
        """63 bits that look random and are the same on every machine."""
        moves = [move_mask(move) for _, move in view.history]
        facts = f"{self._seed}/{rule_flags(view.rules)}/{view.seat}/{mask_of(view.hand)}/{moves}"
        return int.from_bytes(hashlib.blake2b(facts.encode(), digest_size=8).digest(), "big") >> 1
