"""A match's standings in words."""

from __future__ import annotations

from collections.abc import Sequence

from tienlen.standings import Standing
from tienlen.wording.language import tr, trn
from tienlen.wording.numbers import amount, signed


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


def standing_text(row: Standing) -> str:
    """One player's row, for a log or a screen reader."""
    parts = [
        f"{row.rank}. {row.name} {signed(row.net)}",
        trn("{count} deal won", "{count} deals won", row.places[0]),
        trn("{count} chop", "{count} chops", row.chops),
    ]
    return ", ".join(parts)


def balance_text(row: Standing) -> str:
    """Explains a balance that does not follow from what the player won. Otherwise empty."""
    parts = []
    if row.inherited:
        parts.append(tr("{coins} that came with the seat", coins=signed(row.inherited)))
    if row.refills:
        parts.append(tr("{coins} in refills", coins=signed(row.refills)))
    if not parts:
        return ""
    facts = {"name": row.name, "coins": amount(row.coins), "parts": ", ".join(parts)}
    return tr("{name}: the balance of {coins} includes {parts}.", **facts)
