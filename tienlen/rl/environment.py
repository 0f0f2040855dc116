"""A PettingZoo environment in which an episode is one deal, and the rewards are its coins."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from tienlen.bots import shared_bot
from tienlen.deal import Deal
from tienlen.rl import encoding
from tienlen.rl.encoding import Observation
from tienlen.rules import STANDARD, Rules, RulesLike
from tienlen.shuffle import normal_seed, random_seed

_NO_DEAL = "no deal is being played: call reset()"


class Environment(AECEnv[str, Observation, int]):  # type: ignore[misc]  # PettingZoo has no types
    metadata: ClassVar = {"name": "tienlen_v1", "render_modes": [], "is_parallelizable": False}
    render_mode = None

    def __init__(self, rules: Rules, bots: Mapping[int, str]) -> None:
        super().__init__()
        if not set(bots) < set(range(rules.seats)):
            raise ValueError(f"bots may take some of the seats 0 to {rules.seats - 1}, but not all")
        self._rules = rules
        self._bots = {seat: shared_bot(name) for seat, name in bots.items()}
        self._seats = {f"player_{seat}": seat for seat in range(rules.seats) if seat not in bots}
        self._seed, self._number = random_seed(), 0
        self.possible_agents = list(self._seats)
        self.agents: list[str] = []
        self.action_spaces = {a: spaces.Discrete(encoding.ACTION_COUNT) for a in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (encoding.OBSERVATION_SIZE,), np.int8),
                action_mask=spaces.Box(0, 1, (encoding.ACTION_COUNT,), np.int8),
            )
            for agent in self._seats
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deals the seed's first deal, or else the next, skipping any that no agent would play."""
        if seed is not None:
            self._seed, self._number = normal_seed(seed), 0
        while True:
            self._number += 1
            self._deal = Deal.from_seed(self._seed, self._number, rules=self._rules)
            self._let_bots_play()
            if not self._deal.is_over:
                break
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._select()

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        """Before the first `reset`, PettingZoo's own would end at once and say nothing."""
        if not self._number:
            raise RuntimeError(_NO_DEAL)
        return super().agent_iter(max_iter)

    def observe(self, agent: str) -> Observation:
        if (seat := self._seats[agent]) == self._deal.turn:
            return encoding.observe(self._view, self._actions)
        return encoding.observe(self._deal.view(seat), {})

    def step(self, action: int | None) -> None:
        """An action that the mask forbids is a `ValueError`, and changes nothing."""
        if not self.agents:
            raise RuntimeError(_NO_DEAL)
        if self._deal.is_over:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError("only an agent whose episode has ended may step with None")
        before = self._deal.net
        self._deal.apply(encoding.move_for(action, self._actions))
        self._let_bots_play()
        net = self._deal.net
        self._cumulative_rewards[self.agent_selection] = 0
        self.rewards = {agent: net[seat] - before[seat] for agent, seat in self._seats.items()}
        self._accumulate_rewards()
        if self._deal.is_over:  # a seat that has gone out waits for this, to be paid
            self.terminations = dict.fromkeys(self.agents, True)
        else:
            self._select()

    def _let_bots_play(self) -> None:
        while (seat := self._deal.turn) in self._bots:
            self._deal.apply(self._bots[seat].choose(self._deal.view(seat)))

    def _select(self) -> None:
        self._view = self._deal.view(self._deal.turn)
        self._actions = encoding.legal_actions(self._view)
        self.agent_selection = f"player_{self._deal.turn}"


def env(rules: RulesLike = STANDARD, *, bots: Mapping[int, str] | None = None) -> Environment:
    """`bots` seats built-in bots, as in `{1: "hard"}`. The other seats are the agents."""
    return Environment(Rules(rules), bots or {})
