"""Faults that other Tiến lên programs have shipped, each tried over gRPC."""

import pytest

from tests.service.players import kinds, move, refused, text_of
from tienlen.bots import BOT_NAMES, SLOW_BOTS
from tienlen.v1.view_pb2 import Move

QUICK_BOTS = [name for name in BOT_NAMES if name not in SLOW_BOTS]

# Seat 0 has led a long straight that all passed, and is left with 9♠ 9♣.
NEARLY_OUT = """
seed 1
rules no-instant-wins
opener 1
hand 0: 3s 4s 5s 6s 7s 8s 9d 10s Js Qs 9s 9c 2h
hand 1: 3c 10d 10h
hand 2: 4c
hand 3: 5c
1: 3c
2: 4c
3: 5c
0: 2h
1: pass
2: pass
3: pass
0: 3s 4s 5s 6s 7s 8s 9d 10s Js Qs
1: pass
2: pass
3: pass
"""
SUITS_DECIDE = """
seed 1
opener 3
hand 0: Js Qs Ks Kh 3s 3c 3d 5s 5c 7s 7c 9s 9c
hand 3: Jd Qd Kd
3: Jd Qd Kd
"""


def test_the_next_seat_leads_after_a_winner_whom_nobody_beats(shared_api):
    people = shared_api.company(script=NEARLY_OUT)
    assert kinds(people[0].play("9s 9c").events) == ["play", "finish"]
    for seat in (1, 2, 3):
        reply = people[seat].play("pass")
    assert reply.events[-1].round.leader == reply.view.deal.turn == 1
    assert not any(reply.view.deal.passed) and not reply.view.deal.HasField("table")


def test_going_out_after_everyone_else_had_passed_leaves_no_stale_pass(shared_api):
    script = NEARLY_OUT.replace("9s 9c 2h", "9s 2d 2h") + "0: 9s\n1: 10d\n2: pass\n3: pass"
    people = shared_api.company(script=script)
    people[0].play("2d")
    reply = people[1].play("pass")
    assert kinds(reply.events) == ["pass", "round"] and reply.view.deal.turn == 1
    assert not any(reply.view.deal.passed)
    people[1].play("10h")
    assert people[2].look().deal.legal_moves


def test_a_straight_of_another_length_is_refused(shared_api):
    script = "seed 1\nopener 3\nhand 0: 7s 8s 9s 10s\nhand 3: 3d 4d 5d\n3: 3d 4d 5d"
    me = shared_api.create(script=script)
    with refused("FAILED_PRECONDITION", "wrong_length", kind="straight", size="3"):
        me.play("7s 8s 9s 10s")


def test_suits_break_a_tie(shared_api):
    me = shared_api.create(script=SUITS_DECIDE)
    assert list(map(text_of, me.view.deal.legal_moves)) == ["Js Qs Kh", "pass"]
    assert "Js Qs Kh" in map(text_of, me.call("GetHints").moves)
    with refused("FAILED_PRECONDITION", "too_low", cards="Js Qs Ks", table="Jd Qd Kd"):
        me.play("Js Qs Ks")
    assert me.play("Kh Qs Js").events[0].play.cards == ["Js", "Qs", "Kh"]


@pytest.mark.parametrize("level", [name for name in QUICK_BOTS if name != "random"])
def test_a_bot_plays_the_straight_that_wins_by_its_suit(shared_api, level):
    """Seat 0 is left with two cards, so seat 1 may be frozen unless it beats the straight."""
    lead, body = "3d 4d 5d 6d 7d 8d 9d 10d Jd Qd Kd", "3s 4s 5s 6s 7s 8s 9s 10s Js Qs"
    hands = f"hand 0: {lead} 2d 2h\nhand 1: {body} Ks Kh 3c"
    script = f"seed 1\nrules no-instant-wins\nopener 0\n{hands}\n0: {lead}\n"
    reply = shared_api.call("SuggestMove", position={"script": script}, level=level)
    assert text_of(reply.move) == f"{body} Kh"


@pytest.mark.parametrize("level", QUICK_BOTS)
def test_the_lowest_card_binds_a_bot(shared_api, level):
    me = shared_api.create(seed="42", seat=1, level=level)
    assert "3s" in me.replies[0].events[1].play.cards


def test_the_lowest_card_binds_a_remote_seat_for_one_play_only(shared_api):
    people = shared_api.company(script="seed 42")
    with refused("FAILED_PRECONDITION", "must_include_lowest", cards="3s") as caught:
        people[0].play("4h")
    assert caught.value.details() == "your first play must include 3♠"
    with refused("FAILED_PRECONDITION", "leader_cannot_pass"):
        people[0].play("pass")
    people[0].play("3s")
    for person in people[1:]:
        person.play("pass")
    assert people[0].play("Kh").events[0].play.cards == ["Kh"]


@pytest.mark.parametrize(
    ("message", "status", "reason"),
    [
        (move("6s 6♠"), "INVALID_ARGUMENT", "duplicate_card"),
        (move("1s"), "INVALID_ARGUMENT", "unknown_card"),
        (move("52"), "INVALID_ARGUMENT", "unknown_card"),
        (move("x" * 100_000), "INVALID_ARGUMENT", "unknown_card"),
        (Move(play={"cards": ["pass"]}), "INVALID_ARGUMENT", "unknown_card"),
        (Move(play={"cards": [""]}), "INVALID_ARGUMENT", "empty_move"),
        (Move(play={}), "INVALID_ARGUMENT", "empty_move"),
        (Move(), "INVALID_ARGUMENT", "empty_move"),
        (None, "INVALID_ARGUMENT", "empty_move"),
        (move("9h"), "FAILED_PRECONDITION", "card_not_held"),
        (move("6s 6c"), "FAILED_PRECONDITION", "wrong_kind"),
        (move("6s Kh"), "FAILED_PRECONDITION", "not_a_combination"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_move_is_refused_where_a_pass_would_be_legal(shared_api, message, status, reason):
    me = shared_api.create(script="seed 42\n3s\n3d\n3h\n5c")
    before = me.view
    with refused(status, reason):
        me.call("Play", turn_id=before.turn_id, move=message)
    assert me.look() == before


@pytest.mark.parametrize("seat", [-1, 2, 4])
def test_a_seat_out_of_range_is_refused(shared_api, seat):
    with refused("INVALID_ARGUMENT", "no_such_seat"):
        shared_api.create(rules=["two-players"], seat=seat)
    table = shared_api.create(rules=["two-players"], humans=2)
    with refused("INVALID_ARGUMENT", "no_such_seat"):
        shared_api.join(table.table_id, seat=seat)


def test_nobody_can_pass_for_another_seat(shared_api):
    people = shared_api.company(script="seed 42\n3s")
    with refused("FAILED_PRECONDITION", "not_your_turn", seat="2", turn="1"):
        people[2].play("pass")
    with refused("FAILED_PRECONDITION", "not_your_turn"):
        people[2].call("GetHints")
    with refused("UNAUTHENTICATED", "token_needed"):
        shared_api.spectate(people[0].table_id).play("pass")
    stranger = shared_api.create()
    stranger.table_id = people[0].table_id
    with refused("UNAUTHENTICATED", "bad_token"):
        stranger.call("Play", turn_id=people[2].view.turn_id, move=move("pass"))
    assert len(people[1].look().deal.history) == 1
