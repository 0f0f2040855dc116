"""The policy network, in whole numbers so that every machine gets the same scores.

The rows of a view's facts are summed and pass through the view's layers, once. The rows of each
move's facts are added to the result, and pass through the move's layers to a score. NumPy here,
the kernel and the training all follow the layers that the weights hold.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from tienlen.bots.features import MOVE_ROWS, VIEW_ROWS
from tienlen.core.state import FOLLOW_SUIT

Array = Any  # a NumPy array; the kernel passes them where Python passes lists and dicts

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
NORTHERN_WEIGHTS_FILE = Path(__file__).with_name("northern.npz")  # for `follow-suit`
WEIGHTS_VERSION = 3

# The kernel works on whole vectors of this many units, and has room for the widest layer.
LANES = 32
MAX_WIDTH = 256

# Fixed point. With these bounds a layer's sums stay below 2**31.
SHIFT = 9
ONE = 1 << SHIFT
MAX_ACTIVATION = 8 * ONE - 1
MAX_WEIGHT = 2 * ONE


class Shape(NamedTuple):
    """The width of the summed facts, then of each layer. The moves begin where the view ends."""

    view: tuple[int, ...]
    move: tuple[int, ...]


SHAPES = {"full": Shape((256, 128, 96), (96, 32)), "small": Shape((64, 64, 64), (64, 32))}


class Layer(NamedTuple):
    matrix: Array  # int16, with a row for each output
    bias: Array  # int32


class Weights(NamedTuple):
    view_rows: Array  # int16, with a row for each fact
    view_layers: tuple[Layer, ...]
    move_rows: Array
    move_layers: tuple[Layer, ...]
    score: Array


def shape_of(weights: Weights) -> Shape:
    view = weights.view_rows.shape[1], *(len(layer.bias) for layer in weights.view_layers)
    move = weights.move_rows.shape[1], *(len(layer.bias) for layer in weights.move_layers)
    return Shape(view, move)


def shipped_weights(flags: int) -> Weights:
    """The network that plays under these house rules."""
    return _loaded_once(NORTHERN_WEIGHTS_FILE if flags & FOLLOW_SUIT else WEIGHTS_FILE)


@cache
def _loaded_once(path: Path) -> Weights:
    return load_weights(path)


def load_weights(path: Path) -> Weights:
    """Checks every array against the stored shape, because the kernel checks no bounds."""
    unfit = ValueError(f"{path} was trained for another version of the network")
    with np.load(path, allow_pickle=False) as stored:

        def array(name: str, *size: int, dtype: type = np.int16) -> Array:
            found = stored.get(name)
            if found is None or found.shape != size or found.dtype != dtype:
                raise unfit
            return np.ascontiguousarray(found)

        def layers(part: str, widths: tuple[int, ...]) -> tuple[Layer, ...]:
            return tuple(
                Layer(
                    array(f"{part}_matrix_{i}", outputs, inputs),
                    array(f"{part}_bias_{i}", outputs, dtype=np.int32),
                )
                for i, (inputs, outputs) in enumerate(pairwise(widths))
            )

        if stored.get("version") != WEIGHTS_VERSION:
            raise unfit
        view, move = (tuple(stored[f"{part}_widths"].tolist()) for part in Shape._fields)
        if view[-1] != move[0] or any(width % LANES or width > MAX_WIDTH for width in view + move):
            raise unfit
        return Weights(
            array("view_rows", VIEW_ROWS, view[0]),
            layers("view", view),
            array("move_rows", MOVE_ROWS, move[0]),
            layers("move", move),
            array("score", move[-1]),
        )


def save_weights(weights: Weights, path: Path) -> None:
    arrays = {"version": WEIGHTS_VERSION, "score": weights.score}
    for part, widths in shape_of(weights)._asdict().items():
        arrays |= {f"{part}_widths": widths, f"{part}_rows": getattr(weights, f"{part}_rows")}
        for i, layer in enumerate(getattr(weights, f"{part}_layers")):
            arrays |= {f"{part}_matrix_{i}": layer.matrix, f"{part}_bias_{i}": layer.bias}
    draft = path.with_suffix(".draft.npz")
    np.savez_compressed(draft, **arrays)
    draft.replace(path)


def score_moves(weights: Weights, view: Sequence[int], moves: Sequence[Sequence[int]]) -> list[int]:
    """Each move's logit, times ONE, from the facts of the view and of the moves."""
    context = _through(weights.view_layers, weights.view_rows[view].sum(axis=0, dtype=np.int16))
    summed = np.array([weights.move_rows[facts].sum(axis=0, dtype=np.int16) for facts in moves])
    last = _activate(_through(weights.move_layers, summed + context))
    scores: list[int] = (last @ weights.score >> SHIFT).tolist()
    return scores


def _through(layers: tuple[Layer, ...], values: Array) -> Array:
    for matrix, bias in layers:
        values = (_activate(values) @ matrix.T + bias) >> SHIFT
    return values


def _activate(sums: Array) -> Array:
    return np.minimum(np.maximum(sums, 0), MAX_ACTIVATION).astype(np.int32)
