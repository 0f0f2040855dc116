"""Tables on a server, behind the same interface as a local one."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple

from tienlen.events import Event
from tienlen.match import MatchLog
from tienlen.move import Move
from tienlen.rules import Rules
from tienlen.script import write_entry, write_header
from tienlen.standings import Standing
from tienlen.v1 import game_service_pb2 as pb
from tienlen.v1.view_pb2 import PHASE_WAITING
from tienlen.view import checked_move
from tienlen.wording.language import tr
from tienlen.wording.text import plain_text
from tienlen_cli.tables import HostedState, Player, Scene, TableError, Talk
from tienlen_cli.tables.feed import PATIENCE_SECONDS, Feed, bad_reply
from tienlen_cli.tables.finished_deals import FinishedDeals, KeepDeal
from tienlen_cli.tables.messages import read_hosting, read_players, read_rules, read_standing
from tienlen_service.client import Client
from tienlen_service.names import checked_name, checked_talk
from tienlen_service.refusals import Refusal
from tienlen_service.wire.errors import UNREACHABLE
from tienlen_service.wire.views import read_move, write_move

_FIRST_PATIENCE = 1.0  # a server that was never reached is more likely a typing mistake
_DEALS_SENT = 100  # of a long match; they fit a server's usual limit on scripts
_FATAL = (UNREACHABLE, "no_such_table", "bad_token", "bad_reply")


class Removed(TableError):
    """The host has sent this player away."""


class Listed(NamedTuple):
    table_id: str
    rules: Rules
    players: tuple[Player, ...]
    started: bool
    arranged: bool
    hosting: HostedState | None = None


class Server:
    """Everything here raises `TableError`, whose `code` is the server's or `unreachable`."""

    def __init__(self, address: str, tls: bool = False, tls_ca: str | None = None) -> None:
        self._reach = address, tls, tls_ca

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
    ) -> RemoteTable:
        """With `match`, which has its own rules and seed, takes over where that stands."""
        with _as_table_error():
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
                deals=_int32(deals),
                hints=hints,
            )
        return self._enter(request)

    def join_table(self, table_id: str, *, name: str = "", token: str | None = None) -> RemoteTable:
        """Returns to the token's seat if it still has one, and otherwise takes a vacant seat."""
        with _as_table_error():
            request = pb.JoinTableRequest(
                table_id=_tidy(table_id), request_id=secrets.token_hex(16), name=checked_name(name)
            )
        try:
            return self._enter(request, token)
        except TableError as error:
            if error.code != "bad_token":
                raise
        return self._enter(request)

    def watch_table(self, table_id: str) -> RemoteTable:
        return self._enter(pb.GetViewRequest(table_id=_tidy(table_id)))

    def list_tables(self, *, include_full: bool = False) -> list[Listed]:
        request = pb.ListTablesRequest(
            page_size=200, include_full=include_full, knows_newer_rules=True
        )
        found: list[Listed] = []
        with _as_table_error(), closing(Client(*self._reach)) as client:
            while True:
                reply = client.call(request, patience=_FIRST_PATIENCE)
                for table in reply.tables:
                    with suppress(Refusal):  # it has a rule that only a later release knows
                        found.append(_listed(table))
                if not reply.next_page_token:
                    return found
                request.page_token = reply.next_page_token

    def _enter(self, request: Any, token: str | None = None) -> RemoteTable:
        with _as_table_error(), ExitStack() as on_failure:
            client = on_failure.enter_context(closing(Client(*self._reach)))
            enter = partial(client.call, request, token, patience=_FIRST_PATIENCE)
            entered = enter()
            try:
                table = RemoteTable(client, entered, enter)
            except (ValueError, LookupError) as error:  # such as a later release's kind of play
                raise bad_reply(error) from None
            on_failure.pop_all()
            return table


