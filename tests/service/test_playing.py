"""One person against bots, with unary calls alone."""

import pytest
from google.protobuf.json_format import MessageToDict

from tests.service.players import kinds, move, refused, text_of
from tests.support import ROOT, every_mix
from tienlen import Deal, make_bot
from tienlen.events import as_json, seen_by
from tienlen.notices import Notice
from tienlen.script import read_script
from tienlen.v1.view_pb2 import PHASE_DEAL_OVER, PHASE_PLAYING
from tienlen_service.wire.events import read_events
from tienlen_service.wire.views import read_deal

SEED_42 = "3s 4h 5d 6s 6c 6d 7s 7d 9s 10s Qd Kh 2c"


def game_events(messages):
    return [event for event in read_events(messages) if not isinstance(event, Notice)]


def test_an_empty_request_seats_you_against_three_medium_bots(api):
    view = api.call("CreateTable").view
    assert [player.bot for player in view.players] == ["", "medium", "medium", "medium"]
    assert view.HasField("seat") and view.seat == 0
    assert not view.arranged and not view.rules and not view.HasField("deadline")


def test_a_view_has_what_a_screen_needs(api):
    view, deal = api.create(seed="42").view, Deal.from_seed(42)
    assert " ".join(view.deal.hand) == SEED_42
    assert list(map(text_of, view.deal.legal_moves)) == list(map(str, deal.legal_moves()))
    assert sorted(card for group in view.deal.groups for card in group.cards) == sorted(
        view.deal.hand
    )
    assert {"straight", "single"} <= {group.kind for group in view.deal.groups}
    assert (view.phase, view.arranged, list(view.deal.coins)) == (PHASE_PLAYING, True, [1000] * 4)
    assert MessageToDict(view)["deal"]["turn"] == 0  # seat 0 is not left out


@pytest.mark.parametrize("rules", every_mix()[::7], ids=str)
def test_a_match_is_the_engines_own(api, rules):
    me = api.create(seed="match", rules=rules.names, level="medium")
    match, bot = read_script("seed match", rules=rules), make_bot("medium")

    def bots_answer():
        while match.deal.turn:
            match.deal.apply(bot.choose(match.deal.view(match.deal.turn)))

    while True:
        bots_answer()
        assert read_deal(me.view.deal, 0, rules) == match.deal.view(0)
        if not match.deal.is_over:
            match.deal.apply(text_of(me.view.deal.legal_moves[0]))
        elif len(match.entries) < 2:
            match.next_deal()
        else:
            break
        me.step()
    happened = [event for reply in me.replies for event in reply.events]
    assert [event.sequence for event in happened] == list(range(2, me.view.sequence + 1))
    expected = [event for entry in match.entries for event in entry.events()]
    assert game_events(happened) == [seen_by(event, 0) for event in expected]
    recorded = read_script(me.call("GetRecord").text)
    assert recorded.rules == rules
    assert [event for entry in recorded.entries for event in entry.events()] == expected


@pytest.mark.parametrize("case", sorted((ROOT / "tests/cases").glob("*.txt")), ids=lambda p: p.stem)
def test_every_case_replays_to_the_engines_events(shared_api, case):
    script = case.read_text(encoding="utf-8")
    reply = shared_api.call("ReplayScript", position={"script": script})
    expected = [event for entry in read_script(script).entries for event in entry.events()]
    assert game_events(reply.events) == expected
    for message, event in zip(reply.events, expected, strict=True):
        body = getattr(message, event.type)
        extra = {"play": "name", "instant_win": "name", "payment": "why", "deal": "ordinal"}
        assert {"type", *body.DESCRIPTOR.fields_by_name} == {
            *as_json(event),
            extra.get(event.type, "type"),
        }


def test_a_table_takes_over_where_a_script_stops_or_sooner(api):
    script = "seed 42\nseats human easy greedy my.module:Bot\n0: 3s\n1: 3d\n2: 3h\n3: 5c"
    me = api.create(script=script)
    assert [player.bot for player in me.view.players] == ["", "easy", "greedy", "easy"]
    assert kinds(me.replies[0].events) == ["deal", "play", "play", "play", "play"]
    other = api.create(start={"script": script, "at_deal": 1, "at_move": 3}, seat=2, level="random")
    assert (other.view.seat, other.view.deal.turn, len(other.view.deal.history)) == (2, 2, 2)
    assert [player.bot for player in other.view.players] == ["random", "random", "", "random"]


