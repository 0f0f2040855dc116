"""gRPC's standard services: health and reflection.

Calls over a client's rate are delayed and never refused, as a refused check would mark the server
as down.
"""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import grpc
from grpc_health.v1 import health, health_pb2
from grpc_health.v1.health_pb2 import HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthServicer, add_HealthServicer_to_server
from grpc_reflection.v1alpha import reflection, reflection_pb2

from tienlen_service.dispatch import SERVICE
from tienlen_service.fairness import Quotas, Throttle
from tienlen_service.transports.grpc import Context, split_peer

_NAMES = ("", SERVICE.full_name)  # the empty name is the whole server
_REFLECTION_V1 = "grpc.reflection.v1.ServerReflection"


def add_health(server: grpc.aio.Server, quotas: Quotas) -> Health:
    checks = Health(quotas)
    add_HealthServicer_to_server(checks, server)
    return checks


def add_reflection(server: grpc.aio.Server, quotas: Quotas) -> None:
    """grpcio has only v1alpha, whose messages are the same as those of v1."""
    names = [SERVICE.full_name, health.SERVICE_NAME, reflection.SERVICE_NAME]
    servicer = reflection.aio.ReflectionServicer(names)

    async def reflect(requests: AsyncIterator[Any], context: Context) -> AsyncIterator[Any]:
        async def in_turn(throttle: Throttle) -> AsyncIterator[Any]:
            async for request in requests:
                await throttle.turn()
                yield request

        async with _throttled(quotas, context) as throttle:
            async for reply in servicer.ServerReflectionInfo(in_turn(throttle), context):
                yield reply

    handler = grpc.stream_stream_rpc_method_handler(
        reflect,
        reflection_pb2.ServerReflectionRequest.FromString,
        reflection_pb2.ServerReflectionResponse.SerializeToString,
    )
    server.add_generic_rpc_handlers(
        [
            grpc.method_handlers_generic_handler(name, {"ServerReflectionInfo": handler})
            for name in (_REFLECTION_V1, reflection.SERVICE_NAME)
        ]
    )


@asynccontextmanager
async def _throttled(quotas: Quotas, context: Context) -> AsyncIterator[Throttle]:
    """Begins the call in its turn, and counts it as its client's until it ends."""
    throttle = quotas.of(split_peer(context.peer())[0]).standard_calls
    with throttle.place() as has_place:
        if not has_place:
            await context.abort(grpc.StatusCode.RESOURCE_EXHAUSTED, "too many open calls")
        await throttle.turn()
        yield throttle


class Health(HealthServicer):  # type: ignore[misc]  # the base answers calls that gRPC adds later
    """grpcio's own servicer stops telling all its watchers when one of them leaves."""

    def __init__(self, quotas: Quotas) -> None:
        self._quotas = quotas
        self._serving, self._stopping = True, False
        self._changed = asyncio.Event()

    def report(self, serving: bool) -> None:
        if serving != self._serving:
            self._serving = serving
            self._wake()

    def is_serving(self) -> bool:
        return self._serving and not self._stopping

    def stop(self) -> None:
        """Tells the watchers, and ends their streams, which the server would otherwise wait for."""
        self._stopping = True
        self._wake()

    async def Check(self, request: Any, context: Context) -> Any:
        async with _throttled(self._quotas, context):
            if request.service not in _NAMES:
                await context.abort(grpc.StatusCode.NOT_FOUND)
            return HealthCheckResponse(status=self._status(request.service))

    async def List(self, request: Any, context: Context) -> Any:
        """Only recent releases of grpcio have this call and its reply."""
        async with _throttled(self._quotas, context):
            statuses = {name: HealthCheckResponse(status=self._status(name)) for name in _NAMES}
            return health_pb2.HealthListResponse(statuses=statuses)

    async def Watch(self, request: Any, context: Context) -> AsyncIterator[Any]:
        sent = None
        async with _throttled(self._quotas, context):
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
        return "SERVING" if self.is_serving() else "NOT_SERVING"

    def _wake(self) -> None:
        self._changed.set()
        self._changed.clear()
