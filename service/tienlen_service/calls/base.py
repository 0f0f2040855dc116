"""What the groups of calls share: the server's parts, and the filling of a reply."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from tienlen.events import Event
from tienlen.v1 import game_service_pb2 as pb
from tienlen.wording.language import tr
from tienlen_service.refusals import Refusal, bad_request
from tienlen_service.settings import Limits
from tienlen_service.stores.store import Store
from tienlen_service.tables.hub import Hub
from tienlen_service.tables.maintenance import Maintenance
from tienlen_service.tables.projection import add_seen, add_view, move_views
from tienlen_service.tables.seats import Viewer
from tienlen_service.tables.state import TableState
from tienlen_service.workers import Workers

T = TypeVar("T")
Token = str | None

_EVENTS_A_REPLY = 1000
_VIEWS_AT_ONCE = 8  # before other calls get a turn on the event loop
# A script with more bytes or more deals than these is run by a worker.
_QUICK_SCRIPT_BYTES = 2048
_QUICK_SCRIPT_DEALS = 4


class Calls:
    def __init__(
        self, hub: Hub, store: Store, maintenance: Maintenance, workers: Workers, limits: Limits
    ) -> None:
        self._hub, self._store, self._maintenance = hub, store, maintenance
        self._workers, self._limits, self._presence = workers, limits, maintenance.presence

    async def _table(self, table_id: str) -> TableState:
        """With every change that any server has acknowledged."""
        return (await self._hub.fresh_room(table_id)).table

    async def _act(self, reply: T, table_id: str, token: Token, action: Callable[..., None]) -> T:
        """Applies an action that takes `token`, and fills the reply with what it caused."""
        before, table = await self._hub.change(table_id, partial(action, token=token))
        return await self._fill(reply, table, table.viewer(token), before.sequence)

    async def _fill(
        self, reply: T, table: TableState, viewer: Viewer, after: int, each_move: bool = False
    ) -> T:
        """Fills a reply's `events` and `view`, and its `move_views` if `each_move`."""
        events = await self._hub.events(table, after)
        while after + len(events) < table.sequence and len(events) < _EVENTS_A_REPLY:
            events += await self._hub.events(table, after + len(events))
        add_seen(reply, events, after, viewer)
        add_view(reply.view, table, viewer)  # type: ignore[attr-defined]
        if each_move and after + len(events) == table.sequence:
            await add_move_views(reply, table, events, viewer)
        return reply

    async def _run(
        self, position: pb.Position, work: Callable[..., T], *arguments: Any, slow: bool = False
    ) -> T:
        """Does work on a position: here if it is quick, and otherwise in a worker."""
        size, limit = len(position.script.encode()), self._limits.max_script_bytes
        if size > limit:
            message = tr("a script has at most {limit} bytes here", limit=limit)
            raise Refusal("script_too_large", message, limit=limit)
        deals = position.script.lower().count("deal")
        if size <= _QUICK_SCRIPT_BYTES and deals <= _QUICK_SCRIPT_DEALS and not slow:
            return work(*arguments)
        self._workers.admit()
        return await self._workers.run(work, *arguments)


async def add_move_views(
    reply: Any, table: TableState, events: list[Event], viewer: Viewer
) -> None:
    for count, view in enumerate(move_views(table, events, viewer), 1):
        reply.move_views.append(view)
        if count % _VIEWS_AT_ONCE == 0:
            await asyncio.sleep(0)


def page_size(asked: int, usual: int, most: int) -> int:
    if asked < 0:
        raise bad_request("page_size", tr("cannot be negative"))
    return min(asked or usual, most)


def bad_page_token() -> Refusal:
    return bad_request("page_token", tr("is not one that this call returned"))
