"""`tienlen watch`."""

from __future__ import annotations

from typing import Any

import click

from tienlen_cli.play import flags
from tienlen_cli.play.choices import Choices
from tienlen_cli.play.sitting import sit_down


@click.command()
@click.argument("table_id", metavar="[ID]", required=False)
@flags.server(default=flags.USUAL_SERVER, show_default=True, help="The table's server.")
@click.option("--table", metavar="ID", help="The table, as in the line that friends paste.")
@flags.securing
@flags.watching
def watch(table_id: str | None, table: str | None, **given: Any) -> None:
    """Follow a table as a spectator. No hand is shown until its deal ends."""
    from tienlen_cli.tables.remote import Server

    named = {table_id, table} - {None}
    if len(named) != 1:
        raise click.UsageError("name one table; `tienlen tables --all` lists the public ones")
    choices = Choices(table=named.pop(), **given)
    with sit_down(choices) as sitting:
        server = Server(given["server"], choices.tls, choices.tls_ca)
        watched = server.watch_table(choices.table or "")
        sitting.exits.callback(watched.close)
        sitting.play(watched)
