"""A blocking client for `GameService`. It raises what the server raised, and retries safely."""

from __future__ import annotations

import os
import random
import ssl
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import grpc

from tienlen.v1 import game_service_pb2 as pb
from tienlen.v1.game_service_pb2_grpc import GameServiceStub
from tienlen.wording.language import current_language, tr
from tienlen_service.refusals import Refusal
from tienlen_service.settings import ip_of, join_address, split_address
from tienlen_service.wire.errors import read_error

CALL_SECONDS = 20.0

_OPTIONS = {
    # Notice a server that has vanished, and find a restarted one within a second or so.
    "grpc.keepalive_time_ms": 10_000,
    "grpc.keepalive_timeout_ms": 10_000,
    "grpc.http2.ping_timeout_ms": 10_000,  # this is the one that counts, whatever gRPC's guide says
    "grpc.http2.max_pings_without_data": 0,
    "grpc.initial_reconnect_backoff_ms": 100,
    "grpc.max_reconnect_backoff_ms": 1000,
    # Or a new client would inherit another's failed connection, and its wait.
    "grpc.use_local_subchannel_pool": 1,
    "grpc.service_config_disable_resolution": 1,  # spares a look-up of a TXT record
}


class Client:
    """Raises `Refusal`, or `IllegalMove` for a move. Any thread may use it."""

    def __init__(self, address: str, tls: bool = False, tls_ca: str | None = None) -> None:
        host, port = split_address(address)
        self.address = join_address(host, port)
        options = list((_OPTIONS | {"grpc.enable_http_proxy": int(not _is_near(host))}).items())
        target = f"dns:///{self.address}"  # so that a host named `unix` is still a host
        if tls or tls_ca:
            credentials = grpc.ssl_channel_credentials(_authorities(tls_ca))
            self._channel = grpc.secure_channel(target, credentials, options)
        else:
            self._channel = grpc.insecure_channel(target, options)
        self._stub = GameServiceStub(self._channel)  # type: ignore[no-untyped-call]

    def call(
        self,
        request: Any,
        token: str | None = None,
        *,
        patience: float = 0,
        timeout: float = CALL_SECONDS,
    ) -> Any:
        """Makes the call that takes this request, and repeats it for up to `patience` seconds."""
        method = getattr(self._stub, type(request).__name__.removesuffix("Request"))
        give_up = time.monotonic() + patience
        while True:
            try:
                return method(request, metadata=_metadata(token), timeout=timeout)
            except grpc.RpcError as failure:
                error = read_error(failure, self.address)
            pause = retry_pause(error)
            if pause is None or time.monotonic() + pause > give_up:
                raise error
            time.sleep(pause)

    def watch(
        self, table_id: str, token: str | None = None, after: int | None = None
    ) -> Iterator[pb.WatchEventsResponse]:
        """One stream, with talk and a view after each move. It always ends by raising."""
        request = pb.WatchEventsRequest(
            table_id=table_id,
            after_sequence=after,
            view_each_move=True,
            talk=True,
            knows_seatless_talk=True,
        )
        stream = self._stub.WatchEvents(request, metadata=_metadata(token))
        try:
            yield from stream
        except grpc.RpcError as failure:
            raise read_error(failure, self.address) from None
        finally:
            stream.cancel()
        raise Refusal("server_stopping", tr("the server ended the stream"), 0)

    def record(self, table_id: str, *, patience: float = 0) -> str:
        request, pages = pb.GetRecordRequest(table_id=table_id), []
        while True:
            reply = self.call(request, patience=patience)
            pages.append(reply.text)
            if not reply.next_page_token:
                return "".join(pages)
            request.page_token = reply.next_page_token

    def close(self) -> None:
        """Also ends the streams."""
        self._channel.close()


def retry_pause(error: Exception) -> float | None:
    """How long to wait before another try, or None if there is no point in one."""
    if not isinstance(error, Refusal) or error.retry_in is None:
        return None
    return max(error.retry_in, 0) + random.uniform(0.05, 0.3)  # so that clients come back apart


def _is_near(host: str) -> bool:
    """Whether a proxy named by `http_proxy` would be unable to reach the host."""
    address = ip_of(host)
    return (
        host.lower().endswith((".local", ".localhost")) if address is None else address.is_private
    )


def _authorities(path: str | None) -> bytes | None:
    if path is None:
        return _system_authorities()
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(path)
        return Path(path).read_bytes()
    except OSError as error:
        cause = "it is not a PEM certificate" if isinstance(error, ssl.SSLError) else error.strerror
        raise Refusal("bad_file", f"cannot use {path}: {cause}") from None


def _system_authorities() -> bytes | None:
    """None leaves the choice to gRPC: the file that its variable names, or the roots it bundles."""
    if "GRPC_DEFAULT_SSL_ROOTS_FILE_PATH" in os.environ:
        return None
    roots = ssl.create_default_context().get_ca_certs(binary_form=True)
    return "".join(map(ssl.DER_cert_to_PEM_cert, roots)).encode() or None


def _metadata(token: str | None) -> list[tuple[str, str]]:
    if token and not (token.isascii() and token.isprintable()):
        raise Refusal("bad_token", tr("this is not a token"))
    metadata = [("authorization", f"Bearer {token}")] if token else []
    return [*metadata, ("accept-language", current_language())]
