"""Tiến lên: an exact engine and bots. Only the names in `__all__` are public."""

from tienlen.api import Match, read_record
from tienlen.bots import Bot, make_bot
from tienlen.cards import Card
from tienlen.deal import Deal
from tienlen.errors import IllegalMove
from tienlen.events import Event
from tienlen.move import Move
from tienlen.rules import Rules
from tienlen.view import View

__version__ = "1.0.0"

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
    "make_bot",
    "read_record",
]
