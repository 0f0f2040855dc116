"""The network inside the kernel: the sums of `network.score_moves`, with nothing allocated."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from tienlen.bots.biases import bias
from tienlen.bots.candidates import MAX_CANDIDATES, sensible_moves
from tienlen.bots.features import MAX_MOVE_FACTS, MAX_VIEW_FACTS, move_facts, view_facts
from tienlen.bots.kernel.intrinsics import multiply, sum_rows
from tienlen.bots.network import MAX_ACTIVATION, MAX_WIDTH, ONE, SHIFT, Array, Layer, Weights
from tienlen.bots.planner import STACK_SIZE, hand_cost
from tienlen.core.movegen import MAX_MOVES
from tienlen.core.state import HAND, RULES, TURN


class Scratch(NamedTuple):
    """One thread's scratch space. A list of facts ends with -1."""

    moves: Array
    scores: Array
    chances: Array
    stack: Array
    view_facts: Array
    move_facts: Array
    inputs: Array
    outputs: Array
    context: Array


def new_scratch() -> Scratch:
    return Scratch(
        moves=np.zeros(MAX_MOVES, np.int64),
        scores=np.zeros(MAX_MOVES, np.int64),
        chances=np.zeros(MAX_CANDIDATES, np.float64),
        stack=np.zeros(STACK_SIZE, np.int64),
        view_facts=np.zeros(MAX_VIEW_FACTS, np.int16),
        move_facts=np.zeros((MAX_CANDIDATES, MAX_MOVE_FACTS), np.int16),
        inputs=np.zeros(MAX_WIDTH, np.int16),
        outputs=np.zeros(MAX_WIDTH, np.int32),
        context=np.zeros(MAX_WIDTH, np.int32),
    )


def score_candidates(s: Array, n: int, weights: Weights, scratch: Scratch) -> None:
    """Fills `scratch.scores` for the first `n` of `scratch.moves`."""
    list_facts(s, n, scratch)
    score_facts(n, weights, scratch)


def list_facts(s: Array, n: int, scratch: Scratch) -> None:
    """Lists the facts of the view and of the first `n` moves. They serve for any network."""
    scratch.view_facts[view_facts(s, scratch.view_facts, scratch.stack)] = -1
    cost = hand_cost(s[HAND + s[TURN]], s[RULES], scratch.stack)
    for move in range(n):
        facts = scratch.move_facts[move]
        facts[move_facts(s, scratch.moves[move], cost, facts, scratch.stack)] = -1


def score_facts(n: int, weights: Weights, scratch: Scratch) -> None:
    """Fills `scratch.scores` from the facts that `list_facts` has left."""
    inputs, outputs, context = scratch.inputs, scratch.outputs, scratch.context
    sum_rows(weights.view_rows, scratch.view_facts, inputs)
    for i in range(weights.view_rows.shape[1]):
        context[i] = inputs[i]
    for layer in weights.view_layers:
        _apply(layer, context, inputs)
    for move in range(n):
        sum_rows(weights.move_rows, scratch.move_facts[move], inputs)
        for i in range(weights.move_rows.shape[1]):
            outputs[i] = inputs[i] + context[i]
        for layer in weights.move_layers:
            _apply(layer, outputs, inputs)
        score = 0
        for i in range(len(weights.score)):
            score += _activate(outputs[i]) * weights.score[i]
        scratch.scores[move] = score >> SHIFT


def best_of(scores: Array, n: int) -> int:
    best = 0
    for i in range(1, n):
        if scores[i] > scores[best]:
            best = i
    return best


def fill_chances(n: int, scratch: Scratch) -> None:
    """The softmax of the scores. It uses no `exp`, whose last digit differs between machines."""
    best, total = scratch.scores[best_of(scratch.scores, n)], 0.0
    for i in range(n):
        chance = max(1.0 + (scratch.scores[i] - best) / (ONE * 4096.0), 0.995)
        for _ in range(12):
            chance *= chance
        scratch.chances[i] = chance
        total += chance
    for i in range(n):
        scratch.chances[i] /= total


def rate_hard(s: Array, weights: Weights, scratch: Scratch) -> int:
    """Fills `scratch.moves` and `scratch.scores` as `hard` sees them, and returns their count."""
    n = sensible_moves(s, scratch.moves, scratch.stack)
    if n > 1:
        score_candidates(s, n, weights, scratch)
        add_biases(s, n, scratch)
    return n


def add_biases(s: Array, n: int, scratch: Scratch) -> None:
    for i in range(n):
        scratch.scores[i] += ONE * bias(s, scratch.moves[i])


def _activate(value: int) -> np.int32:
    return min(max(np.int32(value), np.int32(0)), np.int32(MAX_ACTIVATION))


def _apply(layer: Layer, values: Array, inputs: Array) -> None:
    """Replaces `values` with the layer's outputs."""
    matrix, offsets = layer
    for i in range(matrix.shape[1]):
        inputs[i] = _activate(values[i])
    multiply(matrix, inputs, values)
    for i in range(len(offsets)):
        values[i] = np.int32(values[i] + offsets[i]) >> SHIFT
