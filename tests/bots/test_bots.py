"""What every built-in bot promises."""

import hashlib
import random
import subprocess
import sys
from collections import Counter

import pytest

from tests.bots.positions import choice, dealt, views
from tests.support import every_mix
from tienlen import Deal, make_bot
from tienlen.bots import BOT_NAMES, COMPILED_BOTS, SLOW_BOTS, built_in_bot
from tienlen.bots.base import ranked
from tienlen.bots.candidates import sensible_moves
from tienlen.bots.hard import rate_moves
from tienlen.bots.hints import hints
from tienlen.bots.medium import rate_medium
from tienlen.bots.position import position_in, position_of
from tienlen.bots.simple import rate_easy, rate_greedy, rate_random
from tienlen.cards import mask_of
from tienlen.core.state import HAND

EVERY_BOT = [
    pytest.param(name, marks=[pytest.mark.slow] * (name in SLOW_BOTS)) for name in BOT_NAMES
]

# These change only when a bot's play does. Change one only with an arena run that justifies it.
SIGNATURES = {
    "random": "63e586adf4918e1b",
    "greedy": "81656e196f8776e6",
    "easy": "3f7e2722fe76e893",
    "medium": "ea541509e8e37372",
    "hard": "77db1a5e6d847203",
    "expert": "510deb520df81e26",
}
NORTHERN_SIGNATURES = {
    "random": "874396d3a4ec35a2",
    "greedy": "0eb269bab9d1b6e4",
    "easy": "f8c793c1831e91b9",
    "medium": "294396d5a230f992",
    "hard": "3d8857208d86bd47",
}
SOUTH = ["standard", "three-players count-cards", "four-pairs-anytime chain-refund"]
NORTH = ["northern", "northern frozen-pays-all feeder-pays-all", "follow-suit bombs-anytime"]


def signature(name, mixes=SOUTH):
    bot, moves = make_bot(name), []
    for number in range(1, 3 if name == "expert" else 13):
        deal = Deal.from_seed("signature", number, rules=mixes[(number - 1) % 3])
        while not deal.is_over:
            moves.append(bot.choose(deal.view(deal.turn)))
            deal.apply(moves[-1])
    return hashlib.sha256(",".join(map(str, moves)).encode()).hexdigest()[:16]


@pytest.mark.parametrize("name", EVERY_BOT)
def test_its_moves_on_fixed_deals_are_pinned(name):
    assert signature(name) == SIGNATURES[name]


@pytest.mark.parametrize("name", NORTHERN_SIGNATURES)
def test_its_northern_moves_are_pinned(name):
    assert signature(name, NORTH) == NORTHERN_SIGNATURES[name]


