"""Runs uvicorn on the service's own event loop."""

from __future__ import annotations

import asyncio
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext
from typing import Any

import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from tienlen_service.dispatch import Method
from tienlen_service.settings import HttpStartError, Settings, join_address
from tienlen_service.transports.http.app import web_app

REQUEST_SECONDS = 30.0  # for a request to arrive whole
_IDLE_SECONDS = 75  # longer than proxies keep a connection, so that they are the ones to close it
_MOST_HEAD_BYTES = 64 << 10
_SOCKET_OPTIONS = [
    (socket.IPPROTO_TCP, "TCP_NODELAY", 1),  # or a reply's body would wait 40 ms behind its head
    # Find the clients that have vanished, so that their streams end.
    (socket.SOL_SOCKET, "SO_KEEPALIVE", 1),
    (socket.IPPROTO_TCP, "TCP_KEEPIDLE", 20),
    (socket.IPPROTO_TCP, "TCP_KEEPALIVE", 20),  # macOS's name for the same
    (socket.IPPROTO_TCP, "TCP_KEEPINTVL", 5),
    (socket.IPPROTO_TCP, "TCP_KEEPCNT", 4),
]

# Without a handler, a warning about a stranger's request would land in a host's game.
logging.getLogger("uvicorn").addHandler(logging.NullHandler())


@asynccontextmanager
async def serving(
    methods: list[Method], settings: Settings, drain_seconds: int
) -> AsyncIterator[int]:
    """Yields the port. End the streams before leaving, or it waits for them."""
    config = uvicorn.Config(
        web_app(methods, settings),
        http=_Connection,
        ws="none",
        lifespan="off",
        interface="asgi3",
        workers=1,
        log_config=None,
        access_log=False,  # a page's address may hold a table's id
        server_header=False,
        proxy_headers=bool(settings.trusted_proxies),
        forwarded_allow_ips=list(settings.trusted_proxies),
        timeout_keep_alive=_IDLE_SECONDS,
        timeout_graceful_shutdown=drain_seconds,
        ssl_certfile=settings.tls_cert,
        ssl_keyfile=settings.tls_key,
    )
    config.load()
    server, listener = _Server(config), _listen(settings.host, settings.http_port or 0)
    task = asyncio.create_task(server.serve([listener]))
    try:
        yield listener.getsockname()[1]
    finally:
        while not (server.started or task.done()):
            await asyncio.sleep(0)
        server.should_exit = True
        await task
        for connection in list(server.server_state.connections):  # they have stopped reading
            connection.transport.abort()


def _listen(host: str, port: int) -> socket.socket:
    """Left to uvicorn, a failure would end the process. A name's IPv4 address comes first."""
    try:
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server(address, family=family, dualstack_ipv6=both)
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]
        raise HttpStartError(f"cannot serve HTTP on {join_address(host, port)}: {cause}") from None


class _Server(uvicorn.Server):
    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        """The service handles signals itself, and stops its parts in order."""
        return nullcontext()


class _Connection(HttpToolsProtocol):
    """Adds two limits that uvicorn lacks: the time that a request takes, and its head's size."""

    _timer: asyncio.TimerHandle | None = None
    _head_bytes: int | None = 0  # None while a body is arriving

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        for level, name, value in _SOCKET_OPTIONS:
            if hasattr(socket, name):
                transport.get_extra_info("socket").setsockopt(level, getattr(socket, name), value)
        self._timer = self.loop.call_later(REQUEST_SECONDS, transport.abort)

    def data_received(self, data: bytes) -> None:
        if self._head_bytes is not None:
            self._head_bytes += len(data)
        if self._timer is None:
            self._timer = self.loop.call_later(REQUEST_SECONDS, self.transport.abort)
        super().data_received(data)
        if (self._head_bytes or 0) > _MOST_HEAD_BYTES and not self.transport.is_closing():
            self.send_400_response("The request's headers are too large.")

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        self._stop_timer()
        super().on_message_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timer()
        super().connection_lost(exc)

    def _stop_timer(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None
