"""An example of each rule of turns and payments, then of each house rule."""

import pytest

from tests.game.games import SUITED, arranged, filled, payments, plain, play, run
from tienlen import Deal, IllegalMove, Rules
from tienlen.core.prices import leftovers
from tienlen.deal import events_of
from tienlen.notation import parse_cards
from tienlen.rules import STANDARD_ROW
from tienlen.script import read_script

THREE_PAIRS = "4s 4c 5s 5c 6s 6c"
QUAD = "3s 3c 3d 3h"
FOUR_PAIRS = "7s 7c 8s 8c 9s 9c 10s 10c"
CHAIN = ("2h", THREE_PAIRS, QUAD, FOUR_PAIRS)


def refusal(deal, move, seat=None):
    with pytest.raises(IllegalMove) as raised:
        deal.apply(move, seat=seat)
    return raised.value.code


def test_every_opening_play_holds_the_lowest_card():
    deal = arranged(*SUITED, opener=None)
    ranks = run("s").split()
    assert [str(move) for move in deal.legal_moves()] == [
        " ".join(ranks[:size]) for size in (1, *range(3, 13))
    ]


def test_seats_play_in_order_and_a_pass_lasts_the_round():
    deal = arranged(*SUITED, moves="3s / pass / 3d / 3h / 4s")
    assert deal.turn == 2
    assert deal.view(0).passed == (False, True, False, False)
    assert plain(play(deal, "pass / pass")) == [
        {"type": "pass", "seat": 3},
        {"type": "round", "leader": 0},
    ]
    assert refusal(deal, "pass") == "leader_cannot_pass"
    deal.apply("5s")
    assert deal.turn == 1


def test_a_seat_that_has_passed_cannot_chop():
    deal = arranged("Js", FOUR_PAIRS, "2h", moves="Js / pass / 2h / pass / pass")
    assert (deal.turn, deal.view(1).table, deal.net) == (2, None, (0, 0, 0, 0))


def test_places_and_the_last_seats_leftovers():
    deal = arranged(*SUITED, moves=" / ".join(map(run, "scdh")) + " / pass / pass / pass / 2h")
    events = play(deal, "pass / pass / pass / 2s / 2c")
    assert deal.is_over and deal.turn is None and deal.legal_moves() == []
    assert deal.places == (2, 3, 4, 1)
    assert payments(events) == [(1, 0, 10, "place"), (2, 3, 20, "place"), (2, 3, 20, "leftovers")]
    assert [event.type for event in events] == ["play", "finish", *["payment"] * 3, "deal_end"]
    assert events[-1].hands == ((), (), ("2d",), ())
    assert refusal(deal, "2d") == refusal(deal, "2d", seat=2) == "deal_over"


@pytest.mark.parametrize(
    ("table", "bomb", "coins"),
    [
        ("2s", THREE_PAIRS, 10),
        ("2c", QUAD, 10),
        ("2d", FOUR_PAIRS, 20),
        ("2h", QUAD, 20),
        ("2s 2h", QUAD, 30),
        ("2d 2h", FOUR_PAIRS, 40),
        (THREE_PAIRS, QUAD, 30),
        (QUAD, FOUR_PAIRS, 40),
        (FOUR_PAIRS, "7d 7h 8d 8h 9d 9h 10d 10h", 50),
    ],
)
def test_the_price_of_a_chop(table, bomb, coins):
    _, payment = arranged(table, bomb, moves=table).apply(bomb)
    assert payments([payment]) == [(0, 1, coins, "chop")]
    assert (" ".join(payment.cards), payment.carried) == (table, 0)


@pytest.mark.parametrize("size", [4, 6, 8])
def test_a_straight_as_long_as_a_bomb_is_no_bomb(size):
    first, second = (" ".join(run(suit).split()[:size]) for suit in "sc")
    assert arranged(*SUITED, moves=f"{first} / {second}").net == (0, 0, 0, 0)
    assert refusal(arranged(*SUITED, moves="2s"), second) == "wrong_kind"


def test_a_chain_carries_each_chop_into_the_next():
    deal = arranged(*CHAIN, moves="2h")
    chops = [deal.apply(bomb)[1] for bomb in CHAIN[1:]]
    assert [(chop.coins, chop.carried) for chop in chops] == [(20, 0), (50, 20), (90, 50)]
    assert deal.net == (-20, -30, -40, 90)
    assert deal.view(0).chain == 90


def test_a_chain_ends_with_its_round():
    deal = arranged(
        "2h", f"{THREE_PAIRS} 2s", QUAD, moves=f"2h / {THREE_PAIRS} / pass / pass / pass"
    )
    assert payments(play(deal, f"2s / {QUAD}")) == [(1, 2, 10, "chop")]


