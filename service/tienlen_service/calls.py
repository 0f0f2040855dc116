"""The calls of `GameService`. Each takes a request and the caller's token, if there is one."""

from __future__ import annotations

import asyncio
import time
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from tienlen.bots import SLOW_BOTS
from tienlen.bots.hints import hints
from tienlen.errors import IllegalMove
from tienlen.match import Match
from tienlen.script import write_header
from tienlen.v1 import game_service_pb2 as pb
from tienlen_service import positions
from tienlen_service.logs import log
from tienlen_service.names import checked_name
from tienlen_service.refusals import Refusal, bad_request
from tienlen_service.reviews import review
from tienlen_service.settings import Limits
from tienlen_service.stores.schema import Listing
from tienlen_service.stores.store import Store
from tienlen_service.tables import actions, tokens
from tienlen_service.tables.hub import Hub
from tienlen_service.tables.maintenance import Maintenance
from tienlen_service.tables.opening import open_table, request_hash
from tienlen_service.tables.projection import add_seen, add_view, summary
from tienlen_service.tables.table import Table
from tienlen_service.wire.views import named_move, optional, write_move
from tienlen_service.workers import Workers

T = TypeVar("T")
Token = str | None

_LONGEST_WAIT = 60
_LISTED_SECONDS = 3600  # after its last change; by then, whoever was waiting there has gone
_EVENTS_A_REPLY = 1000
# A script with more bytes or more deals than these is run by a worker.
_QUICK_SCRIPT_BYTES = 2048
_QUICK_SCRIPT_DEALS = 4


