"""What the seats are called on the screen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from tienlen.wording.language import tr
from tienlen.wording.text import plain_text
from tienlen_cli.render.text import (
    clipped,
)
from tienlen_cli.tables import Player

NICKNAMES = ("Mai", "Lan", "Minh", "Hoa")  # of the bots, by seat
NAME_WIDTH = 12


def seat_names(players: Sequence[Player], me: int | None) -> list[str]:
    """What each seat is called on screen. No two are alike, so nobody can pose as another."""
    names = [tr("You") if at == me else _name(at, player) for at, player in enumerate(players)]
    uses = Counter([*names, tr("You")] if me is None else names)
    return [
        name if uses[name] == 1 or at == me else f"{clipped(name, NAME_WIDTH - 2)}#{at}"
        for at, name in enumerate(names)
    ]


def _name(seat: int, player: Player) -> str:
    if player.bot:
        return NICKNAMES[seat]
    return clipped(plain_text(player.name).strip(), NAME_WIDTH) or tr("Seat {seat}", seat=seat)
