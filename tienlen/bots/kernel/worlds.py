"""Walks through the worlds that a seat may be in, each as often as the play so far makes likely.

A world deals out the hidden cards. The walk is a Metropolis chain: two holders swap some cards, and
the swap is kept by how well it explains their moves. Each opponent is taken to play either like the
network or like `medium`, and to stray now and then.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from tienlen.bots.heuristics import rate_medium
from tienlen.bots.kernel.compiler import entry_point, jitable
from tienlen.bots.kernel.playout import below, copy_row, step
from tienlen.bots.kernel.policy import Scratch, best_of, fill_chances, rate_hard
from tienlen.bots.network import Array, Weights
from tienlen.bots.position import HASH_RANGE, mix
from tienlen.core.bits import lowest, rank_counts
from tienlen.core.instant_wins import NO_INSTANT_WIN, instant_win
from tienlen.core.state import (
    HAND,
    LOWEST_OPENS,
    MAX_SEATS,
    NET,
    NOBODY,
    PLAYED,
    RULES,
    TURN,
)

UNDEALT = MAX_SEATS  # the holder of the cards that two or three players leave out
MEDIUM_SHARE = 0.2  # of opponents, before they have moved
STRAY = 0.02  # the chance of any move that the model would not make
_SWAP_SIZES = (1, 1, 1, 1, 1, 2, 2, 5)
_MEMO_SIZE = 1 << 12


class Evidence(NamedTuple):
    """What the seat has seen. Hidden hands in these positions mean nothing."""

    now: Array
    past: Array  # the position before each move of an opponent who still holds cards
    moves: Array  # and that move
    holders: Array  # who holds hidden cards


class Walk(NamedTuple):
    hands: Array  # the hidden cards, by holder
    rng: Array  # one number
    s: Array
    like_medium: Array  # by holder, in this world
    memo_keys: Array
    memo: Array  # the likelihood of a seat's moves, as the network and as `medium`


def new_walk(hands: list[int], rng: int, position: Array) -> Walk:
    return Walk(
        hands=np.array(hands, np.int64),
        rng=np.array([rng], np.int64),
        s=position.copy(),
        like_medium=np.zeros(len(hands), np.bool_),
        memo_keys=np.zeros(_MEMO_SIZE, np.int64),
        memo=np.zeros((_MEMO_SIZE, 2), np.float64),
    )


@entry_point
def try_moves(
    seen: Evidence,
    walk: Walk,
    warm_up: int,
    stride: int,
    moves: Array,
    weights: Weights,
    scratch: Scratch,
    coins: Array,
) -> None:
    """Plays each move out in worlds `stride` swaps apart, to fill `coins[world, move]`."""
    me, s = seen.now[TURN], walk.s
    for world in range(len(coins)):
        for _ in range(stride if world else stride + warm_up):
            _swap(seen, walk, weights, scratch)
        for seat in seen.holders:
            as_network, as_medium = _likelihoods(seen, walk, seat, weights, scratch)
            walk.like_medium[seat] = _uniform(walk) * (as_network + as_medium) < as_medium
        for i in range(len(moves)):
            copy_row(seen.now, s)
            for seat in range(MAX_SEATS):
                if seat != me:
                    s[HAND + seat] = walk.hands[seat]
            step(s, moves[i])
            while s[TURN] != NOBODY:
                if walk.like_medium[s[TURN]]:
                    step(s, _medium_move(s, scratch))
                else:
                    step(s, scratch.moves[best_of(scratch.scores, rate_hard(s, weights, scratch))])
            coins[world, i] = s[NET + me]


@jitable
def _swap(seen: Evidence, walk: Walk, weights: Weights, scratch: Scratch) -> None:
    holders, hands = seen.holders, walk.hands
    if len(holders) < 2:
        return
    first = below(_roll(walk), len(holders))
    a = holders[first]
    b = holders[(first + 1 + below(_roll(walk), len(holders) - 1)) % len(holders)]
    old_a, old_b = hands[a], hands[b]
    bar = _uniform(walk)
    for holder in (a, b):
        as_network, as_medium = _likelihoods(seen, walk, holder, weights, scratch)
        bar *= as_network + as_medium
    for _ in range(_SWAP_SIZES[below(_roll(walk), len(_SWAP_SIZES))]):
        pair = _any_card(hands[a], walk) | _any_card(hands[b], walk)
        hands[a] ^= pair
        hands[b] ^= pair
    likelihood = 1.0
    for holder in (a, b):
        as_network, as_medium = _likelihoods(seen, walk, holder, weights, scratch)
        likelihood *= as_network + as_medium
        if likelihood < bar:
            hands[a], hands[b] = old_a, old_b
            return


@jitable
def _likelihoods(
    seen: Evidence, walk: Walk, seat: int, weights: Weights, scratch: Scratch
) -> tuple[float, float]:
    """The chance that the seat has each style and, with its hand here, moved as it did."""
    if seat == UNDEALT:
        return 1.0, 0.0
    dealt = walk.hands[seat] | seen.now[PLAYED + seat]
    if instant_win(dealt, seen.now[RULES], seen.now[LOWEST_OPENS]) != NO_INSTANT_WIN:
        return 0.0, 0.0
    key = dealt << 2 | seat
    slot = mix(key, 0) % _MEMO_SIZE
    if walk.memo_keys[slot] != key:
        as_network, as_medium, s = 1 - MEDIUM_SHARE, MEDIUM_SHARE, walk.s
        for k in range(len(seen.moves)):
            if seen.past[k, TURN] == seat:
                copy_row(seen.past[k], s)
                s[HAND + seat] = dealt & ~s[PLAYED + seat]
                ranks = rank_counts(seen.moves[k])
                as_network *= max(_network_chance(s, ranks, weights, scratch), STRAY)
                if rank_counts(_medium_move(s, scratch)) != ranks:
                    as_medium *= STRAY
        walk.memo_keys[slot] = key
        walk.memo[slot, 0], walk.memo[slot, 1] = as_network, as_medium
    return walk.memo[slot, 0], walk.memo[slot, 1]


@jitable
def _network_chance(s: Array, ranks: int, weights: Weights, scratch: Scratch) -> float:
    """That the network plays these ranks, in any suits."""
    n = rate_hard(s, weights, scratch)
    fill_chances(n, scratch)
    chance = 0.0
    for i in range(n):
        if rank_counts(scratch.moves[i]) == ranks:
            chance += scratch.chances[i]
    return chance


@jitable
def _medium_move(s: Array, scratch: Scratch) -> int:
    n = rate_medium(s, scratch.moves, scratch.scores, scratch.stack)
    cards: int = scratch.moves[best_of(scratch.scores, n)]
    return cards


@jitable
def _any_card(cards: int, walk: Walk) -> int:
    rest = cards ^ lowest(cards, below(_roll(walk), cards.bit_count()))
    return rest & -rest


@jitable
def _uniform(walk: Walk) -> float:
    return _roll(walk) / HASH_RANGE


@jitable
def _roll(walk: Walk) -> int:
    walk.rng[0] += 1
    return mix(mix(walk.rng[0], 0), 0)
