"""The planner, and the advice that `medium` follows."""

import random
from dataclasses import replace
from functools import cache

import pytest

from tests.bots.positions import after, choice, dealt, seat_one_on_a_last_card, views
from tienlen import Rules, make_bot
from tienlen.bots.planner import PLAY, STACK_SIZE, compiled_hand_cost, group_hand, hand_cost
from tienlen.cards import cards_of
from tienlen.move import list_moves, move_mask
from tienlen.notation import parse_cards
from tienlen.rules import rule_flags


@cache
def fewest_plays(hand, flags):
    if not hand:
        return 0
    moves = list_moves(hand, 0, hand & -hand, False, flags)
    return 1 + min(fewest_plays(hand ^ move_mask(move), flags) for move in moves)


@pytest.mark.parametrize("rules", [Rules(), Rules("follow-suit")], ids=str)
def test_plans_match_a_full_search(rules):
    rng, flags, stack = random.Random(3), rule_flags(rules), [0] * STACK_SIZE
    for _ in range(400):
        deck = range(rng.choice([0, 16, 28]), 52, rng.choice([1, 1, 2]))
        hand = sum(1 << card for card in rng.sample(deck, rng.randint(1, min(len(deck), 13))))
        groups, cost = group_hand(cards_of(hand), rules), hand_cost(hand, flags, {})
        assert len(groups) == fewest_plays(hand, flags) == cost // PLAY
        assert sum(map(move_mask, groups)) == hand
        assert (
            cost == compiled_hand_cost(hand, flags, stack) == compiled_hand_cost(hand, flags, stack)
        )


@pytest.mark.parametrize(
    ("rules", "hand", "groups"),
    [
        ("standard", "3s 4s 5s 5c 6s 7s", ["3s 4s 5s", "5c 6s 7s"]),
        ("standard", "4s 4c 5s 5c 6s 6c Kd", ["4s 4c 5s 5c 6s 6c", "Kd"]),
        ("standard", "Ks As 2s", ["Ks", "As", "2s"]),
        ("northern", "3s 4s 5s 5c 6s 7s", ["3s 4s 5s 6s 7s", "5c"]),
        ("northern", "4s 4c 5s 5c 6s 6c Kd", ["4s 5s 6s", "4c 5c 6c", "Kd"]),
        ("northern", "8s 8d 9d 9h 2s 2h", ["8s", "8d", "9d 9h", "2s 2h"]),
    ],
)
def test_groups(rules, hand, groups):
    assert list(map(str, group_hand(cards_of(parse_cards(hand)), Rules(rules)))) == groups


def test_it_leads_a_low_lone_card():
    assert choice("medium", dealt("3s 7s 8s 9s 10s Js Qc Qd Ks Kc As Ac 2h")) == "3s"


def test_it_saves_a_two_early_on():
    deal = dealt("Ah", "3s 3c 5s 5c 7s 7c 9s 9c Js Jc Qs Ks 2h", moves=["Ah"])
    assert choice("medium", deal) == "pass"


def test_it_does_not_break_a_long_straight_for_one_card():
    deal = dealt("7c", "3s 3c 3d 4c 4d 6s 7s 8s 9s 10s Js Qs Ks", moves=["7c"])
    assert choice("medium", deal) in {"pass", "Ks"}


@pytest.mark.parametrize("name", ["medium", "hard"])
def test_it_does_not_pass_with_nothing_but_aces_and_twos(name):
    deal = after(
        15,
        """3s 3h, 9s 9h, Qc Qd, pass, Kc Kh, 2s 2d, pass, pass, 3c 4h 5s 6c 7c, pass,
        4c 5h 6d 7s 8s, pass, pass, 7d 8h 9c 10s, pass, 10h Jh Qh Kd, pass, pass, 3d, 9d, 10d, Ks,
        pass, pass, 8c 8d, pass, Js Jc, pass, 7h, Ac, pass""",
    )
    assert " ".join(map(str, deal.hands[deal.turn])) == "As Ad Ah 2c 2h"
    assert choice(name, deal) != "pass"


@pytest.mark.parametrize("name", ["medium", "hard"])
def test_it_splits_three_twos_to_stop_the_last_opponent(name):
    deal = after(
        13,
        """3s 4d 5s 6s, 4h 5d 6c 7d, pass, pass, pass, 3d 3h, 4s 4c, Kd Kh, pass, As Ah, pass, pass,
        6d, 10s, Jd, Ks, pass, Ad, pass, pass, 3c, 5h, 9s, Js, Qh, Ac, pass, pass, pass, 6h, 8s,
        pass, pass, 2s, pass, 8c 8d 9c 9h 10d 10h, pass, pass, pass, 8h, pass, pass, Jc Qs Kc,
        pass, pass, Qc Qd, pass""",
    )
    assert choice(name, deal) in {"2c 2d", "2c 2h", "2d 2h"}


@pytest.mark.parametrize("name", ["medium", "hard"])
def test_it_chops_a_player_who_is_nearly_out(name):
    deal = after(
        85,
        """3s 3d, 6s 6d, 7s 7h, 10d 10h, pass, Kd Kh, pass, pass, 4c 4d 4h, pass, 9s 9d 9h, pass,
        pass, 3c 4s 5h 6h, pass, pass, pass, Jc, Jh, Ac, pass, 2c""",
    )
    assert choice(name, deal) == "Qs Qc Qd Qh"


def test_it_spends_dear_twos_sooner():
    def twos_played(rules):
        bot, count = make_bot("medium"), 0
        for view in views(10):
            move = bot.choose(replace(view, rules=Rules(rules)))
            count += any(card.rank == "2" for card in move.cards)
        return count

    assert twos_played("red-two=200 black-two=100") > twos_played("standard")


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
