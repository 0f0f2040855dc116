"""The client's calls over gRPC."""

from __future__ import annotations

import os
import ssl
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import grpc
from google.protobuf.any_pb2 import Any as Packed
from grpc_status import rpc_status

from tienlen.errors import IllegalMove
from tienlen.v1.game_service_pb2_grpc import GameServiceStub
from tienlen.wording.language import tr
from tienlen_service.address import Address
from tienlen_service.client import errors
from tienlen_service.refusals import Refusal

_OPTIONS = {
    # Notice a server that has vanished, and find a restarted one within a second or so.
    "grpc.keepalive_time_ms": 10_000,
    "grpc.keepalive_timeout_ms": 10_000,
    "grpc.http2.ping_timeout_ms": 10_000,  # gRPC obeys this, and not keepalive_timeout_ms
    "grpc.http2.max_pings_without_data": 0,
    "grpc.initial_reconnect_backoff_ms": 100,
    "grpc.max_reconnect_backoff_ms": 1000,
    # Or a new client would inherit another's failed connection, and its wait.
    "grpc.use_local_subchannel_pool": 1,
    "grpc.service_config_disable_resolution": 1,  # spares a look-up of a TXT record
}
# Any other error that is not our server's means that no answer came.
_NOT_WORTH_A_RETRY = (
    grpc.StatusCode.UNIMPLEMENTED,  # an older server, or another service
    grpc.StatusCode.RESOURCE_EXHAUSTED,  # a message that is too large
    grpc.StatusCode.UNAUTHENTICATED,  # from a proxy
    grpc.StatusCode.PERMISSION_DENIED,
)


class GrpcChannel:
    def __init__(self, address: Address, tls: bool, tls_ca: str | None) -> None:
        self._address = address.canonical
        uses_proxy = not address.is_on_local_network
        options = [*_OPTIONS.items(), ("grpc.enable_http_proxy", int(uses_proxy))]
        target = f"dns:///{self._address}"  # so that a host named `unix` is still a host
        if tls or tls_ca:
            credentials = grpc.ssl_channel_credentials(_authorities(tls_ca))
            self._channel = grpc.secure_channel(target, credentials, options)
        else:
            self._channel = grpc.insecure_channel(target, options)
        self._stub = GameServiceStub(self._channel)  # type: ignore[no-untyped-call]

    def call(self, name: str, request: Any, headers: dict[str, str], timeout: float) -> Any:
        try:
            return getattr(self._stub, name)(request, metadata=[*headers.items()], timeout=timeout)
        except grpc.RpcError as failure:
            raise read_error(failure, self._address) from None

    def stream(self, name: str, request: Any, headers: dict[str, str]) -> Iterator[Any]:
        stream = getattr(self._stub, name)(request, metadata=[*headers.items()])
        try:
            yield from stream
        except grpc.RpcError as failure:
            raise read_error(failure, self._address) from None
        finally:
            stream.cancel()

    def close(self) -> None:
        self._channel.close()


def read_error(error: grpc.RpcError, address: str) -> Refusal | IllegalMove:
    message, status = error.details() or "", error.code()
    if raised := errors.raised_error(message, _details(error)):
        return raised
    if status in _NOT_WORTH_A_RETRY:
        return errors.refused(status.name.lower(), address, message or status.name)
    if_closed = tr("it closed the connection (does it need --tls, or http:// before it?)")
    return errors.unreachable(address, errors.connection_cause(message, if_closed))


def _details(error: grpc.RpcError) -> list[Packed]:
    try:
        status = rpc_status.from_call(error)
    except ValueError:  # a proxy changed the status but not its details
        return []
    return list(status.details) if status else []


def _authorities(path: str | None) -> bytes | None:
    """None leaves the choice to gRPC: the file that its variable names, or the roots it bundles."""
    if path is not None:
        errors.check_certificate(path)
        return Path(path).read_bytes()
    if "GRPC_DEFAULT_SSL_ROOTS_FILE_PATH" in os.environ:
        return None
    roots = ssl.create_default_context().get_ca_certs(binary_form=True)
    return "".join(map(ssl.DER_cert_to_PEM_cert, roots)).encode() or None
