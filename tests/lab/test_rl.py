"""The PettingZoo environment."""

import json
import random
import shutil
import subprocess
import sys
from collections import Counter
from itertools import count

import pytest

import tienlen
from tests.support import ROOT, TIENLEN, every_mix, need_module
from tienlen import Deal
from tienlen.cards import ALL_CARDS

# PettingZoo warns of any observation that is a dict, unless the game is one of its own.
pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")]


@pytest.fixture(autouse=True)
def extra():
    """The quick tests go without it, as PettingZoo lags behind the newest Python."""
    need_module("pettingzoo")


@pytest.mark.parametrize(
    "options",
    [{}, {"rules": "three-players count-cards red-two=40"}, {"bots": {0: "easy", 2: "greedy"}}],
)
def test_it_passes_pettingzoos_own_tests(options):
    from pettingzoo.test import api_test, seed_test

    api_test(tienlen.rl.env(**options), num_cycles=200)
    seed_test(lambda: tienlen.rl.env(**options), num_cycles=100)


def test_an_episode_is_the_seeds_deal_and_its_rewards_are_the_coins():
    rng = random.Random(1)
    for seed, rules in enumerate(every_mix()):
        game, earned = tienlen.rl.env(rules), Counter()
        deals = (Deal.from_seed(seed, number, rules=rules) for number in count(1))
        deal = next(deal for deal in deals if not deal.is_over)
        game.reset(seed)
        for agent in game.agent_iter():
            seen, reward, is_over, _, _ = game.last()
            earned[agent] += reward
            assert is_over == deal.is_over
            action = None if is_over else rng.choice(seen["action_mask"].nonzero()[0])
            if not is_over:
                assert agent == f"player_{deal.turn}"
                bot = tienlen.rl.PolicyBot(lambda _, action=action: action)
                deal.apply(bot.choose(deal.view(deal.turn)))
            game.step(action)
        assert tuple(earned[agent] for agent in game.possible_agents) == deal.net


def test_a_deal_that_is_won_as_dealt_is_skipped():
    seed = next(seed for seed in count() if Deal.from_seed(seed).is_over)
    game = tienlen.rl.env()
    game.reset(seed)
    hand = [ALL_CARDS[at] for at in game.observe("player_0")["observation"][:52].nonzero()[0]]
    assert tuple(hand) == Deal.from_seed(seed, 2).hands[0]
    assert not any(game.terminations.values())


def test_the_layouts_are_those_of_the_manual():
    encoding, deal = tienlen.rl.encoding, Deal.from_seed(42)
    for move in ("3s 4h 5d", "pass"):
        deal.apply(move)
    view = deal.view(2)
    bits = encoding.observe(view, {})["observation"]
    own, left, opener, passer = bits[104:372].reshape(4, 67)
    assert (len(bits), encoding.ACTION_COUNT) == (374, 453)
    assert [ALL_CARDS[at] for at in bits[52:104].nonzero()[0]] == ["3s", "4h", "5d"]
    assert opener[:52].tolist() == bits[52:104].tolist()
    assert [seat[52:65].sum() for seat in (own, left, opener, passer)] == [13, 13, 10, 13]
    assert (opener[65:].tolist(), passer[65:].tolist()) == ([0, 1], [1, 0])
    actions = encoding.legal_actions(Deal.from_seed(42).view(0))
    assert {action: str(move) for action, move in actions.items() if action < 200} == {
        1: "3s",
        133: "3s 4h 5d",
        171: "3s 4h 5d 6s",
        172: "3s 4h 5d 6c",
        173: "3s 4h 5d 6d",
    }


def test_an_observation_holds_no_hidden_card():
    deal, rng = Deal.from_seed(42), random.Random(1)
    for _ in range(12):
        deal.apply(rng.choice(deal.legal_moves()))
    game, other = tienlen.rl.env(), deal.view(0).sample(rng)
    assert other.hands != deal.hands
    seen = []
    for game._deal in (deal, other):
        game._select()
        seen.append(game.observe("player_0")["observation"].tolist())
    assert seen[0] == seen[1]


def test_mistakes_are_refused_and_change_nothing():
    with pytest.raises(ValueError, match="not all"):
        tienlen.rl.env("two-players", bots={0: "easy", 1: "easy"})
    with pytest.raises(ValueError, match="unknown bot"):
        tienlen.rl.env(bots={1: "os:abort"})
    game = tienlen.rl.env()
    with pytest.raises(RuntimeError, match="reset"):
        game.step(1)
    with pytest.raises(RuntimeError, match="reset"):
        game.agent_iter()
    game.reset(42)
    with pytest.raises(TypeError, match="integer"):
        game.step(1.0)
    with pytest.raises(ValueError, match="not legal"):
        game.step(0)
    game.step(1)
    assert game.agent_selection == "player_1"


def test_the_example_trains_a_bot_that_the_arena_takes(tmp_path):
    need_module("sb3_contrib")
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    subprocess.run([sys.executable, "examples/ppo.py", "1"], cwd=tmp_path, check=True)
    line = ["arena", "examples.ppo:trained", "greedy", "--deals", "3", "--json"]
    assert json.loads(subprocess.check_output([*TIENLEN, *line], cwd=tmp_path))["deals"] == 3
