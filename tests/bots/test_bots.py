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
from tienlen.bots import BOT_NAMES, COMPILED_BOTS, built_in_bot
from tienlen.bots.hints import hints

EVERY_BOT = [*COMPILED_BOTS, pytest.param("expert", marks=pytest.mark.slow)]

# These change only when a bot's play does. Change one only with an arena run that justifies it.
SIGNATURES = {
    "random": "63e586adf4918e1b",
    "greedy": "81656e196f8776e6",
    "easy": "3f7e2722fe76e893",
    "medium": "d220d69b832a317f",
    "hard": "e159e7dc01a8aa1a",
    "expert": "5c1c886458e27299",
}


def signature(name):
    bot, moves = make_bot(name), []
    mixes = ["standard", "three-players count-cards", "four-pairs-anytime chain-refund"]
    for number in range(1, 3 if name == "expert" else 13):
        deal = Deal.from_seed("signature", number, rules=mixes[(number - 1) % 3])
        while not deal.is_over:
            moves.append(bot.choose(deal.view(deal.turn)))
            deal.apply(moves[-1])
    return hashlib.sha256(",".join(map(str, moves)).encode()).hexdigest()[:16]


@pytest.mark.parametrize("name", EVERY_BOT)
def test_its_moves_on_fixed_deals_are_pinned(name):
    assert signature(name) == SIGNATURES[name]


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
def test_it_ignores_hidden_cards_and_earlier_calls(name):
    bot, rng = make_bot(name), random.Random(1)
    for view in views(1):
        assert make_bot(name).choose(view.sample(rng).view(view.seat)) == bot.choose(view)


@pytest.mark.parametrize("name", EVERY_BOT)
def test_it_opens_with_the_lowest_card(name):
    assert "3s" in choice(name, Deal.from_seed(42)).split()


@pytest.mark.parametrize("name", EVERY_BOT)
def test_it_finds_the_straight_that_wins_by_suit(name):
    deal = dealt("Jd Qd Kd", "Js Qs Ks Kh 3s 3c 3d 4s 4c 5s 5c 7s 7c", moves=["Jd Qd Kd"])
    weighed = {str(move) for move, _ in built_in_bot(name).weigh(deal.view(1))}
    assert "Js Qs Kh" in weighed <= {"Js Qs Kh", "pass"}
    assert "Js Qs Kh" in map(str, hints(deal.view(1)))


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
        assert any(move.cards for move in found) == any(move.cards for move in legal)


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
