"""The policy network, in whole numbers so that every machine gets the same scores.

A trunk reads the view once, and a small head scores each move against what the trunk made of it.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from tienlen.bots.features import MOVE_ROWS, VIEW_ROWS

Array = Any  # a NumPy array; the kernel passes them where Python passes lists and dicts

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
WEIGHTS_VERSION = 1

VIEW_WIDTH = 256
TRUNK_WIDTH = 128
MOVE_WIDTH = 96
HEAD_WIDTH = 32

# Fixed point. With these bounds a layer's sums stay below 2**31.
SHIFT = 9
ONE = 1 << SHIFT
MAX_ACTIVATION = 8 * ONE - 1
MAX_WEIGHT = 2 * ONE


class Weights(NamedTuple):
    """Matrices are int16, with a row for each fact or output. Biases are int32."""

    view_rows: Array
    trunk: Array
    trunk_bias: Array
    context: Array
    context_bias: Array
    move_rows: Array
    head: Array
    head_bias: Array
    score: Array


@cache
def shipped_weights() -> Weights:
    return load_weights(WEIGHTS_FILE)


def load_weights(path: Path) -> Weights:
    with np.load(path, allow_pickle=False) as stored:
        weights = Weights(*(stored[name] for name in Weights._fields))
        fits = len(weights.view_rows) == VIEW_ROWS and len(weights.move_rows) == MOVE_ROWS
        if stored["version"] != WEIGHTS_VERSION or not fits:
            raise ValueError(f"{path} was trained for another version of the network")
    return weights


def save_weights(weights: Weights, path: Path) -> None:
    draft = path.with_suffix(".draft.npz")
    np.savez_compressed(draft, version=WEIGHTS_VERSION, **weights._asdict())
    draft.replace(path)


def score_moves(weights: Weights, view: Sequence[int], moves: Sequence[Sequence[int]]) -> list[int]:
    """Each move's logit, times ONE, from the facts of the view and of the moves."""
    seen = _activate(weights.view_rows[view].sum(axis=0, dtype=np.int16))
    trunk = _activate(_layer(seen, weights.trunk, weights.trunk_bias))
    context = _layer(trunk, weights.context, weights.context_bias)
    summed = np.array([weights.move_rows[facts].sum(axis=0, dtype=np.int16) for facts in moves])
    head = _activate(_layer(_activate(summed + context), weights.head, weights.head_bias))
    scores: list[int] = (head @ weights.score >> SHIFT).tolist()
    return scores


def _layer(inputs: Array, matrix: Array, bias: Array) -> Array:
    return (inputs @ matrix.T + bias) >> SHIFT


def _activate(sums: Array) -> Array:
    return np.minimum(np.maximum(sums, 0), MAX_ACTIVATION).astype(np.int32)
