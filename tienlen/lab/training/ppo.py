"""One round of PPO: play with the current network, then learn from a sample of its choices."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from tienlen.bots.kernel import Experience, fill_returns, new_experience, self_play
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
CRITIC_ALONE = 60  # rounds in which a new critic catches up, before given weights are changed
_THREADS = 2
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


SCHEDULES = {
    "learn": Schedule((1.5e-3, 3e-5), (2e-3, 1e-4), (0.04, 0.004), 300, 16),
    "refine": Schedule((1.6e-4, 2e-5), (1e-3, 1e-4), (0.01, 0.004), 600, 8),
}


class TrainingStats(NamedTuple):
    deals: int
    entropy: float
    critic_error: float  # in units of reward


class _Sample(NamedTuple):
    """One thread's share of a round: its deals, and the choices and positions to learn from."""

    seen: Experience
    deals: int
    targets: Tensor  # the critic's, by position
    advantages: Tensor  # how much better than expected each choice turned out
    weights: Tensor  # of each choice, in its batch
    choices: list[Array]  # the rows of each of the policy's batches
    positions: list[Array]  # the rows of each of the critic's batches


class Learner:
    """`average` is the result: a moving average of the policy, which is steadier and stronger.

    Each of two threads plays half of a round. Then one trains the policy and the other the critic.
    They share nothing that either changes, so the result does not depend on the number of cores.
    """

    def __init__(
        self,
        seed: int,
        game: str,
        schedule: Schedule,
        start: Weights | Shape,
        rival: Weights | None,
        first_round: int = 0,
    ) -> None:
        shape = start if isinstance(start, Shape) else shape_of(start)
        torch.manual_seed(seed)
        self.policy, self.critic = Policy(shape), new_critic(min(2 * shape.view[0], 192))
        self._policy_learns_from = first_round
        if isinstance(start, Weights):
            self.policy.start_from(start)
            self._policy_learns_from += CRITIC_ALONE
        self.average = deepcopy(self.policy)
        self.policy_optimiser, self.critic_optimiser = (
            torch.optim.Adam(part.parameters(), betas=(0.9, 0.99), eps=1e-6, fused=True)
            for part in (self.policy, self.critic)
        )
        self._seed, self._game, self._schedule, self._rival = seed, game, schedule, rival
        self._buffers = [new_experience(CHOICES_A_ROUND // _THREADS) for _ in range(_THREADS)]
        # Compiles on this thread, which shows the progress and can be interrupted.
        self._play(new_experience(1), np.random.default_rng(seed))

    def parts(self) -> dict[str, Any]:
        """What a checkpoint holds."""
        names = "policy", "average", "critic", "policy_optimiser", "critic_optimiser"
        return {name: getattr(self, name) for name in names}

    def learn(self, round_number: int) -> TrainingStats:
        progress = round_number / (round_number + self._schedule.halfway)
        is_warming_up = round_number < self._policy_learns_from
        rngs = np.random.default_rng([self._seed, round_number]).spawn(_THREADS)
        with ThreadPoolExecutor(_THREADS) as threads:
            samples = list(threads.map(self._sample, self._buffers, rngs))
            error = threads.submit(self._train_critic, samples, 0 if is_warming_up else progress)
            entropy = 0.0 if is_warming_up else self._train_policy(samples, progress)
        self._update_average(1 / (1 + AVERAGED_SHARE * round_number))
        return TrainingStats(sum(sample.deals for sample in samples), entropy, error.result())

    def _sample(self, seen: Experience, rng: np.random.Generator) -> _Sample:
        count, deals = self._play(seen, rng)
        steps = self._schedule.steps // _THREADS
        # Importance sampling: a choice that was all but certain teaches little, so few of those are
        # kept, and each is weighted to stand for the ones left out.
        kept_share = np.clip(4 * (1 - seen.chance[:count]), 0.1, 1)
        choices = rng.permutation(np.flatnonzero(rng.random(count) < kept_share))
        positions = rng.permutation(count)[: int(count * CRITIC_SHARE)]
        return _Sample(
            seen,
            deals,
            *self._judge(seen, count),
            torch.from_numpy(steps / count / kept_share),
            np.array_split(choices, steps),
            np.array_split(positions, steps),
        )

    def _play(self, seen: Experience, rng: np.random.Generator) -> tuple[int, int]:
        if self._rival:
            rules = [Rules(self._game)]
        else:
            rules = [draw_rules(rng, self._game) for _ in range(RULES_A_ROUND // _THREADS)]
        rows, units = list(map(rules_row, rules)), list(map(coin_spread, rules))
        seed = int(rng.integers(HASH_RANGE))
        return self_play(self.policy.rounded(), self._rival, rows, units, seen, seed)

    @torch.no_grad()
    def _judge(self, seen: Experience, count: int) -> tuple[Tensor, Tensor]:
        """The critic's targets and the choices' advantages."""
        seats, facts = seen.seats[:count], seen.critic_facts[:count]
        parts = np.array_split(facts, count // _VALUED_AT_ONCE)
        values = torch.cat([self.critic(part) for part in parts])
        by_seat, returns = np.zeros((2, *values.shape), np.float32)
        np.put_along_axis(by_seat, seats, values.numpy(), axis=1)
        fill_returns(seen, by_seat, TRACE, returns)
        targets = torch.from_numpy(np.take_along_axis(returns, seats, axis=1))
        advantages = targets[:, 0] - values[:, 0]
        return targets, (advantages - advantages.mean()) / advantages.std()

    def _train_critic(self, samples: list[_Sample], progress: float) -> float:
        """Returns its mean error."""
        rate, errors = _between(self._schedule.critic_rates, progress), []
        for sample in samples:
            for rows in sample.positions:
                values = self.critic(sample.seen.critic_facts[rows])
                loss = (values - sample.targets[rows]).square().mean()
                _descend(self.critic_optimiser, rate, loss)
                errors.append(loss.item() ** 0.5)
        return fmean(errors)

    def _train_policy(self, samples: list[_Sample], progress: float) -> float:
        """Returns its mean entropy."""
        rate, entropies = _between(self._schedule.learning_rates, progress), []
        bonus = _between(self._schedule.entropy_bonuses, progress)
        for sample in samples:
            for rows in sample.choices:
                gain, entropy = self._policy_gain(sample, rows)
                _descend(self.policy_optimiser, rate, -gain - bonus * entropy)
                self.policy.keep_in_range()
                entropies.append(entropy.item())
        return fmean(entropies)

    def _policy_gain(self, sample: _Sample, rows: Array) -> tuple[Tensor, Tensor]:
        """PPO's objective and the entropy, each as a weighted sum over these choices."""
        seen, advantages, weights = sample.seen, sample.advantages[rows], sample.weights[rows]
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

    @torch.no_grad()
    def _update_average(self, share: float) -> None:
        for mean, latest in zip(self.average.parameters(), self.policy.parameters(), strict=True):
            mean.lerp_(latest, share)


def _descend(optimiser: torch.optim.Optimizer, rate: float, loss: Tensor) -> None:
    optimiser.param_groups[0]["lr"] = rate
    optimiser.zero_grad()
    loss.backward()  # type: ignore[no-untyped-call]
    optimiser.step()


def _between(ends: tuple[float, float], progress: float) -> float:
    return ends[0] + (ends[1] - ends[0]) * progress
