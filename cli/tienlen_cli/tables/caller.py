"""Makes one player's calls at a server's table, and turns refusals into `TableError`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tienlen_cli.tables import TableError
from tienlen_cli.tables.feed import PATIENCE_SECONDS, Feed
from tienlen_service.client import Client
from tienlen_service.client.errors import UNREACHABLE
from tienlen_service.refusals import Refusal

FIRST_PATIENCE_SECONDS = 1.0  # a server that was never reached is more likely a typing mistake
_FATAL = (
    UNREACHABLE,
    "no_such_table",
    "bad_token",
    "bad_reply",
    "bad_profile",
    "banned",
    "day_over",
)


class Removed(TableError):
    """The host has sent this player away."""


class Caller:
    def __init__(self, client: Client, token: str | None, feed: Feed) -> None:
        self.client, self.token, self.feed = client, token, feed

    @property
    def patience(self) -> float:
        return 0 if self.feed.has_failed else PATIENCE_SECONDS

    @property
    def deal_number(self) -> int:
        return self.feed.scene.view.number if self.feed.scene.view else 0

    def call(self, request: Any) -> Any:
        with as_table_error():
            return self.client.call(request, self.token, patience=self.patience)

    def act(self, request: Any) -> Any:
        """Makes the call, and waits until the stream has brought its events for the next `poll`."""
        reply = self.call(request)
        self.feed.wait_for(reply.view.sequence)
        return reply


@contextmanager
def as_table_error(*, fatal: bool = False) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        kind = Removed if refusal.params.get("cause") == "removed" else TableError
        error = kind(refusal.code, str(refusal), fatal=fatal or refusal.code in _FATAL)
        error.params = refusal.params
        raise error from None


def int32(number: int) -> int:
    """The nearest number that a request can hold. The server refuses it, and says the range."""
    return max(-(2**31), min(number, 2**31 - 1))
