"""Walks through the worlds that a seat may be in, and plays moves out in each.

A world is one way to deal the hidden cards. The walk is a Metropolis chain, which visits each world
as often as the play so far makes it likely: two holders swap some cards, and the swap is kept or
undone according to how well it explains their moves.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from tienlen.bots.kernel.compiler import entry_point
from tienlen.bots.kernel.opponents import (
    FALLIBLE,
    HARD,
    MEDIUM,
    OpponentModel,
    source_chances,
    source_move,
)
from tienlen.bots.kernel.playout import below, copy_row, draw_index, step
from tienlen.bots.kernel.policy import Scratch
from tienlen.bots.network import Array
from tienlen.bots.playouts import record_move, start_playout
from tienlen.bots.position import HASH_RANGE, mix
from tienlen.core.bits import lowest
from tienlen.core.combinations import strands_twos
from tienlen.core.instant_wins import NO_INSTANT_WIN, instant_win
from tienlen.core.state import (
    HAND,
    LOWEST_OPENS,
    MAX_SEATS,
    NO_LAST_TWO,
    NOBODY,
    OWNER,
    PLAYED,
    RULES,
    TURN,
)

UNDEALT = MAX_SEATS  # the holder of the cards that two or three players leave out
PLAY_ON = -1  # in place of a move: the deal is played out from where it stands
_LEAST_CHANCE = 0.002  # of any legal move, so that one odd move cannot rule out the true world
_SWAP_SIZES = (1, 1, 1, 1, 1, 2, 2, 5)
_CACHE_SIZE = 1 << 12


class Evidence(NamedTuple):
    """What the seat has seen. The other hands in these positions are placeholders."""

    seat: int
    start: Array  # the position before the first move
    history: Array  # every move since
    now: Array
    past: Array  # the position before each move of an opponent who still holds cards
    moves: Array  # the move made in each of those
    holders: Array  # who holds hidden cards


class WorldWalk(NamedTuple):
    hands: Array  # the hidden cards, by holder
    styles: Array  # the style of each holder in this world
    rng: Array  # one number
    heat: int  # the likelihood is tempered to the power 2 / (2 + heat)
    s: Array
    cached_hands: Array
    cached_fits: Array  # for each cached hand and style, the chance of that style and those moves


def new_walk(
    hands: list[int], rng: int, heat: int, position: Array, model: OpponentModel
) -> WorldWalk:
    return WorldWalk(
        hands=np.array(hands, np.int64),
        styles=np.zeros(len(hands), np.int64),
        rng=np.array([rng], np.int64),
        heat=heat,
        s=position.copy(),
        cached_hands=np.zeros(_CACHE_SIZE, np.int64),
        cached_fits=np.zeros((_CACHE_SIZE, len(model.priors)), np.float64),
    )


@entry_point
def try_moves(
    seen: Evidence,
    walk: WorldWalk,
    warm_up: int,
    stride: int,
    moves: Array,
    model: OpponentModel,
    scratch: Scratch,
    worlds: Array,
    playouts: Array,
) -> None:
    """Plays each move out in each of the positions in `worlds`, to fill `playouts[world, move]`.

    The walk fills `worlds` as it goes, `stride` swaps apart. With no stride, they are given.
    """
    for world in range(len(worlds)):
        if stride:
            for _ in range(stride if world else stride + warm_up):
                _swap(seen, walk, model, scratch)
            _replay(seen, walk, worlds[world])
        for seat in seen.holders:
            if not stride:
                walk.styles[seat] = draw_index(model.priors, len(model.priors), _next_random(walk))
            elif _likelihood(seen, walk, seat, model, scratch) and seat != UNDEALT:
                fits = walk.cached_fits[_cache_slot(walk.hands[seat], seat)]
                walk.styles[seat] = draw_index(fits, len(fits), _next_random(walk))
        rng = _next_random(walk)
        for i in range(len(moves)):
            copy_row(worlds[world], walk.s)
            _play_out(seen, walk, moves[i], rng, model, scratch, playouts[world, i])


def _replay(seen: Evidence, walk: WorldWalk, s: Array) -> None:
    """Makes the moves so far with this world's hands, because they decide who is liable."""
    copy_row(seen.start, s)
    for seat in range(MAX_SEATS):
        if seat != seen.seat:
            s[HAND + seat] = walk.hands[seat] | seen.now[PLAYED + seat]
    for cards in seen.history:
        step(s, cards)