@pytest.mark.slow
def test_expert_is_pinned_for_a_processor_without_vector_extensions(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CPU_NAME", "generic")
    code = "from tests.bots.test_bots import signature; print(signature('expert'))"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.strip() == SIGNATURES["expert"]


@pytest.mark.parametrize("name", EVERY_BOT)
def test_it_plays_legally_under_every_mix(name, monkeypatch):
    if name == "expert":
        monkeypatch.setattr("tienlen.bots.expert.MAX_PLAYOUTS", 1)
    bot = make_bot(name)
    for number, rules in enumerate(every_mix(), 1):
        deal = Deal.from_seed("legal", number, rules=rules)
        while not deal.is_over:
            move = bot.choose(deal.view(deal.turn))
            assert move in deal.legal_moves()
            deal.apply(move)


@pytest.mark.parametrize("name", EVERY_BOT)
def test_its_move_does_not_depend_on_earlier_calls(name):
    bot, asked = make_bot(name), list(views(1))
    forwards = [bot.choose(view) for view in asked]
    assert [make_bot(name).choose(view) for view in reversed(asked)] == forwards[::-1]


@pytest.mark.parametrize("name", COMPILED_BOTS)
def test_it_chooses_the_first_move_that_it_weighs(name):
    bot = built_in_bot(name)
    for view in views(2):
        assert bot.choose(view) == bot.weigh(view)[0].move


@pytest.mark.parametrize("name", COMPILED_BOTS)
def test_in_the_kernels_position_it_reads_no_hidden_card(name):
    """A view has no hidden cards to read, but there the same functions get all four hands."""
    rng = random.Random(1)
    rate = {
        "random": lambda s, moves, scores: rate_random(s, 0, moves, scores),
        "greedy": rate_greedy,
        "easy": lambda s, moves, scores: rate_easy(s, 0, moves, scores),
        "medium": lambda s, moves, scores: rate_medium(s, moves, scores, {}),
    }

    def ratings(s):
        moves, scores = {}, {}
        if name == "hard":
            return rate_moves(s, moves, sensible_moves(s, moves, {}))
        return ranked(moves, scores, rate[name](s, moves, scores))

    changed = 0
    for rules in ("standard", "no-last-two red-two=200 out-on-three-spades=30"):
        for view in views(1, rules):
            blind, dealt_out = position_of(view), position_of(view)
            dealt_out[HAND : HAND + 4] = map(mask_of, view.sample(rng).hands)
            changed += blind != dealt_out
            assert ratings(dealt_out) == ratings(blind)
    assert changed > 50


def test_a_position_read_from_a_deal_holds_only_what_the_view_does():
    bot = make_bot("random")
    for number, rules in enumerate(every_mix(), 1):
        deal = Deal.from_seed("position", number, rules=rules)
        while not deal.is_over:
            view = deal.view(deal.turn)
            assert position_in(deal) == position_of(view)
            deal.apply(bot.choose(view))


@pytest.mark.parametrize("name", EVERY_BOT)
def test_it_opens_with_the_lowest_card(name):
    assert "3s" in choice(name, Deal.from_seed(42)).split()


@pytest.mark.parametrize("name", EVERY_BOT[1:])  # `random` may as well pass
def test_it_plays_the_straight_that_wins_by_suit(name):
    """Seat 0 is left with two cards, so seat 1 may be frozen unless it beats the straight."""
    ranks = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
    lead, answer = " ".join(f"{rank}d" for rank in ranks), [f"{rank}s" for rank in ranks[:-1]]
    hands = f"{lead} 2d 2h", " ".join([*answer, "Ks", "Kh", "3c"])
    deal = dealt(*hands, moves=[lead])
    assert choice(name, deal) == str(hints(deal.view(1))[0]) == " ".join([*answer, "Kh"])


@pytest.mark.parametrize("name", ["easy", "medium", "hard"])
def test_it_never_keeps_a_last_play(name):
    bot, seen = make_bot(name), 0
    for view in views(12):
        if any(move.cards == view.hand for move in view.legal_moves()):
            assert bot.choose(view).cards == view.hand
            seen += 1
    assert seen > 20


def test_a_bot_refuses_a_view_that_is_not_to_move():
    with pytest.raises(ValueError, match="whose turn it is"):
        make_bot("medium").choose(Deal.from_seed(42).view(1))


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ValueError, match=", ".join(BOT_NAMES)):
        make_bot("os:system")


def test_random_is_uniform_over_its_seeds():
    view = Deal.from_seed(42, opener=0).view(0)
    legal = view.legal_moves()
    counts = Counter(make_bot("random", seed).choose(view) for seed in range(100 * len(legal)))
    assert set(counts) == set(legal)
    assert all(60 < count < 140 for count in counts.values())


def test_greedy_follows_its_definition():
    bot = make_bot("greedy")
    for view in views(25):
        plays = [move for move in view.legal_moves() if move.cards]
        if view.table is None:
            plays = [move for move in plays if view.hand[0] in move.cards]
        sign = 1 if view.table else -1
        plays.sort(key=lambda move: (sign * len(move.cards), move.cards[::-1]))
        assert str(bot.choose(view)) == (str(plays[0]) if plays else "pass")


def test_hints_start_with_hard_and_are_legal_and_distinct():
    hard = make_bot("hard")
    for view in views(4):
        found, legal = hints(view), view.legal_moves()
        assert found[0] == hard.choose(view)
        assert len(set(found)) == len(found)
        assert set(found) <= set(legal)
        assert sorted(ranks_of(found)) == sorted(set(ranks_of(legal)))
        assert all(move.cards for move in found[1:])


def ranks_of(moves):
    return [tuple(card[:-1] for card in move.cards) for move in moves if move.cards]


def test_hard_needs_no_compiler_and_medium_no_numpy():
    code = """
import sys, tienlen
view = tienlen.Deal.from_seed(42).view(0)
tienlen.make_bot("medium").choose(view)
assert "numpy" not in sys.modules
tienlen.make_bot("hard").choose(view)
assert "numpy" in sys.modules and not {"numba", "torch"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)
