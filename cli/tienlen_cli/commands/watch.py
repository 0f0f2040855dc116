"""`tienlen watch`."""

from __future__ import annotations

from typing import Any

import click

from tienlen_cli import flags
from tienlen_cli.session.options import PlayOptions
from tienlen_cli.session.session import open_session
from tienlen_service.address import Address


@click.command()
@flags.link
@flags.server(help=f"The table's server.  [default: {flags.USUAL_SERVER}]")
@click.option("--table", metavar="ID", help="As in the line that friends paste.")
@flags.tls_options
@flags.watch_options
def watch(link: Address | None, **given: Any) -> None:
    """Follow a table as a spectator, by its LINK or with --table.

    No hand is shown until its deal ends.
    """
    from tienlen_cli.session.profiles import MachineProfile
    from tienlen_cli.tables.server import Server

    options = PlayOptions(**given).with_link(link)
    if options.table is None:
        raise click.UsageError("name a table, by its link or with --table")
    server = Server(options.server or flags.USUAL_SERVER, options.tls, options.tls_ca)
    with open_session(options) as session:
        watched = MachineProfile(server).signed_in_if_possible().watch_table(options.table)
        session.exits.callback(watched.close)
        session.play(watched)
