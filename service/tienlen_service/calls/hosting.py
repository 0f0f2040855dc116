"""The host's calls."""

from __future__ import annotations

from functools import partial

from tienlen.v1 import game_service_pb2 as pb
from tienlen_service.calls.replies import Replies
from tienlen_service.tables import hosting


class Hosting:
    def __init__(self, replies: Replies) -> None:
        self._act = replies.act

    async def StartMatch(
        self, request: pb.StartMatchRequest, token: str | None
    ) -> pb.StartMatchResponse:
        return await self._act(pb.StartMatchResponse(), request.table_id, token, hosting.start)

    async def UpdateTable(
        self, request: pb.UpdateTableRequest, token: str | None
    ) -> pb.UpdateTableResponse:
        action = partial(hosting.update, request=request)
        return await self._act(pb.UpdateTableResponse(), request.table_id, token, action)

    async def RemovePlayer(
        self, request: pb.RemovePlayerRequest, token: str | None
    ) -> pb.RemovePlayerResponse:
        action = partial(hosting.remove, person_id=request.player_id)
        return await self._act(pb.RemovePlayerResponse(), request.table_id, token, action)

    async def RecognisePlayer(
        self, request: pb.RecognisePlayerRequest, token: str | None
    ) -> pb.RecognisePlayerResponse:
        action = partial(
            hosting.recognise, newcomer_id=request.newcomer_id, person_id=request.player_id
        )
        return await self._act(pb.RecognisePlayerResponse(), request.table_id, token, action)
