"""What the seats are called on the screen. A server names its players, and this shortens them."""

from __future__ import annotations

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from tienlen.wording.language import tr
from tienlen.wording.names import NICKNAMES
from tienlen.wording.text import plain_text
from tienlen_cli.render.text import clipped, styled
from tienlen_cli.tables import Player

NAME_WIDTH = 12
_KEPT_END = 3  # characters; a server tells two people of one name apart by the end


def seat_names(players: Sequence[Player], me: int | None) -> list[str]:
    """No two are alike, so nobody can pose as another, or as "You"."""
    names = [short_name(full_name(seat, player)) for seat, player in enumerate(players)]
    others = [name for seat, name in enumerate(names) if seat != me]
    if len({*others, tr("You")}) <= len(others):
        names = [f"{clipped(name, NAME_WIDTH - 2)}#{seat}" for seat, name in enumerate(names)]
    return [tr("You") if seat == me else name for seat, name in enumerate(names)]


def full_name(seat: int, player: Player) -> str:
    given = player.display_name or (NICKNAMES[seat] if player.bot else player.name)
    return plain_text(given).strip() or tr("Seat {seat}", seat=seat)


def short_name(name: str) -> str:
    if cell_len(name) <= NAME_WIDTH:
        return name
    end = name[-_KEPT_END:]
    return clipped(name, NAME_WIDTH - cell_len(end)) + end


def bot_mark() -> Text:
    return styled(tr("[bot]"), "dim")
