"""The public Python interface, used well and used badly."""

import copy
import dataclasses
import hashlib
import pickle
import random
from collections import Counter

import pytest

import tienlen
from tests.game.faults import RULES, TRIALS
from tests.game.games import SUITED, arranged, filled, play, run
from tienlen import Card, Deal, IllegalMove, Move, Rules
from tienlen.bots.hints import hints
from tienlen.deal import events_of, setup_of
from tienlen.events import seen_by
from tienlen.match import MatchLog
from tienlen.shuffle import shuffled_deck
from tienlen.view import checked_move
from tienlen.wording.refusals import REASONS


def snapshot(deal):
    return [deal.view(seat) for seat in range(deal.rules.seats)], deal.legal_moves()


def test_a_seed_always_deals_the_same_hands():
    hands = Deal.from_seed(42).hands
    assert " ".join(hands[0]) == "3s 4h 5d 6s 6c 6d 7s 7d 9s 10s Qd Kh 2c"
    assert Deal.from_seed("42", number=1).hands == hands != Deal.from_seed(42, 2).hands
    assert Deal.from_seed(42, rules="three-players").hands == hands[:3]


def test_the_whole_shuffle_is_fixed():
    # The order within a hand matters too, since partial hands are filled in it.
    for number in range(1, 9):
        n = int.from_bytes(hashlib.sha512(f"tienlen/1/Tết/{number}".encode()).digest(), "big")
        deck = list(range(52))
        for i in reversed(range(1, 52)):
            n, j = divmod(n, i + 1)
            deck[i], deck[j] = deck[j], deck[i]
        assert shuffled_deck("Tết", number) == deck


def test_a_seed_is_case_sensitive_and_normalised():
    assert Deal.from_seed("Tê\u0301t").hands == Deal.from_seed("Tết").hands
    assert Deal.from_seed("tết").hands != Deal.from_seed("Tết").hands


@pytest.mark.parametrize("trial", TRIALS.values(), ids=TRIALS)
def test_faults_of_other_programs(trial):
    deal = Deal(trial.hands, trial.opener, RULES)
    play(deal, "/".join(trial.moves))
    seat, _, move = trial.tried.rpartition(":")
    seat, before = int(seat) if seat else None, snapshot(deal)
    if trial.code is None:
        assert Move(move) in deal.legal_moves()
        assert deal.apply(move, seat=seat)[0].cards == Move(move).cards
    else:
        with pytest.raises(IllegalMove) as refusal:
            deal.apply(move, seat=seat)
        assert refusal.value.code == trial.code
        assert snapshot(deal) == before


@pytest.mark.parametrize("nothing", ["", "  ", ",", [], (), [""]])
def test_nothing_is_not_a_pass(nothing):
    with pytest.raises(IllegalMove, match="name the cards to play, or say pass"):
        arranged(*SUITED, moves="3s").apply(nothing)


@pytest.mark.parametrize(
    ("table", "move", "words"),
    [
        ("3s 3c", "4s", "a pair needs a pair"),
        ("3s", "4s 4c", "a single card needs a single card"),
        ("3s", "9h", "you do not hold 9♥"),
        ("9h", "4s", "4♠ does not beat 9♥"),
        ("9h", "4s 4s", "4♠ is named twice"),
        ("9h", "4s 6s", "4♠ 6♠ is not a combination"),
        ("9h", "4s \x1bx", "'\\x1bx' is not a card: write cards like 3s, 10h or Qd"),
        ("9h", "4s4c4d4h", "4♠ 4♣ 4♦ 4♥ cannot chop 9♥"),
        ("9h 10h Jh Qh", "4s 5s 6s", "it takes 4 cards to beat that"),
    ],
)
def test_a_refusal_is_in_a_players_words(table, move, words):
    deal = arranged("3s 3c 9h 10h Jh Qh", "4s 4c 4d 4h 5s 6s", moves=table)
    for attempt in (deal.apply, lambda move: checked_move(deal.view(1), move)):
        with pytest.raises(ValueError) as refusal:
            attempt(move)
        assert str(refusal.value) == words == str(pickle.loads(pickle.dumps(refusal.value)))
        assert refusal.value.code in REASONS


@pytest.mark.parametrize(("seat", "code"), [(1, "not_your_turn"), (None, "no_such_seat")])
def test_a_view_refuses_a_move_out_of_turn(seat, code):
    with pytest.raises(IllegalMove) as refusal:
        checked_move(arranged(*SUITED).view(seat), "3c")
    assert refusal.value.code == code


def test_a_set_up_needs_a_balance_for_each_seat():
    with pytest.raises(ValueError, match="need 4 balances, not 1"):
        dataclasses.replace(setup_of(Deal(SUITED)), coins=(1000,))


@pytest.mark.parametrize("name", ["random", "greedy", "easy", "medium", "hard"])
def test_the_lowest_card_binds_bots(name):
    for seed in range(8):
        deal = Deal.from_seed(seed, rules="no-instant-wins")
        assert "3s" in tienlen.make_bot(name).choose(deal.view(deal.turn)).cards


