"""The `Lobby` of a table on a server."""

from __future__ import annotations

from typing import Any

from tienlen.notices import Notice
from tienlen.v1 import game_service_pb2 as pb
from tienlen.wording.language import tr
from tienlen.wording.text import plain_text
from tienlen_cli.tables import Named, TableError, Talk
from tienlen_cli.tables.caller import Caller, as_table_error, int32
from tienlen_service.names import checked_talk
from tienlen_service.refusals import Refusal


class RemoteLobby:
    def __init__(self, table_id: str, caller: Caller) -> None:
        self._id, self._caller, self._feed = table_id, caller, caller.feed

    def notices(self) -> list[Named[Notice]]:
        return self._feed.take_notices()

    def talk(self) -> list[Talk]:
        return self._feed.take_talk()

    def say(self, text: str) -> None:
        with as_table_error():
            request = pb.SayRequest(table_id=self._id, text=checked_talk(text))
        self._say(request)

    def react(self, reaction: str) -> None:
        self._say(pb.SayRequest(table_id=self._id, reaction=plain_text(reaction)))

    def rematch(self) -> None:
        self._caller.act(pb.RematchRequest(table_id=self._id, deal_number=self._caller.deal_number))

    def start(self) -> None:
        self._caller.act(pb.StartMatchRequest(table_id=self._id))

    def update(self, **changes: bool | int) -> None:
        values: dict[str, Any] = {
            k: v if isinstance(v, bool) else int32(v) for k, v in changes.items()
        }
        reply = self._caller.act(pb.UpdateTableRequest(table_id=self._id, **values))
        if changes.get("closed") and not reply.view.hosting.closed:  # version 1.1 ignores the field
            raise TableError("bad_request", tr("this server is too old to close a table"))

    def remove(self, player_id: int) -> None:
        self._caller.act(pb.RemovePlayerRequest(table_id=self._id, player_id=int32(player_id)))

    def recognise(self, newcomer_id: int, player_id: int) -> None:
        ids = {"newcomer_id": newcomer_id, "player_id": player_id}
        self._caller.act(pb.RecognisePlayerRequest(table_id=self._id, **ids))

    def leave(self) -> None:
        if self._caller.token:
            self._feed.stop()
            self._caller.call(pb.LeaveTableRequest(table_id=self._id, give_up=True))

    def _say(self, request: pb.SayRequest) -> None:
        """Talk is never sent twice, and its failure is no reason to end the game."""
        if self._feed.scene.connected:
            self._feed.wait_for(0)  # so that the speaker hears it too
        try:
            self._caller.client.call(request, self._caller.token)
        except Refusal as refusal:
            raise TableError(refusal.code, str(refusal)) from None
