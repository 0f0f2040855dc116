"""Tiến lên for reinforcement learning. It needs the extra `rl`. Only `__all__` is public."""

from tienlen.rl.encoding import PolicyBot
from tienlen.rl.environment import env

__all__ = ["PolicyBot", "env"]
