"""The calls that need no table: running a script, and asking a bot for its move."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from tienlen.bots import SLOW_BOTS
from tienlen.v1 import game_service_pb2 as pb
from tienlen.wording.language import tr
from tienlen_service import positions
from tienlen_service.refusals import Refusal
from tienlen_service.settings import Limits
from tienlen_service.workers import Workers

T = TypeVar("T")

# A script with more bytes or more deals than these is run by a worker.
_QUICK_SCRIPT_BYTES = 2048
_QUICK_SCRIPT_DEALS = 4


class ScriptRunner:
    def __init__(self, workers: Workers, limits: Limits) -> None:
        self._workers, self._limits = workers, limits

    async def run(
        self, script: str, work: Callable[..., T], *arguments: Any, slow: bool = False
    ) -> T:
        """Does work on a script: here if it is quick, and otherwise in a worker."""
        size, limit = len(script.encode()), self._limits.max_script_bytes
        if size > limit:
            message = tr("a script has at most {limit} bytes here", limit=limit)
            raise Refusal("script_too_large", message, limit=limit)
        deals = script.lower().count("deal")
        if size <= _QUICK_SCRIPT_BYTES and deals <= _QUICK_SCRIPT_DEALS and not slow:
            return work(*arguments)
        self._workers.admit()
        return await self._workers.run(work, *arguments)


class Scripts:
    def __init__(self, runner: ScriptRunner) -> None:
        self._runner = runner

    async def ReplayScript(
        self, request: pb.ReplayScriptRequest, _: str | None
    ) -> pb.ReplayScriptResponse:
        return await self._runner.run(request.position.script, positions.replay, request)

    async def SuggestMove(
        self, request: pb.SuggestMoveRequest, _: str | None
    ) -> pb.SuggestMoveResponse:
        slow = request.level.lower() in SLOW_BOTS
        return await self._runner.run(
            request.position.script, positions.suggest, request, slow=slow
        )
