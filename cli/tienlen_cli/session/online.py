"""Sits down at a table on a server."""

from __future__ import annotations

import shlex

import click

from tienlen.bots import BOT_NAMES
from tienlen.wording.language import tr
from tienlen_cli.session.session import Session
from tienlen_cli.storage.seats import SeatKeeper
from tienlen_cli.tables.remote import RemoteTable, Server


def play_online(sitting: Session, address: str) -> None:
    choices = sitting.choices
    server = Server(address, choices.tls, choices.tls_ca)
    table = take_seat(sitting, server, address)
    command = table_command("play", address, table.table_id, choices.tls, choices.tls_ca)

    def greet() -> None:
        if any(player.vacant for player in table.scene.players):
            sitting.front.invite(table.table_id, command, tr("Friends join with:"))
        elif choices.table is None and sitting.front.attended:
            sitting.front.invite(table.table_id, command, tr("To come back to this table:"))
        elif choices.table is None:
            # On standard error, so that a pipe gets the same lines as from a local game.
            click.echo(tr("To come back to this table:") + "\n" + command, err=True)

    sitting.play(table, greet)


def take_seat(sitting: Session, server: Server, server_name: str) -> RemoteTable:
    """Opens a table, or joins that of `--table`. The seat is left when the sitting ends."""
    choices, match = sitting.choices, sitting.match
    if sitting.level not in (None, *BOT_NAMES):
        raise click.UsageError("--level: a server has only the built-in bots")
    name = sitting.settings.name if choices.name is None else choices.name
    keeper = SeatKeeper(server_name)
    sitting.exits.callback(keeper.close)
    if choices.table is not None:
        token = keeper.reclaim(choices.table, choices.name)
        table = server.join_table(choices.table, name=name, token=token)
    else:
        table = server.open_table(
            name=name,
            humans=choices.humans or 1,
            seat=choices.seat or 0,
            level=sitting.level,
            rules=match.rules,
            seed=match.seed,
            match=match if choices.script else None,
            public=choices.public,
            turn_seconds=choices.clock,
        )
    sitting.exits.callback(table.close)
    if table.token and (seat := table.scene.seat) is not None:
        keeper.keep(table.table_id, table.scene.players[seat].name, table.token)
    return table


def table_command(
    verb: str, address: str, table_id: str, tls: bool = False, tls_ca: str | None = None
) -> str:
    """The line that someone pastes to `play` at a table, or to `watch` it."""
    secure = ["--tls-ca", tls_ca] if tls_ca else ["--tls"] * tls
    return shlex.join(["tienlen", verb, "--server", address, "--table", table_id, *secure])
