"""What study keeps for a profile: reviews, shared deals, drills and progress."""

import asyncio
import json
import time
from unittest.mock import AsyncMock

import pytest

from tests.service.offline import OfflineClub, refused
from tests.service.players import move
from tests.service.servers import query
from tests.service.test_daily import play_all
from tienlen import coach
from tienlen.move import PASS
from tienlen.script import read_script
from tienlen_service.fairness import Quota, current_quota
from tienlen_service.settings import Club, Limits
from tienlen_service.stores import codes, study
from tienlen_service.study.deals import FoundDeal
from tienlen_service.study.reviews import review_reply
from tienlen_service.workers import Workers

DAY = 86400


@pytest.fixture
def lan(club, monkeypatch):
    """She has played one deal, badly."""
    monkeypatch.setattr("tienlen.match.random_seed", lambda: "42")
    lan = club.member("Lan")
    lan.seat = lan.create(hosted=True)
    lan.seat.finish_deal()
    return lan


def test_a_link_opens_one_deal_for_anyone_until_it_is_withdrawn(club, lan):
    reply = lan.call("ShareDeal", past_deal_id=1, move_number=7, page_url="https://a.example")
    source = {"share_key": reply.share_key}
    assert reply.link == f"https://a.example/#share={reply.share_key}&move=7"
    assert lan.call("ShareDeal", past_deal_id=1).share_key == reply.share_key
    shown = club.call("GetDeal", deal=source)
    assert shown.replay == lan.call("GetDeal", deal={"past_deal_id": 1}).replay
    assert shown.replay.players[0].display_name == "Lan" and not shown.past_deal_id
    assert lan.id not in str(shown) and lan.seat.table_id not in str(shown)
    at_table = lan.call("GetDeal", lan.seat.token, deal={"table_id": lan.seat.table_id})
    assert at_table.past_deal_id == 1 and at_table.shared and lan.call("ListDeals").deals[0].shared
    minh = club.member()
    for method, fields in (
        ("GetDeal", {"deal": {"past_deal_id": 1}}),
        ("ShareDeal", {"past_deal_id": 1}),
    ):
        with refused("no_such_deal"):
            minh.call(method, **fields)
    minh.call("WithdrawShare", past_deal_id=1)
    assert club.call("GetDeal", deal=source)
    lan.call("WithdrawShare", past_deal_id=1)
    assert lan.call("ShareDeal", past_deal_id=1).share_key != reply.share_key
    with refused("no_such_deal"):
        club.call("GetDeal", deal=source)


def test_on_a_members_only_server_a_link_opens_its_deal_and_nothing_else(sqlite):
    with OfflineClub(sqlite, Club(members_only=True)) as club:
        invitation = club.run(club.store.transact(codes.issue, codes.Code("invitation")))
        lan = club.member(invitation=invitation)
        lan.create().finish_deal()
        source = {"share_key": lan.call("ShareDeal", past_deal_id=1).share_key}
        record = club.call("GetDeal", deal=source).replay.record
        for method, deal in (("ReviewDeal", source), ("GetDeal", {"record": record})):
            with refused("profile_needed"):
                club.call(method, deal=deal)


def test_a_link_to_one_of_todays_deals_opens_only_for_those_who_have_finished(club):
    lan, minh = club.member(), club.member()
    lan.create(daily=True).finish_deal()
    source = {"share_key": lan.call("ShareDeal", past_deal_id=1).share_key}
    assert lan.call("GetDeal", deal=source)
    minh.create(daily=True).finish_deal()
    for reader in (club, minh):
        for method, fields in (
            ("GetDeal", {"deal": source}),
            ("ReviewDeal", {"deal": source}),
            ("GetAdvice", {"at": {"deal": source, "move_number": 1}}),
        ):
            with refused("no_such_deal", cause="daily"):
                reader.call(method, **fields)
    play_all(minh)
    assert minh.call("GetDeal", deal=source)
    club.now += DAY
    assert club.call("GetDeal", deal=source)


@pytest.mark.slow
def test_a_review_is_kept_and_worded_anew_until_the_next_release(club, lan, db):
    first = lan.call("ReviewDeal", lan.seat.token, table_id=lan.seat.table_id)
    record = lan.call("ListDeals", records=True).deals[0]
    expected = coach.review(read_script(record.record).deal)
    assert first == review_reply(expected, record.names) and record.review == first.brief
    assert any(verdict.best.move == PASS for verdict in expected.choices)
    club.workers.run_long.reset_mock()
    assert lan.call("ReviewDeal", deal={"past_deal_id": 1}) == first
    french = lan.call("ReviewDeal", deal={"past_deal_id": 1}, language="fr")
    assert french.coins_lost == first.coins_lost and french.summary != first.summary
    assert not club.workers.run_long.called
    query(db, "UPDATE tienlen_reviews SET release = '0.9', review = 'anything'")
    assert lan.call("GetProgress").losses == [pytest.approx(first.coins_lost)]
    assert lan.call("ReviewDeal", deal={"past_deal_id": 1}) == first
    assert club.workers.run_long.called


