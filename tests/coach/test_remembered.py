"""Advice on a position of which only the hand, the counts and a few cards are remembered."""

import json
import random
from collections import Counter
from itertools import islice

import pytest

from tests.bench.bench_remembered import without_history
from tests.cli.playing import run
from tests.support import random_rules
from tienlen import Deal, Rules
from tienlen.bots.position import own_moves
from tienlen.bots.remembered import worlds_of
from tienlen.cards import cards_of, mask_of
from tienlen.core import state, turns
from tienlen.move import move_mask
from tienlen.notation import parse_cards
from tienlen.remembered import remembered_view


def cards(text):
    return cards_of(parse_cards(text))


def test_every_real_position_can_be_remembered_and_its_worlds_play_out():
    rng = random.Random(1)
    for number in range(1, 120):
        deal = Deal.from_seed("remembered", number, rules=random_rules(rng))
        for _ in range(rng.randrange(1, 60)):
            if not deal.is_over:
                deal.apply(rng.choice(deal.legal_moves()))
        if deal.is_over or (real := deal.view(deal.turn)).passed[real.seat]:
            continue
        view = without_history(real)
        assert view.legal_moves() == real.legal_moves()
        s = next(worlds_of(view, number))
        seats = range(view.rules.seats)
        hands, piles = ([s[at + seat] for seat in seats] for at in (state.HAND, state.PLAYED))
        assert [hand.bit_count() for hand in hands] == list(view.counts)
        assert sum(hands + piles).bit_count() == 13 * len(seats) and hands[0] == mask_of(view.hand)
        assert not view.table or move_mask(view.table) & ~piles[view.owner] == 0
        while s[state.TURN] != state.NOBODY:
            moves = {}
            turns.advance(s, moves[rng.randrange(own_moves(s, True, moves))])
        assert sum(s[state.NET + seat] for seat in seats) == 0 and s[state.PLACE]


def test_low_cards_go_first_and_named_ones_are_gone():
    view = remembered_view(
        Rules(), cards("5s 6s 7s 8s 9s 10s Js Qs Ks As"), [10] * 3, gone=cards("Kh")
    )
    worlds = islice(worlds_of(view, 0), 300)
    held = Counter(c for s in worlds for c in cards_of(sum(s[state.HAND + 1 : state.HAND + 4])))
    assert held["Kh"] == 0 and held["3c"] + 60 < held["2c"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--counts 1,2", "give a count for each"),
        ("--counts 1,2,14", "from 0 to 13 cards"),
        ("--counts 0,0,0", "already over"),
        ("--counts 0,2,2 --rules count-cards", "already over"),
        ("--counts 0,13,13", "already over"),
        ("--counts 13,13,13 --beat 4s", "seat 3 holds 13 cards"),
        ("--counts 3,3,3 --beat 4s,6s", "4♠ 6♠ is not a play"),
        ("--counts 3,3,3 --beat 4s,4h --rules northern", "is not a play"),
        ("--counts 3,3,3 --beat 5s", "5♠ cannot be both"),
        ("--counts 13,13,13 --gone " + ",".join(r + s for r in "6789" for s in "sch"), "only 11"),
        ("--counts 3,3,3 --passed 1", "name the play to beat"),
        ("--counts 3,3,3 --beat 4s --by 4", "numbered from 1 to 3"),
        ("--counts 3,3,3 --beat 4s --passed 3", "seat 3 made the play"),
        ("--counts 0,3,3 --beat 4s --passed 1", "seat 1 is out of the deal"),
        ("--counts 3,3,0 --beat 2s --by 3 --rules no-last-two", "nobody may go out on 2♠"),
        ("--counts 3,7,4 --hand 3s,4s,5s,6d,7d,8h,9c,9d,Js,Qc,Kd,Ah,2s", "you have won no round"),
        ("--counts 13,13,13 --hand 3s,4s,5s,6d,7d,8h,9c,9d,Js,2s,2c,2d,2h", "wins as dealt"),
    ],
)
def test_an_impossible_position_gets_one_line_with_its_cause(flags, cause):
    result = run("hint", "--hand", "5s 5h", *flags.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr and result.stderr.count("\n") == 1


def test_those_between_the_author_and_you_have_passed():
    view = remembered_view(Rules(), cards("5s"), [4, 0, 6], cards("4s"), by=1)
    assert (view.owner, view.passed, view.places) == (1, (False, False, False, True), (0, 0, 1, 0))
    assert remembered_view(Rules(), cards("5s"), [4, 6, 0], cards("4s")).owner == 2


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["two-players", "northern two-players"])
def test_a_last_card_is_blocked(rules):
    position = ["--hand", "3s 9s 9c Kd", "--counts", "1", "--rules", rules, "--move", "3s"]
    result = run("hint", *position, "--json")
    advice = json.loads(result.stdout)
    assert advice["moves"][0]["cards"] == ["9s", "9c"]
    asked = advice["asked"]
    assert asked["loss"] == pytest.approx(advice["moves"][0]["coins"] - asked["coins"], abs=0.02)
    assert asked["loss"] > 1
    if "northern" not in rules:  # there the last card seldom follows suit, so the loss is small
        assert asked["reason"]["message"].startswith("Seat 1 has one card left.")
