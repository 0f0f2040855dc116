"""The coach: planted blunders, and what it must not know."""

import random
from collections import Counter
from dataclasses import replace

import pytest

import tienlen
from tests.bots.positions import dealt, seat_one_on_a_last_card
from tests.support import ROOT
from tienlen import Deal, Move, make_bot
from tienlen.bots.playouts import LIABILITY_COST
from tienlen.bots.search import Search
from tienlen.bots.stakes import coin_scale
from tienlen.coach.analysis import advise_on, choose, counted_once, judge, real_choices, review_deal
from tienlen.coach.drills import fresh_position, habits
from tienlen.coach.themes import THEME_OF, THEMES
from tienlen.deal import rewound
from tienlen.findings import Explanation, MoveValue, Verdict
from tienlen.script import read_script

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


def a_long_straight_once_all_have_played():
    hands = "3s 4s 5s 6s 7s 8s 9s 10s Js Qs Ac 2d 2h", "3c", "4c", "5c"
    return dealt(*hands, opener=1, moves=["3c", "4c", "5c", "2h", "pass", "pass", "pass"])


BLUNDERS = [
    (unblocked, "3s", "left_unblocked"),
    (about_to_freeze, "pass", "risked_freeze"),
    (a_two_to_chop, "pass", "missed_chop"),
    (a_long_straight, "7s", "missed_freeze"),
    (a_long_straight_once_all_have_played, "7s", "broke_combination"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("position", "blunder", "code"), BLUNDERS)
def test_a_planted_blunder_is_found_and_the_better_move_is_none(position, blunder, code):
    deal = position()
    view = deal.view(deal.turn)
    verdict = judge(view, Move(blunder))
    assert verdict.loss > verdict.ci95
    assert verdict.reason.code == code
    assert not judge(view, choose(view).value.move).reason


def played_out(level):
    deal, bot = Deal.from_seed(42), make_bot(level)
    while not deal.is_over:
        deal.apply(bot.choose(deal.view(deal.turn)))
    return deal


@pytest.mark.slow
def test_a_review_is_the_same_whatever_the_seat_never_saw():
    deal = played_out("greedy")
    review, rng = review_deal(deal, 0), random.Random(1)
    assert [verdict.number for verdict in review.choices] == real_choices(deal, 0)
    assert review.coins_lost == pytest.approx(sum(verdict.loss for verdict in review.mistakes))
    last = review.choices[-1]
    other = last.view.sample(rng)
    other.apply(last.played.move)
    assert other.hands[1:] != deal.hands[1:]
    choose.cache_clear()
    again = tienlen.review(other, seat=0)
    assert (again.choices, again.coins_from_cards) == (review.choices, review.coins_from_cards)
    assert again.luck is None or other.is_over
    assert review.coins_from_cards - review.coins_lost + review.luck == pytest.approx(deal.net[0])


def test_a_forced_move_is_no_choice():
    deal = played_out("greedy")
    again, numbers = Deal.from_seed(42), real_choices(deal, 2)
    assert numbers
    for number, (seat, move) in enumerate(deal.history, 1):
        if number in numbers:
            assert seat == 2 and len(again.legal_moves()) > 1
        again.apply(move)


def missed(number, code, best, leads=False, *, loss, seat=None):
    value, view = (
        MoveValue(Move(best), 0, 0),
        (a_long_straight() if leads else a_two_to_chop()).view(0),
    )
    return Verdict(number, view, value, value, loss, 0, Explanation(code, seat=seat))


@pytest.mark.parametrize(
    ("first", "second", "is_one_chance"),
    [
        (("needless_pass", "9s 9h"), ("needless_pass", "9s 9d"), True),
        (("gave_up_lead", "9s 9h", True), ("wrong_order", "9s 9h", True), True),
        (("wrong_order", "2h", True), ("missed_sure_win", "2h"), False),
        (("risked_freeze", "5s"), ("risked_freeze", "Kh"), True),
        (("needless_pass", "9s"), ("needless_pass", "Js"), False),
        (("should_wait", "pass"), ("should_wait", "pass"), False),
    ],
)
def test_a_chance_counts_once_where_it_cost_most(first, second, is_one_chance):
    early, late = missed(3, *first, loss=4), missed(7, *second, loss=9)
    expected = replace(early, reason=None, repeat_of=7) if is_one_chance else early
    assert counted_once([early, late]) == (expected, late)


def test_two_seats_left_unblocked_are_two_chances():
    both = (
        missed(3, "left_unblocked", "Ks", loss=4, seat=1),
        missed(7, "left_unblocked", "As", loss=9, seat=2),
    )
    assert counted_once(both) == both


@pytest.mark.slow
def test_a_deal_played_on_the_coachs_moves_is_charged_nothing():
    deal, bot = Deal.from_seed("n1"), make_bot("hard")
    while not deal.is_over:
        view = deal.view(deal.turn)
        is_mine = deal.turn == 0 and len(view.legal_moves()) > 1
        deal.apply(choose(view).value.move if is_mine else bot.choose(view))
    choose.cache_clear()
    review = tienlen.review(deal)
    assert len(review.choices) > 3
    assert {verdict.loss for verdict in review.choices} == {0}


@pytest.mark.slow
def test_a_plan_plays_out_the_hand_that_the_best_move_leaves():
    view = a_long_straight().view(0)
    advice = advise_on(view)[0]
    plays = advice.best, *advice.plan.plays
    assert sorted(card for move in plays for card in move.cards) == sorted(view.hand)
    assert max(len(move.cards) for move in plays) >= 9
    assert advice.plan.places[0] > 0.8 and sum(advice.plan.places) == pytest.approx(1)
    assert [v.loss for v in advice.verdicts] == sorted(v.loss for v in advice.verdicts)


@pytest.mark.slow
def test_the_cards_dealt_are_worth_more_in_a_better_hand():
    strong, weak = a_long_straight(), dealt("3s 3c 4s 4c 6s 6c 7d 9s 9c 10d Qs Qc Kd")
    assert tienlen.review(strong).coins_from_cards > 10 > 0 > tienlen.review(weak).coins_from_cards


@pytest.mark.slow
def test_an_instant_win_is_all_in_the_cards():
    deal = next(d for n in range(1, 999) if (d := Deal.from_seed("wins", n)).is_over)
    review = tienlen.review(deal, deal.places.index(1))
    assert (review.choices, review.coins_from_cards, review.luck) == ((), 90, 0)


def test_only_a_deal_and_a_seat_whose_hand_is_known_can_be_reviewed():
    deal = tienlen.read_record("hand 0: ?\nhand 1: ?\nhand 2: ?\nhand 3: ?\nopener 0\n0: 3s").deal
    with pytest.raises(ValueError, match="not known"):
        tienlen.review(deal, 0)
    with pytest.raises(ValueError, match="no seat 4"):
        tienlen.review(Deal.from_seed(1), 4)
    with pytest.raises(TypeError):
        tienlen.review(tienlen.Match(1))


@pytest.mark.slow
def test_no_habit_solves_more_than_three_mixed_drills_in_ten():
    solved = Counter()
    for number in range(1, 11):
        deal, _ = fresh_position("1", number, tienlen.Rules())
        view = deal.view(deal.turn)
        solved.update(habit for habit, move in habits(view).items() if not judge(view, move).reason)
    assert 0 < max(solved.values()) <= 3


@pytest.mark.slow
@pytest.mark.parametrize("theme", THEMES)
def test_a_drill_on_a_theme_has_a_mistake_of_that_kind(theme):
    deal, found = fresh_position("1", 1, tienlen.Rules(), theme)
    view = deal.view(deal.turn)
    verdicts = [
        *advise_on(view)[0].verdicts,
        *(judge(view, move) for move in habits(view).values()),
    ]
    assert found == theme in {THEME_OF[one.reason.code] for one in verdicts if one.reason}


@pytest.mark.slow
def test_one_position_and_move_get_one_verdict():
    deal = read_script((ROOT / "tests/coach/samples/early-two.txt").read_text("utf-8")).deal
    view = rewound(deal, 14).view(0)
    [reviewed] = [verdict for verdict in review_deal(deal, 0).choices if verdict.number == 15]
    choose.cache_clear()
    assert reviewed.reason and reviewed == judge(view, Move("2h"))
    assert reviewed in advise_on(view)[0].verdicts
    assert all(
        verdict == judge(view, verdict.played.move) for verdict in advise_on(view)[0].verdicts
    )


def test_the_prices_of_the_three_of_spades_raise_the_thresholds_only_while_they_can_be_paid():
    rules = "no-instant-wins out-on-three-spades=1000000"
    assert coin_scale(Deal.from_seed(42, rules=rules).view(0)) == 1
    deal = Deal.from_seed(42, opener=0, rules=rules)
    assert coin_scale(deal.view(0)) > 1000
    deal.apply("3s")
    assert coin_scale(deal.view(1)) == 1


@pytest.mark.slow
def test_drills_are_found_where_the_three_of_spades_has_a_price():
    rules = tienlen.Rules("out-on-three-spades=1000000")
    found = filter(None, (fresh_position("three", number, rules) for number in range(1, 60)))
    assert any("3s" in deal.hands[deal.turn] for deal, _ in found)


def about_to_feed(rules):
    """Seat 1 is down to 10♦, and seat 0 leads."""
    moves = [RUN, "pass", "pass", "pass", "4d", "5d", "6d", "2h", "pass", "pass", "pass"]
    hands = "3s 3h 5s 6s 7s 9s 9h Js Jh Qs Ks Ah 2h", f"{RUN} 4d 10d", "5d", "6d"
    return dealt(*hands, opener=1, rules=f"no-instant-wins count-cards {rules}", moves=moves)


def test_feeding_the_winner_is_blamed_on_paying_for_the_table():
    view = about_to_feed("feeder-pays-all").view(0)
    assert judge(view, Move("3s")).reason.code == "risked_liability"
    assert judge(about_to_feed("").view(0), Move("3s")).reason.code != "risked_liability"


def test_the_search_judges_liability_anew_in_each_world():
    """Seat 1 passed up a 2, but is not liable in the worlds where seat 0 did so first."""
    moves = ["Ah", "pass", "pass", RUN, "pass", "pass"]
    rules = "three-players no-instant-wins count-cards frozen-pays-all"
    deal = dealt("", "2s", f"{RUN} Ah 3d", opener=2, rules=rules, moves=moves)
    search = Search(deal.view(1), 0)
    search.play_round([None])
    assert set(search.playouts(None)[:, LIABILITY_COST] > 0) == {True, False}
