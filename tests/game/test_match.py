"""`tienlen.Match` and `tienlen.read_record`, as a bot's author uses them."""

import copy
import pickle

import pytest

import tienlen
from tests.game.games import CASES, SUITED, play, run
from tienlen import Deal, Match, read_record

BOT = tienlen.make_bot("greedy")
HANDS = "".join(f"hand {seat}: {hand}\n" for seat, hand in enumerate(SUITED))


def finish(deal):
    while not deal.is_over:
        deal.apply(BOT.choose(deal.view(deal.turn)))
    return deal


def played(deals, rules="standard"):
    match = Match(42, rules)
    finish(match.deal)
    for _ in range(deals - 1):
        finish(match.next_deal())
    return match


def test_a_match_carries_the_coins_and_the_opening():
    match = Match(42)
    assert match.deal.hands == Deal.from_seed(42).hands
    first = finish(match.deal)
    second = match.next_deal()
    assert match.deals == (first, second)
    assert second.hands == Deal.from_seed(42, 2).hands
    assert second.turn == first.places.index(1)
    assert match.coins == second.view(0).coins == tuple(1000 + net for net in first.net)
    assert repr(match) == "<Match('42', rules='standard') at 2:1>"


def test_a_seat_that_runs_out_is_refilled_to_the_tables_own_balance():
    match = played(1, "coins=15")
    assert min(match.deal.net) < -15
    assert match.coins == tuple(15 + net if net > -15 else 15 for net in match.deal.net)


def test_the_next_deal_waits_for_this_one_and_a_redeal_does_not():
    match = Match(42)
    with pytest.raises(ValueError, match="not over"):
        match.next_deal()
    assert match.redeal().hands == Deal.from_seed(42, 2).hands
    assert [deal.is_over for deal in match.deals] == [False, False]


def test_matches_with_no_seed_differ_and_say_which_they_drew():
    one, other = Match(), Match()
    assert one.seed != other.seed
    assert Match(one.seed).deal.hands == one.deal.hands


@pytest.mark.parametrize("encode", [str, str.encode, lambda text: text.encode("utf-16")])
def test_a_record_reads_back_and_plays_on(encode):
    match = played(3, "three-players red-two=40")
    again = read_record(encode(match.record()))
    assert (again.seed, again.rules, again.coins) == ("42", match.rules, match.coins)
    assert [deal.history for deal in again.deals] == [deal.history for deal in match.deals]
    assert again.next_deal().hands == match.next_deal().hands


def test_any_position_can_be_reached_and_played_another_way():
    match = played(3)
    record, history = match.record(), match.deals[1].history
    for made in range(len(history) + 1):
        assert match.at(2, made + 1).deal.history == history[:made]
    branch = match.at(2)
    branch.deal.apply(branch.deal.legal_moves()[-1])
    assert len(branch.deals) == 2
    assert match.record() == record
    with pytest.raises(ValueError, match="no deal 9"):
        match.at(9)
    with pytest.raises(TypeError, match="whole number"):
        match.at("2")


def test_a_script_with_no_seed_draws_one_to_go_on():
    match = read_record(f"rules no-instant-wins\n{HANDS}")
    assert match.seed is None
    play(match.deal, f"{run('s')} / pass / pass / pass / 2s")
    assert match.next_deal().turn == 0 and match.seed is not None
    assert read_record("rules two-players").deal.rules.seats == 2


def test_a_fault_has_its_line_and_its_code():
    with pytest.raises(ValueError, match="script:2: ") as fault:
        read_record("seed 42\n4h")
    assert (fault.value.line, fault.value.code) == (2, "must_include_lowest")
    with pytest.raises(TypeError, match="text or its bytes"):
        read_record(CASES[0])


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))])
def test_a_match_can_be_copied_or_sent_to_another_process(duplicate):
    match = played(2, "count-cards card=3")
    assert duplicate(match).record() == match.record()
