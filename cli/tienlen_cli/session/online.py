"""Sits down at a table on a server."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing

import click

from tienlen.bots import BOT_NAMES
from tienlen.wording.language import tr, tr_noop
from tienlen_cli.session.session import Session
from tienlen_cli.storage.device import device_id
from tienlen_cli.storage.seats import SeatKeeper
from tienlen_cli.storage.server_games import keep_deal
from tienlen_cli.tables.caller import Removed
from tienlen_cli.tables.remote import RemoteTable
from tienlen_cli.tables.server import Server
from tienlen_service.address import Address

_SEAT_IS_KEPT = tr_noop("Your seat is kept. To come back:")


def play_online(session: Session, address: Address) -> None:
    options = session.options
    server = Server(address, options.tls, options.tls_ca)
    table = take_seat(session, server, str(address))
    command = server.command("play", table_id=table.table_id)

    def greet() -> None:
        if any(player.vacant for player in table.scene.players):
            link = server.link(table.table_id)
            heading = tr("Friends at a terminal join with:") if link else tr("Friends join with:")
            session.frontend.invite(table.table_id, command, heading, link)
        elif options.table is None and session.frontend.attended:
            session.frontend.invite(table.table_id, command, tr("To come back to this table:"))
        elif options.table is None:
            # On standard error, so that a pipe gets the same lines as from a local game.
            click.echo(tr("To come back to this table:") + "\n" + command, err=True)

    if play_seat(session, table, greet):
        session.frontend.farewell(tr(_SEAT_IS_KEPT), command)


def play_seat(session: Session, table: RemoteTable, greet: Callable[[], None]) -> bool:
    """Returns whether a person has left a match in which their seat waits for them."""
    try:
        game = session.play(table, greet)
    except Removed:
        if not session.frontend.attended:
            raise  # a program needs the error and the exit status
        session.frontend.farewell(tr("The host has removed you."))
        return False
    scene = game.scene
    is_under_way = scene.hosting and scene.view and not scene.is_match_over
    is_mine = scene.seat is not None and not game.gives_seat_up
    return bool(is_under_way and is_mine and game.frontend.attended)


def offer_way_back(session: Session, table: RemoteTable, address: str) -> None:
    """Lets another terminal take up the seat, while this process goes on serving the table."""
    with closing(SeatKeeper(address)) as keeper:
        _keep_token(keeper, table, session.name)
    command = Server(address).command("play", table_id=table.table_id)
    session.frontend.farewell(tr(_SEAT_IS_KEPT), command)


def take_seat(session: Session, server: Server, server_name: str) -> RemoteTable:
    """Opens a table, or joins that of `--table`. The seat is left when the session ends."""
    options, match = session.options, session.match
    if session.level not in (None, *BOT_NAMES):
        raise click.UsageError("--level: a server has only the built-in bots")
    keeper, device = SeatKeeper(server_name), device_id(server_name)
    session.exits.callback(keeper.close)
    if options.table is not None:
        token = keeper.reclaim(options.table, options.name)
        table = server.join_table(options.table, name=session.name, token=token, device_id=device)
    else:
        table = server.open_table(
            name=session.name,
            humans=options.humans or 1,
            seat=options.seat or 0,
            level=session.level,
            rules=match.rules,
            seed=match.seed,
            match=match if options.script else None,
            public=options.public,
            turn_seconds=options.clock,
            hosted=options.is_hosted,
            deals=options.length or 0,
            hints=options.hints,
            device_id=device,
        )
    session.exits.callback(table.close)
    table.keep_finished_deals(keep_deal)
    _keep_token(keeper, table, session.name)
    return table


def _keep_token(keeper: SeatKeeper, table: RemoteTable, name: str) -> None:
    if table.token:
        seat = table.scene.seat  # a latecomer has none yet
        name = name if seat is None else table.scene.players[seat].name
        keeper.keep(table.table_id, name, table.token)
