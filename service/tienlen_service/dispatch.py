"""What every call goes through on any transport: the rate limit, the caller, errors and metrics."""

from __future__ import annotations

import time
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator, Sequence, Sized
from contextlib import aclosing, contextmanager, nullcontext, suppress
from typing import Any, NamedTuple

from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import DecodeError, Message
from google.protobuf.message_factory import GetMessageClass

from tienlen.errors import IllegalMove
from tienlen.v1 import game_service_pb2 as pb
from tienlen.wording.language import ENGLISH, set_language, tr
from tienlen_service.callers import current_caller
from tienlen_service.fairness import (
    LOOP_SECONDS_PER_CALL,
    READ_BYTES,
    CpuShare,
    Quotas,
    current_quota,
)
from tienlen_service.logs import log, log_fault
from tienlen_service.metrics import Metrics
from tienlen_service.profiles.gate import Gate
from tienlen_service.refusals import Refusal, bad_request
from tienlen_service.tables.state import no_seat
from tienlen_service.wire import words
from tienlen_service.wire.errors import write_status
from tienlen_service.wire.words import add_words, asked_language, refusal_text

SERVICE = pb.DESCRIPTOR.services_by_name["GameService"]
PROFILE_HEADER, TOKEN_HEADER = "tienlen-profile", "tienlen-token"

Decode = Callable[[bytes, Any], Any]
Encode = Callable[[Message], Awaitable[bytes]]
Decompress = Callable[[bytes], Awaitable[bytes]]

# What these calls count as for the rate limit. Any other counts as 1. Each kilobyte adds 1.
_COSTS = {
    **dict.fromkeys(
        ("GetRecord", "ListDeals", "GetRanking", "GetDaily", "AskTutor", "GetDrills"), 5
    ),
    **dict.fromkeys(("CreateTable", "ListTables", "GetAdvice", "ListSeats", "GetDeal"), 20),
    **dict.fromkeys(("CreateCode", "RenameProfile", "SignOut", "ExportProfile"), 20),
    **dict.fromkeys(("ShareDeal", "NextDrill", "AnswerDrill", "GetProgress"), 20),
    **dict.fromkeys(("CreateProfile", "CheckCode", "AdoptProfile", "GetStatistics"), 40),
    **dict.fromkeys(("ReviewDeal", "DeleteProfile"), 100),
}
_LONGEST_LIST = 1000


def read_binary(data: bytes, request_type: Any) -> Any:
    try:
        return request_type.FromString(data)
    except DecodeError:
        raise not_a_request(request_type) from None


def not_a_request(request_type: Any, cause: str = "") -> Refusal:
    message = tr("this is not a {message}", message=request_type.DESCRIPTOR.name)
    return Refusal("bad_request", f"{message}: {cause}" if cause else message)


async def write_binary(reply: Message) -> bytes:
    return reply.SerializeToString()


class Call(NamedTuple):
    """A call as a transport received it. Decoding and encoding it are charged to its client."""

    address: str  # the client's IP address, without a port
    headers: dict[str, str]  # by lower-case name
    body: bytes
    decode: Decode = read_binary
    encode: Encode = write_binary
    decompress: Decompress | None = None
    port: int = 0  # the client's, which tells its connections apart
    # An upload slot already slowed it, so its refusal is sent at once and its large body freed.
    was_slowed: bool = False

    @property
    def language(self) -> str | None:
        """None for a client that wants no words."""
        header = self.headers.get("accept-language")
        return asked_language(header) if header else None


class TransportError(Exception):
    """An error from a transport's own `decompress`, which goes back to it unchanged."""


class CallFailed(Exception):
    """A refusal or a fault. The transport sends its `status`, a `google.rpc.Status`."""

    def __init__(self, error: Refusal | IllegalMove, worded: bool) -> None:
        super().__init__(error.code)
        self.status = write_status(error, refusal_text(error) if worded else "")


