"""The built-in players, by name."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from importlib import import_module

from tienlen.bots.base import Bot as Bot
from tienlen.bots.base import BuiltInBot, MadeBot

LEVELS = ("easy", "medium", "hard", "expert")
DEFAULT_LEVEL = "medium"

# Imported on demand: `hard` loads NumPy, and `expert` the compiler.
_CLASSES = {
    "random": ("yardsticks", "RandomBot"),
    "greedy": ("yardsticks", "GreedyBot"),
    "easy": ("heuristics", "EasyBot"),
    "medium": ("heuristics", "MediumBot"),
    "hard": ("hard", "HardBot"),
    "expert": ("expert", "ExpertBot"),
}
BOT_NAMES = tuple(_CLASSES)
COMPILED_BOTS = BOT_NAMES[:-1]  # those that can play a whole deal inside the kernel


def make_bot(name: str, seed: str | int = 0) -> MadeBot:
    """One of `random`, `greedy`, `easy`, `medium`, `hard` and `expert`."""
    return built_in_bot(name, seed)


def built_in_bot(name: str, seed: str | int = 0) -> BuiltInBot:
    if name not in _CLASSES:
        raise ValueError(f"unknown bot {name!r}; the known ones are {', '.join(BOT_NAMES)}")
    module, attribute = _CLASSES[name]
    bot: BuiltInBot = getattr(import_module(f"{__name__}.{module}"), attribute)(seed)
    return bot


@cache
def shared_bot(name: str) -> BuiltInBot:
    """With the default seed. It keeps no state, so one serves every seat and table."""
    return built_in_bot(name)


def bots_for(seats: Sequence[str], level: str | None) -> list[str]:
    """A bot for each of a script's seats: `level`, or else the built-in ones that it names."""
    spare = next((name for name in seats if name in BOT_NAMES), DEFAULT_LEVEL)
    return [level or (name if name in BOT_NAMES else spare) for name in seats]
