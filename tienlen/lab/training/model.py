"""The network and its critic in PyTorch, and the way from `Weights` to the first and back."""

from __future__ import annotations

from itertools import pairwise
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from tienlen.bots.features import MOVE_ROWS, VIEW_ROWS
from tienlen.bots.kernel import CRITIC_ROWS, gather_rows, scatter_rows
from tienlen.bots.network import MAX_ACTIVATION, MAX_WEIGHT, ONE, Array, Layer, Shape, Weights
from tienlen.bots.rule_features import RULE_MOVE_ROWS, RULE_VIEW_ROWS
from tienlen.core.state import MAX_SEATS

# Few deals have any one house rule or price, so their rows learn this many times as fast.
_RULE_ROWS_PACE = 6.0
_HALF = ONE // 2  # added to a bias, it makes the shift that follows round to nearest


class Policy(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.view_rows = _FactSum(VIEW_ROWS, shape.view[0], 0.05, RULE_VIEW_ROWS)
        self.view_layers = nn.ModuleList(nn.Linear(*sizes) for sizes in pairwise(shape.view))
        self.move_rows = _FactSum(MOVE_ROWS, shape.move[0], 0.08, RULE_MOVE_ROWS)
        self.move_layers = nn.ModuleList(nn.Linear(*sizes) for sizes in pairwise(shape.move))
        self.score = nn.Linear(shape.move[-1], 1, bias=False)

    def forward(self, view_facts: Array, move_facts: Array, choice_of_move: Tensor) -> Tensor:
        context = _through(self.view_layers, self.view_rows(view_facts))
        moves = self.move_rows(move_facts) + context.index_select(0, choice_of_move)
        logits: Tensor = self.score(_activate(_through(self.move_layers, moves)))
        return logits[:, 0]

    @torch.no_grad()
    def keep_in_range(self) -> None:
        for layer in self._layers():
            layer.weight.clamp_(-MAX_WEIGHT / ONE, MAX_WEIGHT / ONE)

    @torch.no_grad()
    def start_from(self, weights: Weights) -> None:
        """Takes the values of a network of the same shape, so that `rounded` gives it back."""
        for part, rows in (self.view_rows, weights.view_rows), (self.move_rows, weights.move_rows):
            part.values.copy_(torch.tensor(rows) / ONE / part.pace)
        stored = weights.view_layers + weights.move_layers
        for layer, (matrix, bias) in zip(self._layers(), stored, strict=True):
            layer.weight.copy_(torch.tensor(matrix) / ONE)
            layer.bias.copy_(torch.tensor(bias - _HALF) / (ONE * ONE))
        self.score.weight.copy_(torch.tensor(weights.score) / ONE)

    def rounded(self) -> Weights:
        def whole(values: Tensor, scale: int = ONE, dtype: type = np.int16) -> Array:
            return (values.detach() * scale).round().numpy().astype(dtype)

        layers = tuple(
            Layer(whole(layer.weight), whole(layer.bias, ONE * ONE, np.int32) + _HALF)
            for layer in self._layers()
        )
        return Weights(
            whole(self.view_rows.rows()),
            layers[: len(self.view_layers)],
            whole(self.move_rows.rows()),
            layers[len(self.view_layers) :],
            whole(self.score.weight[0]),
        )

    def _layers(self) -> list[Any]:
        return [*self.view_layers, *self.move_layers]


def new_critic(width: int) -> nn.Module:
    """Sees every hand, so it exists in training only. Gives each seat's reward still to come."""
    return nn.Sequential(
        _FactSum(CRITIC_ROWS, width, 0.04),
        nn.ReLU(inplace=True),
        nn.Linear(width, width // 2),
        nn.ReLU(inplace=True),
        nn.Linear(width // 2, 64),
        nn.ReLU(inplace=True),
        nn.Linear(64, MAX_SEATS),
    )


def _through(layers: nn.ModuleList, values: Tensor) -> Tensor:
    for layer in layers:
        values = layer(_activate(values))
    return values


def _activate(sums: Tensor) -> Tensor:
    return nn.functional.hardtanh(sums, 0.0, MAX_ACTIVATION / ONE)


class _FactSum(nn.Module):
    """Sums a row for each fact, as `nn.EmbeddingBag` does, but with a faster backward pass."""

    def __init__(self, facts: int, width: int, spread: float, rule_rows: int = 0) -> None:
        super().__init__()
        self.pace = torch.ones(facts, 1)
        self.pace[facts - rule_rows :] = _RULE_ROWS_PACE
        self.values = nn.Parameter(torch.randn(facts, width) * spread / self.pace)

    def rows(self) -> Tensor:
        return self.values * self.pace

    def forward(self, facts: Array) -> Tensor:
        sums: Tensor = _Gather.apply(self.rows(), facts)  # type: ignore[no-untyped-call]
        return sums


class _Gather(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, rows: Tensor, facts: Array) -> Tensor:
        ctx.facts, ctx.shape = facts, rows.shape
        sums = torch.empty(len(facts), rows.shape[1])
        gather_rows(rows.detach().numpy(), facts, sums.numpy())
        return sums

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        rows = torch.zeros(ctx.shape)
        scatter_rows(gradients[0].contiguous().numpy(), ctx.facts, rows.numpy())
        return rows, None
