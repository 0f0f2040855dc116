"""What each release wrote, and a frozen sample of each schema, open whole and play on."""

import time
from pathlib import Path

import pytest

from tests.released import released_env
from tests.service.offline import OfflineClub
from tests.service.players import Api, finish_deal, friends, kinds, refused
from tests.service.servers import ServerProcess, load_sample, query
from tests.service.test_db_commands import done, listed
from tienlen.script import read_script
from tienlen.v1.view_pb2 import PHASE_DEAL_OVER, PHASE_PLAYING
from tienlen_service.stores.migrations import SCHEMA_VERSION

SCHEMA_OF = {"1.0.0": "1", "1.1.0": "2"}


def assert_holds(new, old):
    """Every field that the old message has is the same in the new one, which may have more."""
    for field, value in old.ListFields():
        ours = getattr(new, field.name)
        # A seat that was left now keeps its player's name until the deal ends.
        if field.name == "seconds_left" or (field.name == "display_name" and old.vacant):
            continue
        if field.message_type is None:
            assert ours == value, field.full_name
        elif hasattr(value, "ListFields"):
            assert new.HasField(field.name)
            assert_holds(ours, value)
        else:
            for one, other in zip(ours, value, strict=True):
                assert_holds(one, other)


@pytest.mark.slow
def test_a_database_that_a_release_wrote_opens_whole(release, serve, db):
    with ServerProcess(db, env=released_env(release)) as old, Api(old.address) as api:
        solo = api.create(seed="42", name="Lân", rules=["count-cards"], level="greedy")
        while solo.view.deal.number < 3 or solo.view.phase != PHASE_PLAYING:
            solo.step()
        first, second, third = api.company(3, seed="42", public=True, turn_seconds=3600)
        turn_id = first.look().turn_id
        move = first.view.deal.legal_moves[0]
        first.call("Play", turn_id=turn_id, move=move)
        second.redeal()
        third.call("LeaveTable")
        waiting = api.create(humans=2, public=True, request_id="0123456789abcdef")
        bots = api.create(humans=0, level="greedy", seed="7")
        bots.next_deal()
        people = [solo, first, second, waiting, bots]
        before = [(one.look(), one.history(), one.call("GetRecord").text) for one in people]
        # Leaving the block kills the server, as a crash would.

    for one, (_, _, record) in zip(people, before, strict=True):
        assert done(db, "export", one.table_id[:6]) == record
    assert done(db, "check") == "Checked 4 tables. Damaged: 0.\n"
    assert set(listed(db)) == {one.table_id for one in people}
    schema = query(db, "SELECT value FROM tienlen_meta WHERE name = 'schema'")
    assert schema == [(SCHEMA_OF[release],)]

    api = serve(db)
    for one, (view, history, record) in zip(people, before, strict=True):
        one.api = api
        assert_holds(one.look(), view)
        for event, old_event in zip(one.history(), history, strict=True):
            assert_holds(event, old_event)
        assert one.call("GetRecord").text == record
    listing = {table.table_id for table in api.call("ListTables").tables}
    assert listing == {first.table_id, waiting.table_id}
    assert first.call("Play", turn_id=turn_id, move=move).already_made
    assert third.through(api).call("JoinTable").view.seat == 2
    assert api.create(humans=2, public=True, request_id="0123456789abcdef").token == waiting.token
    assert api.join(waiting.table_id).view.deal.number == 1
    solo.finish_deal()
    assert len(read_script(solo.call("GetRecord").text).entries) == 3
    assert done(db, "check") == "Checked 4 tables. Damaged: 0.\n"


@pytest.mark.slow
def test_a_hosted_match_of_version_1_1_blames_nobody_for_anothers_moves(serve, sqlite):
    with ServerProcess(sqlite, env=released_env("1.1.0")) as old, Api(old.address) as api:
        same = friends(api, "An", "Bình", turn_seconds=3600)
        an, binh, chi = people = friends(api, "An", "Bình", "Chi", turn_seconds=3600)
        for table in (same, people):
            finish_deal(table)
        an.call("RemovePlayer", player_id=binh.view.player_id)
        for person in (*same, an, chi):
            person.next_deal()
        for person in same:
            person.redeal()
        late = api.join(an.table_id, name="Dũng")
        chi.call("LeaveTable", give_up=True)
        chi.call("JoinTable")  # which makes her a latecomer

    api = serve(sqlite)
    an, chi, lan = (one.through(api) for one in (an, chi, same[0]))

    def names_at_the_end_of_deal_1(person):
        events = person.call("GetView", after_sequence=0, language="en").events
        return next(list(event.names) for event in events if event.HasField("deal_end"))

    assert names_at_the_end_of_deal_1(lan) == ["An", "Bình", "Minh", "Hoa"]
    assert names_at_the_end_of_deal_1(an) == ["An", "Seat 1", "Seat 2", "Seat 3"]
    assert not an.view.hosting.removed  # version 1.1 did not keep their names
    assert (lan.view.deal.number, lan.view.last_deal_played, chi.look().last_deal_played) == (
        3,
        1,
        1,
    )
    assert lan.view.allowed.review and lan.call("ReviewDeal", deal_number=1)
    assert not late.through(api).look().allowed.review
    late.through(api).call("LeaveTable")
    an.finish_deal()
    an.next_deal()
    chi.look()
    finish_deal([an, chi])
    people = [
        (row.name, sum(row.places)) for row in an.call("GetStandings").standings if not row.bot
    ]
    assert sorted(people) == [("An", 3), ("Bình", 1), ("Chi", 3)]


