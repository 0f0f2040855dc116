"""Runs uvicorn on the service's own event loop."""

from __future__ import annotations

import asyncio
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext, suppress
from typing import Any

import h11
import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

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
    (socket.IPPROTO_TCP, "TCP_KEEPIDLE", 15),
    (socket.IPPROTO_TCP, "TCP_KEEPALIVE", 15),  # macOS's name for the same
    (socket.IPPROTO_TCP, "TCP_KEEPINTVL", 5),
    (socket.IPPROTO_TCP, "TCP_KEEPCNT", 3),
    (socket.IPPROTO_TCP, "TCP_USER_TIMEOUT", 30_000),  # no probe is sent while data is unanswered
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
        h11_max_incomplete_event_size=_MOST_HEAD_BYTES,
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


class _Connection(H11Protocol):
    """Limits the time that a request takes to arrive, which uvicorn does not.

    The httptools parser is quicker, but it takes headers of any size, and loses the body of a
    request that offers HTTP/2, as those of Java's client and of `curl --http2` do.
    """

    _timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        for level, name, value in _SOCKET_OPTIONS:
            with suppress(AttributeError, OSError):  # this system lacks it, or the client has gone
                transport.get_extra_info("socket").setsockopt(level, getattr(socket, name), value)
        self._time_request(is_arriving=True)

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        self._time_request(is_arriving=self.conn.their_state in (h11.IDLE, h11.SEND_BODY))

    def connection_lost(self, exc: Exception | None) -> None:
        self._time_request(is_arriving=False)
        super().connection_lost(exc)

    def send_400_response(self, msg: str) -> None:
        """When a body turns out malformed, uvicorn would answer twice, and log that as a fault."""
        if self.cycle is not None:
            self.cycle.disconnected = True
        if self.conn.our_state in (h11.IDLE, h11.SEND_RESPONSE):
            super().send_400_response(msg)
        self.transport.close()

    def _time_request(self, is_arriving: bool) -> None:
        if is_arriving:
            self._timer = self._timer or self.loop.call_later(REQUEST_SECONDS, self.transport.abort)
        elif self._timer:
            self._timer.cancel()
            self._timer = None
