"""One round of PPO: play with the current network, then learn from a sample of its choices."""

from __future__ import annotations

from copy import deepcopy
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from tienlen.bots.kernel import fill_returns, new_experience, self_play
from tienlen.bots.network import Array, Shape, Weights, shape_of
from tienlen.bots.position import HASH_RANGE
from tienlen.bots.stakes import coin_spread
from tienlen.lab.training.model import Policy, new_critic
from tienlen.lab.training.variants import draw_rules
from tienlen.rules import Rules, rules_row

CHOICES_A_ROUND = 32768
RULES_A_ROUND = 128
CLIP = 0.2
TRACE = 0.85  # λ, from one choice to the next whoever makes it
CRITIC_SHARE = 0.4  # of choices; neighbours in a deal teach the critic much the same
AVERAGED_SHARE = 0.1  # about this much of the run, the latest part, makes up the result
_VALUED_AT_ONCE = 4096


class Schedule(NamedTuple):
    """Each pair is a value at the first round, and its limit as the run goes on.

    No value depends on the length of the run, so a run can be stopped or extended at any round.
    """

    learning_rates: tuple[float, float]
    critic_rates: tuple[float, float]
    entropy_bonuses: tuple[float, float]
    halfway: int  # the round at which each is halfway there
    steps: int  # in a round
    critic_alone: int  # rounds at the start in which only the critic learns, given trained weights


SCHEDULES = {
    "learn": Schedule((1.5e-3, 3e-5), (2e-3, 1e-4), (0.04, 0.004), 300, 16, 8),
    "refine": Schedule((1.6e-4, 2e-5), (1e-3, 1e-4), (0.01, 0.004), 600, 8, 60),
}


@dataclass
class TrainingStats:
    deals: int = 0
    entropy: float = 0.0
    critic_error: float = 0.0  # in units of reward


class Learner:
    """`average` is the result: a moving average of the policy, which is steadier and stronger."""

    def __init__(
        self,
        seed: int,
        game: str,
        schedule: Schedule,
        start: Weights | Shape,
        rival: Weights | None,
    ) -> None:
        shape = start if isinstance(start, Shape) else shape_of(start)
        torch.manual_seed(seed)
        self.policy, self.critic = Policy(shape), new_critic(min(2 * shape.view[0], 192))
        if isinstance(start, Weights):
            self.policy.start_from(start)
        else:
            schedule = schedule._replace(critic_alone=0)
        self.average = deepcopy(self.policy)
        groups = [{"params": part.parameters()} for part in (self.policy, self.critic)]
        self.optimiser = torch.optim.Adam(groups, betas=(0.9, 0.99), eps=1e-6, fused=True)
        self._seed, self._game, self._schedule, self._rival = seed, game, schedule, rival
        self._seen = new_experience(CHOICES_A_ROUND)

    def parts(self) -> dict[str, Any]:
        """What a checkpoint holds."""
        return {name: getattr(self, name) for name in ("policy", "average", "critic", "optimiser")}

    def learn(self, round_number: int) -> TrainingStats:
        rng, schedule = np.random.default_rng([self._seed, round_number]), self._schedule
        progress = round_number / (round_number + schedule.halfway)
        count, deals = self._play(rng)
        targets, advantages = self._judge(count)
        for_policy, for_critic = self.optimiser.param_groups
        for_policy["lr"] = _between(schedule.learning_rates, progress)
        for_critic["lr"] = _between(schedule.critic_rates, progress)

        # Importance sampling: a choice that was all but certain teaches little, so few of those are
        # kept, and each is weighted to stand for the ones left out.
        kept_share = np.clip(4 * (1 - self._seen.chance[:count]), 0.1, 1)
        choices = rng.permutation(np.flatnonzero(rng.random(count) < kept_share))
        weights = torch.from_numpy(schedule.steps / count / kept_share)
        positions = rng.permutation(count)[: int(count * CRITIC_SHARE)]

        stats = TrainingStats(deals)
        batches = (np.array_split(rows, schedule.steps) for rows in (choices, positions))
        for rows, critic_rows in zip(*batches, strict=True):
            values = self.critic(self._seen.critic_facts[critic_rows])
            loss = (values - targets[critic_rows]).square().mean()
            stats.critic_error += loss.item() ** 0.5 / schedule.steps
            if round_number >= schedule.critic_alone:
                gain, entropy = self._policy_gain(rows, advantages[rows], weights[rows])
                loss = loss - gain - _between(schedule.entropy_bonuses, progress) * entropy
                stats.entropy += entropy.item() / schedule.steps
            self.optimiser.zero_grad()
            loss.backward()
            self.optimiser.step()
            self.policy.keep_in_range()
        self._update_average(1 / (1 + AVERAGED_SHARE * round_number))
        return stats

    @torch.no_grad()
    def _update_average(self, share: float) -> None:
        for mean, latest in zip(self.average.parameters(), self.policy.parameters(), strict=True):
            mean.lerp_(latest, share)

    def _play(self, rng: np.random.Generator) -> tuple[int, int]:
        if self._rival:
            rules = [Rules(self._game)]
        else:
            rules = [draw_rules(rng, self._game) for _ in range(RULES_A_ROUND)]
        rows, units = list(map(rules_row, rules)), list(map(coin_spread, rules))
        seed = int(rng.integers(HASH_RANGE))
        return self_play(self.policy.rounded(), self._rival, rows, units, self._seen, seed)

    @torch.no_grad()
    def _judge(self, count: int) -> tuple[Tensor, Tensor]:
        """The critic's targets, and how much better than expected each choice turned out."""
        seats, facts = self._seen.seats[:count], self._seen.critic_facts[:count]
        parts = np.array_split(facts, count // _VALUED_AT_ONCE)
        values = torch.cat([self.critic(part) for part in parts])
        by_seat, returns = np.zeros((2, *values.shape), np.float32)
        np.put_along_axis(by_seat, seats, values.numpy(), axis=1)
        fill_returns(self._seen, by_seat, TRACE, returns)
        targets = torch.from_numpy(np.take_along_axis(returns, seats, axis=1))
        advantages = targets[:, 0] - values[:, 0]
        return targets, (advantages - advantages.mean()) / advantages.std()

    def _policy_gain(
        self, rows: Array, advantages: Tensor, weights: Tensor
    ) -> tuple[Tensor, Tensor]:
        """PPO's objective and the entropy, each as a weighted sum over these choices."""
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
        return (gain * weights).sum(), -(chances * log_chances * weights[choice_of_move]).sum()


def _between(ends: tuple[float, float], progress: float) -> float:
    return ends[0] + (ends[1] - ends[0]) * progress
