"""Fills the replies that carry a table's events and its view."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from tienlen.notices import TableEvent
from tienlen.v1.game_service_pb2 import WatchEventsResponse
from tienlen_service.fairness import paced
from tienlen_service.tables import projection
from tienlen_service.tables.hub import Hub
from tienlen_service.tables.naming import Naming
from tienlen_service.tables.people import Viewer
from tienlen_service.tables.state import TableState
from tienlen_service.wire import words
from tienlen_service.wire.events import add_events

T = TypeVar("T")

_EVENTS_A_REPLY = 1000


class Replies:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub

    async def act(
        self, reply: T, table_id: str, token: str | None, action: Callable[..., None]
    ) -> T:
        """Applies an action that takes `token`, and fills the reply with what it caused."""
        before, table = await self._hub.change(table_id, partial(action, token=token))
        return await self.fill(reply, table, table.viewer(token), before.sequence)

    async def fill(
        self, reply: T, table: TableState, viewer: Viewer, after: int, each_move: bool = False
    ) -> T:
        """Fills a reply's `events` and `view`, and its `move_views` if `each_move`."""
        events = await self._hub.events(table, after)
        while after + len(events) < table.sequence and len(events) < _EVENTS_A_REPLY:
            events += await self._hub.events(table, after + len(events))
        await _add_events(reply, table, viewer, events, after)
        is_whole = after + len(events) == table.sequence
        await self._add_views(reply, table, viewer, events if each_move and is_whole else [])
        return reply

    async def stream_message(
        self, table: TableState, viewer: Viewer, after: int, each_move: bool
    ) -> WatchEventsResponse:
        """A stream's next message. It has a view only if its events are the latest."""
        reply, events = WatchEventsResponse(), await self._hub.events(table, after)
        await _add_events(reply, table, viewer, events, after)
        if after + len(events) == table.sequence:
            await self._add_views(reply, table, viewer, events if each_move else [])
        return reply

    async def _add_views(
        self, reply: Any, table: TableState, viewer: Viewer, to_step_through: list[TableEvent]
    ) -> None:
        projection.add_view(reply.view, table, viewer, self._hub.clock())
        if to_step_through:
            async for view in paced(projection.move_views(table, to_step_through, viewer)):
                reply.move_views.append(view)


async def _add_events(
    reply: Any, table: TableState, viewer: Viewer, events: list[TableEvent], after: int
) -> None:
    seen = list(projection.seen(events, after, viewer))
    add_events(reply, seen, after)
    if words.wanted.get():
        naming = Naming(table, viewer)
        async for message, event in paced(zip(reply.events, seen, strict=True)):
            words.word_event(message, event, *naming.at(event, message.sequence))
