"""A blocking client for `GameService`. It raises what the server raised, and retries safely.

It speaks gRPC to a HOST:PORT, and Connect to an http or https address.
"""

from __future__ import annotations

import random
import time
from collections.abc import Iterator
from typing import Any, Protocol

from tienlen.errors import IllegalMove
from tienlen.v1 import game_service_pb2 as pb
from tienlen.wording.language import current_language, tr
from tienlen_service.address import Address, parse_address
from tienlen_service.refusals import Refusal

CALL_SECONDS = 20.0
_SHORTEST_STREAM_SECONDS = 1.0  # one that ends sooner has failed


class Channel(Protocol):
    """One protocol's connection. A call that fails raises as `Client` does."""

    def call(self, name: str, request: Any, headers: dict[str, str], timeout: float) -> Any: ...

    def stream(self, name: str, request: Any, headers: dict[str, str]) -> Iterator[Any]: ...

    def close(self) -> None: ...


class Client:
    """Raises `Refusal`, or `IllegalMove` for a move. Any thread may use it.

    With a profile's `secret`, every call is made as that profile.
    """

    def __init__(
        self, address: Address | str, tls: bool = False, tls_ca: str | None = None, secret: str = ""
    ) -> None:
        self._address = parse_address(address) if isinstance(address, str) else address
        self._secret, self._is_closed = secret, False
        self._channel: Channel
        if self._address.scheme:
            from tienlen_service.client.connect import ConnectChannel

            self._channel = ConnectChannel(self._address, tls_ca)
        else:
            from tienlen_service.client.grpc import GrpcChannel

            self._channel = GrpcChannel(self._address, tls, tls_ca)

    def call(
        self,
        request: Any,
        token: str | None = None,
        *,
        patience: float = 0,
        timeout: float = CALL_SECONDS,
    ) -> Any:
        """Makes the call that takes this request, and repeats it for up to `patience` seconds."""
        name = type(request).__name__.removesuffix("Request")
        give_up = time.monotonic() + patience
        while True:
            try:
                return self._channel.call(name, request, self._headers(token), timeout)
            except (Refusal, IllegalMove) as error:
                pause = retry_pause(error)
                if pause is None or time.monotonic() + pause > give_up:
                    raise
            time.sleep(pause)

    def pages(self, request: Any, *, patience: float = 0) -> Iterator[Any]:
        """Each reply of a call that has a `page_token`."""
        while True:
            reply = self.call(request, patience=patience)
            yield reply
            if not reply.next_page_token:
                return
            request.page_token = reply.next_page_token

    def watch(
        self, table_id: str, token: str | None = None, after: int | None = None
    ) -> Iterator[pb.WatchEventsResponse]:
        """A table's stream, with talk and a view after each move. It always ends by raising.

        If a proxy ends the stream for being quiet, it is silently opened again.
        """
        request = pb.WatchEventsRequest(
            table_id=table_id,
            after_sequence=after,
            view_each_move=True,
            talk=True,
            knows_seatless_talk=True,
        )
        while True:
            began = time.monotonic()
            for reply in self._channel.stream("WatchEvents", request, self._headers(token)):
                if reply.events:
                    request.after_sequence = reply.events[-1].sequence
                yield reply
            if self._is_closed or time.monotonic() - began < _SHORTEST_STREAM_SECONDS:
                raise Refusal("server_stopping", tr("the server ended the stream"), 0)

    def record(self, table_id: str, *, patience: float = 0) -> str:
        replies = self.pages(pb.GetRecordRequest(table_id=table_id), patience=patience)
        return "".join(reply.text for reply in replies)

    def close(self) -> None:
        """Also ends the streams."""
        self._is_closed = True
        self._channel.close()

    def _headers(self, token: str | None) -> dict[str, str]:
        headers = {"accept-language": current_language()}
        if self._secret:
            headers["tienlen-profile"] = self._secret
        if token and not is_token(token):
            raise Refusal("bad_token", tr("this is not a token"))
        if token and self._address.login is not None:  # the proxy has `authorization`
            headers["tienlen-token"] = token
        elif token:
            headers["authorization"] = f"Bearer {token}"  # which every release reads
        return headers


def is_token(value: object) -> bool:
    """Whether a header can hold it."""
    return isinstance(value, str) and value.isascii() and value.isprintable()


def retry_pause(error: Exception) -> float | None:
    """How long to wait before another try, or None if there is no point in one."""
    if not isinstance(error, Refusal) or error.retry_in is None:
        return None
    return max(error.retry_in, 0) + random.uniform(0.05, 0.3)  # jitter spreads the retries out
