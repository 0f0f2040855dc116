"""A view as an array of bits, and the moves as numbered actions. The manual lists both layouts."""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import cache
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from tienlen.cards import ALL_CARDS, RANKS, mask_of
from tienlen.core.bits import HAND_SIZE, lowest_run
from tienlen.core.combinations import INVALID, kind_of
from tienlen.core.state import MAX_SEATS
from tienlen.move import Move, move_mask
from tienlen.rules import Rules
from tienlen.view import View, played_by_seat

Observation = dict[str, NDArray[np.int8]]

_DECK_SIZE = len(ALL_CARDS)
_SEAT_BITS = _DECK_SIZE + HAND_SIZE + 2
OBSERVATION_SIZE = 2 * _DECK_SIZE + MAX_SEATS * _SEAT_BITS + 2


def _shape(cards: int) -> tuple[int, int, int]:
    """The kind, the size and the highest card, which is all that decides what a play beats."""
    return kind_of(cards), cards.bit_count(), cards.bit_length()


def _shapes() -> list[tuple[int, int, int]]:
    found = {_shape(0)}
    for top in range(_DECK_SIZE):
        rank = top // 4
        for width in range(1, top % 4 + 2):
            highest = (1 << width) - 1 << top + 1 - width
            for below in range(min(rank, HAND_SIZE // width - 1) + 1):
                body = lowest_run(-1, 1 << 4 * (rank - below), below, width)
                found.add(_shape(body | highest))
    return sorted(shape for shape in found if shape[0] != INVALID)


def _suited_plays() -> list[int]:
    """The triples and pairs of 2s that share a shape with one of lower suits.

    Under `follow-suit`, every other play is the only one of its shape.
    """
    triples = [suits << 4 * rank for rank in range(len(RANKS)) for suits in (0b1101, 0b1110)]
    return triples + [suits << 48 for suits in (0b0110, 0b1010, 0b1100)]


_ACTIONS = {shape: action for action, shape in enumerate(_shapes())}
_SUITED_ACTIONS = {cards: action for action, cards in enumerate(_suited_plays(), len(_ACTIONS))}


def action_count(rules: Rules) -> int:
    return len(_ACTIONS) + len(_SUITED_ACTIONS) * ("follow-suit" in rules)


@cache
def _action_of(cards: int, follows_suit: bool) -> int:
    if follows_suit and cards in _SUITED_ACTIONS:
        return _SUITED_ACTIONS[cards]
    return _ACTIONS[_shape(cards)]


def legal_actions(view: View) -> dict[int, Move]:
    """The move that each legal action makes. Of several, it is the one with the lowest suits."""
    moves = sorted(view.legal_moves(), key=move_mask, reverse=True)
    follows_suit = "follow-suit" in view.rules
    return {_action_of(move_mask(move), follows_suit): move for move in moves}


def move_for(action: SupportsIndex, actions: dict[int, Move]) -> Move:
    if (move := actions.get(operator.index(action))) is None:
        raise ValueError(f"action {action} is not legal now: the mask allows {sorted(actions)}")
    return move


def observe(view: View, actions: dict[int, Move]) -> Observation:
    assert view.seat is not None
    bits = mask_of(view.hand) | (move_mask(view.table) if view.table else 0) << _DECK_SIZE
    played, seats = played_by_seat(view), len(view.counts)
    for step in range(seats):
        seat = (view.seat + step) % seats
        held = 0 if view.frozen[seat] else (1 << view.counts[seat]) - 1
        flags = view.passed[seat] | (view.owner == seat) << 1
        own = played[seat] | (held | flags << HAND_SIZE) << _DECK_SIZE
        bits |= own << 2 * _DECK_SIZE + step * _SEAT_BITS
    must_play_lowest = view.lowest_opens and not view.history
    bits |= (must_play_lowest | (view.chain > 0) << 1) << OBSERVATION_SIZE - 2
    packed = np.frombuffer(bits.to_bytes(OBSERVATION_SIZE // 8 + 1, "little"), np.uint8)
    observation = np.unpackbits(packed, count=OBSERVATION_SIZE, bitorder="little")
    mask = np.zeros(action_count(view.rules), np.int8)
    for action in actions:
        mask[action] = 1
    return {"observation": observation.view(np.int8), "action_mask": mask}


class PolicyBot:
    """A bot for the arena, from a function that takes an observation and returns an action."""

    def __init__(self, policy: Callable[[Observation], Any]) -> None:
        self._policy = policy

    def choose(self, view: View) -> Move:
        actions = legal_actions(view)
        return move_for(self._policy(observe(view, actions)), actions)
