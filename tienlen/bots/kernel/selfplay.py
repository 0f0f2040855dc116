"""The compiled half of training: the network plays itself, and every choice is kept."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tienlen.bots.candidates import MAX_CANDIDATES, sensible_moves
from tienlen.bots.features import MAX_MOVE_FACTS, MAX_VIEW_FACTS, VIEW_ROWS
from tienlen.bots.hand_features import HAND_ROWS, MAX_HAND_FACTS, hand_facts
from tienlen.bots.kernel.compiler import entry_point
from tienlen.bots.kernel.intrinsics import add_to_rows, sum_rows
from tienlen.bots.kernel.playout import (
    below,
    copy_row,
    deal_at_random,
    draw_index,
    new_position,
    step,
)
from tienlen.bots.kernel.policy import (
    Scratch,
    best_of,
    fill_chances,
    new_scratch,
    rate_hard,
    score_candidates,
)
from tienlen.bots.network import Array, Weights
from tienlen.bots.planner import hand_cost
from tienlen.bots.position import mix, most_cards, opponents
from tienlen.core.state import (
    ACTIVE,
    HAND,
    MAX_SEATS,
    NET,
    NOBODY,
    RULES,
    TURN,
    RulesRow,
    next_seat,
    seat_count,
)

# The critic reads the view's facts, then each hand against the cards that the others really hold.
CRITIC_ROWS = VIEW_ROWS + MAX_SEATS * HAND_ROWS
_MAX_CRITIC_FACTS = MAX_VIEW_FACTS + MAX_SEATS * MAX_HAND_FACTS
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
    rewards: Array  # by seat, from this choice to the next
    last: Array  # whether the deal ended before another choice


def new_experience(choices: int) -> Experience:
    rows = choices + _LONGEST_DEAL
    return Experience(
        view_facts=np.zeros((rows, MAX_VIEW_FACTS), np.int16),
        critic_facts=np.zeros((rows, _MAX_CRITIC_FACTS), np.int16),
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


def self_play(
    weights: Weights,
    rival: Weights | None,
    rules: Sequence[RulesRow],
    units: Sequence[float],
    out: Experience,
    rng: int,
) -> tuple[int, int]:
    """Fills `out` with whole deals, and returns how many choices and deals that took.

    The deals go through `rules` in turn. A reward is coins over the unit of the deal's rules.
    With a `rival`, the network has seat 0 alone, and the others play as `hard` with those weights.
    """
    deck = 1 << np.arange(52, dtype=np.int64)
    tables = np.array(rules, np.int64), np.array(units, np.float64)
    players = weights, rival or weights, 1 if rival else MAX_SEATS
    return _self_play(*players, *tables, new_scratch(), new_position(), deck, out, rng)


@entry_point
def _self_play(
    weights: Weights,
    rival: Weights,
    learners: int,
    rules: Array,
    units: Array,
    scratch: Scratch,
    s: Array,
    deck: Array,
    out: Experience,
    rng: int,
) -> tuple[int, int]:
    wanted = len(out.chosen) - _LONGEST_DEAL
    row = deals = 0
    while row < wanted and out.first_move[row] < wanted * _MEAN_MOVES:
        rng = mix(rng, 1)
        copy_row(rules[deals % len(rules)], s)
        opener = NOBODY if below(mix(rng, 3), 2) else below(mix(rng, 4), seat_count(s[RULES]))
        deal_at_random(s, deck, opener, rng)
        first_row = row
        while s[TURN] != NOBODY:
            if s[TURN] >= learners:
                step(s, scratch.moves[best_of(scratch.scores, rate_hard(s, rival, scratch))])
                continue
            n = sensible_moves(s, scratch.moves, scratch.stack)
            chosen = 0
            if n > 1:
                rng = mix(rng, 5)
                score_candidates(s, n, weights, scratch)
                fill_chances(n, scratch)
                chosen = draw_index(scratch.chances, n, rng)
                _keep(s, n, chosen, scratch, out, row)
                row += 1
            step(s, scratch.moves[chosen])
        # Until here `rewards` holds the running totals.
        for at in range(first_row, row):
            out.last[at] = at == row - 1
            for seat in range(MAX_SEATS):
                after = s[NET + seat] if out.last[at] else out.rewards[at + 1, seat]
                out.rewards[at, seat] = (after - out.rewards[at, seat]) / units[deals % len(units)]
        deals += 1
    return row, deals


def _keep(s: Array, n: int, chosen: int, scratch: Scratch, out: Experience, row: int) -> None:
    _copy_facts(scratch.view_facts, out.view_facts[row])
    for i in range(n):
        _copy_facts(scratch.move_facts[i], out.move_facts[out.first_move[row] + i])
    out.first_move[row + 1] = out.first_move[row] + n
    out.chosen[row] = chosen
    out.chance[row] = scratch.chances[chosen]
    for seat in range(MAX_SEATS):
        out.rewards[row, seat] = s[NET + seat]
    _order_seats(s, out.seats[row])
    _critic_facts(s, out.seats[row], scratch.view_facts, scratch.stack, out.critic_facts[row])


def _copy_facts(source: Array, target: Array) -> int:
    n = 0
    while source[n] >= 0:
        target[n] = source[n]
        n += 1
    target[n] = -1
    return n


def _order_seats(s: Array, seats: Array) -> None:
    """Those still in the deal from the seat to move on, as in the view's facts, then the rest."""
    seats[0] = s[TURN]
    waiting, gone = opponents(s), (1 << MAX_SEATS) - 1 & ~s[ACTIVE]
    for i in range(1, MAX_SEATS):
        seats[i] = next_seat(waiting if waiting else gone, s[TURN])
        waiting &= ~(1 << seats[i])
        gone &= ~(1 << seats[i])


def _critic_facts(s: Array, seats: Array, view: Array, stack: Array, out: Array) -> None:
    n, live = _copy_facts(view, out), 0
    for i in range(s[ACTIVE].bit_count()):
        live |= s[HAND + seats[i]]
    for i in range(s[ACTIVE].bit_count()):
        hand, room = s[HAND + seats[i]], most_cards(s, s[ACTIVE] & ~(1 << seats[i]))
        cost, base = hand_cost(hand, s[RULES], stack), VIEW_ROWS + i * HAND_ROWS
        n = hand_facts(hand, cost, live ^ hand, room, s[RULES], base, out, n, stack)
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


@entry_point
def gather_rows(rows: Array, facts: Array, sums: Array) -> None:
    """Sums the rows of each sample's facts."""
    for sample in range(len(facts)):
        sum_rows(rows, facts[sample], sums[sample])


@entry_point
def scatter_rows(gradient: Array, facts: Array, rows: Array) -> None:
    """Adds each sample's gradient to the rows of its facts."""
    for sample in range(len(facts)):
        add_to_rows(rows, facts[sample], gradient[sample])
