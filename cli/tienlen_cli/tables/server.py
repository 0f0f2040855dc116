"""Opens, joins and lists the tables on a server."""

from __future__ import annotations

import secrets
import shlex
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple

import click

from tienlen.match import MatchLog
from tienlen.rules import HOUSE_RULES, PRICES, Rules
from tienlen.script import write_entry, write_header
from tienlen.v1 import game_service_pb2 as pb
from tienlen.v1.profile_pb2 import ClaimSeatRequest, GetClubRequest
from tienlen.v1.study_pb2 import GetDealRequest
from tienlen.v1.view_pb2 import PHASE_WAITING
from tienlen.wording.language import tr
from tienlen.wording.text import plain_text
from tienlen_cli.tables import HostedState, Player, TableError
from tienlen_cli.tables.caller import FIRST_PATIENCE_SECONDS, Removed, as_table_error, int32
from tienlen_cli.tables.feed import PATIENCE_SECONDS
from tienlen_cli.tables.messages import read_hosting, read_players, read_rules
from tienlen_cli.tables.remote import RemoteTable
from tienlen_service.address import Address, parse_address
from tienlen_service.client import Client
from tienlen_service.client.errors import UNIMPLEMENTED, bad_reply
from tienlen_service.invitations import table_link
from tienlen_service.names import checked_name
from tienlen_service.refusals import Refusal

_DEALS_SENT = 100  # --from sends only the last deals, to fit a server's limit on scripts


class Listed(NamedTuple):
    table_id: str
    rules: Rules
    players: tuple[Player, ...]
    started: bool
    chosen_cards: bool
    hosting: HostedState | None = None
    state: str = ""  # as in `TableSummary`; empty from an older server
    is_rated: bool = False


