"""Several people at a table: seats, votes and clocks."""

from contextlib import suppress

import grpc

from tests.service.players import finish_deal, kinds, move, refused
from tests.service.servers import query, wait_until
from tienlen.script import read_script
from tienlen.v1.view_pb2 import PHASE_DEAL_OVER, PHASE_PLAYING, PHASE_WAITING

WON_AT_ONCE = "seed 42\nhand 0: 2s 2c 2d 2h"


def test_the_match_begins_when_every_seat_is_taken(api):
    host = api.create(
        seats=["easy", "human", "hard", "human"], name=" Tie\u0302\u0301n ", seed="42"
    )
    assert (host.view.seat, host.view.phase) == (1, PHASE_WAITING)
    assert not host.view.HasField("deal") and not host.view.HasField("deadline")
    with refused("FAILED_PRECONDITION", "not_started"):
        host.play("pass")
    with refused("FAILED_PRECONDITION", "seat_taken"):
        api.join(host.table_id, seat=1)
    with refused("INVALID_ARGUMENT", "bad_name"):
        api.join(host.table_id, name="\x1b[2J")
    guest = api.join(host.table_id, name='"Lan" #1')
    assert (guest.view.seat, guest.view.phase, guest.view.deal.turn) == (3, PHASE_PLAYING, 1)
    assert [player.name for player in guest.view.players] == ["", "Tiến", "", '"Lan" #1']
    assert guest.view.arranged and 0 < guest.view.seconds_left <= 60
    with refused("FAILED_PRECONDITION", "table_full"):
        api.join(host.table_id)
    finish_deal([host, guest])
    notes = read_script(host.call("GetRecord").text).entry.notes
    assert [note[:2] for note in notes] == [
        ("person-1", "1"),
        ("name-1", "Tiến"),
        ("person-3", "2"),
        ("name-3", '"Lan" #1'),
    ]


def test_a_creator_may_only_watch(api):
    host = api.create(humans=1, spectate=True)
    assert not host.token and not host.view.HasField("seat")
    assert api.join(host.table_id).view.HasField("deal")


def test_only_public_tables_are_listed_and_in_pages(api, db):
    api.create(humans=2, public=True)
    query(db, "UPDATE tienlen_tables SET touched = touched - 3601")
    api.create(humans=2)
    public = sorted(api.create(humans=2, public=True, name="Lan").table_id for _ in range(5))
    full = api.create(public=True, rules=["count-cards"])
    api.create(humans=2, public=True).call("LeaveTable")
    pages = [api.call("ListTables", page_size=2)]
    while pages[-1].next_page_token:
        pages.append(api.call("ListTables", page_size=2, page_token=pages[-1].next_page_token))
    assert [[table.table_id for table in page.tables] for page in pages] == [
        public[:2],
        public[2:4],
        public[4:],
    ]
    assert pages[0].tables[0].players[0].name == "Lan"
    every = {table.table_id: table for table in api.call("ListTables", include_full=True).tables}
    assert set(every) == {*public, full.table_id} and every[full.table_id].rules == ["count-cards"]


def test_a_bot_plays_for_someone_who_left_until_they_return(api):
    stayer, leaver = api.company(2, seed="42")
    stayer.play("3s")
    reply = leaver.call("LeaveTable")
    assert kinds(reply.events)[0] == "leave" and not reply.view.deal.hand
    assert reply.view.deal.turn == 0 and reply.view.players[1].vacant
    assert not leaver.call("LeaveTable").events
    with refused("UNAUTHENTICATED", "bad_token"):
        leaver.look()
    assert leaver.call("JoinTable").view.seat == 1
    finish_deal([stayer, leaver])
    assert "note stand-in-1 medium" in stayer.call("GetRecord").text


def test_a_seat_that_another_has_taken_is_lost_to_the_old_token(api):
    _, leaver = api.company(2, seed="42")
    stream = leaver.watch()
    next(stream)
    leaver.call("LeaveTable")
    assert api.join(leaver.table_id).view.seat == 1
    with refused("UNAUTHENTICATED", "bad_token"):
        next(stream)
    with refused("UNAUTHENTICATED", "bad_token"):
        leaver.call("JoinTable")


def test_a_table_that_everyone_left_waits_as_it_is(api):
    me = api.create(seed="42")
    hand = me.view.deal.hand
    assert kinds(me.call("LeaveTable").events) == ["leave"]
    assert me.call("JoinTable").view.deal.hand == hand


def test_a_redeal_needs_everyone_and_a_vote_can_be_withdrawn(api):
    one, two, three = api.company(3, seed="42")
    turn_id = one.look().turn_id
    assert one.redeal().events[0].vote.wants_redeal
    assert not one.redeal().events
    two.redeal()
    assert not one.redeal(withdraw=True).events[0].vote.wants_redeal
    assert [p.wants_redeal for p in three.redeal().view.players] == [False, True, True, False]
    one.call("Play", turn_id=turn_id, move=move("3s"))  # votes have not made the move stale
    reply = one.redeal()
    assert kinds(reply.events)[:2] == ["redeal", "deal"]
    assert not any(player.wants_redeal for player in reply.view.players)


def test_a_vote_does_not_outlive_its_deal(api):
    one, two = api.company(2, seed="42")
    one.redeal()
    finish_deal([one, two])
    assert kinds(two.next_deal().events) == ["ready"]


def test_the_next_deal_waits_for_all_who_have_not_left(api):
    one, two, three = api.company(3, script=WON_AT_ONCE)
    one.look()
    assert kinds(one.next_deal().events) == ["ready"] and not one.next_deal().events
    two.look()
    assert [player.ready for player in two.next_deal().view.players] == [True, True, False, False]
    assert kinds(three.call("LeaveTable").events)[:2] == ["leave", "deal"]


def test_a_wrong_token_deals_nothing_at_a_table_of_bots(api):
    bots, stranger = api.create(humans=0), api.create()
    with refused("UNAUTHENTICATED", "bad_token"):
        api.call("NextDeal", stranger.token, table_id=bots.table_id, deal_number=1)
    assert bots.look().deal.number == 1


def test_seats_go_with_neither_humans_nor_level(api):
    for extra in ({"humans": 1}, {"level": "hard"}):
        with refused("INVALID_ARGUMENT", "bad_request", field="seats"):
            api.create(seats=["human", "easy", "easy", "easy"], **extra)


def test_one_person_has_no_clock(api):
    assert not api.create(seed="42", turn_seconds=0.1).view.HasField("deadline")


def test_a_dropped_client_blocks_neither_a_turn_nor_the_next_deal(api):
    active, dropped = api.company(2, seed="42", rules=["two-players"], turn_seconds=0.1)
    stream = active.watch(after_sequence=0)
    events = []
    while kinds(events).count("deal") < 2:
        news = next(stream)
        events += news.events
        active.call("JoinTable")  # a slow machine may let this clock run out too
        if active.view.phase == PHASE_DEAL_OVER:
            active.next_deal()
        elif active.view.deal.legal_moves:
            with suppress(grpc.RpcError):
                active.play_any()
    assert 1 in [event.away.seat for event in events if event.HasField("away")]
    dropped.call("JoinTable")
    assert 1 in [event.back.seat for event in dropped.history() if event.HasField("back")]


def test_the_next_deal_starts_when_the_clock_runs_out(api):
    one, _ = api.company(2, script=WON_AT_ONCE, turn_seconds=0.1)
    wait_until(lambda: one.look().deal.number == 2)
    assert kinds(one.history()).count("away") == 2
