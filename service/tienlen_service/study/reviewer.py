"""Makes reviews, and keeps those of the deals in a history."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from functools import partial

from tienlen import __version__
from tienlen.findings import Review
from tienlen.script import read_script
from tienlen_service.stores import history, study
from tienlen_service.stores.store import Store
from tienlen_service.study import steps
from tienlen_service.study.deals import FoundDeal
from tienlen_service.study.review_json import read_review, write_review
from tienlen_service.workers import Background, Workers

DEALS_IN_PROGRESS = 500  # progress covers a profile's latest deals, and only those get reviewed


class Reviewer:
    def __init__(self, store: Store, workers: Workers) -> None:
        self._store, self._workers = store, workers
        self._behind: dict[str, None] = {}  # a queue of the profiles that lack reviews
        self._has_work = asyncio.Event()
        self._asked = Background[Review]()

    async def review(self, found: FoundDeal) -> Review:
        """Uses the stored review, unless it is an earlier release's, whose advice may differ."""
        if found.kept_as:
            text = await self._store.query(study.whole_review, *found.kept_as, __version__)
            with suppress(ValueError, TypeError, LookupError):  # a damaged one is made anew too
                if text:
                    return read_review(text, read_script(found.script).deal)
        self._workers.admit(0.5)
        # A reload or a second tab joins the review that is under way.
        deal = found.script, found.seat, found.kept_as
        return await self._asked.join(deal, partial(self._make, self._workers.run_long, *deal))

    def catch_up(self, profile_id: str) -> None:
        """Has the profile's missing reviews made in idle time, the latest first."""
        self._behind.setdefault(profile_id)
        self._has_work.set()

    async def work(self) -> None:
        """A chore that makes one missing review. A failure takes its profile out of the queue."""
        await self._has_work.wait()
        del self._behind[profile_id := next(iter(self._behind))]
        if not self._behind:
            self._has_work.clear()
        deals = await self._store.query(study.latest_reviews, profile_id, DEALS_IN_PROGRESS)
        missing = [number for number, _, review in deals if review is None]
        if missing and (own := await self._store.query(history.deal_of, profile_id, missing[-1])):
            kept_as = profile_id, own.number
            await self._make(self._workers.run_idle, own.deal.script, own.seat, kept_as)
            self.catch_up(profile_id)

    async def _make(
        self, run: steps.Run, script: str, seat: int, kept_as: tuple[str, int] | None
    ) -> Review:
        review, drills = await steps.review(run, script, seat)
        if kept_as:
            kept, text = steps.kept_part(review), write_review(review)
            await self._store.transact(study.keep_review, *kept_as, kept, text, drills)
        return review