def test_each_version_of_the_schema_has_a_frozen_sample():
    samples = {path.name for path in Path(__file__).parent.glob("sample-v*.db")}
    assert samples == {f"sample-v{version + 1}.db" for version in range(SCHEMA_VERSION)}


def test_the_sample_of_version_2_plays_on(serve, db, tmp_path):
    load_sample(Path(__file__).with_name("sample-v2.db"), db, tmp_path)
    assert done(db, "check") == "Checked 2 tables. Damaged: 0.\n"
    query(db, f"UPDATE tienlen_tables SET touched = {time.time()}")  # so that none has expired
    ids = {facts["phase"]: table_id for table_id, facts in listed(db).items()}
    assert query(db, "SELECT id FROM tienlen_tables WHERE started = 0") == [(ids["waiting"],)]
    api = serve(db)
    lan = api.join(ids["playing"], request_id="the frozen sample's host")
    view, hosting = lan.view, lan.view.hosting
    assert (view.seat, view.deal.number, list(view.deal.coins)) == (0, 2, [1020, 990, 1010, 980])
    assert [player.name for player in view.players] == ["Lân", "Minh", "", ""]
    assert view.players[1].stepped_out and list(view.rules) == ["chain-refund", "red-two=30"]
    assert (hosting.host, hosting.paused, hosting.deals, hosting.deals_finished) == (0, True, 2, 1)
    assert [one.name for one in hosting.latecomers] == ["Chloé"]
    assert kinds(lan.history()).count("deal_end") == 1
    assert view.allowed.review and view.last_deal_played == 1
    lan.call("UpdateTable", paused=False)
    lan.finish_deal()
    assert lan.view.phase == PHASE_DEAL_OVER and lan.view.hosting.match_over
    assert lan.call("GetStandings").deals == 2


def test_the_sample_of_version_3_plays_on(serve, db, tmp_path):
    load_sample(Path(__file__).with_name("sample-v3.db"), db, tmp_path)
    assert done(db, "check") == "Checked 1 table. Damaged: 0.\n"
    query(db, f"UPDATE tienlen_tables SET touched = {time.time()}")
    [table_id], api = listed(db), serve(db)
    lan = api.join(table_id, request_id="the frozen sample's host")
    hosting = lan.view.hosting
    assert (hosting.closed, hosting.paused, hosting.current_deal) == (True, True, 2)
    assert [one.name for one in hosting.removed] == ["Pest"] and lan.view.last_deal_played == 2
    rows = {row.name: row for row in lan.call("GetStandings").standings}
    assert rows["Minh"].chops and not rows["Minh"].seated
    assert all(row.coins == 1000 + row.net for row in rows.values())
    events = lan.call("GetView", after_sequence=0, language="en").events
    assert "Minh: CHOP, 9♠ 9♣ 9♦ 9♥ (quad)" in [event.text for event in events]
    with refused("UNAUTHENTICATED", "bad_token", cause="removed"):
        api.join(table_id, device_id="the frozen sample's pest")


def test_the_sample_of_version_4_keeps_its_profiles(db, tmp_path):
    load_sample(Path(__file__).with_name("sample-v4.db"), db, tmp_path)
    assert "Checked 2 profiles. Damaged: 0." in done(db, "check")
    with OfflineClub(db) as club:
        lan = club.member(request_id="the frozen sample's phone")
        profile = lan.profile
        assert (profile.name, profile.deals, profile.rated_deals) == ("Lân", 6, 1)
        assert club.call("GetRanking").ranking and len(lan.call("GetDaily").own_nets) == 5
        first = lan.call("ListDeals").deals[-1]
        assert first.names[:2] == ["Lân", "Robo"] and first.shared and first.review.mistakes
        key = lan.call("ShareDeal", past_deal_id=first.id).share_key
        assert club.call("GetDeal", deal={"share_key": key}).replay.steps
        assert lan.call("GetDrills").due and len(lan.call("GetProgress").losses) == 1
        [view] = lan.call("ListSeats").views
        assert lan.join(view.table_id).view.deal.hand == view.deal.hand
        club.wait(3600)
        assert lan.profile.rated_deals == 2
