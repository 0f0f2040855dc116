"""A profile's past deals: listing, sharing and adding up. Each call reads only the caller's own."""

from __future__ import annotations

from tienlen.bots import BOT_NAMES
from tienlen.results import Tally
from tienlen.rules import Rules
from tienlen.statistics import MIXED, PEOPLE, Statistics
from tienlen.v1 import profile_pb2 as pb
from tienlen.v1 import study_pb2
from tienlen.wording import labels
from tienlen.wording.language import tr
from tienlen.wording.names import seat_names, translated
from tienlen.wording.numbers import signed
from tienlen.wording.statistics import opponents_name
from tienlen_service.callers import own_profile_id
from tienlen_service.calls.finding import own_deal
from tienlen_service.calls.paging import latest_first, page_size
from tienlen_service.fairness import paced
from tienlen_service.invitations import Pages, code_link, qr_rows
from tienlen_service.profiles.messages import write_rating, write_time
from tienlen_service.profiles.records import record_of
from tienlen_service.refusals import bad_request
from tienlen_service.stores import history, ratings, study
from tienlen_service.stores.database import Database
from tienlen_service.stores.store import Store
from tienlen_service.study.reviews import review_summary
from tienlen_service.wire import words

_MOST_TALLIED = 10_000
_LEVELS = (*BOT_NAMES, MIXED, PEOPLE)


class History:
    def __init__(self, store: Store, pages: Pages) -> None:
        self._store, self._pages = store, pages

    async def ListDeals(self, request: pb.ListDealsRequest, _: str | None) -> pb.ListDealsResponse:
        profile_id = own_profile_id()
        size, before = page_size(request.page_size, 20, 100), latest_first(request.page_token)
        found, kept, shared = await self._store.query(_page, profile_id, before, size + 1)
        reply = pb.ListDealsResponse(
            next_page_token=str(found[size - 1].number) if found[size:] else ""
        )
        async for own in paced(found[:size]):
            deal = _past_deal(own, request.records)
            deal.shared = own.number in shared
            if review := kept.get(own.number):
                deal.review.CopyFrom(review_summary(len(review.mistakes), review.split.mistakes))
            reply.deals.append(deal)
        return reply

    async def ShareDeal(
        self, request: study_pb2.ShareDealRequest, _: str | None
    ) -> study_pb2.ShareDealResponse:
        profile_id = own_profile_id()
        if request.move_number < 0:
            raise bad_request("move_number", tr("cannot be negative"))
        page = self._pages.for_others(request.page_url)
        key = await self._store.transact(_share, profile_id, request.past_deal_id, self._store.key)
        link = f"{code_link(page, 'share', key)}&move={request.move_number or 1}" if page else ""
        return study_pb2.ShareDealResponse(
            share_key=key, link=link, qr_rows=qr_rows(link) if link else ()
        )

    async def WithdrawShare(
        self, request: study_pb2.WithdrawShareRequest, _: str | None
    ) -> study_pb2.WithdrawShareResponse:
        profile_id = own_profile_id()
        await self._store.transact(study.withdraw, profile_id, request.past_deal_id)
        return study_pb2.WithdrawShareResponse()

    async def GetStatistics(
        self, _: pb.GetStatisticsRequest, __: str | None
    ) -> pb.GetStatisticsResponse:
        profile_id, found = own_profile_id(), Statistics()
        async for outcome in paced(
            await self._store.query(history.outcomes_of, profile_id, _MOST_TALLIED)
        ):
            found.add(outcome)
        by_day = await self._store.query(ratings.by_day, profile_id)
        return pb.GetStatisticsResponse(
            total=_tally(found.total),
            levels=[
                _tally(found.levels[level], level) for level in _LEVELS if level in found.levels
            ],
            winnings=found.winnings,
            ratings=[pb.DayRating(day=day, rating=write_rating(rating)) for day, rating in by_day],
        )


def _page(
    db: Database, profile_id: str, before: int, limit: int
) -> tuple[list[history.OwnDeal], dict[int, study.KeptReview], set[int]]:
    """The deals, their reviews, and which of them are shared."""
    deals = history.deals_of(db, profile_id, before, limit)
    span = profile_id, deals[-1].number if deals else before, before
    return deals, study.reviews_between(db, *span), study.shared_between(db, *span)


def _share(db: Database, profile_id: str, number: int, server_key: str) -> str:
    return study.share(db, profile_id, own_deal(db, profile_id, number).number, server_key)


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
        is_bot=own.is_bot,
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
        level_name=opponents_name(level) if words.wanted.get() else "",
    )
