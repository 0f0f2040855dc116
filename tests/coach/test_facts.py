"""Sentences of the coach's that were once false or misleading."""

from pathlib import Path

import pytest

from tienlen import Move, Rules, read_record
from tienlen.cards import cards_of
from tienlen.coach.analysis import judge
from tienlen.coach.facts import Facts
from tienlen.findings import Fact, FactKind
from tienlen.notation import parse_cards
from tienlen.remembered import remembered_view
from tienlen.wording.facts import fact_text
from tienlen.wording.language import using_language

NAMES = ["You", "Lan", "Minh", "Hoa"]
HIGH_CARDS = "Jc Jh Qc Qh Ks Kd As Ac Ad Ah 2s 2c"


def position(hand, counts, beat="", rules="standard", gone="", **more):
    hand, beat, gone = (cards_of(parse_cards(text.split())) for text in (hand, beat, gone))
    return remembered_view(Rules(rules), hand, counts, beat, gone=gone, **more)


def said(facts):
    return [fact_text(fact, NAMES) for fact in facts]


def test_seats_that_have_passed_are_not_said_to_be_short_of_cards():
    facts = Facts(position("5s 9d Kh", [6, 7, 0], "8d", by=3, passed=[1, 2]))
    assert said(facts.strength(parse_cards("9d"))) == ["everyone else is out of this round"]


def test_a_two_is_not_unbeatable_while_a_seat_that_passed_may_hold_a_bomb():
    facts = Facts(position("5s 2h", [11, 11, 2], "8d", passed=[1, 2]))
    assert said(facts.strength(parse_cards("2h"))) == [
        "nobody left in this round has enough cards to beat 2♥"
    ]


@pytest.mark.parametrize(
    ("best", "kind"),
    [
        ("7c", FactKind.BREAKS_UP_BOMB),
        ("5c 5d 6s 6d 7c 7h", FactKind.PLAY_IT_NOW),
        ("6s", FactKind.HELPS_TO_PLAY),  # another 6 takes its place
    ],
)
def test_breaking_a_bomb_is_not_called_playing_it(best, kind):
    facts = Facts(position("5c 5d 6s 6d 6h 7c 7h", [2, 5, 0]))
    assert facts.leftovers_remedy(parse_cards("5c 5d 6s 6d 7c 7h"), parse_cards(best)).kind == kind


@pytest.mark.parametrize(("rules", "coins"), [("standard", 50), ("chain-refund", 70)])
def test_the_cost_of_being_chopped_includes_a_refund(rules, coins):
    bomb = parse_cards("5c 5d 6s 6d 7c 7h")
    facts = Facts(position("5c 5d 6s 6d 7c 7h Ks", [9, 9, 9], "2h", rules))
    assert facts.chop_cost(bomb, bomb).number == coins


def test_only_a_next_seat_with_one_card_can_be_fed():
    def reason(counts, best):
        facts = Facts(position("5s 9d Kh", counts, "4d", "feeder-pays-all"))
        return said(facts.liability(parse_cards("5s"), parse_cards(best)))

    assert reason([5, 1, 4], "Kh") == []
    assert len(reason([1, 5, 4], "Kh")) == 2
    assert reason([1, 5, 4], "9d")[2] == "5♠ is too easy to get past: make Lan beat 9♦"


@pytest.mark.parametrize(("counts", "named"), [([13, 13, 13], 0), ([9, 13, 9], 1)])
def test_only_the_one_seat_that_has_not_played_is_named(counts, named):
    assert len(list(Facts(position("5s 9d Kh", counts)).yet_to_play())) == named


def test_a_list_of_cards_is_joined_in_the_readers_language():
    fact = Fact(FactKind.FEW_HIGHER, Move("Ah").cards, others=Move("2s 2h").cards)
    with using_language("fr"):
        assert "2♠ ou 2♥" in said([fact])[0]


def test_a_rank_gets_its_article():
    aces = Fact(FactKind.FEW_HIGHER, Move("Kh").cards, others=Move("As Ac Ad Ah").cards)
    assert said([aces]) == ["only an A can still beat K♥"]


@pytest.mark.slow
def test_the_lead_is_credited_to_the_card_that_wins_it():
    view = position("5s 5c 7d 8d 2d 2h", [3, 10, 6], gone=HIGH_CARDS)
    facts = judge(view, Move("5s 5c")).reason.facts
    assert said(facts)[1] == "play 7♦, and if it is beaten, try for the lead with 2♦"


@pytest.mark.slow
def test_no_card_is_to_be_shed_twice():
    deal = read_record((Path(__file__).with_name("samples") / "shed-twice.txt").read_bytes()).deal
    facts = judge(deal.view(deal.turn), Move("2c")).reason.facts
    shed = [c for f in facts if f.kind in (FactKind.SHED_FIRST, FactKind.LEAD_FOR) for c in f.cards]
    assert shed and len(shed) == len(set(shed))