class RemoteTable:
    """Rides out a restart: `scene.connected` is False meanwhile, and an action waits for it."""

    def __init__(self, client: Client, entered: Any, rejoin: Callable[[], object]) -> None:
        self.table_id: str = plain_text(entered.view.table_id)
        self.token: str | None = getattr(entered, "token", "") or None
        self._client, self._first_view = client, entered.view
        self._finished: FinishedDeals | None = None
        if entered.view.HasField("seat") and entered.view.deal.history:
            again = pb.GetViewRequest(table_id=self.table_id, view_each_move=True)
            entered = client.call(again, self.token, patience=_FIRST_PATIENCE)
        self._feed = Feed(client, self.table_id, self.token, entered, rejoin)

    @property
    def scene(self) -> Scene:
        return self._feed.scene

    def keep_finished_deals(self, keep: KeepDeal) -> None:
        """Call this before the first `poll`, to be given each deal that this player finishes."""
        self._finished = FinishedDeals(self._client, self._first_view, keep)

    def poll(self, timeout: float) -> list[Event]:
        with _as_table_error(fatal=True):
            events = self._feed.poll(timeout)
        if self._finished:
            self._finished.follow(events)
        return events

    def move(self, move: Move) -> None:
        self._come_back()
        if self.scene.view and self.scene.seat is not None:
            checked_move(self.scene.view, move)  # so that a move out of turn is refused as one
        turn_id = self._feed.turn_id
        self._act(pb.PlayRequest(table_id=self.table_id, turn_id=turn_id, move=write_move(move)))

    def hints(self) -> list[Move]:
        self._come_back()
        return list(map(read_move, self._call(pb.GetHintsRequest(table_id=self.table_id)).moves))

    def redeal(self) -> None:
        self._act(pb.RedealRequest(table_id=self.table_id, deal_number=self._deal_number))

    def next_deal(self) -> None:
        self._act(pb.NextDealRequest(table_id=self.table_id, deal_number=self._deal_number))

    def set_level(self, level: str) -> None:
        self._act(pb.SetLevelRequest(table_id=self.table_id, level=plain_text(level)))

    def undo(self) -> None:
        raise TableError("no_undo", tr("a move at a server's table cannot be taken back"))

    def record(self) -> str:
        with _as_table_error():
            return self._client.record(self.table_id, patience=self._patience)

    def standings(self) -> list[Standing]:
        request = pb.GetStandingsRequest(table_id=self.table_id)
        patience = _FIRST_PATIENCE if self.scene.connected else 0  # it is asked for on the way out
        with _as_table_error():
            return list(map(read_standing, self._client.call(request, patience=patience).standings))

    def notices(self) -> list[Event]:
        return self._feed.take_notices()

    def talk(self) -> list[Talk]:
        return self._feed.take_talk()

    def say(self, text: str) -> None:
        with _as_table_error():
            request = pb.SayRequest(table_id=self.table_id, text=checked_talk(text))
        self._say(request)

    def react(self, reaction: str) -> None:
        self._say(pb.SayRequest(table_id=self.table_id, reaction=plain_text(reaction)))

    def rematch(self) -> None:
        self._act(pb.RematchRequest(table_id=self.table_id, deal_number=self._deal_number))

    def start(self) -> None:
        self._act(pb.StartMatchRequest(table_id=self.table_id))

    def update(self, **changes: Any) -> None:
        values = {name: v if isinstance(v, bool) else _int32(v) for name, v in changes.items()}
        self._act(pb.UpdateTableRequest(table_id=self.table_id, **values))  # type: ignore[arg-type]

    def remove(self, player_id: int) -> None:
        self._act(pb.RemovePlayerRequest(table_id=self.table_id, player_id=_int32(player_id)))

    def leave(self) -> None:
        if self.token:
            self._feed.stop()
            self._call(pb.LeaveTableRequest(table_id=self.table_id, give_up=True))

    def close(self) -> None:
        """Tells the table, so that nobody waits for this seat. `token` can return to it."""
        if self._finished and self.scene.connected:
            self._finished.fetch()
        if self._feed.stop() and self.token:
            with suppress(Refusal):
                self._client.call(
                    pb.LeaveTableRequest(table_id=self.table_id), self.token, timeout=2
                )
        self._client.close()

    @property
    def _deal_number(self) -> int:
        return self.scene.view.number if self.scene.view else 0

    @property
    def _patience(self) -> float:
        return 0 if self._feed.has_failed else PATIENCE_SECONDS

    def _come_back(self) -> None:
        """Whoever tries to do anything is not away, even if they are too late for this turn."""
        if self._feed.is_away:
            self._call(pb.JoinTableRequest(table_id=self.table_id))

    def _say(self, request: pb.SayRequest) -> None:
        """Talk is never sent twice, and its failure is no reason to end the game."""
        if self.scene.connected:
            self._feed.wait_for(0)  # so that the speaker hears it too
        try:
            self._client.call(request, self.token)
        except Refusal as refusal:
            raise TableError(refusal.code, str(refusal)) from None

    def _act(self, request: Any) -> None:
        """What it caused comes by the stream, like all else, and is there for the next `poll`."""
        self._feed.wait_for(self._call(request).view.sequence)

    def _call(self, request: Any) -> Any:
        with _as_table_error():
            return self._client.call(request, self.token, patience=self._patience)


@contextmanager
def _as_table_error(*, fatal: bool = False) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        kind = Removed if refusal.params.get("cause") == "removed" else TableError
        raise kind(refusal.code, str(refusal), fatal=fatal or refusal.code in _FATAL) from None


def _int32(number: int) -> int:
    """The nearest number that a request can hold. The server refuses it, and says the range."""
    return max(-(2**31), min(number, 2**31 - 1))


def _tidy(table_id: str) -> str:
    return plain_text(table_id.strip().lower())


def _listed(table: pb.TableSummary) -> Listed:
    started = table.phase != PHASE_WAITING
    players = read_players(table.players)
    hosting = read_hosting(table.hosting) if table.HasField("hosting") else None
    return Listed(
        plain_text(table.table_id),
        read_rules(table.rules),
        players,
        started,
        table.arranged,
        hosting,
    )
