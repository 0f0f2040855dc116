"""What every call goes through: its bytes, the rate limit, the token, refusals and metrics.

An interceptor could do this, but grpc.aio builds a new handler through one for each call.
"""

from __future__ import annotations

import time
from collections.abc import Awaitable, Callable
from typing import Any

import grpc
from google.protobuf.message import DecodeError

from tienlen.errors import IllegalMove
from tienlen.v1 import game_service_pb2 as pb
from tienlen_service.calls import GameService
from tienlen_service.logs import log, log_fault
from tienlen_service.metrics import Metrics
from tienlen_service.rates import RateLimit, client_of
from tienlen_service.refusals import Refusal
from tienlen_service.wire.errors import write_status

SERVICE = pb.DESCRIPTOR.services_by_name["GameService"]

Context = grpc.aio.ServicerContext[bytes, Any]

# For the rate limit. Any other call costs 1, and each kilobyte of a request 1 more.
_COSTS = {"CreateTable": 20, "ListTables": 20, "GetRecord": 5, "ReviewDeal": 100}


def handlers(service: GameService, rates: RateLimit, metrics: Metrics) -> grpc.GenericRpcHandler:
    found: dict[str, grpc.RpcMethodHandler[Any, Any]] = {}
    for method in SERVICE.methods:
        streams = method.server_streaming
        make = (
            grpc.unary_stream_rpc_method_handler if streams else grpc.unary_unary_rpc_method_handler
        )
        write = getattr(pb, method.output_type.name).SerializeToString
        # No deserializer: gRPC would answer malformed bytes with UNKNOWN and a Python message.
        found[method.name] = make(_guarded(service, method, rates, metrics), None, write)
    return grpc.method_handlers_generic_handler(SERVICE.full_name, found)


def _guarded(
    service: GameService, method: Any, rates: RateLimit, metrics: Metrics
) -> Callable[[bytes, Context], Awaitable[Any]]:
    name, streams = method.name, method.server_streaming
    call, read = getattr(service, name), getattr(pb, method.input_type.name).FromString
    cost, timer = _COSTS.get(name, 1), metrics.call_seconds.labels(name)

    async def handle(data: bytes, context: Context) -> Any:
        began = time.perf_counter()
        try:
            rates.charge(context.peer(), cost + len(data) // 1024)
            try:
                request = read(data)
            except DecodeError:
                raise Refusal("bad_request", f"this is not a {method.input_type.name}") from None
            if streams:
                return await call(request, _token(context), context.write)
            reply = await call(request, _token(context))
            timer.observe(time.perf_counter() - began)
            return reply
        except (Refusal, IllegalMove) as refusal:
            code, status = refusal.code, write_status(refusal)
        except (grpc.aio.BaseError, grpc.RpcError):
            return None  # the client has gone in the middle of a write
        except Exception as fault:
            log_fault(fault, method=name)
            code, status = "internal", write_status(Refusal("internal", "the server has a fault"))
        metrics.refusals.labels(name, code).inc()
        log("debug", "refused", method=name, code=code, client=client_of(context.peer()))
        await context.abort(status.code, status.details, status.trailing_metadata)

    return handle


def _token(context: Context) -> str | None:
    for key, value in context.invocation_metadata() or ():
        if key == "authorization":
            scheme, _, token = str(value).strip().partition(" ")
            if scheme.lower() != "bearer":
                raise Refusal("bad_token", "write the token as 'authorization: Bearer TOKEN'")
            return token.strip() or None  # what a client sends for the empty token of a spectator
    return None
