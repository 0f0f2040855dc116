"""gRPC's standard health service.

grpcio's own servicer is not used: when one watcher leaves, it stops telling all the others.
"""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator
from typing import Any

import grpc
from grpc_health.v1 import health_pb2
from grpc_health.v1.health_pb2 import HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthServicer

from tienlen_service.dispatch import SERVICE

_NAMES = ("", SERVICE.full_name)  # the empty name is the whole server


class Health(HealthServicer):  # type: ignore[misc]  # the base answers calls that gRPC adds later
    def __init__(self) -> None:
        self._serving, self._stopping = True, False
        self._changed = asyncio.Event()

    def report(self, serving: bool) -> None:
        if serving != self._serving:
            self._serving = serving
            self._wake()

    def stop(self) -> None:
        """Tells the watchers, and ends their streams, which the server would otherwise wait for."""
        self._stopping = True
        self._wake()

    async def Check(self, request: Any, context: Any) -> Any:
        if request.service not in _NAMES:
            await context.abort(grpc.StatusCode.NOT_FOUND)
        return HealthCheckResponse(status=self._status(request.service))

    async def List(self, request: Any, context: Any) -> Any:
        """Only recent releases of grpcio have this call and its reply."""
        statuses = {name: HealthCheckResponse(status=self._status(name)) for name in _NAMES}
        return health_pb2.HealthListResponse(statuses=statuses)

    async def Watch(self, request: Any, context: Any) -> AsyncIterator[Any]:
        sent = None
        while True:
            if (status := self._status(request.service)) != sent:
                sent = status
                yield HealthCheckResponse(status=status)
            elif self._stopping:
                return
            else:
                await self._changed.wait()

    def _status(self, name: str) -> str:
        if name not in _NAMES:
            return "SERVICE_UNKNOWN"
        return "SERVING" if self._serving and not self._stopping else "NOT_SERVING"

    def _wake(self) -> None:
        self._changed.set()
        self._changed.clear()
