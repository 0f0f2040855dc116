"""`tienlen tables`."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

import click
from rich.text import Text

from tienlen.wording import labels
from tienlen.wording.language import tr, trn
from tienlen.wording.rules import short_names
from tienlen_cli import flags
from tienlen_cli.render.names import bot_mark, player_names
from tienlen_cli.render.terminal import Terminal
from tienlen_cli.render.text import paragraph, styled
from tienlen_cli.storage.settings import choose_language

if TYPE_CHECKING:
    from tienlen_cli.tables.server import Listed
    from tienlen_service.address import Address


@click.command()
@flags.server("address", default=flags.USUAL_SERVER, show_default=True, help="The server to ask.")
@click.option("--all", "include_full", is_flag=True, help="Also list full tables, to watch.")
@flags.tls_options
@flags.json()
@flags.language_options
def tables(
    address: Address,
    include_full: bool,
    tls: bool,
    tls_ca: str | None,
    as_json: bool,
    lang: str | None,
    ascii_only: bool,
) -> None:
    """List a server's public tables that have a free seat."""
    from tienlen_cli.session.profiles import MachineProfile
    from tienlen_cli.tables.server import Server, reporting_refusals

    choose_language(lang)
    server = Server(address, tls, tls_ca)
    with reporting_refusals():
        # A program that joins as a guest could not sit at a rated table.
        rated = include_full or not as_json
        found = (
            MachineProfile(server)
            .signed_in_if_possible()
            .list_tables(include_full=include_full, rated=rated)
        )
    terminal = Terminal(ascii_only)
    width = terminal.width
    for table in found:
        if as_json:
            click.echo(json.dumps(_as_json(table)))
        else:
            verb = "play" if _is_open(table) else "watch"
            command = server.command(verb, table_id=table.table_id)
            terminal.show([*_summary(table, width), styled("  " + command, "accent")])
    if not found and not as_json:
        terminal.show(paragraph(tr("No public table has a free seat."), width))


def _free_seats(table: Listed) -> int:
    return sum(player.vacant for player in table.players)


def _is_open(table: Listed) -> bool:
    if table.state:
        return table.state == "open"
    has_bots = any(player.bot for player in table.players)
    admits_latecomers = table.hosting is not None and table.hosting.admits_latecomers
    return bool(_free_seats(table)) or (admits_latecomers and has_bots)


def _as_json(table: Listed) -> dict[str, object]:
    return {
        "id": table.table_id,
        "rules": table.rules.names,
        "players": [{"name": p.name, "bot": p.bot, "vacant": p.vacant} for p in table.players],
        "started": table.started,
        "arranged": table.chosen_cards,
        "rated": table.is_rated,
    }


def _summary(table: Listed, width: int) -> list[Text]:
    named = zip(player_names(table.players, None), table.players, strict=True)
    people = ", ".join(
        f"{name} {bot_mark()}" if player.is_bot else name
        for name, player in named
        if not (player.bot or player.vacant)
    )
    levels = dict.fromkeys(labels.level_name(player.bot) for player in table.players if player.bot)
    free = trn("{count} free seat", "{count} free seats", _free_seats(table))
    parts = [people, free, *[tr("rated")] * table.is_rated, *levels, *short_names(table.rules)]
    parts += [tr("under way")] * table.started + [tr("chosen cards")] * table.chosen_cards
    if hosting := table.hosting:
        parts += [trn("{count} deal", "{count} deals", hosting.deals)] * bool(hosting.deals)
        parts += [tr("hints on") if hosting.hints else tr("hints off")]
        parts += [tr("latecomers get a seat")] * (table.started and _is_open(table))
    return paragraph(" · ".join(filter(None, parts)), width, "bold", indent=2)
