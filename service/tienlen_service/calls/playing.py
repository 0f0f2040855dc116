"""Moves, hints and votes."""

from __future__ import annotations

from functools import partial

from tienlen.bots.hints import hints, led_by
from tienlen.v1 import game_service_pb2 as pb
from tienlen_service.calls.replies import Replies
from tienlen_service.study.advice import best_move
from tienlen_service.tables import actions
from tienlen_service.tables.hub import Hub
from tienlen_service.wire.views import named_move, write_move
from tienlen_service.workers import Workers


class Playing:
    def __init__(self, hub: Hub, workers: Workers, replies: Replies) -> None:
        self._hub, self._workers, self._replies = hub, workers, replies

    async def Play(self, request: pb.PlayRequest, token: str | None) -> pb.PlayResponse:
        move = named_move(request.move)
        action = partial(actions.play, token=token, turn_id=request.turn_id, move=move)
        before, table = await self._hub.change(request.table_id, action)
        viewer, reply = table.viewer(token), pb.PlayResponse(already_made=before is table)
        after = table.person_of(token).receipt.after
        return await self._replies.fill(reply, table, viewer, after, request.view_each_move)

    async def GetHints(self, request: pb.GetHintsRequest, token: str | None) -> pb.GetHintsResponse:
        table = await self._hub.latest(request.table_id)
        view = actions.view_for_hints(table, token)
        moves = hints(view)
        if request.search and len(view.legal_moves()) > 1:
            moves = led_by(await self._workers.run_hint(best_move, view), moves, view.rules)
        return pb.GetHintsResponse(moves=map(write_move, moves), turn_id=table.turn_id)

    async def Redeal(self, request: pb.RedealRequest, token: str | None) -> pb.RedealResponse:
        action = partial(actions.redeal, number=request.deal_number, withdraw=request.withdraw)
        return await self._replies.act(pb.RedealResponse(), request.table_id, token, action)

    async def NextDeal(self, request: pb.NextDealRequest, token: str | None) -> pb.NextDealResponse:
        action = partial(actions.next_deal, number=request.deal_number)
        return await self._replies.act(pb.NextDealResponse(), request.table_id, token, action)

    async def Rematch(self, request: pb.RematchRequest, token: str | None) -> pb.RematchResponse:
        action = partial(actions.rematch, number=request.deal_number)
        return await self._replies.act(pb.RematchResponse(), request.table_id, token, action)

    async def SetLevel(self, request: pb.SetLevelRequest, token: str | None) -> pb.SetLevelResponse:
        action = partial(actions.set_level, level=request.level)
        return await self._replies.act(pb.SetLevelResponse(), request.table_id, token, action)
