"""One round of PPO: play with the current network, then learn once from each choice."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor

from tienlen.bots.kernel.playout import new_deck, new_position
from tienlen.bots.kernel.policy import new_scratch
from tienlen.bots.network import Array
from tienlen.bots.position import HASH_RANGE
from tienlen.lab.training.model import COIN_SCALE, Policy, new_critic
from tienlen.lab.training.selfplay import fill_returns, new_experience, self_play

CHOICES_A_ROUND = 32768
BATCH = 2048
CLIP = 0.2
TRACE = 0.85  # λ, from one choice to the next whoever makes it
LEARNING_RATES = (1e-3, 2e-5)  # at the start and at the end
ENTROPY_BONUSES = (0.06, 0.01)


@dataclass
class TrainingStats:
    deals: int = 0
    entropy: float = 0.0
    critic_error: float = 0.0  # in coins


class Learner:
    def __init__(self, seed: int) -> None:
        torch.manual_seed(seed)
        self.policy, self.critic = Policy(), new_critic()
        parameters = [*self.policy.parameters(), *self.critic.parameters()]
        self.optimiser = torch.optim.Adam(parameters, betas=(0.9, 0.99), eps=1e-6, fused=True)
        self._seed = seed
        self._seen = new_experience(CHOICES_A_ROUND)

    def parts(self) -> dict[str, Any]:
        """What a checkpoint holds."""
        return {"policy": self.policy, "critic": self.critic, "optimiser": self.optimiser}

    def learn(self, round_number: int, progress: float) -> TrainingStats:
        """`progress` runs from 0 to 1 over the whole training."""
        rng = np.random.default_rng([self._seed, round_number])
        weights, rng = self.policy.rounded(), int(rng.integers(HASH_RANGE))
        count, deals = self_play(
            weights, new_scratch(), new_position(), new_deck(), self._seen, CHOICES_A_ROUND, rng
        )
        targets, advantages = self._judge(count)
        self.optimiser.param_groups[0]["lr"] = _between(LEARNING_RATES, progress)
        stats, batches = (
            TrainingStats(deals),
            np.array_split(rng.permutation(count), count // BATCH),
        )
        for rows in batches:
            gain, entropy = self._policy_gain(rows, advantages[rows])
            error = (self.critic(self._seen.critic_facts[rows]) - targets[rows]).square().mean()
            self.optimiser.zero_grad()
            (error - gain - _between(ENTROPY_BONUSES, progress) * entropy).backward()
            self.optimiser.step()
            self.policy.keep_in_range()
            stats.entropy += entropy.item() / len(batches)
            stats.critic_error += COIN_SCALE * error.item() ** 0.5 / len(batches)
        return stats

    @torch.no_grad()
    def _judge(self, count: int) -> tuple[Tensor, Tensor]:
        """The critic's targets, and how much better than expected each choice turned out."""
        seats, facts = self._seen.seats[:count], self._seen.critic_facts[:count]
        values = torch.cat([self.critic(facts[at : at + BATCH]) for at in range(0, count, BATCH)])
        by_seat, returns = np.zeros((2, *values.shape), np.float32)
        np.put_along_axis(by_seat, seats, values.numpy() * COIN_SCALE, axis=1)
        fill_returns(self._seen, by_seat, TRACE, returns)
        targets = torch.from_numpy(np.take_along_axis(returns, seats, axis=1) / COIN_SCALE)
        advantages = targets[:, 0] - values[:, 0]
        return targets, (advantages - advantages.mean()) / advantages.std()

    def _policy_gain(self, rows: Array, advantages: Tensor) -> tuple[Tensor, Tensor]:
        seen = self._seen
        sizes = seen.first_move[rows + 1] - seen.first_move[rows]
        starts = np.cumsum(sizes) - sizes
        choice = np.repeat(np.arange(len(rows)), sizes)
        moves = np.arange(len(choice)) + (seen.first_move[rows] - starts)[choice]
        choice_of_move = torch.from_numpy(choice)
        logits = self.policy(seen.view_facts[rows], seen.move_facts[moves], choice_of_move)
        best = np.maximum.reduceat(logits.detach().numpy(), starts)
        logits = logits - torch.from_numpy(best[choice])
        totals = torch.zeros(len(rows)).index_add(0, choice_of_move, logits.exp())
        log_chances = logits - totals.log().index_select(0, choice_of_move)
        chances = log_chances.exp()
        chosen = torch.from_numpy(starts + seen.chosen[rows])
        ratio = chances.index_select(0, chosen) / torch.from_numpy(seen.chance[rows])
        gain = torch.minimum(ratio * advantages, ratio.clamp(1 - CLIP, 1 + CLIP) * advantages)
        return gain.mean(), -(chances * log_chances).sum() / len(rows)


def _between(ends: tuple[float, float], progress: float) -> float:
    return ends[0] + (ends[1] - ends[0]) * progress
