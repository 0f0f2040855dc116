"""What a table's finished deals give: the standings, the record, and a deal to study."""

from __future__ import annotations

from tienlen.line_up import LineUp
from tienlen.v1 import game_service_pb2 as pb
from tienlen.wording.language import tr
from tienlen.wording.names import translated
from tienlen_service.calls.paging import page_number, page_size
from tienlen_service.fairness import paced
from tienlen_service.refusals import Refusal, checked_seat
from tienlen_service.stores.store import Store
from tienlen_service.study.deals import FoundDeal
from tienlen_service.tables import standings
from tienlen_service.tables.damage import reading
from tienlen_service.tables.deals import record_header
from tienlen_service.tables.hosting import MOST_DEALS
from tienlen_service.tables.hub import Hub
from tienlen_service.tables.state import TableState
from tienlen_service.wire.standings import write_standing


class Results:
    def __init__(self, hub: Hub, store: Store) -> None:
        self._hub, self._store = hub, store

    async def GetStandings(
        self, request: pb.GetStandingsRequest, _: str | None
    ) -> pb.GetStandingsResponse:
        table = await self._hub.latest(request.table_id)
        header, count = record_header(table.match.rules), min(table.deals_finished, MOST_DEALS)
        stored = await self._store.deals(table.id, table.finished - count, count)
        deals = [self._read(table, header + one.script, one.number) async for one in paced(stored)]
        rows = standings.standings_of(table, deals)
        return pb.GetStandingsResponse(deals=len(deals), standings=map(write_standing, rows))

    async def GetRecord(self, request: pb.GetRecordRequest, _: str | None) -> pb.GetRecordResponse:
        page = page_number(request.page_token)
        size = page_size(request.page_size, 500, 500)
        table = await self._hub.latest(request.table_id)
        if request.deal_number:
            return pb.GetRecordResponse(text=await self._one_deal(table, request.deal_number))
        deals = await self._store.deals(table.id, page, size)
        header = "" if request.page_token else record_header(table.match.rules)
        more = deals and deals[-1].ordinal < table.finished
        return pb.GetRecordResponse(
            text=header + "".join(deal.script for deal in deals),
            next_page_token=str(deals[-1].ordinal) if more else "",
        )

    async def finished_deal(
        self, table_id: str, number: int, seat: int | None, token: str | None
    ) -> FoundDeal:
        """If `seat` is None, it is the seat that the caller played in that deal."""
        table = await self._hub.latest(table_id)
        if seat is None:
            table.person_of(token)
        else:
            checked_seat(seat, len(table.seats))
        script = await self._one_deal(table, number)
        line_up = standings.line_up_in(table, self._read(table, script, number))
        seat = _seat_played(table, token, line_up) if seat is None else seat
        return FoundDeal(script, seat, list(map(translated, table.names_of(line_up))))

    def _read(self, table: TableState, script: str, number: int) -> standings.RecordedDeal:
        with self._store.logging_damage(table.id), reading(f"finished deal {number}"):
            return standings.recorded_deal(script)

    async def _one_deal(self, table: TableState, number: int) -> str:
        """The record of a finished deal alone. Number 0 is the last."""
        script = await self._store.deal(table.id, number)
        if script is None:
            raise Refusal("no_such_deal", tr("this table has finished no such deal"))
        return record_header(table.match.rules) + script


def _seat_played(table: TableState, token: str | None, line_up: LineUp) -> int:
    person = table.person_of(token)
    for seat, occupant in enumerate(line_up):
        if occupant.person == person.id:
            return seat
    # A deal from the creator's script names no players, so the caller's present seat stands in.
    if (at := table.seat_number(person)) is not None and not any(o.person for o in line_up):
        return at
    raise Refusal("not_seated", tr("you did not play that deal: name a seat to review"))
