"""The gRPC transport: its server, its port, and the adapter from its calls to `dispatch`."""

from __future__ import annotations

import base64
import errno
import os
import socket
import ssl
from contextlib import aclosing, suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import grpc
from grpc_status import rpc_status

from tienlen_service.dispatch import SERVICE, Call, CallFailed, Method
from tienlen_service.settings import Limits, Settings, StartError, join_address

Context = grpc.aio.ServicerContext[bytes, Any]

_BURST = 50_000

# How a certificate, in DER, names the kinds of key that gRPC's clients accept.
_USABLE_KEYS = {
    "RSA": bytes.fromhex("06092a864886f70d010101"),
    "P-256": bytes.fromhex("06082a8648ce3d030107"),
    "P-384": bytes.fromhex("06052b81040022"),
}


def grpc_server(limits: Limits) -> grpc.aio.Server:
    """An asyncio server: on the threaded kind, each open stream would hold a worker."""
    options = {
        "grpc.so_reuseport": 0,  # or a second server would share the port with no error
        "grpc.max_receive_message_length": limits.max_message_bytes,
        "grpc.enable_channelz": 0,  # it counts every call, for a service that is not offered
        # Past these, gRPC cancels calls that are only waiting for the event loop.
        "grpc.server.max_pending_requests": _BURST,
        "grpc.server.max_pending_requests_hard_limit": _BURST,
        "grpc.server_max_unrequested_time_in_server": 300,  # seconds
        # Close the connections that never speak, and those with no call. A client reconnects.
        "grpc.server_handshake_timeout_ms": 20_000,
        "grpc.max_connection_idle_ms": 300_000,
        # Find the clients that have vanished, so that their streams end.
        "grpc.keepalive_time_ms": 15_000,
        "grpc.keepalive_timeout_ms": 15_000,
        "grpc.http2.ping_timeout_ms": 15_000,
        "grpc.http2.max_pings_without_data": 0,
        # Let clients do the same, at any interval, without `too_many_pings`.
        "grpc.keepalive_permit_without_calls": 1,
        "grpc.http2.max_ping_strikes": 0,
    }
    return grpc.aio.server(options=list(options.items()))


def add_game(server: grpc.aio.Server, methods: list[Method]) -> None:
    handlers = {method.name: _handler(method) for method in methods}
    server.add_generic_rpc_handlers(
        [grpc.method_handlers_generic_handler(SERVICE.full_name, handlers)]
    )


def _handler(method: Method) -> grpc.RpcMethodHandler[Any, Any]:
    # Bytes in and out: gRPC would answer malformed ones with UNKNOWN and a Python message.
    if method.streams:
        return grpc.unary_stream_rpc_method_handler(partial(_stream, method))
    return grpc.unary_unary_rpc_method_handler(partial(_reply, method))


async def _reply(method: Method, body: bytes, context: Context) -> Any:
    try:
        return await method.reply(_call(body, context))
    except CallFailed as failure:
        await _abort(context, failure)


async def _stream(method: Method, body: bytes, context: Context) -> None:
    try:
        with suppress(grpc.aio.BaseError, grpc.RpcError):  # the client left during a write
            async with aclosing(method.stream(_call(body, context))) as replies:
                async for reply in replies:
                    await context.write(reply)
                    del reply  # an idle stream should hold nothing
    except CallFailed as failure:
        await _abort(context, failure)


def _call(body: bytes, context: Context) -> Call:
    metadata: Any = context.invocation_metadata() or ()
    address, port = split_peer(context.peer())
    return Call(address, dict(metadata), body, port=port)


@lru_cache(maxsize=8192)
def split_peer(peer: str) -> tuple[str, int]:
    """The IP address and the port in gRPC's name for a peer, such as `ipv4:1.2.3.4:567`."""
    address, _, port = unquote(peer).partition(":")[2].rpartition(":")
    return address.strip("[]"), int(port) if port.isdecimal() else 0


async def _abort(context: Context, failure: CallFailed) -> None:
    status = rpc_status.to_status(failure.status)
    await context.abort(status.code, status.details, status.trailing_metadata)


def bind(server: grpc.aio.Server, settings: Settings) -> int:
    """Returns the port, which the system picks if it is given as 0."""
    address, credentials = join_address(settings.host, settings.port), _credentials(settings)
    try:
        _try_binding(settings.host, settings.port)
        if credentials is None:
            return server.add_insecure_port(address)
        return server.add_secure_port(address, credentials)
    except (OSError, UnicodeError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or "the address cannot be used"
        raise StartError(f"cannot listen on {address}: {cause}") from None


def _try_binding(host: str, port: int) -> None:
    """gRPC does not say why it fails, and is content with just one of a name's addresses."""
    failures = []
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    for family, kind, _, _, address in found:
        try:
            with socket.socket(family, kind) as trial:
                if os.name == "posix":  # as gRPC does; on Windows it would mean sharing the port
                    trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                trial.bind(address)
        except OSError as error:
            failures.append(error)
            if error.errno == errno.EADDRINUSE or len(failures) == len(found):
                raise


def _credentials(settings: Settings) -> grpc.ServerCredentials | None:
    if settings.tls_cert is None or settings.tls_key is None:
        return None
    try:
        cert, key = Path(settings.tls_cert).read_bytes(), Path(settings.tls_key).read_bytes()
        # gRPC would report a bad pair only as a port that it cannot bind.
        check = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        check.load_cert_chain(settings.tls_cert, settings.tls_key, password="")
    except ssl.SSLError:
        raise StartError(
            f"{settings.tls_cert} and {settings.tls_key} are not a PEM certificate"
            " and its unencrypted key"
        ) from None
    except OSError as error:
        raise StartError(f"cannot read {error.filename}: {error.strerror}") from None
    leaf = base64.b64decode(cert.partition(b"CERTIFICATE-----")[2].partition(b"-----")[0])
    if not any(kind in leaf for kind in _USABLE_KEYS.values()):
        raise StartError(
            f"gRPC's clients cannot connect with the kind of key in {settings.tls_key}:"
            f" use one of {', '.join(_USABLE_KEYS)}"
        )
    return grpc.ssl_server_credentials([(key, cert)])
