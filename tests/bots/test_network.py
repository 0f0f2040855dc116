"""The shipped weights, and what the network is given to weigh."""

import random
from dataclasses import replace

import numpy as np
import pytest

from tests.bots.positions import choice, dealt, views
from tests.game.games import gapless_shapes, hand_of_shape, play
from tests.support import ROOT, every_mix
from tienlen import Deal, make_bot
from tienlen.bots import features, network
from tienlen.bots.candidates import MAX_CANDIDATES, distinct_moves, is_sure
from tienlen.bots.hard import HardBot
from tienlen.bots.planner import hand_cost
from tienlen.bots.position import position_of
from tienlen.bots.threats import can_be_beaten, runs_out
from tienlen.cards import mask_of
from tienlen.core.movegen import legal_moves
from tienlen.core.state import FOLLOW_SUIT, NO_LAST_TWO, RULES, WEAK_QUAD
from tienlen.move import list_moves, move_mask
from tienlen.notation import parse_cards
from tienlen.rules import HOUSE_RULES, PRICES, Rules


@pytest.mark.parametrize("file", [network.WEIGHTS_FILE, network.NORTHERN_WEIGHTS_FILE])
def test_the_weights_are_small_whole_numbers_whose_sums_cannot_overflow(file):
    assert file.stat().st_size <= 2_000_000
    w = network.load_weights(file)
    assert network.shape_of(w) == network.SHAPES["full"]
    for matrix, bias in [*w.view_layers, *w.move_layers, (w.score[None], 0)]:
        reach = np.abs(matrix.astype(np.int64)).sum(axis=1) * network.MAX_ACTIVATION
        assert (reach + np.abs(bias)).max() < 2**31


def test_a_network_of_another_shape_is_stored_whole_and_plays(tmp_path):
    small = network.load_weights(ROOT / "tests/bench/pool/1.npz")
    assert network.shape_of(small) == network.SHAPES["small"]
    network.save_weights(small, tmp_path / "copy.npz")
    bots = HardBot(weights=small), HardBot(weights=network.load_weights(tmp_path / "copy.npz"))
    first, copy, hard = ([bot.weigh(view) for view in views(1)] for bot in (*bots, HardBot()))
    assert first == copy != hard


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"score": np.array([print], object)}, "pickle"),
        ({"version": 1}, "another version"),
        ({"view_widths": [256, 64, 96]}, "another version"),
        ({"move_widths": [96, 32, 32]}, "another version"),
        ({"move_rows": np.zeros((features.MOVE_ROWS - 1, 96), np.int16)}, "another version"),
        ({"score": np.zeros(32, np.float32)}, "another version"),
    ],
)
def test_weights_that_would_run_code_or_do_not_fit_are_refused(tmp_path, change, reason):
    with np.load(network.WEIGHTS_FILE) as stored:
        np.savez(tmp_path / "changed.npz", **dict(stored) | change)
    with pytest.raises(ValueError, match=reason):
        network.load_weights(tmp_path / "changed.npz")


def facts_of(view, rules=None):
    """The facts of the view, then those of each move."""
    s, moves = position_of(replace(view, rules=Rules(rules)) if rules else view), {}
    lists, cost = [{}], hand_cost(mask_of(view.hand), s[RULES], {})
    assert features.view_facts(s, lists[0], {}) == len(lists[0])
    for i in range(distinct_moves(s, moves)):
        lists.append({})
        assert features.move_facts(s, moves[i], cost, lists[-1], {}) == len(lists[-1])
    return [list(facts.values()) for facts in lists]


def test_facts_are_distinct_rows_that_fit_their_lists_under_any_rules():
    for number, rules in enumerate(every_mix()):
        for view in views(1, rules, seed=number):
            seen, *moves = facts_of(view)
            assert len(seen) < features.MAX_VIEW_FACTS
            if "follow-suit" not in rules:  # under it, the four suits share rows
                assert all(len(facts) == len(set(facts)) for facts in [seen, *moves])
            assert 0 <= min(seen) <= max(seen) < features.VIEW_ROWS
            for facts in moves:
                assert len(facts) < features.MAX_MOVE_FACTS
                assert 0 <= min(facts) <= max(facts) < features.MOVE_ROWS


@pytest.mark.parametrize("rules", ["standard", "count-cards red-two=90 out-on-three-spades=15"])
def test_prices_are_read_as_ratios(rules):
    rules = Rules(rules)
    dearer = [name for name in rules.names if "=" not in name]
    dearer += [f"{name}={700 * coins}" for name, coins in rules.prices.items()]
    for view in views(2, rules):
        scaled = replace(view, chain=700 * view.chain)
        assert facts_of(scaled, dearer) == facts_of(view)


