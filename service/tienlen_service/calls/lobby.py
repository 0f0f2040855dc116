"""Making, finding, joining and leaving a table."""

from __future__ import annotations

from functools import partial

from tienlen.v1 import game_service_pb2 as pb
from tienlen.wording.language import tr
from tienlen_service.callers import current_caller, own_profile_id, profile_token
from tienlen_service.calls.paging import bad_page_token, page_size
from tienlen_service.calls.replies import Replies
from tienlen_service.calls.scripts import ScriptRunner
from tienlen_service.calls.seats import ProfileSeats
from tienlen_service.fairness import paced
from tienlen_service.logs import log
from tienlen_service.names import checked_name
from tienlen_service.refusals import Refusal, check_up_to
from tienlen_service.stores import days
from tienlen_service.stores.schema import Listing
from tienlen_service.stores.store import Store
from tienlen_service.tables import listing, seating, tokens
from tienlen_service.tables.hub import Hub
from tienlen_service.tables.maintenance import Maintenance
from tienlen_service.tables.opening import open_daily_table, open_table, request_hash
from tienlen_service.tables.people import SPECTATOR
from tienlen_service.tables.projection import summary
from tienlen_service.tables.state import TableState
from tienlen_service.wire import optional

_LISTED_SECONDS = 3600  # how long a public table stays listed after its last change
_LONGEST_KEPT_PLACE = 900


class Lobby:
    def __init__(
        self,
        hub: Hub,
        store: Store,
        maintenance: Maintenance,
        replies: Replies,
        runner: ScriptRunner,
        seats: ProfileSeats,
    ) -> None:
        self._hub, self._store, self._maintenance = hub, store, maintenance
        self._replies, self._runner, self._seats = replies, runner, seats

    async def CreateTable(
        self, request: pb.CreateTableRequest, _: str | None
    ) -> pb.CreateTableResponse:
        table_id, token = await (self._open_daily() if request.daily else self._open(request))
        table = await self._hub.latest(table_id)
        if not request.daily and table.request_hash != request_hash(request):
            raise Refusal("request_id_reused", tr("this request_id has made a different table"))
        viewer = table.find(token)
        reply = pb.CreateTableResponse()
        if viewer:
            reply.token = await self._seats.token_to_send(table_id, token)
        return await self._replies.fill(reply, table, viewer or SPECTATOR, table.deal_after)

    async def ListTables(
        self, request: pb.ListTablesRequest, _: str | None
    ) -> pb.ListTablesResponse:
        if request.page_token and not tokens.TABLE_ID.fullmatch(request.page_token):
            raise bad_page_token()
        size = page_size(request.page_size, 50, 200)
        least = Listing.FULL if request.include_full else Listing.OPEN
        since = self._hub.clock() - _LISTED_SECONDS
        rows = await self._store.listed(least, since, request.page_token, size + 1)
        reply = pb.ListTablesResponse(next_page_token=rows[size - 1].id if rows[size:] else "")
        async for row in paced(rows[:size]):  # loading one replays a deal
            table = self._hub.listed_table(row)
            if table and listing.client_can_show(table, request):
                reply.tables.append(summary(table))
        return reply

    async def JoinTable(
        self, request: pb.JoinTableRequest, token: str | None
    ) -> pb.JoinTableResponse:
        sent = current_caller.get().token
        if token is None:
            token = self._new_token(request.table_id, tokens.request_secret(request.request_id))
            check_up_to("keep_place_seconds", request.keep_place_seconds, _LONGEST_KEPT_PLACE)
            arrival = await self._arrival(request, request.table_id, request.keep_place_seconds)
            action = partial(seating.join, token=token, arrival=arrival)
        else:
            action = partial(seating.return_to_seat, token=token)
        _, table = await self._seats.sit(partial(self._hub.change, request.table_id, action))
        reply = pb.JoinTableResponse(token=sent or await self._seats.token_to_send(table.id, token))
        return await self._replies.fill(reply, table, table.viewer(token), table.deal_after)

    async def LeaveTable(
        self, request: pb.LeaveTableRequest, token: str | None
    ) -> pb.LeaveTableResponse:
        room, seat = await self._hub.room(request.table_id), current_caller.get().seat
        if seat and room.has_other_device(seat) and not request.give_up:
            before = table = room.table  # they have only changed devices
        else:
            action = partial(seating.leave, token=token, give_up=request.give_up)
            before, table = await self._hub.change(request.table_id, action)
        return await self._replies.fill(pb.LeaveTableResponse(), table, SPECTATOR, before.sequence)

    async def _open(self, request: pb.CreateTableRequest) -> tuple[str, str]:
        """Returns the table's id and the caller's token, which a retry gets again."""
        secret = tokens.request_secret(request.request_id)
        table_id = tokens.table_id_for(self._store.key, secret)
        token = self._new_token(table_id, secret)
        if not (request.request_id and await self._store.load(table_id)):
            arrival = await self._arrival(request, table_id)
            arguments = request, table_id, token, arrival, self._hub.clock(), self._hub.club
            await self._create(await self._runner.run(request.start.script, open_table, *arguments))
        return table_id, token

    async def _open_daily(self) -> tuple[str, str]:
        """The table's id comes from the day and the profile, so there can be only one attempt."""
        profile_id, now = own_profile_id(), self._hub.clock()
        today = self._hub.club.day_at(now)
        table_id = tokens.daily_table_id(self._store.key, today, profile_id)
        token, arrival = profile_token(table_id, profile_id), await self._seats.arrival()
        if not await self._store.load(table_id):
            day = await self._store.transact(days.begin, today, self._hub.club)
            await self._create(open_daily_table(day, table_id, token, arrival, now))
        await self._hub.change(table_id, partial(seating.return_to_seat, token=token))
        return table_id, token

    async def _create(self, table: TableState) -> None:
        async with self._maintenance.new_table(table):
            if await self._seats.sit(partial(self._hub.create, table)):
                log("info", "table_created", table=table.id, rules=str(table.match.rules))

    def _new_token(self, table_id: str, secret: str) -> str:
        if profile_id := current_caller.get().profile_id:
            return profile_token(table_id, profile_id)
        return tokens.token_for(self._store.key, table_id, secret)

    async def _arrival(
        self,
        request: pb.CreateTableRequest | pb.JoinTableRequest,
        table_id: str,
        keep_place_seconds: float = 0,
    ) -> seating.Arrival:
        return (await self._seats.arrival())._replace(
            name=checked_name(request.name),
            seat=optional(request, "seat"),
            device_hash=tokens.device_hash(self._store.key, table_id, request.device_id),
            keep_place_seconds=keep_place_seconds,
        )
