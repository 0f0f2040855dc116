"""Finds the deal that a request's `DealSource` names, if the caller may see it."""

from __future__ import annotations

from tienlen.results import deal_key
from tienlen.script import read_script
from tienlen.v1.study_pb2 import DealSource
from tienlen.wording.language import tr
from tienlen_service.callers import current_caller
from tienlen_service.calls.results import Results
from tienlen_service.calls.scripts import ScriptRunner
from tienlen_service.profiles.records import record_of
from tienlen_service.refusals import Refusal, bad_request, checked_seat
from tienlen_service.stores import days, history, study
from tienlen_service.stores.database import Database
from tienlen_service.stores.store import Store
from tienlen_service.study.deals import FoundDeal, found_in_record, shown_names
from tienlen_service.tables.hub import Hub
from tienlen_service.tables.policy import Kind
from tienlen_service.wire import optional


class DealFinder:
    def __init__(self, hub: Hub, store: Store, results: Results, runner: ScriptRunner) -> None:
        self._hub, self._store, self._results, self._runner = hub, store, results, runner

    async def find(self, source: DealSource, token: str | None) -> FoundDeal:
        number, seat, caller = source.deal_number, optional(source, "seat"), current_caller.get()
        match source.WhichOneof("source"):
            case "table_id":
                found = await self._results.finished_deal(source.table_id, number, seat, token)
                return await self._in_history(found, caller.profile_id)
            case "record":
                record = source.record
                return await self._runner.run(record, found_in_record, record, number, seat)
            case "past_deal_id":
                profile_id = caller.login().profile_id
                own = await self._store.query(own_deal, profile_id, source.past_deal_id)
            case "share_key":
                arguments = source.share_key, caller.profile_id, self._hub.clock()
                profile_id, own = await self._store.query(_shared_deal, *arguments)
            case _:
                raise bad_request("deal", tr("is missing"))
        seat = own.seat if seat is None else checked_seat(seat, len(own.line_up))
        return FoundDeal(
            record_of(own),
            seat,
            shown_names(own.line_up),
            kept_as=(profile_id, own.number) if seat == own.seat else None,
            finished=own.deal.finished,
        )

    async def _in_history(self, found: FoundDeal, profile_id: str) -> FoundDeal:
        if not profile_id:
            return found
        key = deal_key(read_script(found.script).deal, found.seat)
        number = await self._store.query(history.number_of, profile_id, key)
        return found._replace(kept_as=(profile_id, number)) if number else found


def own_deal(db: Database, profile_id: str, number: int) -> history.OwnDeal:
    if (own := history.deal_of(db, profile_id, number)) is None:
        raise _no_such_deal()
    return own


def _shared_deal(db: Database, key: str, reader: str, now: float) -> tuple[str, history.OwnDeal]:
    """Returns the id of the profile that shared it, and the deal."""
    if (shared := study.shared_by(db, key)) is None:
        raise _no_such_deal()
    owner, own = shared[0], own_deal(db, *shared)
    is_secret = own.deal.kind == Kind.DAILY and not days.is_open_to(db, own.deal.day, reader, now)
    if is_secret and reader != owner:
        message = tr(
            "this is one of today's deals: it opens once you have played them, or tomorrow"
        )
        raise Refusal("no_such_deal", message, cause="daily")
    return owner, own


def _no_such_deal() -> Refusal:
    return Refusal("no_such_deal", tr("there is no such deal, or its link has been withdrawn"))
