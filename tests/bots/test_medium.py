"""The planner, and the advice that `medium` follows."""

import random
from functools import cache

import pytest

from tests.bots.positions import choice, dealt, seat_one_on_a_last_card
from tienlen.bots.planner import PLAY, group_hand, hand_cost, plan_cost
from tienlen.cards import cards_of
from tienlen.core.bits import rank_counts
from tienlen.move import list_moves, move_mask
from tienlen.notation import parse_cards


@cache
def fewest_plays(hand):
    if not hand:
        return 0
    moves = list_moves(hand, 0, hand & -hand, False)
    return 1 + min(fewest_plays(hand ^ move_mask(move)) for move in moves)


def test_plans_match_a_full_search():
    rng = random.Random(3)
    for _ in range(400):
        deck = range(rng.choice([0, 16, 28]), 52)
        hand = sum(1 << card for card in rng.sample(deck, rng.randint(1, 13)))
        groups = group_hand(cards_of(hand))
        assert len(groups) == fewest_plays(hand) == hand_cost(hand, {}) // PLAY
        assert sum(map(move_mask, groups)) == hand
        assert hand_cost(hand, {}) == plan_cost(rank_counts(hand), {})


@pytest.mark.parametrize(
    ("hand", "groups"),
    [
        ("3s 4s 5s 5c 6s 7s", ["3s 4s 5s", "5c 6s 7s"]),
        ("4s 4c 5s 5c 6s 6c Kd", ["4s 4c 5s 5c 6s 6c", "Kd"]),
        ("Ks As 2s", ["Ks", "As", "2s"]),
    ],
)
def test_groups(hand, groups):
    assert [str(move) for move in group_hand(cards_of(parse_cards(hand)))] == groups


def test_it_leads_a_low_lone_card():
    assert choice("medium", dealt("3s 7s 8s 9s 10s Js Qc Qd Ks Kc As Ac 2h")) == "3s"


def test_it_saves_a_two_early_on():
    deal = dealt("Ah", "3s 3c 5s 5c 7s 7c 9s 9c Js Jc Qs Ks 2h", moves=["Ah"])
    assert choice("medium", deal) == "pass"


def test_it_does_not_break_a_long_straight_for_one_card():
    deal = dealt("7c", "3s 3c 3d 4c 4d 6s 7s 8s 9s 10s Js Qs Ks", moves=["7c"])
    assert choice("medium", deal) in {"pass", "Ks"}


def test_it_chops():
    deal = dealt("2h", "4s 4c 5s 5c 6s 6c", moves=["2h"])
    assert len(choice("medium", deal).split()) > 3


@pytest.mark.parametrize("name", ["medium", "hard"])
def test_it_gives_no_low_single_to_a_player_on_one_card(name):
    deal = seat_one_on_a_last_card("3s 5s 5h 7s 7h 9s 9h Js Jh Ks Kh As")
    lead = choice(name, deal)
    assert len(lead.split()) > 1 or lead == "As"


def test_it_blocks_with_its_highest_card():
    run = "3c 4c 5c 6c 7c 8c 9c 10c Jc Qc Kc"
    hand = "3s 3h 3d 5s 5h 5d 7s 7h 7d 9s 9h Js As"
    moves = [run, "pass", "4d"]
    deal = dealt(hand, f"{run} 4d 10d", opener=1, rules="two-players", moves=moves)
    assert choice("medium", deal) == "As"


def test_it_sheds_a_two_before_an_opponent_goes_out():
    run = "3c 4c 5c 6c 7c 8c 9c 10c Jc Qc Kc"
    hand = "3s 3h 3d 5s 5h 5d 7s 7h 7d 9s 9h Js 2d"
    moves = [run, "pass", "4d"]
    deal = dealt(hand, f"{run} 4d 10d", opener=1, rules="two-players", moves=moves)
    assert choice("medium", deal) == "2d"