class GameService:
    def __init__(
        self, hub: Hub, store: Store, maintenance: Maintenance, workers: Workers, limits: Limits
    ) -> None:
        self._hub, self._store, self._maintenance = hub, store, maintenance
        self._workers, self._limits = workers, limits

    async def CreateTable(self, request: pb.CreateTableRequest, _: Token) -> pb.CreateTableResponse:
        secret = tokens.request_secret(request.request_id)
        table_id = tokens.table_id_for(self._store.key, secret)
        token = tokens.token_for(self._store.key, table_id, secret)
        if not (request.request_id and await self._store.load(table_id)):
            table = await self._run(request.start, open_table, request, table_id, token)
            async with self._maintenance.new_table(table):
                if await self._hub.create(table):
                    log("info", "table_created", table=table_id, rules=str(table.match.rules))
        table = (await self._hub.fresh_room(table_id)).table
        if table.request_hash != request_hash(request):
            raise Refusal("request_id_reused", "this request_id has made a different table")
        seat = table.holder(token)
        if seat is None or table.seats[seat].vacant:
            return await self._update(pb.CreateTableResponse(), table, None, table.deal_after)
        return await self._update(
            pb.CreateTableResponse(token=token), table, seat, table.deal_after
        )

    async def ListTables(self, request: pb.ListTablesRequest, _: Token) -> pb.ListTablesResponse:
        if request.page_token and not tokens.TABLE_ID.fullmatch(request.page_token):
            raise bad_request("page_token", "is not one that this call returned")
        size = _page_size(request.page_size, 50, 200)
        listing = Listing.FULL if request.include_full else Listing.OPEN
        since = time.time() - _LISTED_SECONDS
        rows = await self._store.listed(listing, since, request.page_token, size + 1)
        reply = pb.ListTablesResponse(next_page_token=rows[size - 1].id if rows[size:] else "")
        for row in rows[:size]:
            if table := self._hub.listed_table(row):
                reply.tables.append(summary(table))
            await asyncio.sleep(0)  # loading replays a deal, so let other calls in
        return reply

    async def JoinTable(self, request: pb.JoinTableRequest, token: Token) -> pb.JoinTableResponse:
        if token is None:
            secret = tokens.request_secret(request.request_id)
            token = tokens.token_for(self._store.key, request.table_id, secret)
            name, seat = checked_name(request.name), optional(request, "seat")
            action = partial(actions.join, token=token, name=name, wanted=seat)
        else:
            action = partial(actions.return_to_seat, token=token)
        _, table = await self._hub.change(request.table_id, action)
        reply = pb.JoinTableResponse(token=token)
        return await self._update(reply, table, table.seat_of(token), table.deal_after)

    async def LeaveTable(
        self, request: pb.LeaveTableRequest, token: Token
    ) -> pb.LeaveTableResponse:
        before, table = await self._hub.change(
            request.table_id, partial(actions.leave, token=token)
        )
        return await self._update(pb.LeaveTableResponse(), table, None, before.sequence)

    async def GetView(self, request: pb.GetViewRequest, token: Token) -> pb.GetViewResponse:
        if not 0 <= request.wait_seconds <= _LONGEST_WAIT:
            raise bad_request("wait_seconds", f"must be from 0 to {_LONGEST_WAIT}")
        after = optional(request, "after_sequence")
        if request.wait_seconds and after is not None:
            room = await self._hub.room(request.table_id)
            with room.watched(token, self._limits.max_streams), suppress(TimeoutError):
                (await self._hub.fresh_room(request.table_id)).table.viewer(token)
                async with asyncio.timeout(request.wait_seconds):
                    await room.news(after)
        else:
            room = await self._hub.fresh_room(request.table_id)
        table = room.table
        after = table.deal_after if after is None else after
        return await self._update(pb.GetViewResponse(), table, table.viewer(token), after)

    async def WatchEvents(
        self, request: pb.WatchEventsRequest, token: Token
    ) -> AsyncGenerator[pb.WatchEventsResponse]:
        room = await self._hub.room(request.table_id)
        # Watch first and read second, or another server's change could fall between the two.
        with room.watched(token, self._limits.max_streams):
            table = (await self._hub.fresh_room(request.table_id)).table
            after = (
                request.after_sequence if request.HasField("after_sequence") else table.deal_after
            )
            while True:
                seat, told = table.viewer(token), await self._hub.events(table, after)
                reply = pb.WatchEventsResponse()
                add_seen(reply, told, after, seat)
                after += len(told)
                if after == table.sequence:
                    add_view(reply.view, table, seat)
                yield reply
                del reply, told, table  # an idle stream should hold nothing
                await room.news(after)
                table = room.table

    async def Play(self, request: pb.PlayRequest, token: Token) -> pb.PlayResponse:
        move = named_move(request.move)
        action = partial(actions.play, token=token, turn_id=request.turn_id, move=move)
        before, table = await self._hub.change(request.table_id, action)
        seat = table.seat_of(token)
        reply = pb.PlayResponse(already_made=before is table)
        return await self._update(reply, table, seat, table.receipts[seat].after)

    async def GetHints(self, request: pb.GetHintsRequest, token: Token) -> pb.GetHintsResponse:
        table = (await self._hub.fresh_room(request.table_id)).table
        moves = hints(actions.turn_view(table, token))
        return pb.GetHintsResponse(moves=map(write_move, moves), turn_id=table.turn_id)

    async def Redeal(self, request: pb.RedealRequest, token: Token) -> pb.RedealResponse:
        action = partial(actions.redeal, number=request.deal_number, withdraw=request.withdraw)
        return await self._act(pb.RedealResponse(), request.table_id, token, action)

    async def NextDeal(self, request: pb.NextDealRequest, token: Token) -> pb.NextDealResponse:
        action = partial(actions.next_deal, number=request.deal_number)
        return await self._act(pb.NextDealResponse(), request.table_id, token, action)

    async def SetLevel(self, request: pb.SetLevelRequest, token: Token) -> pb.SetLevelResponse:
        action = partial(actions.set_level, level=request.level)
        return await self._act(pb.SetLevelResponse(), request.table_id, token, action)

    async def GetRecord(self, request: pb.GetRecordRequest, token: Token) -> pb.GetRecordResponse:
        page = request.page_token or "0"
        if not (page.isascii() and page.isdigit() and len(page) < 16):
            raise bad_request("page_token", "is not one that this call returned")
        size = _page_size(request.page_size, 500, 500)
        table = (await self._hub.fresh_room(request.table_id)).table
        deals = await self._store.deals(table.id, int(page), size)
        header = "" if request.page_token else _header(table)
        more = deals and deals[-1].ordinal < table.finished
        return pb.GetRecordResponse(
            text=header + "".join(deal.script for deal in deals),
            next_page_token=str(deals[-1].ordinal) if more else "",
        )

    async def ReviewDeal(
        self, request: pb.ReviewDealRequest, token: Token
    ) -> pb.ReviewDealResponse:
        table = (await self._hub.fresh_room(request.table_id)).table
        seat = request.seat if request.HasField("seat") else table.seat_of(token)
        if seat not in range(len(table.seats)):
            raise IllegalMove("no_such_seat", seat=seat)
        script = await self._store.deal(table.id, request.deal_number)
        if script is None:
            raise Refusal("no_such_deal", "this table has finished no such deal")
        return await self._workers.run_long(review, _header(table) + script, seat)

    async def ReplayScript(
        self, request: pb.ReplayScriptRequest, _: Token
    ) -> pb.ReplayScriptResponse:
        return await self._run(request.position, positions.replay, request)

    async def SuggestMove(self, request: pb.SuggestMoveRequest, _: Token) -> pb.SuggestMoveResponse:
        slow = request.level.lower() in SLOW_BOTS
        return await self._run(request.position, positions.suggest, request, slow=slow)

    async def _unimplemented(self, request: Any, _: Token) -> None:
        raise bad_request("table_id", "names no hosted table")

    Rematch = Say = StartMatch = UpdateTable = RemovePlayer = GetStandings = _unimplemented

    async def _act(self, reply: T, table_id: str, token: Token, action: Callable[..., None]) -> T:
        before, table = await self._hub.change(table_id, partial(action, token=token))
        return await self._update(reply, table, table.viewer(token), before.sequence)

    async def _update(self, reply: T, table: Table, seat: int | None, after: int) -> T:
        """Fills a reply's `events` and `view`."""
        told = await self._hub.events(table, after)
        while after + len(told) < table.sequence and len(told) < _EVENTS_A_REPLY:
            told += await self._hub.events(table, after + len(told))
        add_seen(reply, told, after, seat)
        add_view(reply.view, table, seat)  # type: ignore[attr-defined]
        return reply

    async def _run(
        self, position: pb.Position, work: Callable[..., T], *arguments: Any, slow: bool = False
    ) -> T:
        """Does work on a position: here if it is quick, and otherwise in a worker."""
        size, limit = len(position.script.encode()), self._limits.max_script_bytes
        if size > limit:
            message = f"a script has at most {limit} bytes here, and this one has {size}"
            raise Refusal("script_too_large", message, limit=limit)
        deals = position.script.lower().count("deal")
        if size <= _QUICK_SCRIPT_BYTES and deals <= _QUICK_SCRIPT_DEALS and not slow:
            return work(*arguments)
        self._workers.admit()
        return await self._workers.run(work, *arguments)


def _header(table: Table) -> str:
    """Of a record, made afresh so that it cannot hold the seed."""
    return write_header(Match(None, table.match.rules))


def _page_size(asked: int, usual: int, most: int) -> int:
    if asked < 0:
        raise bad_request("page_size", "cannot be negative")
    return min(asked or usual, most)
