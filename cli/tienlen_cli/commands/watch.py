"""`tienlen watch`."""

from __future__ import annotations

from typing import Any

import click

from tienlen_cli import flags
from tienlen_cli.session.options import PlayOptions
from tienlen_cli.session.session import sit_down


@click.command()
@flags.server(default=flags.USUAL_SERVER, show_default=True, help="The table's server.")
@click.option("--table", metavar="ID", required=True, help="As in the line that friends paste.")
@flags.securing
@flags.watching
def watch(server: str, table: str, **given: Any) -> None:
    """Follow a table as a spectator. No hand is shown until its deal ends."""
    from tienlen_cli.tables.remote import Server

    choices = PlayOptions(table=table, **given)
    with sit_down(choices) as sitting:
        watched = Server(server, choices.tls, choices.tls_ca).watch_table(table)
        sitting.exits.callback(watched.close)
        sitting.play(watched)
