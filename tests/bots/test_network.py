"""The shipped weights, and what the network is given to weigh."""

import random

import numpy as np
import pytest

from tests.bots.positions import choice, dealt, views
from tests.game.games import gapless_shapes, hand_of_shape
from tienlen import make_bot
from tienlen.bots import features, network
from tienlen.bots.candidates import MAX_CANDIDATES, distinct_moves, is_sure
from tienlen.bots.planner import hand_cost
from tienlen.bots.position import position_of
from tienlen.bots.threats import can_be_beaten
from tienlen.cards import mask_of
from tienlen.move import list_moves, move_mask


def test_the_weights_are_small_whole_numbers_whose_sums_cannot_overflow():
    assert network.WEIGHTS_FILE.stat().st_size <= 2_000_000
    w = network.shipped_weights()
    assert {array.dtype for array in w} == {np.dtype(np.int16), np.dtype(np.int32)}
    layers = [(w.trunk, w.trunk_bias), (w.context, w.context_bias), (w.head, w.head_bias)]
    for matrix, bias in [*layers, (w.score[None], 0)]:
        reach = np.abs(matrix.astype(np.int64)).sum(axis=1) * network.MAX_ACTIVATION
        assert (reach + np.abs(bias)).max() < 2**31


def test_weights_that_would_run_code_or_do_not_fit_are_refused(tmp_path):
    arrays = network.shipped_weights()._asdict()
    np.savez(tmp_path / "code.npz", version=1, **arrays | {"score": np.array([print], object)})
    with pytest.raises(ValueError, match="pickle"):
        network.load_weights(tmp_path / "code.npz")
    np.savez(tmp_path / "newer.npz", version=2, **arrays)
    with pytest.raises(ValueError, match="another version"):
        network.load_weights(tmp_path / "newer.npz")


@pytest.mark.parametrize("rules", ["standard", "two-players", "three-players four-pairs-anytime"])
def test_facts_are_distinct_rows_that_fit_their_lists(rules):
    for view in views(6, rules):
        s, seen, moves = position_of(view), {}, {}
        assert features.view_facts(s, seen, {}) == len(set(seen.values())) < features.MAX_VIEW_FACTS
        assert all(0 <= fact < features.VIEW_ROWS for fact in seen.values())
        for i in range(distinct_moves(s, moves)):
            facts, cost = {}, hand_cost(mask_of(view.hand), {})
            count = features.move_facts(s, moves[i], cost, facts, {})
            assert count == len(set(facts.values())) < features.MAX_MOVE_FACTS
            assert all(0 <= fact < features.MOVE_ROWS for fact in facts.values())


def test_no_hand_has_more_candidates_than_the_kernel_has_room_for():
    hands = map(hand_of_shape, gapless_shapes())
    most = max(len(list_moves(hand, 0, 0, False, every_suit=False)) for hand in hands)
    assert MAX_CANDIDATES // 2 < most <= MAX_CANDIDATES


def test_threats_agree_with_the_move_generator():
    rng = random.Random(5)
    for _ in range(150):
        deck = rng.sample(range(rng.choice([0, 20]), 52), 30)
        hand = sum(1 << card for card in deck[:13])
        unseen, room = sum(1 << card for card in deck[13:]), rng.randint(1, 13)
        for move in list_moves(hand, 0, 0, False, every_suit=False):
            answers = list_moves(unseen, move_mask(move), 0, False, every_suit=False)
            expected = any(0 < len(answer.cards) <= room for answer in answers)
            assert can_be_beaten(move_mask(move), unseen, room, 0, True) == expected


def test_hard_takes_a_sure_way_out_and_it_is_sure():
    hard, rng, seen = make_bot("hard"), random.Random(2), 0
    for view in views(25):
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
