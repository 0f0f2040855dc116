"""Draws a match's standings."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from rich.text import Text

from tienlen.standings import Standing
from tienlen.wording import labels
from tienlen.wording.language import tr, trn
from tienlen.wording.numbers import amount
from tienlen.wording.standings import balance_text, headline
from tienlen_cli.render.charts import sparklines
from tienlen_cli.render.event_lines import gain
from tienlen_cli.render.names import bot_mark, short_name
from tienlen_cli.render.text import columns, glued, joined, paragraph, ruled, styled, wrap
from tienlen_cli.tables import Scene

_WIDE = 60  # at this width or more, the standings are a table with a column for each place


def standings_page(rows: Sequence[Standing], scene: Scene, width: int) -> list[Text]:
    """Everyone's coins, places and chops, and then a chart of their winnings deal by deal."""
    if not rows:
        return paragraph(headline([], 0, 0), width)
    rows = [replace(row, name=row.name or tr("You")) for row in rows]
    explained = filter(None, map(balance_text, rows))
    leaders = [row.name for row in rows if row.rank == 1]
    names = [_label(row, scene) for row in rows]
    return [
        ruled(tr("Final standings") if scene.is_match_over else tr("Standings"), width, "bold"),
        *paragraph(headline(leaders, rows[0].net, len(rows[0].running_net)), width, "accent bold"),
        *_figures(rows, names, width),
        *(line for text in explained for line in paragraph(text, width, "dim", indent=2)),
        *(_chart(rows, names, width) if rows[0].running_net else []),
    ]


def _figures(rows: Sequence[Standing], names: list[Text], width: int) -> list[Text]:
    """On a narrow screen, the coins, the places and the chops go on a second line."""
    places = [labels.place_name(place + 1) for place in range(len(rows[0].places))]
    if width >= _WIDE:
        head = ["", "", tr("won"), tr("coins"), *places, tr("chops")]
        body: list[list[Text | str]] = [
            [f"{r.rank}.", name, gain(r.net), amount(r.coins), *map(str, (*r.places, r.chops))]
            for r, name in zip(rows, names, strict=True)
        ]
        return columns([[styled(text, "dim") for text in head], *body], width, "><>>>>>>>")
    lines = []
    for row, name in zip(rows, names, strict=True):
        facts = [tr("{coins} coins", coins=amount(row.coins))]
        facts += [f"{n}× {place}" for place, n in zip(places, row.places, strict=True) if n]
        facts += [trn("{count} chop", "{count} chops", row.chops)] * bool(row.chops)
        lines += wrap(joined([Text(f"{row.rank}."), name, gain(row.net)]), width, 3)
        lines += paragraph("   " + ", ".join(map(glued, facts)), width, "dim", 3)
    return lines


def _chart(rows: Sequence[Standing], names: list[Text], width: int) -> list[Text]:
    room = max(width - max(name.cell_len for name in names) - 2, width // 3)
    curves = sparklines([(0, *row.running_net) for row in rows], room)
    styles = ("gain" if row.net > 0 else "loss" if row.net else "dim" for row in rows)
    lines = columns(zip(names, map(styled, curves, styles), strict=True), width)
    return [ruled(tr("Coins won, deal by deal"), width), *lines]


def _label(row: Standing, scene: Scene) -> Text:
    if row.seated and row.seat == scene.seat and not row.bot:
        return styled(tr("You"), "accent bold")
    name = styled(glued(short_name(row.name)), "" if row.seated else "dim")
    is_bot = row.bot or (row.seated and scene.players[row.seat].is_bot)
    return joined([name, bot_mark()]) if is_bot and scene.has_others else name
