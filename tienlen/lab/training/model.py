"""The network and its critic in PyTorch, and the rounding that turns the first into `Weights`."""

from __future__ import annotations

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from tienlen.bots.features import MOVE_ROWS, VIEW_ROWS
from tienlen.bots.kernel.compiler import entry_point
from tienlen.bots.kernel.intrinsics import add_to_rows, sum_rows
from tienlen.bots.network import (
    HEAD_WIDTH,
    MAX_ACTIVATION,
    MAX_WEIGHT,
    MOVE_WIDTH,
    ONE,
    TRUNK_WIDTH,
    VIEW_WIDTH,
    Array,
    Weights,
)
from tienlen.core.state import MAX_SEATS
from tienlen.lab.training.selfplay import CRITIC_ROWS

COIN_SCALE = 20.0  # the critic's unit


class Policy(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.view = _FactSum(VIEW_ROWS, VIEW_WIDTH, 0.05)
        self.trunk = nn.Linear(VIEW_WIDTH, TRUNK_WIDTH)
        self.context = nn.Linear(TRUNK_WIDTH, MOVE_WIDTH)
        self.move = _FactSum(MOVE_ROWS, MOVE_WIDTH, 0.08)
        self.head = nn.Linear(MOVE_WIDTH, HEAD_WIDTH)
        self.score = nn.Linear(HEAD_WIDTH, 1, bias=False)

    def forward(self, view_facts: Array, move_facts: Array, choice_of_move: Tensor) -> Tensor:
        context = self.context(_activate(self.trunk(_activate(self.view(view_facts)))))
        moves = self.move(move_facts) + context.index_select(0, choice_of_move)
        logits: Tensor = self.score(_activate(self.head(_activate(moves))))
        return logits[:, 0]

    @torch.no_grad()
    def keep_in_range(self) -> None:
        for layer in (self.trunk, self.context, self.head):
            layer.weight.clamp_(-MAX_WEIGHT / ONE, MAX_WEIGHT / ONE)

    def rounded(self) -> Weights:
        def whole(values: Tensor, scale: int, dtype: type) -> Array:
            return (values.detach() * scale).round().numpy().astype(dtype)

        def layer(linear: nn.Linear) -> tuple[Array, Array]:
            # The half makes the shift that follows round to nearest.
            bias = whole(linear.bias, ONE * ONE, np.int32) + ONE // 2
            return whole(linear.weight, ONE, np.int16), bias

        return Weights(
            whole(self.view.rows, ONE, np.int16),
            *layer(self.trunk),
            *layer(self.context),
            whole(self.move.rows, ONE, np.int16),
            *layer(self.head),
            whole(self.score.weight[0], ONE, np.int16),
        )


def new_critic() -> nn.Module:
    """Sees every hand, so it exists in training only. Gives each seat's coins still to come."""
    return nn.Sequential(
        _FactSum(CRITIC_ROWS, 192, 0.04),
        nn.ReLU(inplace=True),
        nn.Linear(192, 96),
        nn.ReLU(inplace=True),
        nn.Linear(96, 64),
        nn.ReLU(inplace=True),
        nn.Linear(64, MAX_SEATS),
    )


def _activate(sums: Tensor) -> Tensor:
    return nn.functional.hardtanh(sums, 0.0, MAX_ACTIVATION / ONE)


class _FactSum(nn.Module):
    """Sums a row for each fact, as `nn.EmbeddingBag` does, but with a faster backward pass."""

    def __init__(self, facts: int, width: int, spread: float) -> None:
        super().__init__()
        self.rows = nn.Parameter(torch.randn(facts, width) * spread)

    def forward(self, facts: Array) -> Tensor:
        sums: Tensor = _Gather.apply(self.rows, facts)  # type: ignore[no-untyped-call]
        return sums


class _Gather(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, rows: Tensor, facts: Array) -> Tensor:
        ctx.facts, ctx.shape = facts, rows.shape
        sums = torch.empty(len(facts), rows.shape[1])
        _gather(rows.detach().numpy(), facts, sums.numpy())
        return sums

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        rows = torch.zeros(ctx.shape)
        _scatter(gradients[0].contiguous().numpy(), ctx.facts, rows.numpy())
        return rows, None


@entry_point
def _gather(rows: Array, facts: Array, sums: Array) -> None:
    for sample in range(len(facts)):
        sum_rows(rows, facts[sample], sums[sample])


@entry_point
def _scatter(gradient: Array, facts: Array, rows: Array) -> None:
    for sample in range(len(facts)):
        add_to_rows(rows, facts[sample], gradient[sample])
