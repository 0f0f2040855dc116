"""Has the network play itself in the kernel, and keeps every choice that it made."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from tienlen.bots.candidates import MAX_CANDIDATES, sensible_moves
from tienlen.bots.features import (
    HAND_ROWS,
    MAX_MOVE_FACTS,
    MAX_VIEW_FACTS,
    VIEW_ROWS,
    hand_facts,
)
from tienlen.bots.kernel.compiler import entry_point, jitable
from tienlen.bots.kernel.playout import below, copy_row, deal_at_random, step
from tienlen.bots.kernel.policy import Scratch, fill_chances, score_candidates
from tienlen.bots.network import Array, Weights
from tienlen.bots.position import HASH_RANGE, mix, most_cards, opponents
from tienlen.core import state
from tienlen.core.state import ACTIVE, HAND, MAX_SEATS, NET, NOBODY, TURN, next_seat, seat_count

# The critic reads the view's facts, then each hand against the cards that the others really hold.
CRITIC_ROWS = VIEW_ROWS + MAX_SEATS * HAND_ROWS
MAX_CRITIC_FACTS = MAX_VIEW_FACTS + MAX_SEATS * 32
_LONGEST_DEAL = 256  # choices
_MEAN_MOVES = 8  # room for each choice's candidates


class Experience(NamedTuple):
    """A row for each choice, deal after deal, except in `move_facts`: a row for each candidate."""

    view_facts: Array
    critic_facts: Array
    seats: Array  # the seat to move, then the others in the order of the critic's outputs
    first_move: Array  # the choice's first row of `move_facts`; one more entry ends the last
    move_facts: Array
    chosen: Array
    chance: Array  # of the chosen move
    rewards: Array  # coins by seat, from this choice to the next
    last: Array  # whether the deal ended before another choice


def new_experience(choices: int) -> Experience:
    rows = choices + _LONGEST_DEAL
    return Experience(
        view_facts=np.zeros((rows, MAX_VIEW_FACTS), np.int16),
        critic_facts=np.zeros((rows, MAX_CRITIC_FACTS), np.int16),
        seats=np.zeros((rows, MAX_SEATS), np.int64),
        first_move=np.zeros(rows + 1, np.int64),
        move_facts=np.zeros(
            (choices * _MEAN_MOVES + _LONGEST_DEAL * MAX_CANDIDATES, MAX_MOVE_FACTS), np.int16
        ),
        chosen=np.zeros(rows, np.int64),
        chance=np.zeros(rows, np.float32),
        rewards=np.zeros((rows, MAX_SEATS), np.float32),
        last=np.zeros(rows, np.bool_),
    )


@entry_point
def self_play(
    weights: Weights,
    scratch: Scratch,
    s: Array,
    deck: Array,
    out: Experience,
    wanted: int,
    rng: int,
) -> tuple[int, int]:
    """Plays whole deals until `wanted` choices are kept. Returns the choices and the deals."""
    row = deals = 0
    while row < wanted and out.first_move[row] < wanted * _MEAN_MOVES:
        rng = mix(rng, 1)
        rules = _draw_rules(mix(rng, 2))
        opener = NOBODY if below(mix(rng, 3), 2) else below(mix(rng, 4), seat_count(rules))
        s[state.RULES] = rules
        deal_at_random(s, deck, opener, rng)
        deals += 1
        first_row = row
        while s[TURN] != NOBODY:
            n = sensible_moves(s, scratch.moves, scratch.stack)
            chosen = 0
            if n > 1:
                rng = mix(rng, 5)
                chosen = _choose(s, n, weights, scratch, rng)
                _keep(s, n, chosen, scratch, out, row)
                row += 1
            step(s, scratch.moves[chosen])
        # Until here `rewards` holds the running totals.
        for at in range(first_row, row):
            out.last[at] = at == row - 1
            for seat in range(MAX_SEATS):
                after = s[NET + seat] if out.last[at] else out.rewards[at + 1, seat]
                out.rewards[at, seat] = after - out.rewards[at, seat]
    return row, deals


@jitable
def _draw_rules(rng: int) -> int:
    """Standard rules three times in four, else a mix with each house rule in about a third."""
    if below(rng, 4):
        return 0
    rules = (0, state.TWO_PLAYERS, state.THREE_PLAYERS)[below(mix(rng, 0), 3)]
    for rule in (
        state.FOUR_PAIRS_ANYTIME,
        state.CHAIN_REFUND,
        state.COUNT_CARDS,
        state.NO_INSTANT_WINS,
    ):
        if not below(mix(rng, rule), 3):
            rules |= rule
    return rules


@jitable
def _choose(s: Array, n: int, weights: Weights, scratch: Scratch, rng: int) -> int:
    score_candidates(s, n, weights, scratch)
    fill_chances(n, scratch)
    left = rng / HASH_RANGE
    for i in range(n - 1):
        left -= scratch.chances[i]
        if left < 0:
            return i
    return n - 1


@jitable
def _keep(s: Array, n: int, chosen: int, scratch: Scratch, out: Experience, row: int) -> None:
    copy_row(scratch.view_facts, out.view_facts[row])
    for i in range(n):
        copy_row(scratch.move_facts[i], out.move_facts[out.first_move[row] + i])
    out.first_move[row + 1] = out.first_move[row] + n
    out.chosen[row] = chosen
    out.chance[row] = scratch.chances[chosen]
    for seat in range(MAX_SEATS):
        out.rewards[row, seat] = s[NET + seat]
    _order_seats(s, out.seats[row])
    _critic_facts(s, out.seats[row], scratch, out.critic_facts[row])


@jitable
def _order_seats(s: Array, seats: Array) -> None:
    """Those still in the deal from the seat to move on, as in the view's facts, then the rest."""
    seats[0] = s[TURN]
    waiting, gone = opponents(s), (1 << MAX_SEATS) - 1 & ~s[ACTIVE]
    for i in range(1, MAX_SEATS):
        seats[i] = next_seat(waiting if waiting else gone, s[TURN])
        waiting &= ~(1 << seats[i])
        gone &= ~(1 << seats[i])


@jitable
def _critic_facts(s: Array, seats: Array, scratch: Scratch, out: Array) -> None:
    n = live = 0
    while scratch.view_facts[n] >= 0:
        out[n] = scratch.view_facts[n]
        n += 1
    for i in range(s[ACTIVE].bit_count()):
        live |= s[HAND + seats[i]]
    for i in range(s[ACTIVE].bit_count()):
        hand, room = s[HAND + seats[i]], most_cards(s, s[ACTIVE] & ~(1 << seats[i]))
        n = hand_facts(hand, live ^ hand, room, VIEW_ROWS + i * HAND_ROWS, out, n, scratch.stack)
    out[n] = -1


@entry_point
def fill_returns(seen: Experience, values: Array, trace: float, returns: Array) -> None:
    """TD(λ) returns for every seat. `values` and `returns` are by seat."""
    for row in range(len(values) - 1, -1, -1):
        for seat in range(MAX_SEATS):
            returns[row, seat] = seen.rewards[row, seat]
            if not seen.last[row]:
                ahead = trace * returns[row + 1, seat] + (1 - trace) * values[row + 1, seat]
                returns[row, seat] += ahead
