"""`tienlen watch`."""

from __future__ import annotations

from typing import Any

import click

from tienlen_cli import flags
from tienlen_cli.session.options import PlayOptions
from tienlen_cli.session.session import open_session


@click.command()
@flags.server(default=flags.USUAL_SERVER, show_default=True, help="The table's server.")
@click.option("--table", metavar="ID", required=True, help="As in the line that friends paste.")
@flags.securing
@flags.watching
def watch(server: str, table: str, **given: Any) -> None:
    """Follow a table as a spectator. No hand is shown until its deal ends."""
    from tienlen_cli.tables.server import Server

    options = PlayOptions(table=table, **given)
    with open_session(options) as session:
        watched = Server(server, options.tls, options.tls_ca).watch_table(table)
        session.exits.callback(watched.close)
        session.play(watched)
