"""Making, finding, joining and leaving a table, and the host's calls."""

from __future__ import annotations

import time
from functools import partial

from tienlen.rules import first_release_knows
from tienlen.v1 import game_service_pb2 as pb
from tienlen.wording.language import tr
from tienlen_service.calls.base import Calls, Token, bad_page_token, page_size
from tienlen_service.fairness import paced
from tienlen_service.logs import log
from tienlen_service.names import checked_name
from tienlen_service.refusals import Refusal
from tienlen_service.stores.schema import Listing
from tienlen_service.tables import hosting, seating, tokens
from tienlen_service.tables.opening import open_table, request_hash
from tienlen_service.tables.projection import summary
from tienlen_service.tables.seats import SPECTATOR
from tienlen_service.wire.views import optional

_LISTED_SECONDS = 3600  # after its last change; by then, whoever was waiting there has gone


class LobbyCalls(Calls):
    async def CreateTable(self, request: pb.CreateTableRequest, _: Token) -> pb.CreateTableResponse:
        secret = tokens.request_secret(request.request_id)
        table_id = tokens.table_id_for(self._store.key, secret)
        token = tokens.token_for(self._store.key, table_id, secret)
        if not (request.request_id and await self._store.load(table_id)):
            table = await self._run(request.start, open_table, request, table_id, token)
            async with self._maintenance.new_table(table):
                if await self._hub.create(table):
                    log("info", "table_created", table=table_id, rules=str(table.match.rules))
        table = await self._table(table_id)
        if table.request_hash != request_hash(request):
            raise Refusal("request_id_reused", tr("this request_id has made a different table"))
        viewer = table.find(token)
        reply = pb.CreateTableResponse(token=token if viewer else "")
        return await self._fill(reply, table, viewer or SPECTATOR, table.deal_after)

    async def ListTables(self, request: pb.ListTablesRequest, _: Token) -> pb.ListTablesResponse:
        if request.page_token and not tokens.TABLE_ID.fullmatch(request.page_token):
            raise bad_page_token()
        size = page_size(request.page_size, 50, 200)
        listing = Listing.FULL if request.include_full else Listing.OPEN
        since = time.time() - _LISTED_SECONDS
        rows = await self._store.listed(listing, since, request.page_token, size + 1)
        reply = pb.ListTablesResponse(next_page_token=rows[size - 1].id if rows[size:] else "")
        async for row in paced(rows[:size]):  # loading one replays a deal
            table = self._hub.listed_table(row)
            if table and (request.knows_newer_rules or first_release_knows(table.match.rules)):
                reply.tables.append(summary(table))
        return reply

    async def JoinTable(self, request: pb.JoinTableRequest, token: Token) -> pb.JoinTableResponse:
        if token is None:
            secret = tokens.request_secret(request.request_id)
            token = tokens.token_for(self._store.key, request.table_id, secret)
            name, seat = checked_name(request.name), optional(request, "seat")
            action = partial(seating.join, token=token, name=name, wanted=seat)
        else:
            action = partial(seating.return_to_seat, token=token)
        _, table = await self._hub.change(request.table_id, action)
        reply = pb.JoinTableResponse(token=token)
        return await self._fill(reply, table, table.viewer(token), table.deal_after)

    async def LeaveTable(
        self, request: pb.LeaveTableRequest, token: Token
    ) -> pb.LeaveTableResponse:
        action = partial(seating.leave, token=token, give_up=request.give_up)
        before, table = await self._hub.change(request.table_id, action)
        return await self._fill(pb.LeaveTableResponse(), table, SPECTATOR, before.sequence)

    async def StartMatch(
        self, request: pb.StartMatchRequest, token: Token
    ) -> pb.StartMatchResponse:
        return await self._act(pb.StartMatchResponse(), request.table_id, token, hosting.start)

    async def UpdateTable(
        self, request: pb.UpdateTableRequest, token: Token
    ) -> pb.UpdateTableResponse:
        action = partial(hosting.update, request=request)
        return await self._act(pb.UpdateTableResponse(), request.table_id, token, action)

    async def RemovePlayer(
        self, request: pb.RemovePlayerRequest, token: Token
    ) -> pb.RemovePlayerResponse:
        action = partial(hosting.remove, person_id=request.player_id)
        return await self._act(pb.RemovePlayerResponse(), request.table_id, token, action)
