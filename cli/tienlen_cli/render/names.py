"""Fits the names of the seats to the screen."""

from __future__ import annotations

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from tienlen.wording.language import tr
from tienlen.wording.names import translated
from tienlen.wording.text import plain_text
from tienlen_cli.render.text import clipped, styled
from tienlen_cli.tables import Player

NAME_WIDTH = 12
_KEPT_END = 3  # characters; a server tells two people of one name apart by the end


def player_names(players: Sequence[Player], me: int | None) -> list[str]:
    return screen_names([player.display_name for player in players], me)


def screen_names(given: Sequence[str], me: int | None) -> list[str]:
    """By seat. No two are alike, so nobody can pose as another, or as "You"."""
    names = [short_name(translated(plain_text(name))) for name in given]
    others = [name for seat, name in enumerate(names) if seat != me]
    if len({*others, tr("You")}) <= len(others):
        names = [f"{clipped(name, NAME_WIDTH - 2)}#{seat}" for seat, name in enumerate(names)]
    return [tr("You") if seat == me else name for seat, name in enumerate(names)]


def short_name(name: str) -> str:
    if cell_len(name) <= NAME_WIDTH:
        return name
    end = name[-_KEPT_END:]
    return clipped(name, NAME_WIDTH - cell_len(end)) + end


def bot_mark() -> Text:
    return styled(tr("[bot]"), "dim")
