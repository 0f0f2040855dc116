"""Renews the leases of the people whose streams are open on this server. See `leases`."""

from __future__ import annotations

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from tienlen_service.fairness import paced
from tienlen_service.refusals import Refusal
from tienlen_service.tables import leases
from tienlen_service.tables.hub import Hub
from tienlen_service.tables.state import TableState

CHECK_SECONDS = 0.5
_CHANGES_AT_ONCE = 200


class LeaseKeeper:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._open: Counter[tuple[str, str]] = Counter()  # by table id and token
        self._closed: set[tuple[str, str]] = set()  # since the last check

    async def called(self, table: TableState, token: str | None) -> None:
        """A call that only reads still shows that its client is connected."""
        if token and leases.needs_renewal(table, token, self._hub.clock()):
            await self._change(leases.renew, table.id, token)

    @contextmanager
    def following(self, table: TableState, token: str | None) -> Iterator[None]:
        """Keeps the person connected during the block. If it raises, their client has gone."""
        if not token or table.policy.lease_seconds is None:
            yield
            return
        key = table.id, token
        self._open[key] += 1
        try:
            yield
        except BaseException:
            self._closed.add(key)
            raise
        finally:
            self._open[key] -= 1
            if not self._open[key]:
                del self._open[key]

    async def check(self) -> None:
        """A chore, to be run every `CHECK_SECONDS`."""
        closed, self._closed = self._closed - self._open.keys(), set()
        changes = [(leases.shorten, *key) for key in closed]
        async for table_id, token in paced(list(self._open)):
            room = self._hub.rooms.get(table_id)
            if room and leases.needs_renewal(room.table, token, self._hub.clock()):
                changes.append((leases.renew, table_id, token))
        for start in range(0, len(changes), _CHANGES_AT_ONCE):
            some = changes[start : start + _CHANGES_AT_ONCE]
            await asyncio.gather(*(self._change(*one) for one in some))

    async def _change(
        self, action: Callable[[TableState, str], None], table_id: str, token: str
    ) -> None:
        with suppress(Refusal):  # the next check tries again, or the lease runs out by itself
            await self._hub.change(table_id, lambda table: action(table, token), is_call=False)
