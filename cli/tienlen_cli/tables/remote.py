"""A table on a server, behind the same interface as a local one."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from tienlen.events import GameEvent
from tienlen.move import Move
from tienlen.standings import Standing
from tienlen.v1 import game_service_pb2 as pb
from tienlen.view import checked_move
from tienlen.wording.language import tr
from tienlen.wording.text import plain_text
from tienlen_cli.tables import Named, Scene, TableError
from tienlen_cli.tables.caller import FIRST_PATIENCE_SECONDS, Caller, as_table_error
from tienlen_cli.tables.feed import Feed
from tienlen_cli.tables.finished_deals import FinishedDeals, KeepDeal
from tienlen_cli.tables.lobby import RemoteLobby
from tienlen_service.client import Client
from tienlen_service.refusals import Refusal
from tienlen_service.wire.standings import read_standing
from tienlen_service.wire.views import read_move, write_move


class RemoteTable:
    """Survives a server's restart. Meanwhile `scene.connected` is False, and actions wait."""

    def __init__(self, client: Client, entered: Any, rejoin: Callable[[], object]) -> None:
        self.table_id: str = plain_text(entered.view.table_id)
        self.token: str | None = getattr(entered, "token", "") or None
        self._client, self._first_view = client, entered.view
        self._finished: FinishedDeals | None = None
        if entered.view.HasField("seat") and entered.view.deal.history:
            again = pb.GetViewRequest(table_id=self.table_id, view_each_move=True)
            entered = client.call(again, self.token, patience=FIRST_PATIENCE_SECONDS)
        self._feed = Feed(client, self.table_id, self.token, entered, rejoin)
        self._caller = Caller(client, self.token, self._feed)
        self.lobby = RemoteLobby(self.table_id, self._caller)

    @property
    def scene(self) -> Scene:
        return self._feed.scene

    def keep_finished_deals(self, keep: KeepDeal) -> None:
        """Call this before the first `poll`, to be given this player's deals. Some may repeat."""
        self._finished = FinishedDeals(self._client, self._first_view, keep)
        self._finished.fetch()

    def poll(self, timeout: float) -> list[Named[GameEvent]]:
        with as_table_error(fatal=True):
            events = self._feed.poll(timeout)
        if self._finished:
            self._finished.follow(events)
        return events

    def move(self, move: Move) -> None:
        self._come_back()
        if self.scene.view and self.scene.seat is not None:
            checked_move(self.scene.view, move)  # so that a move out of turn is refused as one
        turn_id = self._feed.turn_id
        self._caller.act(
            pb.PlayRequest(table_id=self.table_id, turn_id=turn_id, move=write_move(move))
        )

    def hints(self) -> list[Move]:
        self._come_back()
        return list(
            map(read_move, self._caller.call(pb.GetHintsRequest(table_id=self.table_id)).moves)
        )

    def redeal(self) -> None:
        self._caller.act(
            pb.RedealRequest(table_id=self.table_id, deal_number=self._caller.deal_number)
        )

    def next_deal(self) -> None:
        self._caller.act(
            pb.NextDealRequest(table_id=self.table_id, deal_number=self._caller.deal_number)
        )

    def set_level(self, level: str) -> None:
        self._caller.act(pb.SetLevelRequest(table_id=self.table_id, level=plain_text(level)))

    def undo(self) -> None:
        raise TableError("no_undo", tr("a move at a server's table cannot be taken back"))

    def record(self) -> str:
        with as_table_error():
            return self._client.record(self.table_id, patience=self._caller.patience)

    def standings(self) -> list[Standing]:
        request = pb.GetStandingsRequest(table_id=self.table_id)
        # The standings are shown on quitting, which must not wait for a server that is down.
        patience = FIRST_PATIENCE_SECONDS if self.scene.connected else 0
        with as_table_error():
            return list(map(read_standing, self._client.call(request, patience=patience).standings))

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

    def _come_back(self) -> None:
        """Takes the seat back from its stand-in bot, even if it is too late for this turn."""
        if self._feed.is_away:
            self._caller.call(pb.JoinTableRequest(table_id=self.table_id))
