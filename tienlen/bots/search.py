"""Values moves in coins, by playing them out in the worlds that fit a seat's view."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tienlen.bots.kernel import (
    PLAY_ON,
    UNDEALT,
    Evidence,
    OpponentModel,
    new_scratch,
    new_walk,
    try_moves,
)
from tienlen.bots.network import Array, load_weights, shipped_weights
from tienlen.bots.playouts import COINS, PLAYOUT_SIZE
from tienlen.bots.position import POSITION_SIZE, mix, position_of, random_bits, remember
from tienlen.bots.remembered import worlds_of
from tienlen.cards import mask_of
from tienlen.core import state, turns
from tienlen.core.state import State
from tienlen.move import Move, move_mask
from tienlen.remembered import RememberedView
from tienlen.rules import Rules, rule_flags, rules_row
from tienlen.sampling import hidden_cards
from tienlen.view import View, played_by_seat

FALLIBLE_WEIGHTS = Path(__file__).with_name("fallible.npz")

# The styles that an opponent may have. Each row is the chance of the style, then the share of its
# moves that are those of `hard`, of `medium` and of the network that imitates fallible players.
# The first two rows are the bots themselves. The rest are fitted to the opponents for tuning.
STYLES = (
    (0.20, 0.97, 0.00, 0.03),
    (0.08, 0.00, 0.97, 0.03),
    (0.22, 0.67, 0.00, 0.33),
    (0.15, 0.00, 0.67, 0.33),
    (0.35, 0.00, 0.00, 1.00),
)

WORLDS_A_ROUND = 48
_THREADS = 2


class Sampling(NamedTuple):
    """How the worlds are drawn. It is fixed, so that no result depends on the machine's cores."""

    walks: int
    warm_up: int  # swaps before each walk's first world
    heat: int  # how far the likelihood is tempered; 0 trusts the model of the opponents fully
    # Neighbours on a walk are alike, so errors are taken between blocks of this many worlds, or
    # if 0 between whole walks, which are independent.
    block: int


# Two long walks waste least on warming up, but their errors are too small to quote.
FOR_PLAYING = Sampling(walks=2, warm_up=100, heat=0, block=8)
FOR_QUOTING = Sampling(walks=12, warm_up=80, heat=1, block=0)

Measure = Callable[[Array], Array]  # from rows of playouts to a whole number for each


class Estimate(NamedTuple):
    mean: float
    error: float  # its standard error


def coins(playouts: Array) -> Array:
    return playouts[:, COINS]