def test_each_rule_and_price_that_can_change_a_choice_changes_the_facts():
    idle = {"one-colour-wins", "four-triples-win", "four-threes-win", "instant-win", "coins"}
    idle |= {"frozen-pays-all", "feeder-pays-all"}  # these act through the biases
    view = Deal.from_seed(42).view(0)  # it holds 3♠
    for name in HOUSE_RULES.keys() - {"two-players", "three-players"}:
        assert (facts_of(view, name) == facts_of(view)) == (name in idle), name
    for name in PRICES:
        base = "count-cards" if "card" in name else "standard"
        same = facts_of(view, f"{base} {name}=500") == facts_of(view, base)
        assert same == (name in idle), name


def test_no_hand_has_more_candidates_than_the_kernel_has_room_for():
    hands = map(hand_of_shape, gapless_shapes())
    most = max(len(list_moves(hand, 0, 0, False, every_suit=False)) for hand in hands)
    assert MAX_CANDIDATES // 2 < most <= MAX_CANDIDATES


@pytest.mark.parametrize("flags", [0, WEAK_QUAD, FOLLOW_SUIT, FOLLOW_SUIT | WEAK_QUAD])
def test_threats_agree_with_the_move_generator(flags):
    rng = random.Random(5)
    for _ in range(150):
        deck = rng.sample(range(rng.choice([0, 20]), 52), 30)
        hand = sum(1 << card for card in deck[:13])
        unseen, room = sum(1 << card for card in deck[13:]), rng.randint(1, 13)
        for cards in moves_of(hand, 0, flags):
            expected = any(
                0 < answer.bit_count() <= room for answer in moves_of(unseen, cards, flags)
            )
            assert can_be_beaten(cards, unseen, room, flags, True) == expected


def moves_of(hand, table, flags):
    moves = {}
    return [moves[i] for i in range(legal_moves(hand, table, 0, False, flags, False, moves))]


def test_a_two_that_can_be_beaten_is_no_last_play_where_nobody_goes_out_on_twos():
    hand, unseen = parse_cards("As Ah 2s"), parse_cards("3s 4s 2h")
    assert runs_out(hand, unseen, 3, 0, True, {})
    assert not runs_out(hand, unseen, 3, NO_LAST_TWO, True, {})
    assert runs_out(parse_cards("5s 2h"), parse_cards("6s 2s"), 2, NO_LAST_TWO, True, {})


@pytest.mark.parametrize("rules", ["standard", "no-last-two weak-quad", "northern bombs-anytime"])
def test_hard_takes_a_sure_way_out_and_it_is_sure(rules):
    hard, rng, seen = make_bot("hard"), random.Random(2), 0
    for view in views(25, rules):
        s = position_of(view)
        sure = [move for move in view.legal_moves() if is_sure(s, move_mask(move), {})]
        if sure and len(view.hand) > len(sure[0].cards):
            deal = view.sample(rng)
            while deal.hands[view.seat]:
                if deal.turn == view.seat:
                    deal.apply(hard.choose(deal.view(view.seat)))
                else:
                    assert [str(move) for move in deal.legal_moves()] == ["pass"]
                    deal.apply("pass")
            seen += 1
    assert seen > 20


def test_heads_up_hard_never_leads_a_low_single_to_a_last_card():
    hard, seen = make_bot("hard"), 0
    for view in views(250, "two-players"):
        if view.table is None and view.counts[1 - view.seat] == 1 and len(view.hand) > 2:
            cards, s = hard.choose(view).cards, position_of(view)
            if not is_sure(s, mask_of(cards), {}):
                assert len(cards) > 1 or cards[0].rank == view.hand[-1].rank
                seen += 1
    assert seen > 10


def test_hard_gets_a_card_down_when_a_freeze_looms():
    hand, run = "4d 5c 5d 8c 9c 10c Jc Jd Qc Qd Kc 2c 2d", "3s 4s 5s 6s 7s 8s 9s 10s Js"
    moves = [run, "pass", "pass", "pass", "3c 3d", "pass", "8d 8h"]
    deal = dealt(hand, f"{run} 3c 3d", "", "8d 8h", opener=1, moves=moves)
    assert choice("hard", deal) != "pass"


@pytest.mark.parametrize("name", ["medium", "hard"])
def test_it_does_not_risk_feeding_with_a_lower_suit_that_is_otherwise_as_strong(name):
    """No unseen card lies between K♠ and K♣, but only the higher of the two escapes đền."""
    run, answer = "3c 4c 5c 6c 7c 8c 9c 10c Jc", "3s 4s 5s 6s 7s 8s 9s 10s Jh"
    hands = f"{answer} 4d 6d Ks Kc", f"{run} 5d 5h 7d Ad", "6h 8d 8h"
    moves = [run, "pass", answer, "pass", "4d", "7d", "pass", "pass", "5d 5h"]
    rules = "three-players no-instant-wins count-cards feeder-pays-all"
    deal = dealt(*hands, opener=1, rules=rules, moves=moves)
    play(deal, "8d 8h / pass / pass / 6h")
    assert choice(name, deal) == "Kc"
