"""A profile's seats, which each of its devices holds by a token of its own."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from tienlen.v1 import profile_pb2 as pb
from tienlen_service.callers import current_caller, own_profile_id, profile_token
from tienlen_service.fairness import paced
from tienlen_service.profiles.messages import write_time
from tienlen_service.refusals import Refusal
from tienlen_service.stores import devices, profiles, seats
from tienlen_service.stores.errors import DamageError
from tienlen_service.stores.store import Store
from tienlen_service.tables import seating
from tienlen_service.tables.hub import Hub
from tienlen_service.tables.projection import add_view

T = TypeVar("T")

_MOST_LISTED = 50


class ProfileSeats:
    def __init__(self, hub: Hub, store: Store) -> None:
        self._hub, self._store = hub, store

    async def ListSeats(self, _: pb.ListSeatsRequest, __: str | None) -> pb.ListSeatsResponse:
        profile_id, reply = own_profile_id(), pb.ListSeatsResponse()
        async for row in paced(await self._store.query(seats.tables_of, profile_id, _MOST_LISTED)):
            table = self._hub.listed_table(row)
            if table and (viewer := table.find(profile_token(table.id, profile_id))):
                add_view(reply.views.add(), table, viewer, self._hub.clock())
                reply.changed.append(write_time(table.now))
        return reply

    async def ClaimSeat(
        self, request: pb.ClaimSeatRequest, token: str | None
    ) -> pb.ClaimSeatResponse:
        own = profile_token(request.table_id, own_profile_id())
        action = partial(seating.claim, token=token, new_token=own, arrival=await self.arrival())
        await self._hub.change(request.table_id, action)
        return pb.ClaimSeatResponse(token=await self.token_to_send(request.table_id, own))

    async def arrival(self) -> seating.Arrival:
        """An `Arrival` with the caller's profile filled in. A guest's is empty."""
        if not (profile_id := current_caller.get().profile_id):
            return seating.Arrival()
        own = await self._store.query(profiles.get, profile_id)
        return seating.Arrival(profile_id=own.id, is_bot=bool(own.is_bot), profile_name=own.name)

    async def token_to_send(self, table_id: str, token: str) -> str:
        """A guest gets the token that the table knows, and a profile's device one of its own."""
        caller = current_caller.get()
        if caller.device is None:
            return token
        own = caller.token_at(table_id)
        if not await self._store.query(devices.by_token, own):
            await self._store.transact(devices.add_token, own, caller.device.device_id, table_id)
        return own

    async def sit(self, attempt: Callable[[], Awaitable[T]]) -> T:
        """Runs `attempt`. If a seat at another rated table blocks it, gives that up and retries."""
        try:
            return await attempt()
        except Refusal as refusal:
            if refusal.code != "rated_deal_running":
                raise
            other, caller = str(refusal.params["table_id"]), current_caller.get()
        profile_id = caller.seat.profile_id if caller.seat else caller.profile_id
        token = profile_token(other, profile_id)
        action = partial(seating.leave_unless_playing, token=token, profile_id=profile_id)
        try:
            await self._hub.change(other, action, is_call=False)
        except DamageError:  # its deal can never end
            await self._store.transact(seats.forget, profile_id, other)
        return await attempt()
