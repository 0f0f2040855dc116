"""What every call goes through on any transport: the rate limit, the token, errors and metrics."""

from __future__ import annotations

import time
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from typing import Any, NamedTuple

from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import DecodeError
from google.protobuf.message_factory import GetMessageClass

from tienlen.errors import IllegalMove
from tienlen.v1 import game_service_pb2 as pb
from tienlen_service.calls import GameService
from tienlen_service.logs import log, log_fault
from tienlen_service.metrics import Metrics
from tienlen_service.rates import RateLimit, client_of
from tienlen_service.refusals import Refusal
from tienlen_service.wire.errors import write_status

SERVICE = pb.DESCRIPTOR.services_by_name["GameService"]

# For the rate limit. Any other call costs 1, and each kilobyte of a request 1 more.
_COSTS = {"CreateTable": 20, "ListTables": 20, "GetRecord": 5, "ReviewDeal": 100}


def read_binary(data: bytes, request_type: Any) -> Any:
    try:
        return request_type.FromString(data)
    except DecodeError:
        raise Refusal("bad_request", f"this is not a {request_type.DESCRIPTOR.name}") from None


class Call(NamedTuple):
    """A call as a transport received it. The body is decoded only once the rate allows it."""

    address: str  # the client's IP address, without a port
    headers: dict[str, str]  # by lower-case name
    body: bytes
    decode: Callable[[bytes, Any], Any] = read_binary


class CallFailed(Exception):
    """The only error that a transport sees. It sends `status`, a `google.rpc.Status`."""

    def __init__(self, error: Refusal | IllegalMove) -> None:
        super().__init__(error.code)
        self.status = write_status(error)


class Method:
    """One method of the service. A transport calls `stream` if it `streams`, and else `reply`."""

    def __init__(
        self, descriptor: MethodDescriptor, service: GameService, rates: RateLimit, metrics: Metrics
    ) -> None:
        self.name: str = descriptor.name
        self.streams: bool = descriptor.server_streaming
        self.request_type: Any = GetMessageClass(descriptor.input_type)
        self.reply_type: Any = GetMessageClass(descriptor.output_type)
        self._handler = getattr(service, self.name)
        self._rates, self._cost = rates, _COSTS.get(self.name, 1)
        self._metrics, self._timer = metrics, metrics.call_seconds.labels(self.name)

    async def reply(self, call: Call) -> Any:
        began = time.perf_counter()
        try:
            reply = await self._handler(self._admit(call), _token(call))
        except Exception as error:
            raise self._failure(error, call) from None
        self._timer.observe(time.perf_counter() - began)
        return reply

    async def stream(self, call: Call) -> AsyncGenerator[Any]:
        try:
            async with aclosing(self._handler(self._admit(call), _token(call))) as replies:
                async for reply in replies:
                    yield reply
                    del reply  # an idle stream should hold nothing
        except Exception as error:
            raise self._failure(error, call) from None

    def _admit(self, call: Call) -> Any:
        """Charges the client for the call, and returns the request."""
        self._rates.charge(call.address, self._cost + len(call.body) // 1024)
        return call.decode(call.body, self.request_type)

    def _failure(self, error: Exception, call: Call) -> CallFailed:
        if not isinstance(error, Refusal | IllegalMove):
            log_fault(error, method=self.name)
            error = Refusal("internal", "the server has a fault")
        self._metrics.refusals.labels(self.name, error.code).inc()
        log("debug", "refused", method=self.name, code=error.code, client=client_of(call.address))
        return CallFailed(error)


def methods(service: GameService, rates: RateLimit, metrics: Metrics) -> list[Method]:
    return [Method(descriptor, service, rates, metrics) for descriptor in SERVICE.methods]


def _token(call: Call) -> str | None:
    if "authorization" not in call.headers:
        return None
    scheme, _, token = call.headers["authorization"].strip().partition(" ")
    if scheme.lower() != "bearer":
        raise Refusal("bad_token", "write the token as 'authorization: Bearer TOKEN'")
    return token.strip() or None  # what a client sends for the empty token of a spectator