def test_the_higher_suit_of_a_straight_is_found():
    deal = arranged("Jd Qd Kd", "Js Qs Ks Kh 3s 3c 3d 5s 5c 5d 7s 7c 7d", moves="Jd Qd Kd")
    assert deal.legal_moves() == [Move("Js Qs Kh"), Move("pass")]
    assert tienlen.make_bot("greedy").choose(deal.view(1)) == Move("Js Qs Kh")
    assert Move("Js Qs Kh") in hints(deal.view(1))


def test_hints_change_neither_the_game_nor_the_bots():
    def played(with_hints):
        deal, bot = Deal.from_seed(7), tienlen.make_bot("easy")
        while not deal.is_over:
            if with_hints:
                hints(deal.view(deal.turn))
            deal.apply(bot.choose(deal.view(deal.turn)))
        return deal.history

    assert played(True) == played(False)


@pytest.mark.parametrize(
    "duplicate", [Deal.copy, copy.copy, copy.deepcopy, lambda d: pickle.loads(pickle.dumps(d))]
)
def test_a_copy_keeps_its_house_rules_and_goes_its_own_way(duplicate):
    deal = arranged(*SUITED, rules="count-cards", moves=f"{run('s')} / {run('c')}")
    before, twin = snapshot(deal), duplicate(deal)
    assert snapshot(twin) == before
    play(twin, "pass / pass / pass / 2c")
    assert twin.net == (-12, 156, -72, -72)
    assert snapshot(deal) == before


def test_a_repr_rebuilds_its_object():
    for value in (Move("10h 10s"), Move("pass"), Rules("two-players")):
        assert {eval(repr(value), vars(tienlen))} == {value}
    deal = Deal.from_seed(3, opener=1, rules="three-players")
    assert snapshot(eval(repr(deal), vars(tienlen))) == snapshot(deal)
    deal.apply(deal.legal_moves()[0])
    assert repr(deal).endswith("after 1 move>")
    deal.apply("pass")
    assert repr(deal).endswith("after 2 moves>")


def test_a_move_takes_text_cards_or_a_move():
    move = Move("10H,10s")
    assert move == Move(["10s", "10h"]) == Move(move) == Move(move.cards) != Move("10s")
    assert (str(move), move.cards, str(Move(" PASS "))) == ("10s 10h", ("10s", "10h"), "pass")


def test_a_view_holds_what_its_seat_may_know():
    view = arranged(*SUITED, moves="3s / pass / 4d").view(1)
    assert (view.seat, " ".join(view.hand), view.turn) == (1, SUITED[1], 3)
    assert (view.table, view.owner, view.opener, view.number) == (Move("4d"), 2, 0, 1)
    assert (view.counts, view.passed) == ((12, 13, 12, 13), (False, True, False, False))
    assert view.history == ((0, Move("3s")), (1, Move("pass")), (2, Move("4d")))
    assert (view.places, view.net, view.coins) == ((0,) * 4, (0,) * 4, (1000,) * 4)
    assert view.legal_moves() == []
    with pytest.raises(dataclasses.FrozenInstanceError):
        view.seat = 2


def test_a_view_is_the_same_when_the_hidden_hands_change_places():
    views = [
        arranged(SUITED[0], *others, moves="3s / pass").view(0)
        for others in (SUITED[1:], SUITED[:0:-1])
    ]
    assert views[0] == views[1]
    assert pickle.dumps(views[0]) == pickle.dumps(views[1])


def test_a_seat_sees_only_its_own_cards_dealt():
    deal = Deal.from_seed(42)
    (dealt,) = events_of(deal)
    assert seen_by(dealt, 2).hands == ((), (), deal.hands[2], ())
    assert seen_by(dealt, None).hands == ((),) * 4
    assert (deal.view(None).hand, deal.view(None).legal_moves()) == ((), [])


def test_samples_spread_the_hidden_cards_evenly():
    view, rng = arranged(*SUITED, moves="3s / 3c").view(0), random.Random(0)
    holders = Counter(
        seat for _ in range(600) for seat, hand in enumerate(view.sample(rng).hands) if "2h" in hand
    )
    assert set(holders) == {1, 2, 3}
    assert all(150 < times < 250 for times in holders.values())


def test_samples_agree_with_what_the_opening_showed():
    rng = random.Random(0)
    deal = Deal(SUITED[2:], rules="two-players no-instant-wins")
    assert all(deal.view(1).sample(rng).turn == 0 for _ in range(20))
    assert all(min(deal.view(0).sample(rng).hands[1]) > "3d" for _ in range(20))
    deal.apply("3d")
    assert all(min(deal.view(1).sample(rng).hands[0]) > "3d" for _ in range(20))


def test_a_sample_holds_an_instant_win_only_if_the_deal_did():
    rng = random.Random(0)
    view = Deal.from_seed(42).view(0)
    assert not any(view.sample(rng).is_over for _ in range(200))
    won = Deal(filled("", "", "2s 2c 2d 2h")).view(0)
    assert won.places[2] == 1
    assert all(won.sample(rng).view(0) == won for _ in range(3))


