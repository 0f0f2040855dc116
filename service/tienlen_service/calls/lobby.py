"""Making, finding, joining and leaving a table."""

from __future__ import annotations

from functools import partial

from tienlen.v1 import game_service_pb2 as pb
from tienlen.wording.language import tr
from tienlen_service.calls.paging import bad_page_token, page_size
from tienlen_service.calls.replies import Replies
from tienlen_service.calls.scripts import ScriptRunner
from tienlen_service.fairness import paced
from tienlen_service.logs import log
from tienlen_service.names import checked_name
from tienlen_service.refusals import Refusal, bad_request
from tienlen_service.stores.schema import Listing
from tienlen_service.stores.store import Store
from tienlen_service.tables import listing, seating, tokens
from tienlen_service.tables.hub import Hub
from tienlen_service.tables.maintenance import Maintenance
from tienlen_service.tables.opening import open_table, request_hash
from tienlen_service.tables.people import SPECTATOR
from tienlen_service.tables.projection import summary
from tienlen_service.wire import optional

_LISTED_SECONDS = 3600  # after its last change; by then, whoever was waiting there has gone
_LONGEST_KEPT_PLACE = 900


class Lobby:
    def __init__(
        self,
        hub: Hub,
        store: Store,
        maintenance: Maintenance,
        replies: Replies,
        runner: ScriptRunner,
    ) -> None:
        self._hub, self._store, self._maintenance = hub, store, maintenance
        self._replies, self._runner = replies, runner

    async def CreateTable(
        self, request: pb.CreateTableRequest, _: str | None
    ) -> pb.CreateTableResponse:
        secret = tokens.request_secret(request.request_id)
        table_id = tokens.table_id_for(self._store.key, secret)
        token = tokens.token_for(self._store.key, table_id, secret)
        if not (request.request_id and await self._store.load(table_id)):
            device = tokens.device_hash(self._store.key, table_id, request.device_id)
            arguments = request, table_id, token, device, self._hub.clock()
            table = await self._runner.run(request.start.script, open_table, *arguments)
            async with self._maintenance.new_table(table):
                if await self._hub.create(table):
                    log("info", "table_created", table=table_id, rules=str(table.match.rules))
        table = await self._hub.latest(table_id)
        if table.request_hash != request_hash(request):
            raise Refusal("request_id_reused", tr("this request_id has made a different table"))
        viewer = table.find(token)
        reply = pb.CreateTableResponse(token=token if viewer else "")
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
        if token is None:
            secret = tokens.request_secret(request.request_id)
            token = tokens.token_for(self._store.key, request.table_id, secret)
            action = partial(seating.join, token=token, arrival=self._arrival(request))
        else:
            action = partial(seating.return_to_seat, token=token)
        _, table = await self._hub.change(request.table_id, action)
        reply = pb.JoinTableResponse(token=token)
        return await self._replies.fill(reply, table, table.viewer(token), table.deal_after)

    async def LeaveTable(
        self, request: pb.LeaveTableRequest, token: str | None
    ) -> pb.LeaveTableResponse:
        action = partial(seating.leave, token=token, give_up=request.give_up)
        before, table = await self._hub.change(request.table_id, action)
        return await self._replies.fill(pb.LeaveTableResponse(), table, SPECTATOR, before.sequence)

    def _arrival(self, request: pb.JoinTableRequest) -> seating.Arrival:
        if not 0 <= request.keep_place_seconds <= _LONGEST_KEPT_PLACE:
            message = tr("must be from 0 to {most}", most=_LONGEST_KEPT_PLACE)
            raise bad_request("keep_place_seconds", message)
        return seating.Arrival(
            checked_name(request.name),
            optional(request, "seat"),
            tokens.device_hash(self._store.key, request.table_id, request.device_id),
            request.keep_place_seconds,
        )
