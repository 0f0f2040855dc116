"""`tienlen host`."""

from __future__ import annotations

import math
import shlex
import time
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from tienlen.wording.language import tr
from tienlen_cli import flags, values
from tienlen_cli.render.qr import captioned, qr_code
from tienlen_cli.render.terminal import Terminal
from tienlen_cli.session.options import PlayOptions
from tienlen_cli.session.session import Session, open_session
from tienlen_cli.storage import data_folder
from tienlen_cli.tables import Scene, TableError
from tienlen_service.settings import (
    HttpStartError,
    Listening,
    Settings,
    StartError,
    is_loopback,
    join_address,
)

if TYPE_CHECKING:
    from tienlen_cli.tables.remote import RemoteTable
    from tienlen_cli.tables.server import Server

_EVERY_ADDRESS = "0.0.0.0"
_USUAL_HTTP_PORT = 13053  # fixed, since a browser stores its seat under the page's address
_LAST_EVENTS_SECONDS = 5  # a piped host serves on this long, so that friends see the game end


@click.command()
@flags.table_options
@flags.play_options
@click.option("--table", metavar="ID", help="Reopen a table that you hosted before.")
@click.option(
    "--host",
    "interface",
    default=_EVERY_ADDRESS,
    show_default=True,
    help="The address to listen on.",
)
@click.option(
    "--port",
    type=values.PORT,
    metavar="PORT",
    help=f"0 picks one.  [default: {flags.USUAL_PORT}, or any if that is taken]",
)
@click.option(
    "--http-port",
    type=values.PORT,
    metavar="PORT",
    help=f"For browsers; 0 picks one.  [default: {_USUAL_HTTP_PORT}, or any if that is taken]",
)
def host(interface: str, port: int | None, http_port: int | None, **given: Any) -> None:
    """Open a table on this machine for friends to join.

    It seats two people unless --humans says otherwise. It prints a link and a QR code for phones
    and browsers, and a line to paste for terminals. The game is not encrypted, so host it on a
    network that you trust.
    """
    from tienlen_cli.session import online
    from tienlen_cli.session.seating import Seating
    from tienlen_cli.tables.server import Server
    from tienlen_service.invitations import is_every_address

    options = PlayOptions(**given)
    if options.table is None:
        options = options._replace(humans=options.humans or 2)
    with open_session(options) as session:
        listening = _listen(session.exits, interface, port, http_port)
        own = "127.0.0.1" if is_every_address(interface) else interface
        address = join_address(own, listening.port)
        server = Server(address)
        seating = Seating(session, server, "host")
        table = seating.take_seat()
        keeps_seat = online.play_seat(session, table, lambda: _invite(session, listening, table))
        table.close()
        if keeps_seat and _has_people(table.scene):
            seating.keep_also_as(address, table)  # for another terminal, while this one serves on
            way_back = server.command("play", table_id=table.table_id)
            session.frontend.farewell(tr(online.SEAT_IS_KEPT), way_back)
        _serve_until_friends_leave(session, server, table.table_id)
        if keeps_seat:
            reopen = _reopening(listening, table.table_id)
            session.frontend.farewell(tr("The table is closed. To reopen it:"), reopen)


def _listen(exits: ExitStack, interface: str, port: int | None, http_port: int | None) -> Listening:
    """Starts the server. If a default port is taken, it uses any free one."""
    from tienlen_service.server import background_server

    settings = Settings(
        host=interface,
        port=flags.USUAL_PORT if port is None else port,
        http_port=_USUAL_HTTP_PORT if http_port is None else http_port,
        db=data_folder("host.db"),
    )
    found: list[Listening] = []
    while not found:
        try:
            exits.enter_context(background_server(settings, found.append))
        except HttpStartError as error:
            if http_port is None and settings.http_port:
                settings = replace(settings, http_port=0)
            else:
                click.echo(tr("Browsers cannot join: {cause}", cause=error), err=True)
                settings = replace(settings, http_port=None)
        except StartError as error:
            if port is not None or not settings.port:
                raise click.ClickException(str(error)) from None
            settings = replace(settings, port=0)
    return found[0]


def _invite(session: Session, listening: Listening, table: RemoteTable) -> None:
    from tienlen_cli.tables.server import Server
    from tienlen_service.invitations import offered_addresses, qr_rows, table_link

    frontend, offered = session.frontend, offered_addresses(listening.host)
    page = listening.web_url(offered[0])
    link = table_link(page, table.table_id) if page else None
    server = Server(join_address(offered[0], listening.port))
    command = server.command("play", table_id=table.table_id)
    frontend.invite(table.table_id, command, tr("Friends at a terminal join with:"), link)
    draws = not session.options.as_json and Terminal(session.options.ascii_only).unicode
    code = qr_code(qr_rows(link), frontend.width) if link and draws else []
    advice = tr("Scan this code with a phone; scroll up if its top is hidden.")
    caution = _caution(offered)
    if not frontend.attended:
        if code:
            frontend.say(code)
            frontend.note(advice)
        click.echo(caution, err=True)
    elif code:
        # On a short screen a page hides the table, which is acceptable only before the first deal.
        show = frontend.page if table.scene.view is None else frontend.say
        show(captioned(code, f"{advice} {caution}", frontend.width))
    else:
        frontend.note(caution)


def _caution(offered: list[str]) -> str:
    if is_loopback(offered[0]):
        return tr("Only this machine can reach the table.")
    text = tr("The game is not encrypted: play on a network that you trust.")
    if others := ", ".join(offered[1:4]):
        text += " " + tr("This machine's other addresses: {addresses}", addresses=others)
    return text


def _reopening(listening: Listening, table_id: str) -> str:
    """The line that brings the table back at the address where friends are waiting for it."""
    words = ["tienlen", "host", "--table", table_id]
    for flag, value, usual in [
        ("--host", listening.host, _EVERY_ADDRESS),
        ("--port", listening.port, flags.USUAL_PORT),
        ("--http-port", listening.http_port, _USUAL_HTTP_PORT),
    ]:
        if value not in (usual, None):
            words += [flag, str(value)]
    return shlex.join(words)


def _serve_until_friends_leave(session: Session, server: Server, table_id: str) -> None:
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
    others = (player for seat, player in enumerate(scene.players) if seat != scene.seat)
    present = any(not (player.bot or player.vacant or player.away) for player in others)
    return present and scene.view is not None
