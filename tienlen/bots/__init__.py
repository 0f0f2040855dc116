"""The registry of the built-in bots."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import NamedTuple

from tienlen.bots.base import Bot as Bot
from tienlen.bots.base import BuiltInBot, MadeBot


class _Entry(NamedTuple):
    module: str  # imported on demand, because `hard` loads NumPy and `expert` the compiler
    class_name: str
    is_level: bool = True  # offered to players, and not only a yardstick
    is_slow: bool = False  # a move takes too long for an event loop, or for thousands of deals
    is_compiled: bool = True  # it can play a whole deal inside the kernel


_REGISTRY = {
    "random": _Entry("simple", "RandomBot", is_level=False),
    "greedy": _Entry("simple", "GreedyBot", is_level=False),
    "easy": _Entry("simple", "EasyBot"),
    "medium": _Entry("medium", "MediumBot"),
    "hard": _Entry("hard", "HardBot"),
    "expert": _Entry("expert", "ExpertBot", is_slow=True, is_compiled=False),
}
BOT_NAMES = tuple(_REGISTRY)
LEVELS = tuple(name for name, entry in _REGISTRY.items() if entry.is_level)
SLOW_BOTS = tuple(name for name, entry in _REGISTRY.items() if entry.is_slow)
COMPILED_BOTS = tuple(name for name, entry in _REGISTRY.items() if entry.is_compiled)
DEFAULT_LEVEL = "medium"


def make_bot(name: str, seed: str | int = 0) -> MadeBot:
    """One of `random`, `greedy`, `easy`, `medium`, `hard` and `expert`."""
    return built_in_bot(name, seed)


def built_in_bot(name: str, seed: str | int = 0) -> BuiltInBot:
    if name not in _REGISTRY:
        raise ValueError(f"unknown bot {name!r}; the known ones are {', '.join(BOT_NAMES)}")
    entry = _REGISTRY[name]
    bot: BuiltInBot = getattr(import_module(f"{__name__}.{entry.module}"), entry.class_name)(seed)
    return bot


@cache
def shared_bot(name: str) -> BuiltInBot:
    """The bot with the default seed. It keeps no state, so one serves every seat and table."""
    return built_in_bot(name)


def bots_for(seats: Sequence[str], level: str | None) -> list[str]:
    """A bot for each of a script's seats: `level`, or else the built-in ones that it names."""
    spare = next((name for name in seats if name in BOT_NAMES), DEFAULT_LEVEL)
    return [level or (name if name in BOT_NAMES else spare) for name in seats]
