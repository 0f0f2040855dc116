"""Rated tables, ratings and the ranking."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC

import grpc
import pytest

from tests.service.offline import OfflineClub, refused
from tests.service.players import finish_deal
from tests.service.servers import query
from tienlen import make_bot
from tienlen.rating import MARKS, Rating, rate
from tienlen.rules import Rules
from tienlen.script import read_script
from tienlen.v1.view_pb2 import PHASE_DEAL_OVER, PHASE_PLAYING, PHASE_WAITING
from tienlen_service.settings import Club

RULES = "no-instant-wins"  # so that every deal has a middle
DAY = 86400


@pytest.fixture
def club(db):
    with OfflineClub(db, Club(rules=RULES, timezone=UTC)) as api:
        yield api


def rated_table(first, *others, **fields):
    host = first.create(rated=True, **{"humans": 1 + len(others)} | fields)
    return [host, *(one.join(host.table_id) for one in others)]


def test_a_rated_table_has_the_clubs_rules_profiles_and_marked_bots(club):
    lan = club.member("Lan")
    with refused("profile_needed"):
        club.create(rated=True)
    for wrong in ({"seed": "1"}, {"rules": ["count-cards"]}, {"level": "greedy"}):
        with refused("bad_request"):
            lan.create(rated=True, **wrong)
    with refused("bad_request"):
        lan.create(rated=True, seats=["human", "hard", "random", "hard"])
    host = lan.create(rated=True, humans=2, name="Someone else", public=True)
    assert (host.view.rules, host.view.kind) == ([RULES], "rated")
    assert host.view.players[0].display_name == "Lan"
    with refused("profile_needed"):
        club.join(host.table_id)
    assert lan.another().join(host.table_id).view.phase == PHASE_WAITING  # not a second seat
    assert not club.call("ListTables", knows_newer_rules=True).tables
    assert [one.kind for one in club.call("ListTables", include_rated=True).tables] == ["rated"]


def test_nothing_helps_or_interrupts_a_rated_deal(club):
    host, guest = people = rated_table(club.member(), club.member())
    allowed = host.look().allowed
    assert not (allowed.hints or allowed.redeal or allowed.set_level or allowed.interrupt)
    with refused("hints_off"):
        host.call("GetHints")
    for method, fields in (
        ("Redeal", {"deal_number": 1}),
        ("UpdateTable", {"paused": True}),
        ("UpdateTable", {"hints": True}),
        ("SetLevel", {"level": "easy"}),
        ("RemovePlayer", {"player_id": guest.view.player_id}),
    ):
        with refused("not_allowed"):
            host.call(method, **fields)
    finish_deal(people)
    assert host.view.allowed.interrupt and host.call("SetLevel", level="hard")
    with refused("bad_request"):
        host.call("SetLevel", level="random")
    host.call("RemovePlayer", player_id=guest.view.player_id)


def test_a_deal_moves_each_rating_as_the_model_says(club):
    members = club.member(), club.member()
    people = rated_table(*members, seats=["human", "human", "easy", "hard"], humans=None)
    finish_deal(people)
    before = [Rating(), Rating(), MARKS["easy"], MARKS["hard"]]
    after = rate(before, people[0].view.deal.net, Rules(RULES))
    for seat, member in enumerate(members):
        profile, [deal] = member.profile, member.call("ListDeals").deals
        assert (profile.rating.points, profile.rated_deals) == (after[seat].shown, 1)
        assert (
            deal.rating_change == after[seat].shown - Rating().shown and profile.rating.provisional
        )


@pytest.mark.parametrize("how", ["idle", "step out", "give up"])
def test_alone_against_bots_a_bad_deal_is_played_out_by_easy_and_counts(club, how):
    lan = club.member()
    [seat] = rated_table(lan)
    if how != "idle":
        seat.call("LeaveTable", give_up=how == "give up")
    if how != "give up":
        club.wait(590)
        assert lan.profile.rated_deals == 0
        with refused("rated_deal_running", table_id=seat.table_id):
            rated_table(lan.another())
    club.wait(DAY)
    assert lan.profile.rated_deals == 1  # and no more were dealt to someone who had gone
    entry = read_script(lan.call("ListDeals", records=True).deals[0].record).entry
    deal, easy = read_script(lan.call("ListDeals", records=True).deals[0].record), make_bot("easy")
    for moves, (mover, move) in reversed(list(enumerate(entry.deal.history))):
        deal.rewind(moves)
        assert mover != 0 or easy.choose(deal.deal.view(0)) == move


def test_no_clock_lets_a_rated_deal_stand_still_for_over_ten_minutes(club):
    host, guest = rated_table(club.member(), club.member(), turn_seconds=86400)
    before = host.look().turn_id
    club.wait(601, host, guest)
    assert host.view.turn_id > before


def test_sitting_at_another_rated_table_gives_up_an_idle_seat(club):
    lan = club.member()
    waiting = lan.create(rated=True, humans=2)
    [first] = rated_table(lan)
    first.finish_deal()
    [second] = rated_table(lan)
    assert [view.table_id for view in lan.call("ListSeats").views] == [second.table_id]
    for old in (waiting, first):
        with refused("rated_deal_running", table_id=second.table_id):
            old.call("JoinTable")


def test_giving_up_a_seat_among_people_does_not_end_the_deal(club):
    lan, minh, late = club.member(), club.member(), club.member()
    host, guest = rated_table(lan, minh)
    guest.call("LeaveTable", give_up=True)
    with refused("rated_deal_running"):
        rated_table(minh)
    waiting = late.join(host.table_id)
    host.call("LeaveTable", give_up=True)
    assert [one.profile.rated_deals for one in (lan, minh, late)] == [1, 1, 0]
    club.wait(61, waiting)
    assert waiting.view.deal.number == 2 and waiting.view.deal.hand
    assert rated_table(minh)


def test_only_those_who_ask_are_dealt_a_rated_deal(club):
    lan, minh = club.member(), club.member()
    host, guest = people = rated_table(lan, minh)
    finish_deal(people)
    club.wait(300, host, guest)
    assert host.view.phase == PHASE_DEAL_OVER
    host.next_deal()
    club.wait(61, host)
    assert host.view.phase == PHASE_PLAYING and host.view.players[1].bot
    host.finish_deal()
    assert (lan.profile.rated_deals, minh.profile.rated_deals) == (2, 1)

    gone = lan.create(rated=True, humans=2)
    club.wait(3600)
    assert minh.join(gone.table_id).view.phase == PHASE_WAITING


def test_the_ranking_over_all_time_and_since_a_date(club):
    members = [club.member(name, is_bot=name == "Robo") for name in ("An", "Bình", "Robo")]
    club.member("Never played")
    for playing in (members, members[1:]):
        for member in playing:
            rated_table(member)[0].finish_deal()
        club.now += DAY
    first = members[0].call("GetRanking", page_size=2)
    rows = [*first.ranking, *club.call("GetRanking", page_token=first.next_page_token).ranking]
    points = [row.profile.rating.points for row in rows]
    assert [row.rank for row in rows] == [1, 2, 3] and points == sorted(points, reverse=True)
    assert first.own in rows and first.own.profile.name == "An"
    assert [row.profile.name for row in rows if row.profile.is_bot] == ["Robo"]
    nets = {one.id: [deal.net for deal in one.call("ListDeals").deals] for one in members}
    for row in rows:
        assert row.coins_per_deal * row.deals == pytest.approx(sum(nets[row.profile.id]))
    lately = members[1].call("GetRanking", since=club.club.day_at(club.now - DAY))
    found = {row.profile.id: (row.deals, row.coins_per_deal) for row in lately.ranking}
    assert found == {one.id: (1, nets[one.id][0]) for one in members[1:]}
    assert lately.own in lately.ranking and len(members[1].call("GetStatistics").ratings) == 2
    with refused("bad_request", field="since"):
        club.call("GetRanking", since="last week")


def test_two_servers_count_a_deal_once_and_start_only_one(serve, db):
    servers = [serve(db, Club(rules=RULES)) for _ in range(2)]
    lan = servers[0].member()

    def attempt(call):
        with suppress(grpc.RpcError):
            return call()

    with ThreadPoolExecutor(4) as threads:
        opening = [lambda api=api: api.create(rated=True, secret=lan.secret) for api in servers * 2]
        [seat] = filter(None, threads.map(attempt, opening))
        while seat.look().phase == PHASE_PLAYING:
            twins = [seat.through(api) for api in servers * 2]
            list(threads.map(attempt, [twin.play_any for twin in twins]))
    assert (lan.profile.deals, lan.profile.rated_deals) == (1, 1)


def test_a_deal_that_cannot_be_counted_does_not_finish(sqlite):
    with OfflineClub(sqlite, Club(rules=RULES)) as club:
        lan = club.member()
        [seat] = rated_table(lan)
        failing = "BEGIN SELECT RAISE(FAIL, 'no'); END"
        query(sqlite, f"CREATE TRIGGER failing BEFORE INSERT ON tienlen_rated_days {failing}")
        with refused("table_damaged"):
            seat.finish_deal()
        assert seat.look().phase == PHASE_PLAYING and lan.profile.deals == 0
        query(sqlite, "DROP TRIGGER failing")
        seat.finish_deal()
        assert (lan.profile.rated_deals, len(lan.call("ListDeals").deals)) == (1, 1)
