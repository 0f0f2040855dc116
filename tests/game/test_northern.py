"""What the scripts in tests/cases cannot check about `follow-suit` and đền."""

import random

import pytest

from tests.game.games import SUITED, arranged, payments, play, run
from tienlen import Deal, IllegalMove, read_record
from tienlen.core.state import MAX_PAYMENTS
from tienlen.deal import state_seen_by_mover

HAND = "4d 5h 6h 7h 7s 7c 8s 8c 9s 9c 9h Kd 2s"


@pytest.mark.parametrize(
    ("table", "move", "code", "words"),
    [
        ("5d", "9h", "wrong_suit", "9♥ does not follow the suit of 5♦"),
        ("5d", "4d", "too_low", "does not beat"),
        ("10d", "9h", "too_low", "does not beat"),
        ("3d 3h", "8s 8c", "wrong_suit", "does not follow"),
        ("3s 3c 3d", "7s 7c 7h", "wrong_suit", "does not follow"),
        ("3s 4s 5s", "5h 6h 7h", "wrong_suit", "does not follow"),
        ("5d", "9s 9h", "mixed_suits", "a pair must be of one colour"),
        ("5d", "4d 5h 6h", "mixed_suits", "a straight must be of one suit"),
        ("2h", "7s 7c 8s 8c 9s 9c", "not_a_combination", "no runs of pairs"),
        ("3s 3c 3d 3h", "2s", "wrong_kind", "a quad needs a higher quad$"),
    ],
)
def test_refusals(table, move, code, words):
    deal = arranged(table, HAND, moves=table, rules="follow-suit")
    with pytest.raises(IllegalMove, match=words) as refusal:
        deal.apply(move)
    assert refusal.value.code == code


def test_an_extra_turn_comes_even_where_nothing_may_chop():
    hands = "3s 3c 2s 2h", "5s 5c 5d 5h", "4s 4c"
    moves = "3s 3c / pass / 4s 4c / pass / 2s 2h"
    deal = arranged(*hands, moves=moves, rules="northern bombs-anytime")
    assert deal.turn == 1 and list(map(str, deal.legal_moves())) == ["pass"]
    with pytest.raises(IllegalMove, match=r"so you may only chop$"):
        deal.apply("5s")


def test_nothing_that_a_bot_reads_tells_who_is_liable():
    """Seat 1 passes on 4♦, in one deal with diamonds in hand and in the other without."""
    seen = []
    for second, fourth in (SUITED[1], SUITED[2]), (SUITED[2], SUITED[1]):
        swapped = [hand.replace("2c", "4h").replace("2d", "5h") for hand in (second, fourth)]
        mine = SUITED[0].replace("4s", "4d")
        hands = [mine, swapped[0], "3h 6h 7h 8h 9h 10h Jh Qh Kh Ah 2c 2d 2h", swapped[1]]
        hands[1::2] = [hand.replace("4d", "4s") for hand in hands[1::2]]
        deal = Deal(hands, 0, "northern frozen-pays-all feeder-pays-all")
        events = deal.apply("4d"), len(deal.legal_moves()) > 1, deal.apply("pass")
        seen.append((events[1], events[::2], deal.view(2), state_seen_by_mover(deal)))
    assert (seen[0][0], seen[1][0]) == (False, True)
    assert seen[0][1:] == seen[1][1:]


def test_a_sampled_deal_judges_liability_by_its_own_hands():
    deal = Deal(SUITED, 0, "northern frozen-pays-all")
    play(deal, "2s / pass / pass / pass")
    rng, liable = random.Random(1), set()
    for _ in range(30):
        world = deal.view(0).sample(rng)
        first = next(seat for seat in (1, 2, 3) if can_beat_the_lowest_two(world.hands[seat]))
        paid = payments(world.apply(run("s")))
        assert {payer for payer, _, _, reason in paid if reason == "liability"} == {first}
        liable.add(first)
    assert len(liable) > 1


def can_beat_the_lowest_two(hand):
    return any(card.rank == "2" for card in hand)  # no quad is left, as seat 0 has every spade


def test_an_unknown_hand_is_not_liable_even_once_all_its_cards_were_seen():
    def script(hand):
        rules = "rules no-instant-wins feeder-pays-all\nopener 0"
        hands = f"hand 0: {SUITED[0]}\nhand 1: {SUITED[1]}\nhand 2: {SUITED[2]}\nhand 3: {hand}"
        moves = f"{run('s').removeprefix('3s ')}\npass\npass\npass\n3s\n4c\n5d\n6h\n2s"
        return f"{rules}\n{hands}\n{moves}\npass\npass\n2h\n"

    ending = "7h 8h 9h 10h Jh Qh Kh Ah\npass\npass\n3h 4h 5h\npass\npass\n"
    ending += "5c 6c 7c 8c 9c 10c Jc Qc Kc Ac\npass\n2c\npass\n3c"
    known, unknown = (read_record(script(hand) + ending) for hand in (SUITED[3], "?"))
    assert known.deal.net[3] < unknown.deal.net[3] == 10
    assert read_record(unknown.record()).deal.net == unknown.deal.net


def test_the_ledger_has_room_for_the_most_payments_of_one_move():
    """The kernel checks no bounds. Only a chop, and its refund, could come on top of these."""
    rules = "no-instant-wins winner-takes-all frozen-pays-all out-on-three-spades=1"
    moves = f"2s / pass / pass / pass / {run('s').removeprefix('3s ')} / pass / pass / pass / 3s"
    assert len(payments(play(Deal(SUITED, 0, rules), moves))) == MAX_PAYMENTS - 2