class Search:
    """Plays every move out in the same worlds, so that luck largely cancels between them.

    In place of a move, None plays the deal out as it stands, whoever is to move.
    """

    def __init__(self, view: View, seed: int, sampling: Sampling = FOR_PLAYING) -> None:
        rng, self._sampling = random_bits(position_of(view), seed), sampling
        self._model = opponent_model(view.rules)
        if isinstance(view, RememberedView):
            self._given: Iterator[State] | None = worlds_of(view, rng)
            hands = [[0] * (UNDEALT + 1)] * sampling.walks
            self._seen = _no_evidence(view)
        else:
            self._given = None
            hands = [_any_world(view, mix(rng, walk)) for walk in range(sampling.walks)]
            self._seen = _evidence(view, hands[0])
        seeds = (mix(rng, sampling.walks + walk) >> 1 for walk in range(sampling.walks))
        self._walks = [
            new_walk(world, walk_seed, sampling.heat, self._seen.now, self._model)
            for world, walk_seed in zip(hands, seeds, strict=True)
        ]
        self._scratches = [new_scratch() for _ in range(_THREADS)]
        self._playouts: dict[Move | None, Array] = {}
        self.hands = np.zeros((0, state.MAX_SEATS), np.int64)  # by world and seat
        self.playout_count = 0
        self.worlds = 0

    def play_round(self, moves: Sequence[Move | None]) -> None:
        """Tries the moves in more worlds. A move that misses a round must not come back."""
        masks = _row([PLAY_ON if move is None else move_mask(move) for move in moves])
        shape = len(self._walks), WORLDS_A_ROUND // len(self._walks)
        results = np.zeros((*shape, len(moves), PLAYOUT_SIZE), np.int64)
        worlds = np.zeros((*shape, POSITION_SIZE), np.int64)
        # Swaps are cheap while there are few moves to explain, so more are made between worlds.
        stride = max(4, 60 // (len(self._seen.moves) + 2))
        if self._given:
            worlds = _row(list(islice(self._given, WORLDS_A_ROUND))).reshape(worlds.shape)
            stride = 0
        warm_up = 0 if self.worlds else self._sampling.warm_up

        def walk_on(thread: int, count: int = shape[1]) -> None:
            """Takes each of the thread's walks through `count` more worlds."""
            seen, model, scratch = self._seen, self._model, self._scratches[thread]
            for i in range(thread, len(self._walks), _THREADS):
                walk, positions, rows = self._walks[i], worlds[i, :count], results[i, :count]
                try_moves(seen, walk, warm_up, stride, masks, model, scratch, positions, rows)

        if not self.worlds:
            # This call plays nothing. It waits for the compiler in the caller's own thread, where
            # Ctrl-C can end the wait.
            walk_on(0, count=0)
        with ThreadPoolExecutor(_THREADS) as threads:
            list(threads.map(walk_on, range(_THREADS)))
        for i, move in enumerate(moves):
            rows = results[:, :, i].reshape(-1, PLAYOUT_SIZE)
            self._playouts[move] = np.concatenate([self._playouts.get(move, rows[:0]), rows])
        hands = worlds[:, :, state.HAND : state.HAND + state.MAX_SEATS]
        self.hands = np.concatenate([self.hands, hands.reshape(-1, state.MAX_SEATS)])
        self.worlds += WORLDS_A_ROUND
        self.playout_count += WORLDS_A_ROUND * len(moves)

    def playouts(self, move: Move | None) -> Array:
        """A row for each world in which the move was tried, as `bots.playouts` lays it out."""
        return self._playouts[move]

    def value(self, move: Move | None, measure: Measure = coins) -> Estimate:
        """The mean of a measure after this move: by default, the coins from the whole deal."""
        return self.estimate(measure(self._playouts[move]))

    def edge(self, move: Move, other: Move, measure: Measure = coins) -> Estimate:
        """How much more of it `move` gives than `other`, over the worlds that tried both."""
        ours, theirs = self._playouts[move], self._playouts[other]
        shared = min(len(ours), len(theirs))
        return self.estimate(measure(ours[:shared]).astype(np.int64) - measure(theirs[:shared]))

    def estimate(self, samples: Array) -> Estimate:
        """The mean of a whole number that is given for each world of some rounds."""
        walks, block = self._sampling.walks, self._sampling.block
        if block:
            sums = samples.reshape(-1, block).sum(axis=1).tolist()
        else:
            sums = samples.reshape(-1, walks, WORLDS_A_ROUND // walks).sum(axis=(0, 2)).tolist()
        # The sums are whole numbers, so the result is the same on every machine.
        n, total = len(sums), sum(sums)
        spread = n * sum(one * one for one in sums) - total * total
        return Estimate(total / len(samples), math.sqrt(spread / (n - 1)) / len(samples))


@lru_cache(maxsize=8)
def opponent_model(rules: Rules) -> OpponentModel:
    table = np.array(STYLES)
    hard, fallible = shipped_weights(rule_flags(rules)), load_weights(FALLIBLE_WEIGHTS)
    return OpponentModel(hard, fallible, table[:, 0].copy(), table[:, 1:].copy())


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
    opener = state.NOBODY if view.lowest_opens else view.opener
    # This world may hold an instant win, which must not end the deal. The walk soon leaves it.
    s[state.RULES] |= state.NO_INSTANT_WINS
    turns.open_deal(s, opener)
    s[state.RULES] = rules
    start, past, moves = _row(s), [], []
    for seat, move in view.history:
        if world[seat]:
            past.append(s.copy())
            moves.append(move_mask(move))
        remember(s, seat, move_mask(move))
        turns.advance(s, move_mask(move))
    holders = [holder for holder, hand in enumerate(world) if hand]
    assert view.seat is not None
    positions = _row(past).reshape(-1, POSITION_SIZE)
    history = _row([move_mask(move) for _, move in view.history])
    return Evidence(view.seat, start, history, _row(s), positions, _row(moves), _row(holders))


def _no_evidence(view: RememberedView) -> Evidence:
    s, nothing = _row([0] * POSITION_SIZE), _row([])
    opponents = _row([seat for seat, count in enumerate(view.counts) if seat and count])
    return Evidence(0, s, nothing, s, nothing.reshape(-1, POSITION_SIZE), nothing, opponents)


def _row(numbers: Sequence[object]) -> Array:
    return np.array(numbers, np.int64)
