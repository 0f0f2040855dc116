"""Stepping through a deal, and asking about a deal or about a move."""

from __future__ import annotations

from tienlen.v1 import game_service_pb2 as pb
from tienlen.v1 import study_pb2
from tienlen.view import checked_move
from tienlen.wording.language import tr
from tienlen.wording.names import translated
from tienlen_service.calls.finding import DealFinder
from tienlen_service.calls.scripts import ScriptRunner
from tienlen_service.profiles.messages import write_time
from tienlen_service.refusals import bad_request
from tienlen_service.stores import study
from tienlen_service.stores.store import Store
from tienlen_service.study import advice, reviews
from tienlen_service.study.deals import replay_of
from tienlen_service.study.reviewer import Reviewer
from tienlen_service.tables import actions
from tienlen_service.tables.hub import Hub
from tienlen_service.wire import optional
from tienlen_service.wire.views import named_move
from tienlen_service.workers import Workers


class Study:
    def __init__(
        self,
        hub: Hub,
        store: Store,
        workers: Workers,
        runner: ScriptRunner,
        finder: DealFinder,
        reviewer: Reviewer,
    ) -> None:
        self._store, self._reviewer = store, reviewer
        self._hub, self._workers, self._runner, self._finder = hub, workers, runner, finder

    async def GetDeal(
        self, request: study_pb2.GetDealRequest, token: str | None
    ) -> study_pb2.GetDealResponse:
        found = await self._finder.find(request.deal, token)
        replay = await replay_of(found)
        reply = study_pb2.GetDealResponse(replay=replay, deal_numbers=found.deal_numbers)
        if found.finished:
            reply.finished.CopyFrom(write_time(found.finished))
        if found.kept_as and not request.deal.share_key:
            profile_id, number = found.kept_as
            shared = await self._store.query(study.shared_between, profile_id, number, number)
            reply.past_deal_id, reply.shared = number, bool(shared)
        return reply

    async def ReviewDeal(
        self, request: pb.ReviewDealRequest, token: str | None
    ) -> pb.ReviewDealResponse:
        at_table = study_pb2.DealSource(
            table_id=request.table_id,
            deal_number=request.deal_number,
            seat=optional(request, "seat"),
        )
        found = await self._finder.find(optional(request, "deal") or at_table, token)
        return reviews.review_reply(await self._reviewer.review(found), found.names)

    async def GetAdvice(
        self, request: pb.GetAdviceRequest, token: str | None
    ) -> pb.GetAdviceResponse:
        match request.WhichOneof("where"):
            case "table_id":
                table = await self._hub.latest(request.table_id)
                view = actions.view_for_hints(table, token)
                names = list(map(translated, table.names_of(table.line_up)))
            case "at":
                found = await self._finder.find(request.at.deal, token)
                view, names = found.view_before(request.at.move_number), list(found.names)
            case None:
                raise bad_request("position", tr("is missing"))
            case _:
                script = request.position.script
                return await self._runner.run(script, advice.advice_as_given, request, slow=True)
        move = advice.asked_move(request, view)
        self._workers.admit()
        return await self._workers.run(advice.advice, view, move, names)

    async def AskTutor(
        self, request: study_pb2.AskTutorRequest, token: str | None
    ) -> study_pb2.AskTutorResponse:
        table = await self._hub.latest(request.table_id)
        view = actions.view_for_hints(table, token)
        move = checked_move(view, named_move(request.move))
        reply = study_pb2.AskTutorResponse(turn_id=table.turn_id)
        if len(view.legal_moves()) > 1:
            self._workers.admit()
            reply.warning = await self._workers.run(advice.tutor_warning, view, move)
        return reply
