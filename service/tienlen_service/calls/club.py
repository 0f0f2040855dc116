"""What a server's people share: its rules, the ranking and each day's results."""

from __future__ import annotations

import json
from contextlib import suppress
from datetime import date
from functools import partial

from tienlen.rating import MARKS
from tienlen.rules import Rules
from tienlen.v1 import profile_pb2 as pb
from tienlen.wording.daily import share_text
from tienlen.wording.labels import level_name
from tienlen.wording.language import tr
from tienlen_service.bots import net_of_expert
from tienlen_service.callers import current_caller
from tienlen_service.calls.paging import page_number, page_size
from tienlen_service.invitations import Pages
from tienlen_service.profiles.messages import write_profile, write_time
from tienlen_service.refusals import bad_request
from tienlen_service.settings import Limits
from tienlen_service.stores import days, profiles, ratings
from tienlen_service.stores.database import Database
from tienlen_service.stores.store import Store
from tienlen_service.tables.hub import Hub
from tienlen_service.tables.tokens import daily_table_id
from tienlen_service.wire import words
from tienlen_service.workers import Background, Workers

_MOST_FINISHERS = 200


class ClubCalls:
    def __init__(
        self, hub: Hub, store: Store, workers: Workers, pages: Pages, limits: Limits
    ) -> None:
        self._hub, self._store, self._workers = hub, store, workers
        self._pages, self._limits = pages, limits
        self._expert_playing = Background[None]()

    async def GetClub(self, _: pb.GetClubRequest, __: str | None) -> pb.GetClubResponse:
        listening, worded = self._pages.listening, words.wanted.get()
        return pb.GetClubResponse(
            grpc_port=listening.port if listening else None,
            http_port=listening.http_port if listening else None,
            members_only=self._hub.club.members_only,
            rules=Rules(self._hub.club.rules).names,
            history_days=self._limits.history_days,
            marks=[
                pb.Mark(level=level, points=mark.shown, name=level_name(level) if worded else "")
                for level, mark in MARKS.items()
            ],
        )

    async def GetRanking(
        self, request: pb.GetRankingRequest, _: str | None
    ) -> pb.GetRankingResponse:
        since = request.since and _checked_day("since", request.since)
        size, skip = page_size(request.page_size, 50, 500), page_number(request.page_token)
        own_id = "" if skip else current_caller.get().profile_id
        rows, own = await self._store.query(_ranking, since, skip, size + 1, own_id)
        return pb.GetRankingResponse(
            ranking=[_ranked(rank, row) for rank, row in enumerate(rows[:size], skip + 1)],
            next_page_token=str(skip + size) if rows[size:] else "",
            own=_ranked(*own) if own else None,
        )

    async def GetDaily(self, request: pb.GetDailyRequest, _: str | None) -> pb.GetDailyResponse:
        now, own_id = self._hub.clock(), current_caller.get().profile_id
        today = self._hub.club.day_at(now)
        name = _checked_day("day", request.day or today)
        if name > today:
            raise bad_request("day", tr("has not come yet"))
        day = await self._store.query(days.find, name)
        reply = pb.GetDailyResponse(day=name, deals=days.DEALS)
        reply.ends.CopyFrom(write_time(day.ends if day else self._hub.club.end_of(name)))
        if day is None:
            return reply
        nets, is_open = await self._store.query(_add_results, reply, own_id, now)
        if nets is not None and name == today:
            reply.table_id = daily_table_id(self._store.key, name, own_id)
        expert_nets = json.loads(day.expert_nets)
        if not expert_nets and (is_open or nets is not None):
            self._expert_playing.start(name, partial(self._play_expert, day))
        if is_open:
            reply.expert_nets.extend(expert_nets)
            reply.expert_pending = not expert_nets
        return reply

    async def _play_expert(self, day: days.Day) -> None:
        nets = [
            await self._workers.run_long(net_of_expert, day.seed, day.rules, number, days.OPPONENTS)
            for number in range(1, days.DEALS + 1)
        ]
        await self._store.transact(days.set_expert_nets, day.day, nets)


def _checked_day(field: str, text: str) -> str:
    with suppress(ValueError):
        if (day := date.fromisoformat(text)).year > 1970:
            return day.isoformat()
    raise bad_request(field, tr("must be a date, such as 2027-01-31"))


def _ranking(
    db: Database, since: str, skip: int, limit: int, own_id: str
) -> tuple[list[ratings.Ranked], tuple[int, ratings.Ranked] | None]:
    own = profiles.find(db, own_id) if own_id else None
    own_place = ratings.place_of(db, own, since) if own else None
    return ratings.ranking(db, since, skip, limit), own_place


def _ranked(rank: int, row: ratings.Ranked) -> pb.Ranked:
    profile = write_profile(row.profile)
    return pb.Ranked(
        rank=rank, profile=profile, deals=row.deals, coins_per_deal=row.net / row.deals
    )


def _add_results(
    db: Database, reply: pb.GetDailyResponse, own_id: str, now: float
) -> tuple[list[int] | None, bool]:
    """Returns the caller's coins so far, and whether they may see others' coins for each deal."""
    own_nets = days.nets_of(db, reply.day, own_id)
    is_open = days.is_open_to(db, reply.day, own_id, now)
    attempts = days.finishers(db, reply.day, _MOST_FINISHERS)
    totals = [sum(one.nets) for one in attempts]
    ranked = [(totals.index(sum(one.nets)) + 1, one) for one in attempts]
    if own_nets and len(own_nets) == days.DEALS:
        rank, finished = days.rank_of(db, reply.day, sum(own_nets))
        reply.share_text = share_text(reply.day, sum(own_nets), rank, finished)
        if all(one.profile.id != own_id for one in attempts):
            ranked.append((rank, days.Attempt(profiles.get(db, own_id), own_nets)))
    reply.own_nets[:] = own_nets or ()
    del reply.results[:]  # a read may be repeated on a new connection
    for rank, (profile, nets) in ranked:
        shown = nets if is_open else ()
        reply.results.add(rank=rank, profile=write_profile(profile), net=sum(nets), nets=shown)
    return own_nets, is_open
