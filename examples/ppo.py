"""Trains Stable-Baselines3's PPO against three `medium` bots, and makes a bot of it.

pip install ".[rl]" sb3-contrib
python examples/ppo.py 300000                  # steps; writes ppo.zip
tienlen arena examples.ppo:trained greedy
"""

import sys
from functools import cache
from typing import Any

import gymnasium
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import tienlen.rl

torch.set_num_threads(1)  # the network is small, and the arena already uses every core


class OneSeat(gymnasium.Env[Any, Any]):
    """Seat 0 of the environment, as the single-agent one that the library trains on."""

    def __init__(self) -> None:
        self.game = tienlen.rl.env(bots={1: "medium", 2: "medium", 3: "medium"})
        self.observation_space = self.game.observation_space("player_0")["observation"]
        self.action_space = self.game.action_space("player_0")

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, dict[str, Any]]:
        self.game.reset(seed)
        self.seen = self.game.observe("player_0")
        return self.seen["observation"], {}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        self.game.step(action)
        self.seen, coins, is_over, _, info = self.game.last()
        return self.seen["observation"], coins / 20, is_over, False, info

    def action_masks(self) -> Any:
        return self.seen["action_mask"].astype(np.bool_)


@cache
def trained() -> tienlen.rl.PolicyBot:
    model = MaskablePPO.load("ppo.zip")

    def policy(seen: dict[str, Any]) -> Any:
        mask = seen["action_mask"].astype(np.bool_)
        return model.predict(seen["observation"], action_masks=mask, deterministic=True)[0]

    return tienlen.rl.PolicyBot(policy)


if __name__ == "__main__":
    games = make_vec_env(OneSeat, n_envs=32, seed=0)
    settings: dict[str, Any] = {"n_steps": 128, "batch_size": 512, "n_epochs": 4, "gamma": 1.0}
    model = MaskablePPO("MlpPolicy", games, learning_rate=1e-3, seed=0, **settings)
    model.learn(int(sys.argv[1])).save("ppo.zip")
