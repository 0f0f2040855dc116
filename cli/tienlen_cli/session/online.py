"""Sits down at a table on a server."""

from __future__ import annotations

import shlex

import click

from tienlen.bots import BOT_NAMES
from tienlen.wording.language import tr
from tienlen_cli.session.session import Session
from tienlen_cli.storage.seats import SeatKeeper
from tienlen_cli.tables.remote import RemoteTable, Server


def play_online(session: Session, address: str) -> None:
    options = session.options
    server = Server(address, options.tls, options.tls_ca)
    table = take_seat(session, server, address)
    command = table_command("play", address, table.table_id, options.tls, options.tls_ca)

    def greet() -> None:
        if any(player.vacant for player in table.scene.players):
            session.frontend.invite(table.table_id, command, tr("Friends join with:"))
        elif options.table is None and session.frontend.attended:
            session.frontend.invite(table.table_id, command, tr("To come back to this table:"))
        elif options.table is None:
            # On standard error, so that a pipe gets the same lines as from a local game.
            click.echo(tr("To come back to this table:") + "\n" + command, err=True)

    session.play(table, greet)


def take_seat(session: Session, server: Server, server_name: str) -> RemoteTable:
    """Opens a table, or joins that of `--table`. The seat is left when the session ends."""
    options, match = session.options, session.match
    if session.level not in (None, *BOT_NAMES):
        raise click.UsageError("--level: a server has only the built-in bots")
    name = session.settings.name if options.name is None else options.name
    keeper = SeatKeeper(server_name)
    session.exits.callback(keeper.close)
    if options.table is not None:
        token = keeper.reclaim(options.table, options.name)
        table = server.join_table(options.table, name=name, token=token)
    else:
        table = server.open_table(
            name=name,
            humans=options.humans or 1,
            seat=options.seat or 0,
            level=session.level,
            rules=match.rules,
            seed=match.seed,
            match=match if options.script else None,
            public=options.public,
            turn_seconds=options.clock,
        )
    session.exits.callback(table.close)
    if table.token and (seat := table.scene.seat) is not None:
        keeper.keep(table.table_id, table.scene.players[seat].name, table.token)
    return table


def table_command(
    verb: str, address: str, table_id: str, tls: bool = False, tls_ca: str | None = None
) -> str:
    """The line that someone pastes to `play` at a table, or to `watch` it."""
    secure = ["--tls-ca", tls_ca] if tls_ca else ["--tls"] * tls
    return shlex.join(["tienlen", verb, "--server", address, "--table", table_id, *secure])