@pytest.mark.slow
def test_progress_starts_the_missing_reviews_whose_mistakes_become_drills(club, lan):
    assert lan.call("GetProgress").not_reviewed == 1 and not lan.call("GetDrills").due
    club.run(club.reviewer.work())
    progress = lan.call("GetProgress")
    assert not progress.not_reviewed and club.workers.run_idle.called
    assert progress.split.net == pytest.approx(lan.seat.view.deal.net[0])
    due = lan.call("GetDrills").due
    assert due == sum(kind.times for kind in progress.kinds) > 1

    laptop = lan.another()
    drill = lan.call("NextDrill")
    assert drill.origin == "own" and laptop.call("NextDrill") == drill
    with refused("no_such_drill"):
        club.member().call("AnswerDrill", drill_id=drill.drill_id)
    missed = lan.call("AnswerDrill", drill_id=drill.drill_id)
    assert not missed.marking.correct and missed.due == due
    assert lan.call("NextDrill", skip_ids=[drill.drill_id]).replay != drill.replay

    def solve(device):
        again = device.call("NextDrill")
        assert (again.origin, again.replay) == ("missed", drill.replay)
        answer = {"drill_id": again.drill_id, "move": missed.marking.best}
        first = device.call("AnswerDrill", **answer)
        assert first.marking.correct and device.call("AnswerDrill", **answer) == first
        return first

    assert "3 days" in solve(laptop).return_text
    counts = lan.call("GetDrills")
    club.now += 3 * DAY - DAY // 4  # the player may come earlier on the third day
    assert (counts.due, counts.waiting, counts.next_due.seconds) == (due - 1, 1, club.now)
    assert not solve(lan).return_text and lan.call("GetDrills").due == due - 1
    kinds = {json.loads(line)["type"] for line in lan.call("ExportProfile").text.splitlines()}
    assert {"review", "drill"} < kinds


@pytest.mark.slow
def test_fresh_drills_follow_and_the_next_is_ready_beforehand(club, monkeypatch):
    seeds = iter("abcdefgh")

    def start_a_search():
        club.now += 1  # fresh drills are ordered by when they were found
        return next(seeds)

    monkeypatch.setattr("tienlen_service.study.steps.random_seed", start_a_search)
    monkeypatch.setattr("tienlen_service.study.steps.secrets.randbelow", lambda _: 0)
    lan = club.member()
    drill = lan.call("NextDrill", theme="twos")
    assert drill.origin == "fresh" and not drill.due
    club.finish_background_work()
    assert lan.call("NextDrill", theme="twos") == drill
    with refused("card_not_held"):
        lan.call(
            "AnswerDrill",
            drill_id=drill.drill_id,
            move=move(drill.replay.steps[-1].hands[drill.replay.seat - 1].cards[0]),
        )
    assert lan.call("AnswerDrill", drill_id=drill.drill_id).theme.name == "twos"
    club.workers.admit.reset_mock()
    following = lan.call("NextDrill", theme="twos", skip_ids=[drill.drill_id])
    assert following.origin == "fresh" and following.replay != drill.replay
    assert not club.workers.admit.called
    with refused("bad_request", field="theme"):
        lan.call("NextDrill", theme="luck")
    with refused("bad_rules"):
        lan.call("NextDrill", rules=["luck"])
    asked = {"theme": "twos", "skip_ids": [drill.drill_id]}
    northern = lan.call("NextDrill", **asked, rules=["northern"]).replay
    assert "follow-suit" in northern.rules and not following.replay.rules
    assert lan.call("NextDrill", **asked) == following


def test_only_the_latest_fresh_drills_are_kept(club):
    lan = club.member()
    for number in range(25):
        drill = study.Drill(f"{number:02}", "fresh", "twos", "", due=number)
        club.run(club.store.transact(study.add_fresh_drill, lan.id, drill))
    kept = club.run(club.store.query(study.all_drills, lan.id))
    assert [drill.due for drill in kept] == list(range(5, 25))


def test_two_calls_for_one_review_share_its_work(club, monkeypatch):
    made = AsyncMock(return_value=("the review", []))
    monkeypatch.setattr("tienlen_service.study.steps.review", made)
    found = FoundDeal("seed 42", 0, [])

    async def ask_twice():
        return await asyncio.gather(club.reviewer.review(found), club.reviewer.review(found))

    assert club.run(ask_twice()) == ["the review"] * 2 and made.call_count == 1


@pytest.mark.slow
def test_searches_for_hints_neither_delay_a_question_nor_take_its_room():
    async def check():
        workers, order = Workers(1, 4), []
        current_quota.set(Quota("a client", Limits()))

        async def job(run, name):
            await run(time.sleep, 0)
            order.append(name)

        try:
            hints = asyncio.gather(*(job(workers.run_hint, "hint") for _ in range(4)))
            await asyncio.sleep(0)
            with refused("workers_busy"):
                await workers.run_hint(time.sleep, 0)
            workers.admit(0.5)
            await asyncio.gather(hints, job(workers.run, "question"))
        finally:
            workers.close()
        assert order == ["hint", "question", "hint", "hint", "hint"]

    asyncio.run(check())


@pytest.mark.slow
def test_idle_work_waits_for_all_that_someone_waits_for():
    async def check():
        workers, order = Workers(2, 4), []
        current_quota.set(Quota("a client", Limits()))

        async def steps(run, name):
            for _ in range(3):
                await run(time.sleep, 0.01)
                order.append(name)

        try:
            await asyncio.gather(steps(workers.run_long, "asked"), steps(workers.run_idle, "idle"))
        finally:
            workers.close()
        assert order == ["asked"] * 3 + ["idle"] * 3

    asyncio.run(check())
