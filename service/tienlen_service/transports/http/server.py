"""Runs uvicorn on the service's own event loop."""

from __future__ import annotations

import asyncio
import logging
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext
from functools import partial

import uvicorn

from tienlen_service.dispatch import Method
from tienlen_service.fairness import Quotas
from tienlen_service.settings import HttpStartError, Settings, join_address
from tienlen_service.transports.http.app import web_app
from tienlen_service.transports.http.connection import Connection
from tienlen_service.transports.http.proxies import BehindProxies

_IDLE_SECONDS = 75  # longer than proxies keep a connection, so that they are the ones to close it
_MOST_HEAD_BYTES = 64 << 10

# Without a handler, uvicorn would print its warnings over the game of `tienlen host`.
logging.getLogger("uvicorn").addHandler(logging.NullHandler())


@asynccontextmanager
async def serving(
    methods: list[Method],
    cookie_name: str,
    quotas: Quotas,
    is_healthy: Callable[[], bool],
    settings: Settings,
    drain_seconds: int,
) -> AsyncIterator[int]:
    """Yields the port. End the streams before leaving, or it waits for them."""
    config = uvicorn.Config(
        BehindProxies(web_app(methods, cookie_name, is_healthy, settings), settings),
        http=partial(Connection, quotas),  # type: ignore[arg-type]  # uvicorn only calls it
        h11_max_incomplete_event_size=_MOST_HEAD_BYTES,
        ws="none",
        lifespan="off",
        interface="asgi3",
        workers=1,
        log_config=None,
        access_log=False,  # a page's address may hold a table's id
        server_header=False,
        proxy_headers=False,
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
