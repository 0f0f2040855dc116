"""Cards, combinations, and what beats what."""

from itertools import product
from math import comb, prod

import pytest

from tests.game.games import arranged, gapless_shapes, hand_of_shape
from tienlen import Card, IllegalMove, Move
from tienlen.cards import ALL_CARDS
from tienlen.core import combinations
from tienlen.core.movegen import MAX_MOVES
from tienlen.move import PASS, list_moves, move_mask
from tienlen.notation import format_cards, parse_cards

THREE_PAIRS = "4s 4c 5s 5c 6s 6c"
HIGHER_THREE_PAIRS = "4d 4h 5d 5h 6d 6h"
QUAD = "3s 3c 3d 3h"
HIGHER_QUAD = "As Ac Ad Ah"
FOUR_PAIRS = "7s 7c 8s 8c 9s 9c 10s 10c"
HIGHER_FOUR_PAIRS = "7d 7h 8d 8h 9d 9h 10d 10h"
FIVE_PAIRS = "9d 9h 10d 10h Jd Jh Qd Qh Kd Kh"


def test_cards_rise_by_rank_then_suit():
    assert " ".join(ALL_CARDS[:5]) == "3s 3c 3d 3h 4s"
    assert [card.rank for card in ALL_CARDS[::4]] == [*"3456789", "10", *"JQKA2"]
    assert sorted(set(ALL_CARDS)) == list(ALL_CARDS)
    ten = Card("10h")
    assert (ten.rank, ten.suit) == ("10", "h")
    assert [ten < "Js", ten <= "10h", ten > "9h", ten >= "10h"] == [True] * 4
    assert [ten < "10h", ten <= "10d", ten > "10h", ten >= "2s"] == [False] * 4


@pytest.mark.parametrize(
    ("cards", "kind"),
    [
        ("pass", "pass"),
        ("2h", "single"),
        ("9s 9h", "pair"),
        ("2s 2c 2d", "triple"),
        (QUAD, "quad"),
        ("3h 4s 5d", "straight"),
        ("3s 4s 5s 6s 7s 8s 9s 10s Js Qs Ks Ah", "straight"),
        (THREE_PAIRS, "pairs"),
        ("Qs Qc Ks Kc As Ac", "pairs"),
        (FIVE_PAIRS, "pairs"),
    ],
)
def test_kinds(cards, kind):
    assert Move(cards).kind == kind
    assert combinations.kind_of(move_mask(cards)) == getattr(combinations, kind.upper())
    assert (Move(cards) == PASS) == (kind == "pass")


