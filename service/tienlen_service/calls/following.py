"""Looking at a table, following it, and talking to those who follow it."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncGenerator
from contextlib import suppress

from tienlen.v1 import game_service_pb2 as pb
from tienlen.wording.language import tr
from tienlen.wording.notices import REACTIONS
from tienlen_service.calls.base import Calls, Token, add_move_views
from tienlen_service.names import checked_talk
from tienlen_service.refusals import bad_request
from tienlen_service.tables.projection import add_seen, add_view
from tienlen_service.tables.state import TableState
from tienlen_service.wire.views import optional

_LONGEST_WAIT = 60


class FollowingCalls(Calls):
    async def GetView(self, request: pb.GetViewRequest, token: Token) -> pb.GetViewResponse:
        if not 0 <= request.wait_seconds <= _LONGEST_WAIT:
            raise bad_request("wait_seconds", tr("must be from 0 to {most}", most=_LONGEST_WAIT))
        after = optional(request, "after_sequence")
        if request.wait_seconds and after is not None:
            table = await self._wait(request.table_id, token, after, request.wait_seconds)
        else:
            table = await self._arrive(request.table_id, token)
        after = table.deal_after if after is None else after
        reply, viewer = pb.GetViewResponse(), table.viewer(token)
        return await self._fill(reply, table, viewer, after, request.view_each_move)

    async def WatchEvents(
        self, request: pb.WatchEventsRequest, token: Token
    ) -> AsyncGenerator[pb.WatchEventsResponse]:
        room = await self._hub.room(request.table_id)
        # Watch first and read second, or another server's change could fall between the two.
        with room.watched(token, self._limits.max_streams), room.listening(request.talk) as heard:
            table = await self._arrive(request.table_id, token)
            after = optional(request, "after_sequence")
            after = table.deal_after if after is None else after
            with self._presence.following(table, token):
                reply = await self._news(table, token, after, request.view_each_move)
                while True:
                    after += len(reply.events)
                    yield reply
                    del reply, table  # an idle stream should hold nothing
                    await room.news(after, heard)
                    table = room.table
                    if table.sequence != after:
                        reply = await self._news(table, token, after, request.view_each_move)
                    else:
                        table.viewer(token)
                        reply = pb.WatchEventsResponse(talk=heard)
                        heard.clear()

    async def Say(self, request: pb.SayRequest, token: Token) -> pb.SayResponse:
        room = await self._hub.fresh_room(request.table_id)
        seat = room.table.seat_of(token)
        talk = pb.Talk(seat=seat, name=room.table.seats[seat].display_name)
        if not request.HasField("reaction"):
            talk.text = checked_talk(request.text)
        elif request.reaction in REACTIONS:
            talk.reaction = request.reaction
        else:
            message = tr("must be one of these: {choices}", choices=", ".join(REACTIONS))
            raise bad_request("reaction", message)
        room.check_talk_rate(seat)
        room.say(talk)
        await self._store.broadcast(request.table_id, talk.SerializeToString())
        return pb.SayResponse()

    async def _arrive(self, table_id: str, token: Token) -> TableState:
        """The table now. Even a call that only reads shows that its client is connected."""
        room = await self._hub.fresh_room(table_id)
        await self._presence.called(room.table, token)
        return room.table

    async def _wait(self, table_id: str, token: Token, after: int, seconds: float) -> TableState:
        room = await self._hub.room(table_id)
        with room.watched(token, self._limits.max_streams):
            table = await self._arrive(table_id, token)
            table.viewer(token)
            with self._presence.following(table, token), suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await room.news(after)
        return room.table

    async def _news(
        self, table: TableState, token: Token, after: int, each_move: bool
    ) -> pb.WatchEventsResponse:
        viewer, events = table.viewer(token), await self._hub.events(table, after)
        reply = pb.WatchEventsResponse()
        add_seen(reply, events, after, viewer)
        if after + len(events) == table.sequence:
            add_view(reply.view, table, viewer)
            if each_move:
                await add_move_views(reply, table, events, viewer)
        return reply
