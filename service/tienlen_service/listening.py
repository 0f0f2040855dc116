"""The gRPC server itself: its options, its port and its certificate."""

from __future__ import annotations

import errno
import os
import socket
import ssl
from pathlib import Path

import grpc

from tienlen_service.settings import Limits, Settings, StartError, join_address

_BURST = 50_000


def grpc_server(limits: Limits) -> grpc.aio.Server:
    """An asyncio server: on the threaded kind, each open stream would hold a worker."""
    options = {
        "grpc.so_reuseport": 0,  # or a second server would share the port without a word
        "grpc.max_receive_message_length": limits.max_message_bytes,
        # Past these, gRPC cancels calls that are only waiting for the event loop.
        "grpc.server.max_pending_requests": _BURST,
        "grpc.server.max_pending_requests_hard_limit": _BURST,
        "grpc.server_max_unrequested_time_in_server": 300,  # seconds
        # Find the clients that have vanished, so that their streams end.
        "grpc.keepalive_time_ms": 60_000,
        "grpc.keepalive_timeout_ms": 20_000,
        "grpc.http2.ping_timeout_ms": 20_000,
        "grpc.http2.max_pings_without_data": 0,
        # Let clients do the same, at any interval, without `too_many_pings`.
        "grpc.keepalive_permit_without_calls": 1,
        "grpc.http2.max_ping_strikes": 0,
    }
    return grpc.aio.server(options=list(options.items()))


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
    return grpc.ssl_server_credentials([(key, cert)])
