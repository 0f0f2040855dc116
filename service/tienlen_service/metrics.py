"""What a server counts, for Prometheus."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from wsgiref.simple_server import WSGIRequestHandler

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    start_http_server,
)

from tienlen_service.settings import StartError, join_address

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class _Request(WSGIRequestHandler):
    """Python's own handler prints plain text into the log, and waits for a client for ever."""

    timeout = 10

    def handle(self) -> None:
        with suppress(OSError, ValueError):  # the client hung up, stalled, or did not speak HTTP
            super().handle()

    def log_message(self, format: str, *arguments: object) -> None:
        pass

    def get_stderr(self) -> io.StringIO:
        return io.StringIO()


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.call_seconds = Histogram(
            "tienlen_call_seconds",
            "Calls that succeeded, and how long they took.",
            ["method"],
            registry=registry,
            buckets=_BUCKETS,
        )
        self.refusals = Counter(
            "tienlen_refusals", "Calls that were refused.", ["method", "code"], registry=registry
        )

    def gauge(self, name: str, meaning: str, read: Callable[[], float]) -> None:
        Gauge(f"tienlen_{name}", meaning, registry=self._registry).set_function(read)

    @contextmanager
    def served(self, host: str, port: int) -> Iterator[int]:
        """Answers HTTP on that port, or on the one that it yields if that is 0."""
        try:
            server, _ = start_http_server(port, host, self._registry)
        except OSError as error:
            address = join_address(host, port)
            raise StartError(f"cannot serve metrics on {address}: {error.strerror}") from None
        server.RequestHandlerClass = _Request
        try:
            yield server.server_port
        finally:
            server.shutdown()
            server.server_close()
