"""One HTTP connection, which is read only as fast as its client's quota allows."""

from __future__ import annotations

import asyncio
import math
import socket
from contextlib import suppress
from typing import Any

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

from tienlen_service.fairness import LOOP_SECONDS_PER_CALL, READ_BYTES, Quota, Quotas

REQUEST_SECONDS = 30.0  # for a request to arrive whole
SMALL_REQUEST_BYTES = 16 << 10  # a longer request needs one of its client's upload slots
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


class Connection(asyncio.BufferedProtocol):
    """Stands between the socket and uvicorn, which would read and parse all that arrives at once.

    Bytes that the client has no room for stay in the socket, where TCP's flow control slows it.
    """

    _transport: asyncio.Transport
    _reader: asyncio.Task[None]

    def __init__(self, quotas: Quotas, **uvicorn_arguments: Any) -> None:
        self._quotas, self._http = quotas, _HttpProtocol(**uvicorn_arguments)
        self._buffer, self._unparsed = memoryview(bytearray(READ_BYTES)), bytearray()
        self._has_data = asyncio.Event()
        self._deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: Any) -> None:
        self._transport = transport
        self._http.connection_made(transport)
        for level, name, value in _SOCKET_OPTIONS:
            with suppress(AttributeError, OSError):  # this system lacks it, or the client has gone
                transport.get_extra_info("socket").setsockopt(level, getattr(socket, name), value)
        self._time_request(is_arriving=True)
        self._reader = asyncio.create_task(self._read_requests())

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        self._unparsed += self._buffer[:nbytes]
        self._has_data.set()
        if len(self._unparsed) >= READ_BYTES:
            self._transport.pause_reading()

    def connection_lost(self, exc: Exception | None) -> None:
        self._reader.cancel()
        self._time_request(is_arriving=False)
        self._http.connection_lost(exc)

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()

    async def _read_requests(self) -> None:
        try:
            while True:
                if not await self._read_request(SMALL_REQUEST_BYTES):
                    async with self._quota().upload_slot():
                        await self._read_request(math.inf)
        except Exception:  # as the event loop does when a protocol fails
            self._transport.abort()
            raise

    async def _read_request(self, most_bytes: float) -> bool:
        """Returns whether the request ended within that many bytes."""
        while most_bytes > 0:
            await self._has_data.wait()
            most_bytes -= await self._quota().reading.run(self._parse(), LOOP_SECONDS_PER_CALL)
            if not self._http.is_in_mid_request:
                return True
        return False

    async def _parse(self) -> int:
        """Parses one slice, and returns its length."""
        data = bytes(self._unparsed[:READ_BYTES])
        del self._unparsed[:READ_BYTES]
        if not self._transport.is_closing():
            self._http.data_received(data)
            self._time_request(self._http.conn.their_state in (h11.IDLE, h11.SEND_BODY))
        if not self._unparsed:
            self._has_data.clear()
            if not (self._http.flow.read_paused or self._transport.is_closing()):
                self._transport.resume_reading()
        return len(data)

    def _quota(self) -> Quota:
        """Behind a trusted proxy, a body is charged to the client that the headers name."""
        http = self._http
        client = http.scope["client"] if http.conn.their_state is h11.SEND_BODY else http.client
        return self._quotas.of(client[0] if client else "")

    def _time_request(self, is_arriving: bool) -> None:
        """uvicorn does not limit the time that a request takes to arrive."""
        if is_arriving and not self._deadline:
            self._deadline = self._http.loop.call_later(REQUEST_SECONDS, self._transport.abort)
        elif self._deadline and not is_arriving:
            self._deadline.cancel()
            self._deadline = None


class _HttpProtocol(H11Protocol):
    """uvicorn's protocol on the h11 parser.

    The httptools parser is quicker, but it takes headers of any size, and loses the body of a
    request that offers HTTP/2, as those of Java's client and of `curl --http2` do.
    """

    @property
    def is_in_mid_request(self) -> bool:
        state = self.conn.their_state
        return state is h11.SEND_BODY or (state is h11.IDLE and bool(self.conn.trailing_data[0]))

    def send_400_response(self, msg: str) -> None:
        """When a body turns out malformed, uvicorn would answer twice, and log that as a fault."""
        if self.cycle is not None:
            self.cycle.disconnected = True
        if self.conn.our_state in (h11.IDLE, h11.SEND_RESPONSE):
            super().send_400_response(msg)
        self.transport.close()