def test_a_two_on_a_two_is_free_and_only_the_top_one_is_priced():
    deal = arranged("2s", "2h", QUAD, moves="2s / 2h")
    assert deal.net == (0, 0, 0, 0)
    assert payments(deal.apply(QUAD)) == [(1, 2, 20, "chop")]


@pytest.mark.parametrize(
    ("hand", "coins"),
    [
        ("As Ac Ad Ks Kc", 0),
        ("2s 2d", 30),
        ("2s 2c 2d 2h", 60),
        ("Ks Kc As Ac 2s 2c", 20),
        ("4s4c 5s5c 6s6c 7s7c", 50),
        ("4s4c4d4h 5s5c 6s6c", 40),
        ("4s4c 5s5c 6s6c 7s7c 8s8c", 50),
        ("4s4c 5s5c 6s6c 7s7c 8s8c 9s9c", 60),
        ("4s4c 5s5c 6s6c 7s7c7d7h 2h", 90),
        ("4s4c 5s5c 6s6c 7s7c 8s8c8d8h", 90),
        ("4s4c4d4h 5s5c5d5h 6s6c6d6h", 120),
    ],
)
def test_leftovers(hand, coins):
    assert leftovers(STANDARD_ROW, parse_cards(hand))[0] == coins


def test_with_one_frozen_the_others_play_on_and_third_pays_no_leftovers():
    deal = arranged(*SUITED, opener=1, moves="3c / 3d / 3h / pass / 2c / pass / pass")
    assert plain(deal.apply(run("c").removeprefix("3c")))[1:] == [
        {"type": "finish", "seat": 1, "place": 1},
        {"type": "frozen", "seat": 0},
    ]
    assert deal.view(None).frozen == (True, False, False, False)
    assert deal.view(None).passed == (False,) * 4
    events = play(deal, f"{run('d').removeprefix('3d')} / pass / 2d")
    assert deal.places == (4, 1, 2, 3)
    assert payments(events) == [
        (0, 1, 20, "place"),
        (0, 1, 20, "frozen"),
        (0, 1, 10, "leftovers"),
        (3, 2, 10, "place"),
    ]


def test_with_two_frozen_the_remaining_seat_is_second_for_nothing():
    deal = arranged(*SUITED, moves=f"{run('s')} / {run('c')} / pass / pass / pass / 2c")
    assert (deal.places, deal.net) == ((2, 1, 4, 4), (0, 120, -60, -60))


def test_with_three_frozen_the_deal_is_over():
    deal = arranged(*SUITED, moves=f"{run('s')} / pass / pass / pass / 2s")
    assert (deal.places, deal.net) == ((1, 4, 4, 4), (170, -50, -60, -60))


@pytest.mark.parametrize(
    ("hand", "kind"),
    [
        ("2s2c2d2h 3s3c 4s4c 5s5c 6s6c 7s", "four_twos"),
        (f"{run('h')} 2h", "dragon"),
        ("3s3c3d3h 5s5c5d 7s7c 9s9c 2s2c", "six_pairs"),
        ("3s3c 4s4c 5s5c 6s6c 7s7c 8s8c Kh", "six_pairs"),
        ("10s10c JsJc QsQc KsKc AsAc 3h 5h 7h", "five_pair_run"),
        ("JsJc QsQc KsKc AsAc 2s2c 3h 5h 7h", None),
        ("3s3c3d 5s5c5d 7s7c7d 9s9c9d Kh", None),
        (run("h").replace("Ah", "2h 2s"), None),
    ],
)
def test_instant_wins(hand, kind):
    deal = Deal(filled("", hand, rules="two-players"), opener=1, rules="two-players")
    wins = [(event.seat, event.kind) for event in events_of(deal) if event.type == "instant_win"]
    assert wins == ([(1, kind)] if kind else [])


@pytest.mark.parametrize(("opener", "winner"), [(None, 0), (2, 2)])
def test_the_first_instant_win_from_the_opener_takes_thirty_from_each(opener, winner):
    deal = Deal(SUITED, opener)
    assert deal.places == tuple(1 if seat == winner else 4 for seat in range(4))
    assert deal.net == tuple(90 if seat == winner else -30 for seat in range(4))


def test_a_seat_at_zero_or_less_is_refilled_and_the_winner_opens_next():
    hands = "".join(f"hand {seat}: {hand}\n" for seat, hand in enumerate(SUITED))
    match = read_script(f"seed 1\ncoins 31 30 5 5\nopener 3\n{hands}deal")
    *_, first, second, end = match.entries[0].events()
    assert [(refill.seat, refill.coins) for refill in (first, second)] == [(1, 1000), (2, 1000)]
    assert end.coins == match.entry.setup.coins == (1, 1000, 1000, 95)
    assert match.entry.setup.opener == 3


