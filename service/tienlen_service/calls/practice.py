"""A profile's drills and progress."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from tienlen.coach.progress import Summary, progress_of
from tienlen.coach.schedule import Missed, after_answer
from tienlen.coach.themes import THEMES
from tienlen.findings import Split
from tienlen.script import read_script
from tienlen.v1 import study_pb2 as pb
from tienlen.view import checked_move
from tienlen.wording.language import tr
from tienlen.wording.practice import return_text
from tienlen_service.callers import own_profile_id
from tienlen_service.positions import checked_rules
from tienlen_service.profiles.messages import write_time
from tienlen_service.refusals import Refusal, bad_request, check_choice
from tienlen_service.stores import study
from tienlen_service.stores.database import Database
from tienlen_service.stores.store import Store
from tienlen_service.study import steps
from tienlen_service.study.advice import marking_of
from tienlen_service.study.practice import drill_deal, drill_reply, progress_reply, write_theme
from tienlen_service.study.reviewer import DEALS_IN_PROGRESS, Reviewer
from tienlen_service.tables.hub import Hub
from tienlen_service.wire.views import named_move
from tienlen_service.workers import Background, Workers

_MOST_SKIPPED = 100


class Practice:
    """A drill's public id is "ID.N", where N counts its answers, so that a retry is recognised."""

    def __init__(self, hub: Hub, store: Store, workers: Workers, reviewer: Reviewer) -> None:
        self._hub, self._store, self._workers, self._reviewer = hub, store, workers, reviewer
        self._preparing = Background[None]()

    async def GetDrills(self, request: pb.GetDrillsRequest, _: str | None) -> pb.GetDrillsResponse:
        profile_id = own_profile_id()
        due, waiting, next_due = await self._counts(profile_id)
        if request.prepare:
            wanted = self._wanted("", request.rules)
            self._reviewer.catch_up(profile_id)
            if not await self._upcoming(profile_id, wanted, set()):
                self._prepare(profile_id, wanted)
        return pb.GetDrillsResponse(
            due=due,
            waiting=waiting,
            next_due=write_time(next_due) if next_due else None,
            themes=map(write_theme, THEMES),
        )

    async def NextDrill(self, request: pb.NextDrillRequest, _: str | None) -> pb.NextDrillResponse:
        profile_id = own_profile_id()
        wanted = self._wanted(request.theme, request.rules)
        if len(request.skip_ids) > _MOST_SKIPPED:
            raise bad_request("skip_ids", tr("has more than {limit} items", limit=_MOST_SKIPPED))
        skipped = {one.partition(".")[0] for one in request.skip_ids}
        if not (upcoming := await self._upcoming(profile_id, wanted, skipped)):
            self._workers.admit(0.5)
            search = partial(self._add_fresh, profile_id, wanted)
            await self._preparing.join((profile_id, wanted), search)
            if not (upcoming := await self._upcoming(profile_id, wanted, skipped)):
                return pb.NextDrillResponse()
        if len(upcoming) == 1:
            self._prepare(profile_id, wanted)
        drill, due = upcoming[0], (await self._counts(profile_id))[0]
        return await drill_reply(f"{drill.id}.{drill.answers}", drill.origin, drill.script, due)

    async def AnswerDrill(
        self, request: pb.AnswerDrillRequest, _: str | None
    ) -> pb.AnswerDrillResponse:
        profile_id = own_profile_id()
        drill_id, __, answers = request.drill_id.partition(".")
        drill = await self._store.query(_drill, profile_id, drill_id)
        found = drill_deal(drill.script)
        view = read_script(drill.script).deal.view(found.seat)
        move = checked_move(view, named_move(request.move)) if request.HasField("move") else None
        self._workers.admit()
        marking = await self._workers.run(marking_of, view, move, found.names)
        now = self._hub.clock()
        due = await self._store.transact(
            _answer, profile_id, drill_id, answers, marking.correct, now
        )
        return pb.AnswerDrillResponse(
            marking=marking,
            theme=write_theme(drill.theme),
            return_text="" if due is None else return_text(due - now),
            due=(await self._counts(profile_id))[0],
        )

    async def GetProgress(self, _: pb.GetProgressRequest, __: str | None) -> pb.GetProgressResponse:
        profile_id = own_profile_id()
        deals = await self._store.query(study.latest_reviews, profile_id, DEALS_IN_PROGRESS)
        summaries, splits = {}, []
        for number, rules, kept in deals:
            if kept:
                summary = summaries[str(number)] = Summary(kept.mistakes, f"rules {rules}")
                splits.append(Split(*(coins / summary.scale for coins in kept.split)))
        if len(summaries) < len(deals):
            self._reviewer.catch_up(profile_id)
        return progress_reply(progress_of([str(deal[0]) for deal in deals], summaries), splits)

    def _wanted(self, theme: str, rules: Sequence[str]) -> study.Wanted:
        if theme:
            check_choice("theme", theme, THEMES)
        return study.Wanted(theme, str(checked_rules(rules)) if rules else self._hub.club.rules)

    async def _counts(self, profile_id: str) -> tuple[int, int, float | None]:
        return await self._store.query(study.count_drills, profile_id, self._hub.clock())

    async def _upcoming(
        self, profile_id: str, wanted: study.Wanted, skipped: set[str]
    ) -> list[study.Drill]:
        """The next two drills. A fresh one cannot be skipped, as finding it costs a search."""
        arguments = profile_id, wanted, self._hub.clock(), len(skipped) + 2
        found = await self._store.query(study.next_drills, *arguments)
        return [one for one in found if one.origin == "fresh" or one.id not in skipped][:2]

    def _prepare(self, profile_id: str, wanted: study.Wanted) -> None:
        if self._workers.has_room(0.5):
            self._preparing.start(
                (profile_id, wanted), partial(self._add_fresh, profile_id, wanted)
            )

    async def _add_fresh(self, profile_id: str, wanted: study.Wanted) -> None:
        if drill := await steps.fresh_drill(self._workers.run_long, wanted):
            # Fresh drills are set oldest first, so this one waits behind any that is on a screen.
            fresh = drill._replace(due=self._hub.clock() - 1)
            await self._store.transact(study.add_fresh_drill, profile_id, fresh)


def _drill(db: Database, profile_id: str, drill_id: str) -> study.Drill:
    if drill_id.isalnum() and (found := study.drill_with(db, profile_id, drill_id)):
        return found
    raise Refusal("no_such_drill", tr("you have not been set that drill"))


def _answer(
    db: Database, profile_id: str, drill_id: str, answers: str, is_solved: bool, now: float
) -> float | None:
    """Returns when the drill comes back. A repeated answer changes nothing."""
    drill = _drill(db, profile_id, drill_id)
    if drill.due is None or drill.due > now or answers != str(drill.answers):
        return drill.due
    before = Missed(drill.script, drill.solved, drill.due) if drill.origin == "missed" else None
    drill = drill._replace(answers=drill.answers + 1, due=None)
    if missed := after_answer(before, drill.script, now, is_solved):
        drill = drill._replace(origin="missed", solved=missed.solved, due=missed.due)
    study.update_drill(db, profile_id, drill)
    return drill.due
