"""The coach: planted blunders, and what it must not know."""

import random

import pytest

from tests.bots.positions import dealt, seat_one_on_a_last_card
from tienlen import Deal, Move, make_bot
from tienlen.coach.analysis import judge, real_choices, review_deal, value_moves
from tienlen.coach.reasons import WORDINGS, explain

RUN = "3c 4c 5c 6c 7c 8c 9c 10c Jc Qc Kc"


def unblocked():
    return seat_one_on_a_last_card("3s 5s 5h 7s 7h 9s 9h Js Jh Qs Ks Kh")


def about_to_freeze():
    hand = "3s 3h 3d 5s 5h 5d 7s 7h 7d 9s 9h Js As"
    return dealt(hand, f"{RUN} 4d 10d", opener=1, rules="two-players", moves=[RUN, "pass", "4d"])


def a_two_to_chop():
    return dealt("2h", "4s 4c 5s 5c 6s 6c 8s 9s 10s Qs Qc Ks As", moves=["2h"])


def a_long_straight():
    return dealt("3s 4s 5s 6s 7s 8s 9s 10s Js Qs Ac 2d 2h")


BLUNDERS = [
    (unblocked, "3s", "left_unblocked"),
    (about_to_freeze, "pass", "risked_freeze"),
    (a_two_to_chop, "pass", "missed_chop"),
    (a_long_straight, "7s", "broke_combination"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("position", "blunder", "code"), BLUNDERS)
def test_a_planted_blunder_is_found_and_the_better_move_is_none(position, blunder, code):
    deal = position()
    view = deal.view(deal.turn)
    verdict = judge(view, Move(blunder))
    assert verdict.is_mistake
    assert verdict.loss > verdict.loss_ci95
    assert verdict.reason.code == code
    assert not judge(view, value_moves(view)[0].move).is_mistake


def played_out(level):
    deal, bot = Deal.from_seed(42), make_bot(level)
    while not deal.is_over:
        deal.apply(bot.choose(deal.view(deal.turn)))
    return deal


@pytest.mark.slow
def test_a_review_is_the_same_whatever_the_seat_never_saw():
    deal = played_out("greedy")
    review, rng = review_deal(deal, 0), random.Random(1)
    assert [verdict.number for verdict in review.verdicts] == real_choices(deal, 0)
    assert review.coins_lost == pytest.approx(sum(verdict.loss for verdict in review.mistakes))
    for verdict in review.verdicts:
        other = verdict.view.sample(rng)
        other.apply(verdict.played.move)
        assert other.hands[1:] != deal.hands[1:]
        assert judge(verdict.view.sample(rng).view(0), verdict.played.move) == verdict
    assert review_deal(other, 0).verdicts == review.verdicts


def test_a_forced_move_is_no_choice():
    deal = played_out("greedy")
    again, numbers = Deal.from_seed(42), real_choices(deal, 2)
    assert numbers
    for number, (seat, move) in enumerate(deal.history, 1):
        if number in numbers:
            assert seat == 2 and len(again.legal_moves()) > 1
        again.apply(move)


def on_a_nine():
    return dealt("9c", "3s 3c 5s 5c 7s 7c 10s Qs As 2s 2h 4d 8d", moves=["9c"])


def holding_a_two():
    hand = "3s 3h 3d 5s 5h 5d 7s 7h 7d 9s Js As 2d"
    run = "3c 4c 5c 6c 7c 8c 9c 10c"
    moves = [run, "pass", "4d", "9s", "10d"]
    return dealt(hand, f"{run} 4d 10d", opener=1, rules="two-players", moves=moves)


@pytest.mark.parametrize(
    ("position", "played", "better", "code", "cards"),
    [
        (unblocked, "3s", "5s 5h", "left_unblocked", ""),
        (about_to_freeze, "pass", "As", "risked_freeze", ""),
        (a_two_to_chop, "pass", "4s 4c 5s 5c 6s 6c", "missed_chop", "4s 4c 5s 5c 6s 6c"),
        (a_long_straight, "7s", "Ac", "broke_combination", "3s 4s 5s 6s 7s 8s 9s 10s Js Qs"),
        (on_a_nine, "2h", "2s", "risked_chop", "2h"),
        (on_a_nine, "2s", "pass", "spent_two_early", "2s"),
        (on_a_nine, "As", "10s", "spent_high", "10s"),
        (on_a_nine, "10s", "As", "gave_up_lead", "As"),
        (on_a_nine, "As", "pass", "should_wait", "As"),
        (holding_a_two, "As", "2d", "kept_leftovers", "2d"),
        (holding_a_two, "pass", "Js", "needless_pass", "Js"),
    ],
)
def test_reasons(position, played, better, code, cards):
    deal = position()
    reason = explain(deal.view(deal.turn), Move(played), Move(better))
    assert (reason.code, " ".join(reason.cards)) == (code, cards)
    assert code in WORDINGS
