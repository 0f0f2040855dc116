"""A profile's past deals, and what they add up to. Each call reads only the caller's own."""

from __future__ import annotations

from tienlen.bots import BOT_NAMES
from tienlen.results import Tally
from tienlen.rules import Rules
from tienlen.statistics import MIXED, PEOPLE, Statistics
from tienlen.v1 import profile_pb2 as pb
from tienlen.wording import labels
from tienlen.wording.names import seat_names, translated
from tienlen.wording.numbers import signed
from tienlen_service.callers import current_caller
from tienlen_service.calls.paging import latest_first, page_size
from tienlen_service.fairness import paced
from tienlen_service.profiles.messages import write_rating, write_time
from tienlen_service.profiles.records import record_of
from tienlen_service.stores import history, ratings
from tienlen_service.stores.store import Store
from tienlen_service.wire import words

MOST_TALLIED = 10_000
_LEVELS = (*BOT_NAMES, MIXED, PEOPLE)


class History:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def ListDeals(self, request: pb.ListDealsRequest, _: str | None) -> pb.ListDealsResponse:
        profile_id = current_caller.get().login().profile_id
        size, before = page_size(request.page_size, 20, 100), latest_first(request.page_token)
        found = await self._store.query(history.deals_of, profile_id, before, size + 1)
        reply = pb.ListDealsResponse(
            next_page_token=str(found[size - 1].number) if found[size:] else ""
        )
        async for own in paced(found[:size]):
            reply.deals.append(_past_deal(own, request.records))
        return reply

    async def GetStatistics(
        self, _: pb.GetStatisticsRequest, __: str | None
    ) -> pb.GetStatisticsResponse:
        profile_id, found = current_caller.get().login().profile_id, Statistics()
        async for outcome in paced(
            await self._store.query(history.outcomes_of, profile_id, MOST_TALLIED)
        ):
            found.add(outcome)
        course = await self._store.query(ratings.course, profile_id)
        return pb.GetStatisticsResponse(
            total=_tally(found.total),
            levels=[
                _tally(found.levels[level], level) for level in _LEVELS if level in found.levels
            ],
            winnings=found.winnings,
            ratings=[pb.DayRating(day=day, rating=write_rating(rating)) for day, rating in course],
        )


def _past_deal(own: history.OwnDeal, with_record: bool) -> pb.PastDeal:
    result = own.outcome.results[-1]
    return pb.PastDeal(
        id=own.number,
        finished=write_time(own.deal.finished),
        kind=own.deal.kind,
        rules=Rules(own.deal.rules).names,
        seat=own.seat,
        names=map(translated, seat_names(own.line_up)),
        bots=[one.bot for one in own.line_up],
        place=result.place,
        net=result.net,
        rating_change=own.rating_change,
        record=record_of(own) if with_record else "",
        text=f"{labels.place_name(result.place)}, {signed(result.net)}"
        if words.wanted.get()
        else "",
    )


def _tally(tally: Tally, level: str = "") -> pb.Tally:
    return pb.Tally(
        deals=tally.deals,
        net=tally.net,
        places=[tally.places[place] for place in range(1, 5)],
        chops=tally.chops,
        chopped=tally.chopped,
        freezes=tally.freezes,
        frozen=tally.frozen,
        instant_wins=tally.instant_wins,
        level=level,
        level_name=labels.opponents_name(level) if words.wanted.get() else "",
    )