def test_a_finished_deal_can_be_sampled():
    deal = arranged(*SUITED, moves=f"{run('s')} / pass / pass / pass / 2s")
    other = deal.view(1).sample(random.Random(0))
    assert (other.history, other.places) == (deal.history, deal.places)
    assert other.hands[1] == deal.hands[1] and other.hands[2] != deal.hands[2]


def test_numpy_generators_and_integers_are_welcome():
    import numpy as np

    deal = Deal.from_seed(np.int64(42), np.int64(1), opener=np.int8(2))
    view = deal.view(np.int64(2))
    assert type(view.seat) is type(view.opener) is int
    assert deal.hands == Deal.from_seed(42).hands
    assert view.sample(np.random.default_rng(0)).view(2) == view


BAD_CALLS = [
    ("Deal(SUITED[0])", TypeError, "one hand for each seat, not str"),
    ("Deal(None)", TypeError, "one hand for each seat, not None"),
    ("Deal([1, 2, 3, 4])", TypeError, "cards are text .* not int"),
    ("Deal(SUITED[:3])", ValueError, "need 4 hands, not 3"),
    ("Deal(SUITED, rules='two-players')", ValueError, "need 2 hands, not 4"),
    ("Deal(['3s', *SUITED[1:]])", ValueError, "seat 0 needs 13 cards, not 1"),
    ("Deal([SUITED[1], *SUITED[1:]])", ValueError, "3c .* cannot be in two hands"),
    ("Deal([SUITED[0].replace('3s', '2h'), *SUITED[1:]])", ValueError, "^2h cannot be in two"),
    ("Deal([SUITED[0] + ' 1s', *SUITED[1:]])", ValueError, "'1s' is not a card"),
    ("Deal(SUITED, opener=4)", ValueError, "no seat 4 to open"),
    ("Deal(SUITED, opener=-1)", ValueError, "no seat -1 to open"),
    ("Deal(SUITED, opener='1')", TypeError, "opener is a whole number, not str"),
    ("Deal(SUITED, opener=True)", TypeError, "opener is a whole number, not bool"),
    ("Deal(SUITED, rules=None)", TypeError, "rules are text .* not None"),
    ("Rules([1])", TypeError, "not a list that holds int"),
    ("Deal.from_seed(None)", TypeError, "a seed is text or a number, not None"),
    ("Deal.from_seed(b'42')", TypeError, "a seed is text or a number, not bytes"),
    ("Deal.from_seed(True)", TypeError, "a seed is text or a number, not bool"),
    ("Deal.from_seed('a\\nb')", ValueError, "one line"),
    ("Deal.from_seed('a\\rb')", ValueError, "one line"),
    ("Deal.from_seed('\\ud800')", ValueError, "valid Unicode"),
    ("Deal.from_seed('x' * 1001)", ValueError, "at most 1000 characters"),
    ("Deal.from_seed(1, 0)", ValueError, "numbered from 1"),
    ("Deal.from_seed(1, 10**15 + 1)", ValueError, "numbered from 1 to"),
    ("Deal.from_seed(1, 1.0)", TypeError, "number is a whole number, not float"),
    ("deal.view(4)", ValueError, "no seat 4: the seats are 0 to 3"),
    ("deal.view(-1)", ValueError, "no seat -1"),
    ("deal.view(1.0)", TypeError, "a seat is a whole number, not float"),
    ("deal.apply(None)", TypeError, "cards are text .* not None"),
    ("deal.apply(b'3s')", TypeError, "cards are text .* not bytes"),
    ("deal.apply([0])", TypeError, "not a list that holds int"),
    ("deal.apply('3s', seat='0')", TypeError, "a seat is a whole number, not str"),
    ("deal.view(0).sample(42)", TypeError, "random.Random or a NumPy generator, not int"),
    ("Move(3)", TypeError, "cards are text"),
    ("Card(0)", TypeError, "a card is text"),
    ("Card('1s')", ValueError, "'1s' is not a card"),
    ("tienlen.make_bot('best')", ValueError, "unknown bot 'best'.*medium"),
]


@pytest.mark.parametrize(("call", "error", "words"), BAD_CALLS, ids=[c[0] for c in BAD_CALLS])
def test_bad_input_gets_a_clear_error(call, error, words):
    with pytest.raises(error, match=words):
        eval(call, globals() | {"deal": Deal.from_seed(42), "Card": Card})


def test_rewinding_keeps_a_change_of_seats_made_at_that_very_move():
    match = MatchLog(42, Rules(), ("human", "easy", "easy", "easy"))
    match.next_deal()
    match.deal.apply("3s")
    match.reseat(("human", "hard", "hard", "hard"))
    match.deal.apply("pass")
    match.seats = None
    match.rewind(1)
    assert match.entry.seats_at(1) == ("human", "hard", "hard", "hard")
