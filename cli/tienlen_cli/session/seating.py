"""Takes a seat at a server's table, as a profile or as a guest, and keeps its token."""

from __future__ import annotations

from contextlib import closing

import click

from tienlen.bots import BOT_NAMES
from tienlen.wording.language import tr
from tienlen_cli.session.profiles import Member
from tienlen_cli.session.session import Session
from tienlen_cli.storage import warn
from tienlen_cli.storage.device import device_id
from tienlen_cli.storage.seats import SeatKeeper
from tienlen_cli.storage.server_games import keep_deal
from tienlen_cli.tables import TableError
from tienlen_cli.tables.remote import RemoteTable
from tienlen_cli.tables.server import Server


class Seating:
    """`server` makes its calls as a guest. Its seats' tokens are filed under `known_as`."""

    def __init__(self, session: Session, server: Server, known_as: str) -> None:
        if session.level not in (None, *BOT_NAMES):
            raise click.UsageError("--level: a server has only the built-in bots")
        self._session, self._server, self._options = session, server, session.options
        self._keeper, self._device = SeatKeeper(known_as, self._options.bot), device_id(known_as)
        self.member: Member | None = None  # the profile that holds the seat; None for a guest
        session.exits.callback(self._keeper.close)

    def take_seat(self, member: Member | None = None) -> RemoteTable:
        """Opens a table, or joins that of `--table`. The seat is left when the session ends."""
        self.member = member
        if member and self._options.daily:
            table = member.server.open_daily_table()
        elif self._options.table is not None:
            table = self._join(self._options.table)
        else:
            table = self._open()
        self._session.exits.callback(table.close)
        if self._options.bot is None:
            table.keep_finished_deals(keep_deal)
        if not self._options.daily:
            self._keep_token(self._keeper, table)
        return table

    def keep_also_as(self, address: str, table: RemoteTable) -> None:
        """Also stores the token under `address`, so that a client that uses it finds the seat."""
        with closing(SeatKeeper(address)) as keeper:
            self._keep_token(keeper, table)

    def _server_and_name(self) -> tuple[Server, str]:
        """The server to call, and the name to give it. A profile has a name of its own."""
        if self.member:
            return self.member.server, self._options.name or ""
        return self._server, self._session.name

    def _open(self) -> RemoteTable:
        options, match, (server, name) = self._options, self._session.match, self._server_and_name()
        try:
            return server.open_table(
                name=name,
                humans=options.humans or 1,
                seat=options.seat or 0,
                level=self._session.level,
                rules=match.rules,
                seed=match.seed,
                match=match if options.script else None,
                public=options.public,
                turn_seconds=options.clock,
                hosted=options.is_hosted,
                deals=options.length or 0,
                hints=options.hints,
                rated=options.rated,
                device_id=self._device,
            )
        except TableError as error:
            running = error.params.get("table_id", "")
            if error.code != "rated_deal_running" or not self._hold_profiles_seat(running):
                raise
        warn(tr("You have a rated deal to finish first, so you are back at its table."))
        return server.join_table(running, device_id=self._device)

    def _join(self, table_id: str) -> RemoteTable:
        token = None
        if not self._hold_profiles_seat(table_id):
            token = self._keeper.reclaim(table_id, self._options.name)
            self.member = None
        elif not self._keeper.has_token:
            token = self._claim_guest_seat(table_id)
        server, name = self._server_and_name()
        return server.join_table(table_id, name=name, token=token, device_id=self._device)

    def _hold_profiles_seat(self, table_id: str) -> bool:
        """Locks the profile's seat. False if another client has it, or `--name` is someone else."""
        name = None if self._options.rated else self._options.name
        return self.member is not None and self._keeper.hold(self.member.profile.id, table_id, name)

    def _claim_guest_seat(self, table_id: str) -> str | None:
        """Moves this machine's guest seat at the table, if it has one, to the profile.

        If the profile is seated there already, play goes on as the guest, whose token is returned.
        """
        assert self.member
        guest = self._keeper.another()
        self._session.exits.callback(guest.close)
        if token := guest.reclaim(table_id, self._options.name):
            try:
                guest.replace_token(self.member.server.claim_seat(table_id, token))
            except TableError as error:
                if error.code == "already_seated":
                    self._keeper.close()
                    self._keeper, self.member = guest, None
                    return token
        return None

    def _keep_token(self, keeper: SeatKeeper, table: RemoteTable) -> None:
        if not table.token:
            return
        seat = table.scene.seat  # a latecomer has none yet
        name = self._session.name if seat is None else table.scene.players[seat].name
        if self.member:
            name = self._options.name or (self.member.profile.name if seat is None else name)
            keeper.hold(self.member.profile.id, table.table_id)
        keeper.keep(table.table_id, name, table.token)
