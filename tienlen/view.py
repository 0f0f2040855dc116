"""What one seat may know about a deal."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from tienlen import referee
from tienlen.cards import Cards, mask_of
from tienlen.move import Move, MoveLike, list_moves, move_mask, move_of
from tienlen.rules import Rules, rule_flags

if TYPE_CHECKING:
    from tienlen.deal import Deal
    from tienlen.sampling import Shuffler

History = tuple[tuple[int, Move], ...]


@dataclass(frozen=True, kw_only=True)
class View:
    """Comes from `Deal.view`. The tuples after `chain` have one entry for each seat."""

    seat: int | None  # None for a spectator
    hand: Cards
    rules: Rules
    number: int
    opener: int
    lowest_opens: bool  # whether the first play must include the lowest card dealt
    history: History  # (seat, move), passes included
    turn: int | None  # None once the deal is over
    table: Move | None  # the play to beat; None on a lead
    owner: int | None  # who played it
    chain: int  # the coins that the next chop of this round would carry
    counts: tuple[int, ...]
    passed: tuple[bool, ...]
    frozen: tuple[bool, ...]
    places: tuple[int, ...]  # 0 while a seat has none
    net: tuple[int, ...]
    coins: tuple[int, ...]

    def legal_moves(self) -> list[Move]:
        """As `Deal.legal_moves`, or none when it is not this seat's turn."""
        return list_moves(*situation(self)) if is_to_move(self) else []

    def sample(self, rng: Shuffler) -> Deal:
        """A deal that looks the same from this seat, with the hidden cards dealt at random.

        `rng` is a `random.Random` or a NumPy generator. Once the deal is over, the cards drawn may
        cost more or less as leftovers, so `net` and `coins` may differ.
        """
        from tienlen.sampling import sample_deal  # deals make views, so this cannot load sooner

        return sample_deal(self, rng)

    def _played(self) -> list[int]:
        played = [0] * len(self.counts)
        for seat, move in self.history:
            played[seat] |= move._mask
        return played


def is_to_move(view: View) -> bool:
    return view.seat is not None and view.seat == view.turn


def turn_json(view: View) -> dict[str, object]:
    """The `turn` event, which asks a program for its move."""
    legal = [move.cards for move in view.legal_moves()]
    table = view.table.cards if view.table else ()
    return {"type": "turn", "seat": view.seat, "hand": view.hand, "table": table, "legal": legal}


def knows_hand(view: View) -> bool:
    """Whether the view has all the cards of its seat, which that of an unknown hand may not."""
    return view.seat is not None and len(view.hand) == view.counts[view.seat]


def situation(view: View) -> tuple[int, int, int, bool, int]:
    """The seat's hand, the table, the required card, whether it has passed, and the rule flags."""
    hand = mask_of(view.hand)
    table = move_mask(view.table) if view.table else 0
    required = hand & -hand if view.lowest_opens and not view.history else 0
    has_passed = view.seat is not None and view.passed[view.seat]
    return hand, table, required, has_passed, rule_flags(view.rules)


def played_by_seat(view: View) -> list[int]:
    return view._played()


def checked_move(view: View, move: MoveLike) -> Move:
    """The move, or the `IllegalMove` that `Deal.apply` would raise for this seat."""
    referee.check_turn(-1 if view.seat is None else view.seat, view.turn, len(view.counts))
    cards = move_mask(move)
    referee.check_move(cards, *situation(view))
    return move_of(cards)