class Method:
    """One method of the service. A transport calls `stream` if it `streams`, and else `reply`."""

    def __init__(
        self,
        descriptor: MethodDescriptor,
        services: Sequence[object],
        gate: Gate,
        quotas: Quotas,
        metrics: Metrics,
    ) -> None:
        self.name: str = descriptor.name
        self.streams: bool = descriptor.server_streaming
        self.request_type: Any = GetMessageClass(descriptor.input_type)
        self.reply_type: Any = GetMessageClass(descriptor.output_type)
        self._handler, self._gate = handler(services, self.name), gate
        self._quotas, self._is_move = quotas, self.name == "Play"
        self._metrics, self._timer = metrics, metrics.call_seconds.labels(self.name)

    async def reply(self, call: Call) -> bytes:
        began = time.perf_counter()
        try:
            with self._admitted(call) as (share, paid):
                reply = await share.run(self._reply(call), paid)
        except Exception as error:
            raise await self._failure(error, call) from None
        self._timer.observe(time.perf_counter() - began)
        return reply

    async def stream(self, call: Call) -> AsyncGenerator[bytes]:
        try:
            with self._admitted(call) as (share, paid), suppress(StopAsyncIteration):
                async with aclosing(self._replies(call)) as replies:
                    while True:
                        yield await share.run(anext(replies), paid)
                        paid = 0
        except Exception as error:
            raise await self._failure(error, call) from None

    async def _reply(self, call: Call) -> bytes:
        request = await self._request(call)
        reply = await self._handler(request, await self._admit(call, request))
        if call.language:
            await add_words(reply)
        return await call.encode(reply)

    async def _replies(self, call: Call) -> AsyncGenerator[bytes]:
        request = await self._request(call)
        token = await self._admit(call, request)
        async with aclosing(self._handler(request, token)) as replies:
            async for reply in replies:
                if call.language:
                    await add_words(reply)
                yield await call.encode(reply)
                del reply  # an idle stream should hold nothing

    async def _admit(self, call: Call, request: Message) -> str | None:
        """Sets the current caller, and returns their seat's token as a table knows it."""
        secret = call.headers.get(PROFILE_HEADER, "").strip()
        current_caller.set(
            caller := await self._gate.admit(self.name, request, _token(call), secret)
        )
        return caller.table_token

    async def _request(self, call: Call) -> Any:
        body = call.body
        if call.decompress:
            quota = current_quota.get()
            # A large body takes memory while it is decompressed, and is only charged afterwards.
            async with quota.upload_slot() if len(body) > READ_BYTES else nullcontext():
                body = await call.decompress(body)
            quota.pay(self._cost(body), paid=self._cost(call.body), is_move=self._is_move)
        request = call.decode(body, self.request_type)
        if len(body) > _LONGEST_LIST:
            _check_lists(request)
        return request

    def _cost(self, body: bytes) -> int:
        return _COSTS.get(self.name, 1) + len(body) // 1024

    @contextmanager
    def _admitted(self, call: Call) -> Iterator[tuple[CpuShare, float]]:
        """Charges for the call. Yields its `CpuShare`, and the seconds of work already paid for."""
        quota, cost = self._quotas.of(call.address), self._cost(call.body)
        current_quota.set(quota)
        set_language(call.language or ENGLISH)
        words.wanted.set(bool(call.language))
        quota.open_call(call.port, cost, is_move=self._is_move)
        try:
            yield quota.moves if self._is_move else quota.other_work, cost * LOOP_SECONDS_PER_CALL
        finally:
            quota.close_call(call.port)

    async def _failure(self, error: Exception, call: Call) -> Exception:
        if isinstance(error, TransportError):
            return error
        if not isinstance(error, Refusal | IllegalMove):
            log_fault(error, method=self.name, **self._table_of(call))
            error = Refusal("internal", tr("the server has a fault"))
        self._metrics.refusals.labels(self.name, error.code).inc()
        log("debug", "refused", method=self.name, code=error.code, client=call.address)
        if error.code in ("rate_limited", "too_many_streams") and not call.was_slowed:
            # A client that retried at once would fill gRPC's one queue of calls, and delay others.
            error.__traceback__ = None  # its frames may hold a decompressed body
            throttle = self._quotas.of(call.address).refusals
            with throttle.place() as has_place:
                if has_place:
                    await throttle.turn()
        return CallFailed(error, worded=bool(call.language))

    def _table_of(self, call: Call) -> dict[str, str]:
        """The call's table, for the log. Empty if it names none, or cannot be decoded."""
        with suppress(Exception):
            return {"table": call.decode(call.body, self.request_type).table_id}
        return {}


def methods(
    services: Sequence[object], gate: Gate, quotas: Quotas, metrics: Metrics
) -> list[Method]:
    return [Method(one, services, gate, quotas, metrics) for one in SERVICE.methods]


def handler(services: Sequence[object], name: str) -> Any:
    """The one method of that name, among the objects that share the service's calls."""
    [found] = [getattr(service, name) for service in services if hasattr(service, name)]
    return found


def _check_lists(message: Message) -> None:
    """No request needs a long list, and going through one would hold up the event loop."""
    for field, value in message.ListFields():
        if isinstance(value, Message):
            _check_lists(value)
        elif isinstance(value, Sized) and not isinstance(value, str) and len(value) > _LONGEST_LIST:
            raise bad_request(field.name, tr("has more than {limit} items", limit=_LONGEST_LIST))


def _token(call: Call) -> str | None:
    """None for a spectator, whose client may send an empty token."""
    scheme, _, token = call.headers.get("authorization", "bearer").strip().partition(" ")
    if TOKEN_HEADER in call.headers or scheme.lower() == "basic":  # Basic is meant for a proxy
        token = call.headers.get(TOKEN_HEADER, "")
    elif scheme.lower() != "bearer":
        raise Refusal("bad_token", tr("write the token as 'authorization: Bearer TOKEN'"))
    if "\n" in token:  # which would pass for a `profile_token`
        raise no_seat()
    return token.strip() or None