def test_a_scripts_finished_deals_are_in_the_record_and_its_notes_are_not(api):
    script = "seed 1\nnote by Someone\nhand 0: 2s 2c 2d 2h\nnote odd thing\ndeal\nredeal"
    me = api.create(script=script)
    assert me.view.deal.number == 3
    record = me.call("GetRecord").text
    assert [entry.setup.number for entry in read_script(record).entries] == [1]
    assert [line for line in record.splitlines() if "note" in line] == ["note net 90 -30 -30 -30"]


def test_an_instant_win_ends_the_deal_as_it_is_dealt(api):
    me = api.create(script="seed 1\nhand 2: 2s 2c 2d 2h")
    assert kinds(me.replies[0].events) == ["deal", "instant_win", *["payment"] * 3, "deal_end"]
    assert me.view.phase == PHASE_DEAL_OVER
    with refused("FAILED_PRECONDITION", "deal_over"):
        me.play("pass")
    assert me.next_deal().events[0].deal.opener == 2


def test_redeal_uses_up_the_number_and_next_deal_waits_for_the_end(api):
    me = api.create(seed="42")
    with refused("FAILED_PRECONDITION", "deal_not_over"):
        me.next_deal()
    assert kinds(me.redeal().events)[:2] == ["redeal", "deal"]
    assert (me.view.deal.number, me.view.deal.lowest_opens) == (2, True)
    me.finish_deal()
    assert kinds(me.redeal().events)[0] == "deal"
    assert [e.setup.number for e in read_script(me.call("GetRecord").text).entries] == [2]


def test_hints_are_legal_and_change_nothing(api):
    asking, quiet = api.create(seed="42", level="easy"), api.create(seed="42", level="easy")
    while asking.view.phase == PHASE_PLAYING:
        hints = asking.call("GetHints")
        assert hints.moves and all(hint in asking.view.deal.legal_moves for hint in hints.moves)
        assert hints.turn_id == asking.view.turn_id
        assert asking.play_any().events == quiet.play_any().events


def test_the_level_changes_from_the_next_move_and_the_record_says_so(api):
    me = api.create(seed="42", level="greedy")
    me.play_any()
    assert me.call("SetLevel", level="Hard").events[0].level.level == "hard"
    assert not me.call("SetLevel", level="hard").events
    me.finish_deal()
    seatings = read_script(me.call("GetRecord").text).entry.seatings
    assert seatings == {0: ("human", *["greedy"] * 3), 4: ("human", *["hard"] * 3)}


def test_a_record_comes_in_pages(api):
    table = api.create(humans=0, level="greedy")
    for _ in range(4):
        table.next_deal()
    pages = [table.call("GetRecord", page_size=2)]
    while pages[-1].next_page_token:
        pages.append(table.call("GetRecord", page_size=2, page_token=pages[-1].next_page_token))
    assert len(pages) == 3
    assert "".join(page.text for page in pages) == table.call("GetRecord").text
    assert len(read_script(table.call("GetRecord").text).entries) == 5


def test_a_retried_move_is_applied_once(api):
    me = api.create(seed="42")
    request = {"turn_id": me.view.turn_id, "move": move("3s")}
    first, again = me.call("Play", **request), me.call("Play", **request)
    assert (first.already_made, again.already_made) == (False, True)
    assert (again.events, again.view) == (first.events, first.view)
    with refused("ABORTED", "stale_turn", turn_id=str(me.view.turn_id)):
        me.call("Play", turn_id=request["turn_id"], move=move("pass"))
    me.play("pass")
    with refused("ABORTED", "stale_turn"):
        me.call("Play", **request)


def test_a_retried_redeal_or_next_deal_deals_once(api):
    me = api.create(seed="42")
    me.call("Redeal", deal_number=1)
    assert not me.call("Redeal", deal_number=1).events
    me.finish_deal()
    me.call("NextDeal", deal_number=2)
    assert not me.call("NextDeal", deal_number=2).events
    assert me.view.deal.number == 3


def test_a_retried_create_or_join_gets_the_same_seat(api):
    request = {"request_id": "0123456789abcdef", "humans": 3}
    first, again = api.create(**request), api.create(**request)
    assert (again.table_id, again.token, again.view) == (first.table_id, first.token, first.view)
    with refused("ALREADY_EXISTS", "request_id_reused"):
        api.create(**request | {"humans": 2})
    guest, twice = (api.join(first.table_id, request_id="fedcba9876543210") for _ in range(2))
    assert (twice.token, twice.view.seat) == (guest.token, 1) and guest.token != first.token
    assert [player.vacant for player in first.look().players] == [False, False, True, False]
