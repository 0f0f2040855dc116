"""Looking at a table, following it, and talking to those who follow it."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncGenerator, Iterable, Iterator
from contextlib import contextmanager, suppress

from tienlen.v1 import game_service_pb2 as pb
from tienlen.wording.reactions import REACTIONS
from tienlen_service.calls.replies import Replies
from tienlen_service.names import checked_talk
from tienlen_service.profiles.gate import Gate
from tienlen_service.refusals import check_choice, check_up_to
from tienlen_service.settings import Limits
from tienlen_service.stores.store import Store
from tienlen_service.tables.hub import Hub
from tienlen_service.tables.lease_keeper import LeaseKeeper
from tienlen_service.tables.projection import public_id
from tienlen_service.tables.room import Room
from tienlen_service.tables.state import TableState
from tienlen_service.wire import optional

_LONGEST_WAIT = 60


class Following:
    def __init__(
        self,
        hub: Hub,
        store: Store,
        lease_keeper: LeaseKeeper,
        gate: Gate,
        replies: Replies,
        limits: Limits,
    ) -> None:
        self._hub, self._store, self._lease_keeper = hub, store, lease_keeper
        self._gate, self._replies, self._limits = gate, replies, limits

    async def GetView(self, request: pb.GetViewRequest, token: str | None) -> pb.GetViewResponse:
        check_up_to("wait_seconds", request.wait_seconds, _LONGEST_WAIT)
        after = optional(request, "after_sequence")
        if request.wait_seconds and after is not None:
            table = await self._wait(request.table_id, token, after, request.wait_seconds)
        else:
            table = await self._latest_for(request.table_id, token)
        after = table.deal_after if after is None else after
        reply, viewer = pb.GetViewResponse(), table.viewer(token)
        return await self._replies.fill(reply, table, viewer, after, request.view_each_move)

    async def WatchEvents(
        self, request: pb.WatchEventsRequest, token: str | None
    ) -> AsyncGenerator[pb.WatchEventsResponse]:
        room = await self._hub.room(request.table_id)
        # Watch first and read second, or another server's change could fall between the two.
        with self._watching(room, token), room.listening(request.talk) as heard:
            table = await self._latest_for(request.table_id, token)
            after = optional(request, "after_sequence")
            after = table.deal_after if after is None else after
            with self._lease_keeper.following(table, token):
                reply = await self._replies.stream_message(
                    table, table.viewer(token), after, request.view_each_move
                )
                while True:
                    after += len(reply.events)
                    yield reply
                    del reply, table  # an idle stream should hold nothing
                    await room.wait_for_news(after, heard)
                    table = room.table
                    if table.sequence != after:
                        reply = await self._replies.stream_message(
                            table, table.viewer(token), after, request.view_each_move
                        )
                    else:
                        table.viewer(token)  # refuses a token that has lost its place
                        reply = _talk_reply(heard, request)
                        heard.clear()

    async def Say(self, request: pb.SayRequest, token: str | None) -> pb.SayResponse:
        room = await self._hub.fresh_room(request.table_id)
        table = room.table
        person = table.person_of(token)
        talk = pb.Talk(
            seat=table.seat_number(person),
            name=person.display_name,
            player_id=public_id(table, person),
        )
        if request.HasField("reaction"):
            check_choice("reaction", request.reaction, REACTIONS)
            talk.reaction = request.reaction
        else:
            talk.text = checked_talk(request.text)
        room.check_talk_rate(talk.name)
        room.say(talk)
        await self._store.broadcast(request.table_id, talk.SerializeToString())
        return pb.SayResponse()

    @contextmanager
    def _watching(self, room: Room, token: str | None) -> Iterator[None]:
        with room.watched(token, self._limits.max_streams), self._gate.streaming(room.wake):
            yield

    async def _latest_for(self, table_id: str, token: str | None) -> TableState:
        """The latest table. It also notes that the token's client is connected."""
        room = await self._hub.fresh_room(table_id)
        await self._lease_keeper.called(room.table, token)
        return room.table

    async def _wait(
        self, table_id: str, token: str | None, after: int, seconds: float
    ) -> TableState:
        room = await self._hub.room(table_id)
        with self._watching(room, token):
            table = await self._latest_for(table_id, token)
            table.viewer(token)  # refuses a bad token now, and not after the wait
            with self._lease_keeper.following(table, token), suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await room.wait_for_news(after)
        return room.table


def _talk_reply(heard: Iterable[pb.Talk], request: pb.WatchEventsRequest) -> pb.WatchEventsResponse:
    reply = pb.WatchEventsResponse(talk=heard)
    # The terminal of version 1.1 would show a latecomer's words as those of seat 0.
    if request.view_each_move and not request.knows_seatless_talk:
        for talk in reply.talk:
            talk.seat = talk.seat if talk.HasField("seat") else -1
    return reply
