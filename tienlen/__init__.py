"""Tiến lên: an exact engine and bots. Only the names in `__all__` are public."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tienlen.api import Match, read_record
from tienlen.bots import Bot, make_bot
from tienlen.cards import Card
from tienlen.coach import review
from tienlen.deal import Deal
from tienlen.errors import IllegalMove
from tienlen.events import Event
from tienlen.move import Move
from tienlen.rules import Rules
from tienlen.view import View

if TYPE_CHECKING:
    from tienlen.lab.arena import arena

__version__ = "1.2.0"

__all__ = [
    "Bot",
    "Card",
    "Deal",
    "Event",
    "IllegalMove",
    "Match",
    "Move",
    "Rules",
    "View",
    "arena",
    "make_bot",
    "read_record",
    "review",
]


def __getattr__(name: str) -> Any:
    """Loads the arena, and the environment with its extra, only for those who use them."""
    if name == "arena":
        return import_module("tienlen.lab.arena").arena
    if name == "rl":
        return import_module("tienlen.rl")
    raise AttributeError(f"module 'tienlen' has no attribute {name!r}")
