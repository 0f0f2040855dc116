"""The calls that need no table: running a script, and asking a bot about a position."""

from __future__ import annotations

from tienlen.bots import SLOW_BOTS
from tienlen.v1 import game_service_pb2 as pb
from tienlen_service import positions
from tienlen_service.calls.base import Calls, Token


class ScriptCalls(Calls):
    async def ReplayScript(
        self, request: pb.ReplayScriptRequest, _: Token
    ) -> pb.ReplayScriptResponse:
        return await self._run(request.position, positions.replay, request)

    async def SuggestMove(self, request: pb.SuggestMoveRequest, _: Token) -> pb.SuggestMoveResponse:
        slow = request.level.lower() in SLOW_BOTS
        return await self._run(request.position, positions.suggest, request, slow=slow)