@pytest.mark.parametrize(
    ("cards", "code"),
    [
        ("3s 4s", "not_a_combination"),
        ("As 2s", "not_a_combination"),
        ("3s 4s 6s", "not_a_combination"),
        ("3s 3c 4s 4c", "not_a_combination"),
        ("3s 3c 4s 5s", "not_a_combination"),
        ("3s 3c 3d 4s 5s 5c", "not_a_combination"),
        ("3s 3c 3d 4s 4c 4d 5s 5c 5d", "not_a_combination"),
        ("3s 3c 4s 4c 6s 6c", "not_a_combination"),
        ("As 2s 3s", "not_a_combination"),
        ("3h Ks As 2s", "not_a_combination"),
        ("Ks As 2s", "two_in_run"),
        ("Ks Kc As Ac 2s 2c", "two_in_run"),
    ],
)
def test_what_is_no_combination(cards, code):
    with pytest.raises(IllegalMove) as refusal:
        Move(cards)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("table", "answer", "code"),
    [
        ("9s", "9c", None),
        ("Ah", "2s", None),
        ("9s 9d", "9c 9h", None),
        ("9c 9h", "9s 9d", "too_low"),
        ("3h 4h 5s", "3s 4s 5c", None),
        ("3s 4s 5c", "3h 4h 5s", "too_low"),
        ("3s 4s 5s", "7s 8s 9s 10s", "wrong_length"),
        ("3s 4s 5s 6s", "8s 9s 10s", "wrong_length"),
        ("3s 4s 5s", "9s 9c 9d", "wrong_kind"),
        ("3s 4h 5h 6h 7h 8h", "9s 9c 10s 10c Js Jc", "cannot_chop"),
        ("3s", "4s 4c", "wrong_kind"),
        ("2h", THREE_PAIRS, None),
        ("2h", QUAD, None),
        ("2h", FOUR_PAIRS, None),
        ("2s", FIVE_PAIRS, "wrong_kind"),
        ("2s 2c", THREE_PAIRS, "cannot_chop"),
        ("2d 2h", QUAD, None),
        ("2d 2h", FOUR_PAIRS, None),
        ("2s 2c 2d", QUAD, "cannot_chop"),
        ("2s 2c 2d", FOUR_PAIRS, "cannot_chop"),
        ("Ah", QUAD, "cannot_chop"),
        ("As Ah", FOUR_PAIRS, "cannot_chop"),
        (THREE_PAIRS, HIGHER_THREE_PAIRS, None),
        (HIGHER_THREE_PAIRS, THREE_PAIRS, "too_low"),
        (THREE_PAIRS, QUAD, None),
        (THREE_PAIRS, FOUR_PAIRS, None),
        (THREE_PAIRS, FIVE_PAIRS, "wrong_length"),
        (QUAD, THREE_PAIRS, "cannot_chop"),
        (QUAD, HIGHER_QUAD, None),
        (HIGHER_QUAD, FOUR_PAIRS, None),
        (HIGHER_QUAD, "2s 2c 2d 2h", None),
        ("2s 2c 2d 2h", FOUR_PAIRS, None),
        (FOUR_PAIRS, HIGHER_QUAD, "cannot_chop"),
        (FOUR_PAIRS, HIGHER_FOUR_PAIRS, None),
        (FIVE_PAIRS, FOUR_PAIRS, "cannot_chop"),
    ],
)
def test_what_beats_what(table, answer, code):
    deal = arranged(table, answer, moves=table)
    assert (Move(answer) in deal.legal_moves()) == (code is None)
    if code is None:
        assert deal.apply(answer)[0].cards == Move(answer).cards
    else:
        with pytest.raises(IllegalMove) as refusal:
            deal.apply(answer)
        assert refusal.value.code == code


@pytest.mark.parametrize(
    "text",
    [
        "3s 10h",
        "10H,3S",
        "3s10h",
        " 3♠;\t10♥ ",
        "♠3 ♥10",
        "3♤\xa0T♡",
        "3♠\ufe0f 10❤\ufe0f",
        "th 3s",
    ],
)
def test_spellings_of_cards(text):
    assert format_cards(parse_cards(text)) == "3s 10h"


def count_leads(counts):
    """How many moves a hand with this many cards of each rank from 3 up can lead."""
    total = sum(2**count - 1 for count in counts)
    for width in (1, 2):
        ways = [comb(count, width) for count in counts]
        for low in range(len(counts)):
            total += sum(prod(ways[low:high]) for high in range(low + 3, len(counts) + 1))
    return total


def test_no_hand_has_more_moves_than_the_kernel_has_room_for():
    richest = max(gapless_shapes(), key=count_leads)
    hand = hand_of_shape(richest)
    assert len(list_moves(hand, 0, 0, False)) == count_leads(richest) < MAX_MOVES


def test_a_bots_shorter_list_keeps_the_lowest_suits_below_the_top_rank():
    hand = parse_cards("3s 3h 4c 4d 5s 5h")
    straights = {
        every_suit: {
            str(m)
            for m in list_moves(hand, 0, 0, False, every_suit=every_suit)
            if m.kind == "straight"
        }
        for every_suit in (True, False)
    }
    assert straights[False] == {"3s 4c 5s", "3s 4c 5h"}
    assert straights[True] == set(map(" ".join, product(["3s", "3h"], ["4c", "4d"], ["5s", "5h"])))
