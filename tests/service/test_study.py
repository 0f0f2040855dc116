"""Stepping through a deal, and asking the coach about its moves or about the turn at a table."""

import pytest

from tests.service.players import cards_in, kinds, move, refused, text_of
from tests.service.test_review import BLUNDER
from tienlen.deal import rewound
from tienlen.move import PASS
from tienlen.script import read_script

BEFORE_THE_BLUNDER = BLUNDER.partition("0: pass")[0]
UNKNOWN_HANDS = """
hand 0: ?
hand 1: 3s 4h 5d 6s 6c 6d 7s 7d 9s 10s Qd Kh 2c
hand 2: ?
hand 3: ?
opener 0
0: 8d
"""


def at(move_number, record=BLUNDER):
    return {"deal": {"record": record}, "move_number": move_number}


def test_a_tables_deal_is_replayed_step_by_step_but_only_once_it_is_over(shared_api):
    me = shared_api.create(seed="a secret", name="Zoé", seat=2)
    source = {"table_id": me.table_id}
    with refused("NOT_FOUND", "no_such_deal"):
        shared_api.call("GetDeal", me.token, deal=source | {"deal_number": 1})
    me.finish_deal()
    replay = shared_api.call("GetDeal", me.token, deal=source, language="fr").replay
    assert replay.seat == 2 and "secret" not in str(replay) and me.table_id not in str(replay)
    assert [(p.display_name, p.bot) for p in replay.players[1:3]] == [
        ("Lan", "medium"),
        ("Zoé", ""),
    ]
    deal = read_script(replay.record).deal
    assert deal.net == tuple(me.view.deal.net) and len(replay.steps) == len(deal.history) + 1
    for made, step in enumerate(replay.steps):
        then = rewound(deal, made)
        assert tuple(tuple(hand.cards) for hand in step.hands) == then.hands
        legal = [str(one) for one in then.view(2).legal_moves()]
        assert list(map(text_of, step.deal.legal_moves)) == legal
        assert all(event.text for event in step.events)
    assert cards_in(replay.steps[0].events) == set(replay.steps[0].deal.hand)
    assert "deal_end" in kinds(replay.steps[-1].events)


def test_a_record_opens_at_its_last_finished_deal_or_the_one_named(shared_api):
    record = f"seed 7\n{BLUNDER}deal 2\n"
    last = shared_api.call("GetDeal", deal={"record": record})
    assert (last.deal_numbers, last.replay.steps[0].deal.number) == ([1, 2], 1)
    assert "seed" not in last.replay.record and "Two players" in last.replay.rules_text
    named = shared_api.call("GetDeal", deal={"record": record, "deal_number": 2, "seat": 1}).replay
    assert (named.seat, named.steps[0].deal.number, len(named.steps)) == (1, 2, 1)


def test_a_record_with_unknown_hands_is_seen_from_the_known_one(shared_api):
    replay = shared_api.call("GetDeal", deal={"record": UNKNOWN_HANDS}).replay
    assert replay.seat == 1 and [len(hand.cards) for hand in replay.steps[0].hands] == [1, 13, 0, 0]
    with refused("INVALID_ARGUMENT", "bad_script", cause="unknown_hand"):
        shared_api.call("GetAdvice", at=at(1, UNKNOWN_HANDS))


@pytest.mark.parametrize(
    ("source", "status", "reason"),
    [
        ({}, "INVALID_ARGUMENT", "bad_request"),
        ({"record": "# nothing"}, "INVALID_ARGUMENT", "bad_script"),
        ({"record": "rules standard"}, "NOT_FOUND", "no_such_deal"),
        ({"record": "hello"}, "INVALID_ARGUMENT", "bad_script"),
        ({"record": BLUNDER, "deal_number": 9}, "NOT_FOUND", "no_such_deal"),
        ({"record": BLUNDER, "seat": 2}, "INVALID_ARGUMENT", "no_such_seat"),
        ({"record": "#" * 300_000}, "RESOURCE_EXHAUSTED", "script_too_large"),
        ({"share_key": "made up"}, "NOT_FOUND", "no_such_deal"),
        ({"table_id": "0" * 16}, "NOT_FOUND", "no_such_table"),
    ],
)
def test_a_source_that_names_no_deal_is_refused(shared_api, source, status, reason):
    with refused(status, reason):
        shared_api.call("GetDeal", deal=source)


def test_a_move_is_checked_in_a_past_position(shared_api):
    assert shared_api.call("CheckMove", at=at(5), move=move("2h")).legal
    assert shared_api.call("CheckMove", at=at(3), move=move("pass")).reason == "leader_cannot_pass"
    for number in (0, -1, 10):
        with refused("INVALID_ARGUMENT", "bad_request", field="move_number"):
            shared_api.call("CheckMove", at=at(number), move=move("2h"))
    with refused("FAILED_PRECONDITION", "deal_over"):
        shared_api.call("GetAdvice", at=at(9))


def test_a_replays_record_is_played_on_from_any_move(shared_api):
    record = shared_api.call("GetDeal", deal={"record": BLUNDER}).replay.record
    me = shared_api.create(start={"script": record, "at_deal": 1, "at_move": 5}, seat=0)
    assert me.call("Play", turn_id=me.view.turn_id, move=move("2h")).view.deal.places[0] == 1


@pytest.mark.parametrize("method", ["GetAdvice", "AskTutor"])
def test_a_table_advises_only_the_seat_to_move_and_only_with_hints_on(shared_api, method):
    first, _ = shared_api.company(2, script=BEFORE_THE_BLUNDER, hosted=True)
    with refused("FAILED_PRECONDITION", "hints_off"):
        first.call(method, move=move("2h"))
    first, second = shared_api.company(2, script=BEFORE_THE_BLUNDER, hosted=True, hints=True)
    with refused("FAILED_PRECONDITION", "not_your_turn"):
        second.call(method, move=move("pass"))
    with refused("UNAUTHENTICATED", "token_needed"):
        shared_api.spectate(first.table_id).call(method, move=move("2h"))
    with refused("FAILED_PRECONDITION", "card_not_held"):
        first.call(method, move=move("2s"))


@pytest.mark.slow
def test_the_tutor_why_a_past_move_and_the_review_agree(shared_api, expert):
    from tienlen.coach.analysis import judge

    verdict = judge(read_script(BEFORE_THE_BLUNDER).deal.view(0), PASS)
    me = shared_api.create(script=BEFORE_THE_BLUNDER)
    assert me.call("AskTutor", move=move("2h")).warning == ""
    warning = me.call("AskTutor", move=move("pass")).warning
    assert f"loses {verdict.loss:.1f} coins" in warning and not cards_in(warning)
    why = me.call("GetAdvice", move=move("pass"))
    past = shared_api.call("GetAdvice", at=at(5), move=move("pass"))
    review = shared_api.call("ReviewDeal", deal={"record": BLUNDER})
    [reviewed] = [one for one in review.verdicts if one.move_number == 5]
    assert why.asked.loss == past.asked.loss == reviewed.loss == verdict.loss
    assert "simulations" in why.details and review.brief.mistakes >= 1
    assert not past.marking.correct and past.marking.headline == "The best move is 2♥."
    assert shared_api.call("GetAdvice", at=at(5), move=move("2h")).marking.correct
    assert not shared_api.call("GetAdvice", at=at(5)).marking.correct
