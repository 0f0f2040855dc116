"""What a table's finished deals give: the standings, the record and the coach's review."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache

from tienlen.errors import IllegalMove
from tienlen.script import read_script
from tienlen.standings import SeatResult, Standing, results_of, standings
from tienlen.v1 import game_service_pb2 as pb
from tienlen.wording.language import tr
from tienlen.wording.names import nicknames, unique_name
from tienlen_service.calls.base import Calls, Token, bad_page_token, page_size
from tienlen_service.fairness import paced
from tienlen_service.refusals import Refusal
from tienlen_service.reviews import review
from tienlen_service.tables.damage import reading
from tienlen_service.tables.hosting import MOST_DEALS
from tienlen_service.tables.state import TableState, record_header


class ResultCalls(Calls):
    async def GetStandings(
        self, request: pb.GetStandingsRequest, _: Token
    ) -> pb.GetStandingsResponse:
        table = await self._table(request.table_id)
        header, results = record_header(table.match.rules), []
        count = min(table.deals_finished, MOST_DEALS)
        async for deal in paced(await self._store.deals(table.id, table.finished - count, count)):
            with self._store.logging_damage(table.id), reading(f"finished deal {deal.number}"):
                results.append(_results(header + deal.script))
        reply = pb.GetStandingsResponse(deals=len(results))
        for row in _named(standings(results), table):
            reply.standings.add(**vars(row))
        return reply

    async def GetRecord(self, request: pb.GetRecordRequest, _: Token) -> pb.GetRecordResponse:
        page = request.page_token or "0"
        if not (page.isascii() and page.isdigit() and len(page) < 16):
            raise bad_page_token()
        size = page_size(request.page_size, 500, 500)
        table = await self._table(request.table_id)
        if request.deal_number:
            return pb.GetRecordResponse(text=await self._one_deal(table, request.deal_number))
        deals = await self._store.deals(table.id, int(page), size)
        header = "" if request.page_token else record_header(table.match.rules)
        more = deals and deals[-1].ordinal < table.finished
        return pb.GetRecordResponse(
            text=header + "".join(deal.script for deal in deals),
            next_page_token=str(deals[-1].ordinal) if more else "",
        )

    async def ReviewDeal(
        self, request: pb.ReviewDealRequest, token: Token
    ) -> pb.ReviewDealResponse:
        table = await self._table(request.table_id)
        seat = request.seat if request.HasField("seat") else table.seat_of(token)
        if seat not in range(len(table.seats)):
            raise IllegalMove("no_such_seat", seat=seat)
        script = await self._one_deal(table, request.deal_number)
        return await self._workers.run_long(review, script, seat, _names(table))

    async def _one_deal(self, table: TableState, number: int) -> str:
        """The record of a finished deal alone. Number 0 is the last."""
        script = await self._store.deal(table.id, number)
        if script is None:
            raise Refusal("no_such_deal", tr("this table has finished no such deal"))
        return record_header(table.match.rules) + script


def _names(table: TableState) -> list[str]:
    """What the table's views call each seat."""
    bots = nicknames(len(table.seats), table.display_names)
    return [
        seat.display_name if seat.has_person else bots[at] for at, seat in enumerate(table.seats)
    ]


@lru_cache(maxsize=4096)
def _results(script: str) -> tuple[SeatResult, ...]:
    return results_of(read_script(script).entry)


def _named(rows: list[Standing], table: TableState) -> list[Standing]:
    """The rows with the names that the table's views show, and with who is still seated."""
    people = table.display_names
    bots = nicknames(len(table.seats), people + [row.name for row in rows])
    named = []
    for row in rows:
        seat = table.seats[row.seat]
        if row.bot:
            name, seated = bots[row.seat], bool(seat.bot)
        elif seat.has_person and table.recorded_name(seat) == row.name:
            name, seated = seat.display_name, True
        else:
            name, seated = row.name or unique_name("", row.seat + 1, people), False
        named.append(replace(row, name=name, seated=seated))
    return named
