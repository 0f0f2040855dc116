"""The adapter from Connect and gRPC-Web calls to `dispatch`."""

from __future__ import annotations

import json
from collections.abc import AsyncIterator, MutableSequence
from contextlib import aclosing
from functools import partial
from typing import Any

from connectrpc.code import Code
from connectrpc.errors import ConnectError, ErrorDetail
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.request import RequestContext
from connectrpc.server import ConnectASGIApplication, Endpoint
from google.protobuf import any_pb2, json_format
from google.rpc import code_pb2
from protobuf import wkt

from tienlen_service.dispatch import (
    SERVICE,
    Call,
    CallFailed,
    Decode,
    Decompress,
    Encode,
    Method,
    not_a_request,
    read_binary,
    write_binary,
)
from tienlen_service.fairness import paced
from tienlen_service.transports.http.connection import SMALL_REQUEST_BYTES
from tienlen_service.transports.http.cookies import with_cookie
from tienlen_service.transports.http.gzip import DeferredGzip, Gzipped, gunzip

PATH = f"/{SERVICE.full_name}/"

Context = RequestContext[Any, Any]
# A request's bytes, what decodes them, what encodes the reply, and what decompresses the bytes.
Body = tuple[bytes, Decode, Encode, Decompress | None]

_MOST_QUOTES = 10_000  # in a JSON request; parsing a list of strings is slow
_LONG_LIST = 8  # in a reply
_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class ConnectApp(ConnectASGIApplication[list[Method]]):
    def __init__(self, methods: list[Method], cookie_name: str, max_message_bytes: int) -> None:
        super().__init__(
            service=methods,
            endpoints=lambda methods: {
                PATH + one.name: _endpoint(one, cookie_name) for one in methods
            },
            read_max_bytes=max_message_bytes,
            compressions=[DeferredGzip()],
            codecs=[
                _Codec("proto", read_binary, write_binary, max_message_bytes),
                _Codec("json", _read_json, _write_json, max_message_bytes),
            ],
        )

    @property
    def path(self) -> str:
        return PATH


def _endpoint(method: Method, cookie_name: str) -> Any:
    info = MethodInfo(
        name=method.name,
        service_name=SERVICE.full_name,
        input=method.request_type,
        output=method.reply_type,
        idempotency_level=IdempotencyLevel.UNKNOWN,  # so no GET, whose URL would hold a table's id
        stream_type=StreamType.SERVER_STREAM if method.streams else StreamType.UNARY,
    )
    if method.streams:
        return Endpoint.server_stream(info, partial(_stream, method, cookie_name))
    return Endpoint.unary(info, partial(_reply, method, cookie_name))


async def _reply(method: Method, cookie_name: str, body: Body, context: Context) -> Any:
    try:
        return await method.reply(_call(cookie_name, body, context))
    except CallFailed as failure:
        raise _error(failure) from None


async def _stream(
    method: Method, cookie_name: str, body: Body, context: Context
) -> AsyncIterator[Any]:
    context.response_headers["x-accel-buffering"] = "no"  # or nginx would hold each message back
    try:
        async with aclosing(method.stream(_call(cookie_name, body, context))) as replies:
            async for reply in replies:
                yield reply
    except CallFailed as failure:
        raise _error(failure) from None


def _call(cookie_name: str, body: Body, context: Context) -> Call:
    address, _, port = (context.client_address or ":0").rpartition(":")
    headers = dict(context.request_headers.allitems())
    is_upload = len(body[0]) > SMALL_REQUEST_BYTES
    call = Call(address, headers, *body, port=int(port), was_slowed=is_upload)
    return with_cookie(call, cookie_name, context.response_headers)


def _error(failure: CallFailed) -> ConnectError:
    status = failure.status
    code = Code[code_pb2.Code.Name(status.code)]
    return ConnectError(code, status.message, [_ReadableDetail(one) for one in status.details])


class _ReadableDetail(ErrorDetail):
    """A detail that Connect's JSON errors spell out under `debug`, beside its base64."""

    def __init__(self, detail: any_pb2.Any) -> None:
        super().__init__(wkt.Any(type_url=detail.type_url, value=detail.value))
        self._fields = json_format.MessageToDict(detail)
        del self._fields["@type"]

    def value(self, _: Any = None, /) -> Any:
        return wkt.Struct.from_json(json.dumps(self._fields))


class _Codec:
    """Passes the bytes through, so that `dispatch` decodes them and charges the client for it."""

    def __init__(self, name: str, read: Decode, write: Encode, max_bytes: int) -> None:
        self._name, self._read, self._write = name, read, write
        self._gunzip = partial(gunzip, limit=max_bytes)

    def name(self) -> str:
        return self._name

    def encode(self, message: Any) -> bytes:
        return bytes(message)

    def decode(self, data: bytes | bytearray, message_class: Any) -> Body:
        decompress = self._gunzip if isinstance(data, Gzipped) else None
        return bytes(data), self._read, self._write, decompress


async def _write_json(reply: Any) -> bytes:
    """A thousand events take tens of milliseconds, so long lists are converted item by item."""
    lists = {}
    for field, items in reply.ListFields():
        if field.message_type and isinstance(items, MutableSequence) and len(items) > _LONG_LIST:
            lists[field.json_name] = [
                _to_json(json_format.MessageToDict(item)) async for item in paced(items)
            ]
            reply.ClearField(field.name)
    members = [f'"{name}":[{",".join(items)}]' for name, items in lists.items()]
    members.append(_to_json(json_format.MessageToDict(reply))[1:-1])
    return ("{" + ",".join(filter(None, members)) + "}").encode()


def _read_json(data: bytes, request_type: Any) -> Any:
    """Refuses a field that it does not know, which is more likely misspelt than new."""
    try:
        if not data.lstrip().startswith(b"{"):  # the parser would take `[]` for an empty request
            raise json_format.ParseError("send a JSON object, such as {}")
        if data.count(b'"') - data.count(b'\\"') > _MOST_QUOTES:
            raise json_format.ParseError("it has too many strings")
        return json_format.Parse(data, request_type())
    except (json_format.ParseError, UnicodeError) as error:
        raise not_a_request(request_type, str(error).partition("\n")[0]) from None
