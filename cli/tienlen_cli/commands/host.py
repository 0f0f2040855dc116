"""`tienlen host`."""

from __future__ import annotations

import math
import time
from contextlib import ExitStack, closing, suppress
from typing import TYPE_CHECKING, Any

import click

from tienlen.wording.language import tr
from tienlen_cli import flags, values
from tienlen_cli.session.options import PlayOptions
from tienlen_cli.session.session import Session, open_session
from tienlen_cli.storage import data_folder
from tienlen_cli.tables import Scene, TableError

if TYPE_CHECKING:
    from tienlen_cli.tables.remote import Server

_LAST_EVENTS_SECONDS = 5  # for friends to get the end of a game, when nobody is at this terminal


@click.command()
@flags.inviting
@flags.playing
@click.option("--table", metavar="ID", help="Reopen a table that you hosted before.")
@click.option(
    "--host", "interface", default="0.0.0.0", show_default=True, help="The address to listen on."
)
@click.option(
    "--port",
    type=values.PORT,
    metavar="PORT",
    help=f"0 picks one.  [default: {flags.USUAL_PORT}, or any if that is taken]",
)
def host(interface: str, port: int | None, **given: Any) -> None:
    """Open a table on this machine for friends to join.

    It seats two people unless --humans says otherwise, and prints the line that the others paste.
    The game is not encrypted, so host it on a network that you trust.
    """
    from tienlen_cli.session import online
    from tienlen_cli.tables.remote import Server
    from tienlen_service.settings import join_address

    options = PlayOptions(**given)
    if options.table is None:
        options = options._replace(humans=options.humans or 2)
    with open_session(options) as session:
        port = _listen(session.exits, interface, port)
        own, offered = _addresses(interface)
        server = Server(join_address(own, port))
        table = online.take_seat(session, server, "host")

        def greet() -> None:
            command = online.table_command("play", join_address(offered[0], port), table.table_id)
            session.frontend.invite(table.table_id, command, tr("Friends join with:"))
            click.echo(_caution(offered), err=True)

        session.play(table, greet)
        table.close()
        _serve_on(session, server, table.table_id)


def _listen(exits: ExitStack, interface: str, port: int | None) -> int:
    from tienlen_service.server import background_server
    from tienlen_service.settings import Settings, StartError

    def start(port: int) -> int:
        settings = Settings(host=interface, port=port, db=data_folder("host.db"))
        return exits.enter_context(background_server(settings))

    if port is None:
        with suppress(StartError):
            return start(flags.USUAL_PORT)
    try:
        return start(port or 0)
    except StartError as error:
        raise click.ClickException(str(error)) from None


def _addresses(interface: str) -> tuple[str, list[str]]:
    """The address that this process connects to, and those to offer to friends."""
    from tienlen_cli.session.addresses import network_addresses

    if interface in ("0.0.0.0", "::"):
        return "127.0.0.1", network_addresses() or ["127.0.0.1"]
    return interface, [interface]


def _caution(offered: list[str]) -> str:
    from tienlen_service.settings import is_loopback

    if is_loopback(offered[0]):
        return tr("Only this machine can reach the table.")
    text = tr("The game is not encrypted: play on a network that you trust.")
    if others := ", ".join(offered[1:4]):
        text += " " + tr("This machine's other addresses: {addresses}", addresses=others)
    return text


def _serve_on(session: Session, server: Server, table_id: str) -> None:
    """Keeps the table up for the friends who are still at it."""
    attended = session.frontend.attended
    deadline = time.monotonic() + (math.inf if attended else _LAST_EVENTS_SECONDS)
    with suppress(TableError, KeyboardInterrupt), closing(server.watch_table(table_id)) as table:
        if attended and _has_people(table.scene):
            session.frontend.farewell(
                tr("Your friends are still playing. Ctrl-C closes the table.")
            )
        while _has_people(table.scene) and time.monotonic() < deadline:
            table.poll(0.1)


def _has_people(scene: Scene) -> bool:
    present = any(not (player.bot or player.vacant or player.away) for player in scene.players)
    return present and scene.view is not None
