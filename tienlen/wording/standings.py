"""A match's standings in words."""

from __future__ import annotations

from collections.abc import Sequence

from tienlen.wording.language import tr, trn
from tienlen.wording.numbers import signed


def headline(leaders: Sequence[str], net: int, deals: int) -> str:
    """Who is ahead, and with what. Several leaders are level with each other."""
    if not deals:
        return tr("No deal has been finished yet.")
    return trn(
        "First after {count} deal: {names}, with {net}.",
        "First after {count} deals: {names}, with {net}.",
        deals,
        names=", ".join(leaders),
        net=signed(net),
    )


def standing_text(rank: int, name: str, net: int, wins: int, chops: int) -> str:
    """One player's row, for a log or a screen reader."""
    parts = [
        f"{rank}. {name} {signed(net)}",
        trn("{count} deal won", "{count} deals won", wins),
        trn("{count} chop", "{count} chops", chops),
    ]
    return ", ".join(parts)