def test_a_redeal_keeps_chops_and_the_opening_and_uses_up_its_number():
    match = read_script(f"seed 1\ncoins 5 5 5 5\nhand 0: 3s 2h\nhand 1: {THREE_PAIRS}")
    play(match.deal, f"3s / pass / pass / pass / 2h / {THREE_PAIRS}")
    assert [event.type for event in match.redeal()] == ["redeal", "deal"]
    setup = match.entry.setup
    assert (setup.number, setup.opener, setup.coins) == (2, None, (-15, 25, 5, 5))
    assert match.entries[0].deal.places == (0, 0, 0, 0)


def test_with_fewer_players_the_lowest_card_dealt_opens():
    deal = Deal(SUITED[:1:-1], rules="two-players no-instant-wins")
    assert deal.turn == 1
    with pytest.raises(IllegalMove, match="your first play must include 3♦"):
        deal.apply("4d")


def test_two_players():
    deal = arranged(*SUITED[:2], rules="two-players", moves=f"{run('s')} / {run('c')} / pass / 2c")
    assert (deal.places, deal.net) == ((2, 1), (-30, 30))


def test_the_second_of_three_players_neither_pays_nor_receives():
    moves = " / ".join(map(run, "scd")) + " / pass / pass / 2d / pass / pass / 2s"
    deal = arranged(*SUITED[:3], rules="three-players", moves=moves)
    assert (deal.places, deal.net) == ((2, 3, 1), (0, -30, 30))


def test_four_pairs_anytime_asks_whoever_has_passed_whatever_they_hold():
    hands = ("Js 2h", f"{FOUR_PAIRS} {QUAD}", "Qs", "")
    deal = arranged(*hands, rules="four-pairs-anytime", moves="Js / pass / Qs / pass / 2h")
    assert [str(move) for move in deal.legal_moves()] == [FOUR_PAIRS, "pass"]
    assert deal.view(1).legal_moves() == deal.legal_moves()
    assert refusal(deal, QUAD) == "already_passed"
    assert payments(deal.apply(FOUR_PAIRS)) == [(0, 1, 20, "chop")]
    assert deal.view(None).passed == (False, False, False, True)
    deal.apply("pass")
    assert (deal.turn, [str(move) for move in deal.legal_moves()]) == (3, ["pass"])


@pytest.mark.parametrize(("shed", "asked"), [(5, True), (6, False)])
def test_four_pairs_anytime_asks_only_a_seat_with_eight_cards(shed, asked):
    deal = arranged(*SUITED[:3], rules="three-players four-pairs-anytime")
    play(deal, " ".join(run("s").split()[: shed - 1]) + " / pass / pass")
    play(deal, "Js / Jc / Jd / pass / 2c / pass")
    assert deal.view(None).counts[0] == 13 - shed
    assert deal.turn == (0 if asked else 1)


def test_chain_refund_leaves_the_whole_chain_to_its_last_victim():
    deal = arranged(*CHAIN, rules="chain-refund", moves=" / ".join(CHAIN[:3]))
    assert payments(deal.apply(FOUR_PAIRS)) == [(2, 1, 50, "refund"), (2, 3, 90, "chop")]
    assert deal.net == (0, 0, -90, 90)


def test_count_cards():
    deal = arranged(*SUITED, opener=1, rules="count-cards", moves="3c / 3d / 3h / pass / 2c")
    events = play(deal, f"pass / pass / {run('c').removeprefix('3c')}")
    assert deal.places == (4, 1, 3, 3)
    assert [(payer, coins, reason) for payer, _, coins, reason in payments(events)] == [
        (0, 52, "cards"),
        (0, 10, "leftovers"),
        (2, 24, "cards"),
        (2, 20, "leftovers"),
        (3, 24, "cards"),
        (3, 20, "leftovers"),
    ]


def test_no_instant_wins():
    assert Deal(SUITED).is_over
    assert not Deal(SUITED, rules="no-instant-wins").is_over


def test_rules_are_one_value_however_they_are_written():
    rules = Rules("Count-Cards,three-players")
    assert rules == Rules(["three-players", "standard", "count-cards"]) != Rules()
    assert (rules.seats, rules.names) == (3, ("three-players", "count-cards"))
    assert "count-cards" in rules and "chain-refund" not in rules
    assert (str(Rules()), repr(rules)) == ("standard", "Rules('three-players count-cards')")
    with pytest.raises(ValueError, match="unknown rule 'wild'"):
        Rules("wild")
    with pytest.raises(ValueError, match="exclude each other"):
        Rules("two-players three-players")