def _play_out(
    seen: Evidence,
    walk: WorldWalk,
    move: int,
    rng: int,
    model: OpponentModel,
    scratch: Scratch,
    row: Array,
) -> None:
    """After `move`, the seat plays like `hard` and each opponent in its style.

    An opponent's nth turn uses the same random number whichever move is tried, so that the
    opponents' slips largely cancel when two moves are compared.
    """
    s, turns = walk.s, 0
    start_playout(row)
    while s[TURN] != NOBODY:
        mover, cards = s[TURN], move
        if move == PLAY_ON:
            turns += 1 << 8 * mover  # a byte for each seat
            draw = mix(mix(rng, turns & 255 << 8 * mover), 0)
            shares = model.styles[walk.styles[mover]]
            source = HARD if mover == seen.seat else draw_index(shares, len(shares), draw)
            cards = source_move(s, source, draw, model, scratch)
        owner, move = mover if cards else s[OWNER], PLAY_ON
        step(s, cards)
        record_move(row, seen.seat, s, mover, cards, owner)


def _swap(seen: Evidence, walk: WorldWalk, model: OpponentModel, scratch: Scratch) -> None:
    holders, hands = seen.holders, walk.hands
    if len(holders) < 2:
        return
    first = below(_next_random(walk), len(holders))
    a = holders[first]
    b = holders[(first + 1 + below(_next_random(walk), len(holders) - 1)) % len(holders)]
    old_a, old_b = hands[a], hands[b]
    needed = _next_random(walk) / HASH_RANGE
    root = math.sqrt(needed)  # unlike a power, it is the same on every machine
    for _ in range(walk.heat):
        needed *= root
    for holder in (a, b):
        needed *= _likelihood(seen, walk, holder, model, scratch)
    for _ in range(_SWAP_SIZES[below(_next_random(walk), len(_SWAP_SIZES))]):
        pair = _any_card(hands[a], _next_random(walk)) | _any_card(hands[b], _next_random(walk))
        hands[a] ^= pair
        hands[b] ^= pair
    likelihood = 1.0
    for holder in (a, b):
        likelihood *= _likelihood(seen, walk, holder, model, scratch)
        if likelihood < needed:
            hands[a], hands[b] = old_a, old_b
            return


def _likelihood(
    seen: Evidence, walk: WorldWalk, seat: int, model: OpponentModel, scratch: Scratch
) -> float:
    """The chance that the seat, with its hand in this world, would have moved as it did."""
    if seat == UNDEALT:
        return 1.0
    hand, flags = walk.hands[seat], seen.now[RULES]
    dealt = hand | seen.now[PLAYED + seat]
    if instant_win(dealt, flags, seen.now[LOWEST_OPENS]) != NO_INSTANT_WIN:
        return 0.0
    if flags & NO_LAST_TWO and strands_twos(hand, 0):
        return 0.0
    slot = _cache_slot(hand, seat)
    fits, s = walk.cached_fits[slot], walk.s
    if walk.cached_hands[slot] != hand << 2 | seat:
        walk.cached_hands[slot] = hand << 2 | seat
        for style in range(len(fits)):
            fits[style] = model.priors[style]
        for k in range(len(seen.moves)):
            if seen.past[k, TURN] == seat:
                copy_row(seen.past[k], s)
                s[HAND + seat] = dealt & ~s[PLAYED + seat]
                hard, medium, fallible = source_chances(s, seen.moves[k], model, scratch)
                for style in range(len(fits)):
                    shares = model.styles[style]
                    chance = shares[HARD] * hard + shares[MEDIUM] * medium
                    fits[style] *= max(chance + shares[FALLIBLE] * fallible, _LEAST_CHANCE)
    total = 0.0
    for style in range(len(fits)):
        total += fits[style]
    return total


def _cache_slot(hand: int, seat: int) -> int:
    return mix(hand << 2 | seat, 0) % _CACHE_SIZE


def _any_card(cards: int, rng: int) -> int:
    rest = cards ^ lowest(cards, below(rng, cards.bit_count()))
    return rest & -rest


def _next_random(walk: WorldWalk) -> int:
    walk.rng[0] += 1
    return mix(mix(walk.rng[0], 0), 0)
