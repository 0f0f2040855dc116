"""Values moves in coins, by playing them out in the worlds that fit a seat's view."""

from __future__ import annotations

import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from tienlen.bots.kernel import UNDEALT, Evidence, new_scratch, new_walk, try_moves
from tienlen.bots.network import Array, shipped_weights
from tienlen.bots.position import POSITION_SIZE, mix, position_of, random_bits, remember
from tienlen.cards import mask_of
from tienlen.core import state, turns
from tienlen.move import Move, move_mask
from tienlen.rules import rule_flags, rules_row
from tienlen.sampling import hidden_cards
from tienlen.view import View, played_by_seat

WALKS = 2  # fixed, so that the result does not depend on the machine's cores
WORLDS_A_BLOCK = 8  # neighbours on a walk are alike, so errors are taken between blocks
WORLDS_A_ROUND = WALKS * WORLDS_A_BLOCK * 3
_WARM_UP = 150


class Estimate(NamedTuple):
    mean: float
    error: float  # its standard error


class Search:
    """Every move is played out in the same worlds, so luck largely cancels between them."""

    def __init__(self, view: View, seed: int) -> None:
        rng = random_bits(position_of(view), seed)
        hands = [_any_world(view, mix(rng, walk)) for walk in range(WALKS)]
        self._seen = _evidence(view, hands[0])
        self._walks = [
            new_walk(world, mix(rng, WALKS + walk) >> 1, self._seen.now)
            for walk, world in enumerate(hands)
        ]
        self._scratches = [new_scratch() for _ in range(WALKS)]
        self._blocks: dict[Move, list[int]] = {}
        self.playouts = 0
        self.worlds = 0

    def play_round(self, moves: Sequence[Move]) -> None:
        """Tries the moves in more worlds. A move that misses a round must not come back."""
        masks = np.array([move_mask(move) for move in moves], np.int64)
        coins = np.zeros((WALKS, WORLDS_A_ROUND // WALKS, len(moves)), np.int64)
        # With little to explain a swap is cheap, and more of them keep the worlds apart.
        stride = max(5, 100 // (len(self._seen.moves) + 2))
        warm_up = 0 if self.worlds else _WARM_UP

        def walk_on(i: int, results: Array) -> None:
            walk, scratch, weights = self._walks[i], self._scratches[i], shipped_weights()
            try_moves(self._seen, walk, warm_up, stride, masks, weights, scratch, results)

        if not self.worlds:
            walk_on(0, coins[0, :0])  # in no world: Ctrl-C can end a wait to compile only here
        with ThreadPoolExecutor(WALKS) as threads:
            list(threads.map(walk_on, range(WALKS), coins))
        blocks = coins.reshape(-1, WORLDS_A_BLOCK, len(moves)).sum(axis=1)
        for move, totals in zip(moves, blocks.T.tolist(), strict=True):
            self._blocks.setdefault(move, []).extend(totals)
        self.worlds += WORLDS_A_ROUND
        self.playouts += coins.size

    def value(self, move: Move) -> Estimate:
        """The coins that the seat can expect from the whole deal after this move."""
        return _estimate(self._blocks[move])

    def edge(self, move: Move, other: Move) -> Estimate:
        """How much more `move` is worth than `other`, over the worlds that tried both."""
        pairs = zip(self._blocks[move], self._blocks[other], strict=False)
        return _estimate([ours - theirs for ours, theirs in pairs])


def _estimate(blocks: list[int]) -> Estimate:
    # Whole numbers up to the last step, so that no order of summing can change the result.
    n, total = len(blocks), sum(blocks)
    spread = n * sum(block * block for block in blocks) - total * total
    worlds = n * WORLDS_A_BLOCK
    return Estimate(total / worlds, math.sqrt(spread / (n - 1)) / worlds)


def _any_world(view: View, rng: int) -> list[int]:
    """The hidden cards by holder, for a walk to start from."""
    unseen = hidden_cards(view)
    cards = [1 << card for card in range(52) if unseen >> card & 1]
    cards.sort(key=lambda card: mix(mix(rng, card), 0))
    hands = [0] * (UNDEALT + 1)
    for seat, count in enumerate(view.counts):
        if seat != view.seat:
            hands[seat] = sum(cards[:count])
            del cards[:count]
    hands[UNDEALT] = sum(cards)
    return hands


def _evidence(view: View, world: list[int]) -> Evidence:
    s, rules = [0] * POSITION_SIZE, rule_flags(view.rules)
    s[: state.RULES_SIZE] = rules_row(view.rules)
    for seat, played in enumerate(played_by_seat(view)):
        s[state.HAND + seat] = played | (mask_of(view.hand) if seat == view.seat else world[seat])
    # This world may hold an instant win; the walk leaves such worlds at its first step.
    opener = state.NOBODY if view.lowest_opens else view.opener
    s[state.RULES] |= state.NO_INSTANT_WINS
    turns.open_deal(s, opener)
    s[state.RULES] = rules
    past, moves = [], []
    for seat, move in view.history:
        if world[seat]:
            past.append(s.copy())
            moves.append(move_mask(move))
        remember(s, seat, move_mask(move))
        turns.advance(s, move_mask(move))
    holders = [holder for holder, hand in enumerate(world) if hand]
    return Evidence(_row(s), _row(past).reshape(-1, POSITION_SIZE), _row(moves), _row(holders))


def _row(numbers: Sequence[object]) -> Array:
    return np.array(numbers, np.int64)
