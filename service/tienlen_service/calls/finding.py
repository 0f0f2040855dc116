"""Finds the deal that a request's `DealSource` names, if the caller may see it."""

from __future__ import annotations

from tienlen.v1.study_pb2 import DealSource
from tienlen.wording.language import tr
from tienlen_service.calls.results import Results
from tienlen_service.calls.scripts import ScriptRunner
from tienlen_service.refusals import Refusal, bad_request
from tienlen_service.study.deals import FoundDeal, found_in_record
from tienlen_service.wire import optional


class DealFinder:
    def __init__(self, results: Results, runner: ScriptRunner) -> None:
        self._results, self._runner = results, runner

    async def find(self, source: DealSource, token: str | None) -> FoundDeal:
        number, seat = source.deal_number, optional(source, "seat")
        match source.WhichOneof("source"):
            case "table_id":
                return await self._results.finished_deal(source.table_id, number, seat, token)
            case "record":
                record = source.record
                return await self._runner.run(record, found_in_record, record, number, seat)
            case None:
                raise bad_request("deal", tr("is missing"))
        raise Refusal("no_such_deal", tr("there is no such deal, or its link has been withdrawn"))