class Server:
    """Every call may raise `TableError`, whose `code` is the server's or `unreachable`."""

    def __init__(
        self, address: Address | str, tls: bool = False, tls_ca: str | None = None, secret: str = ""
    ) -> None:
        self.address = parse_address(address) if isinstance(address, str) else address
        self._tls, self._tls_ca, self._secret = tls, tls_ca, secret
        if self.address.scheme == "http" and (tls or tls_ca):
            raise click.UsageError("--tls and --tls-ca cannot go with http://; write https://")

    def signed_in(self, secret: str) -> Server:
        """The same server, for calls that are made as a profile."""
        return Server(self.address, self._tls, self._tls_ca, secret)

    def call(self, request: Any, token: str | None = None) -> Any:
        with self._connected() as client:
            return client.call(request, token, patience=FIRST_PATIENCE_SECONDS)

    def pages(self, request: Any) -> Iterator[Any]:
        """The replies of a call that has a `page_token`. Later ones wait for a rate limit."""
        first = self.call(request)
        yield first
        if first.next_page_token:
            request.page_token = first.next_page_token
            with self._connected() as client:
                yield from client.pages(request, patience=PATIENCE_SECONDS)

    def page_address(self) -> Address | None:
        """None if the server has no page, or a proxy for gRPC hides where it is."""
        return self.address if self.address.scheme else self.other_address()

    def other_address(self) -> Address | None:
        """The page's address if this is gRPC's, and the reverse, as the server itself gives it."""
        club, tls = self.call(GetClubRequest()), bool(self._tls or self._tls_ca)
        return self.address.other_port(club.grpc_port, club.http_port, tls)

    def link(self, table_id: str) -> str | None:
        """What opens the table in a browser, if the server was reached by its page's address."""
        return table_link(str(self.address), table_id) if self.address.scheme else None

    def command(
        self, verb: str, *flags: str, table_id: str | None = None, bot: str | None = None
    ) -> str:
        """A line to paste, which reaches this server or one of its tables, perhaps as that bot."""
        where = ["--server", str(self.address)]
        if table_id is not None:
            link = self.link(table_id)
            where = [link] if link else [*where, "--table", table_id]
        secure = ["--tls-ca", self._tls_ca] if self._tls_ca else ["--tls"] * self._tls
        as_bot = ["--bot", bot] if bot else []
        return shlex.join(["tienlen", verb, *where, *as_bot, *flags, *secure])

    def open_table(
        self,
        *,
        name: str = "",
        humans: int = 1,
        seat: int = 0,
        level: str | None = None,
        rules: Rules | None = None,
        seed: str | None = None,
        match: MatchLog | None = None,
        public: bool = False,
        turn_seconds: float | None = None,
        hosted: bool = False,
        deals: int = 0,
        hints: bool = False,
        rated: bool = False,
        device_id: str = "",
    ) -> RemoteTable:
        """With `match`, which has its own rules and seed, takes over where that stands."""
        with as_table_error():
            if match is None:
                start = pb.Position(seed=seed, rules=(rules or Rules()).names)
            else:
                entries = map(write_entry, match.entries[-_DEALS_SENT:])
                start = pb.Position(script=write_header(match) + "".join(entries))
            request = pb.CreateTableRequest(
                request_id=secrets.token_hex(16),
                name=checked_name(name),
                start=start,
                humans=humans,
                seat=seat,
                level=level,
                public=public,
                turn_seconds=turn_seconds,
                hosted=hosted,
                deals=int32(deals),
                hints=hints,
                rated=rated,
                device_id=device_id,
            )
        return self._enter(request)

    def open_daily_table(self) -> RemoteTable:
        """If the last deal there has ended, starts the next, so that none is shown twice."""
        request = pb.CreateTableRequest(daily=True)
        entered = self.call(request)
        if (view := entered.view).allowed.next_deal and view.deal.history:
            following = pb.NextDealRequest(table_id=view.table_id, deal_number=view.deal.number)
            self.call(following, entered.token)
        return self._enter(request)

    def claim_seat(self, table_id: str, token: str) -> str:
        """Makes a guest's seat the profile's, and returns its new token."""
        return str(self.call(ClaimSeatRequest(table_id=_tidy(table_id)), token).token)

    def past_record(self, number: int) -> str:
        """A deal of the profile's history, as a script."""
        return str(self.call(GetDealRequest(deal={"past_deal_id": number})).replay.record)

    def join_table(
        self, table_id: str, *, name: str = "", token: str | None = None, device_id: str = ""
    ) -> RemoteTable:
        """Returns to the token's seat if it still has one, and otherwise takes a vacant seat."""
        with as_table_error():
            request = pb.JoinTableRequest(
                table_id=_tidy(table_id),
                request_id=secrets.token_hex(16),
                name=checked_name(name),
                device_id=device_id,
            )
        try:
            return self._enter(request, token)
        except TableError as error:
            if error.code != "bad_token" or isinstance(error, Removed):
                raise
        return self._enter(request)

    def watch_table(self, table_id: str) -> RemoteTable:
        return self._enter(pb.GetViewRequest(table_id=_tidy(table_id)))

    def list_tables(self, *, include_full: bool = False, rated: bool = False) -> list[Listed]:
        request = pb.ListTablesRequest(
            page_size=200,
            include_full=include_full,
            include_rated=rated,
            knows_newer_rules=True,
            known_rules=[*HOUSE_RULES, *PRICES],
        )
        found: list[Listed] = []
        for reply in self.pages(request):
            for table in reply.tables:
                with suppress(Refusal):  # it has a rule that only a later release knows
                    found.append(_listed(table))
        return found

    def with_how_to_join(self, error: TableError, bot: str | None = None) -> TableError:
        """A members-only server's refusal, with the command that takes an invitation."""
        command = self.command("profile", "--invitation", "CODE", bot=bot)
        advice = tr(
            "{cause}. Then run: {command}"
            " (or --code CODE, if you have a profile on another device)",
            cause=error,
            command=command,
        )
        return TableError(error.code, advice, fatal=True)

    @contextmanager
    def _connected(self) -> Iterator[Client]:
        try:
            with self._refusals(), closing(self._client()) as client:
                yield client
        except TableError as error:
            if error.code != UNIMPLEMENTED:
                raise
            text = tr("{cause} (a server before version 1.2 has no profiles)", cause=error)
            raise TableError(error.code, text) from None

    @contextmanager
    def _refusals(self) -> Iterator[None]:
        try:
            with as_table_error():
                yield
        except TableError as error:
            if error.params.get("cause") != "members_only":
                raise
            raise self.with_how_to_join(error) from None

    def _client(self) -> Client:
        return Client(self.address, self._tls, self._tls_ca, self._secret)

    def _enter(self, request: Any, token: str | None = None) -> RemoteTable:
        with self._refusals(), ExitStack() as on_failure:
            client = on_failure.enter_context(closing(self._client()))
            enter = partial(client.call, request, token, patience=FIRST_PATIENCE_SECONDS)
            entered = enter()
            try:
                table = RemoteTable(client, entered, enter)
            except (ValueError, LookupError) as error:  # such as a later release's kind of play
                raise bad_reply(error) from None
            on_failure.pop_all()
            return table


@contextmanager
def reporting_refusals() -> Iterator[None]:
    """Ends a command with the refusal's words, and status 1."""
    try:
        yield
    except TableError as error:
        raise click.ClickException(str(error)) from None


def _tidy(table_id: str) -> str:
    return plain_text(table_id.strip().lower())


def _listed(table: pb.TableSummary) -> Listed:
    started = table.phase != PHASE_WAITING
    players = read_players(table.players)
    hosting = read_hosting(table.hosting, table.phase) if table.HasField("hosting") else None
    return Listed(
        plain_text(table.table_id),
        read_rules(table.rules),
        players,
        started,
        table.arranged,
        hosting,
        table.state,
        table.kind == "rated",
    )
