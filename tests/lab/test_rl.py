"""The PettingZoo environment."""

import copy
import json
import pickle
import random
import shlex
import shutil
import subprocess
import sys
from collections import Counter
from itertools import count

import pytest

import tienlen
from tests.game.games import filled
from tests.lab import test_programs
from tests.support import ROOT, TIENLEN, every_mix, need_module
from tienlen import Deal, Rules
from tienlen.cards import ALL_CARDS

# PettingZoo warns of any observation that is a dict, unless the game is one of its own.
pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")]


@pytest.fixture(autouse=True)
def extra():
    """The quick tests go without it, as PettingZoo lags behind the newest Python."""
    need_module("pettingzoo")


@pytest.mark.parametrize(
    "options",
    [
        {"render_mode": None},
        {"rules": "three-players count-cards red-two=40", "render_mode": "ansi"},
        {"rules": "northern bombs-anytime feeder-pays-all"},
        {"bots": {0: "easy", 2: "greedy"}},
    ],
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
    assert (len(bits), encoding.action_count(Rules())) == (374, 453)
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
    game.reset(42)
    for game._match.entry.deal in (deal, other):
        game._select()
        seen.append(game.observe("player_0")["observation"].tolist())
    assert seen[0] == seen[1]


def test_mistakes_are_refused_and_change_nothing():
    with pytest.raises(ValueError, match="not all"):
        tienlen.rl.env("two-players", bots={0: "easy", 1: "easy"})
    with pytest.raises(ValueError, match="cannot load the bot hrad"):
        tienlen.rl.env(bots={1: "hrad"})
    with pytest.raises(TypeError, match="a bot is a name"):
        tienlen.rl.env(bots={1: 7})
    with pytest.raises(ValueError, match="render_mode"):
        tienlen.rl.env(render_mode="rgb_array")
    game = tienlen.rl.env(render_mode="ansi")
    calls = [game.agent_iter, game.last, game.state, game.render, game.record]
    calls += [lambda: game.step(1), lambda: game.move_for(1), lambda: game.observe("player_0")]
    for call in calls:
        with pytest.raises(RuntimeError, match="reset"):
            call()
    game.reset(42)
    with pytest.raises(TypeError, match="integer"):
        game.step(1.0)
    with pytest.raises(ValueError, match="not legal"):
        game.step(0)
    game.step(1)
    assert game.agent_selection == "player_1"


class First:
    moves = 0

    def choose(self, view):
        self.moves += 1
        return view.legal_moves()[0]


def play_out(game):
    """Takes the highest action each time. Returns those moves, and the coins that they earned."""
    moves, earned = [], Counter()
    for agent in game.agent_iter():
        seen, reward, is_over, _, _ = game.last()
        earned[agent] += reward
        action = None if is_over else seen["action_mask"].nonzero()[0][-1]
        if not is_over:
            moves.append(game.move_for(action))
        game.step(action)
    return moves, earned


def test_an_authors_bots_are_opponents_and_the_record_holds_the_episode(tmp_path, monkeypatch):
    (tmp_path / "rival.py").write_text(test_programs.BOTS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    program, own = f"exec:{shlex.quote(sys.executable)} rival.py logs", First()
    histories = set()
    for bot in (First, own, "rival:First", program):
        game = tienlen.rl.env(bots={1: bot, 2: "greedy", 3: bot})
        game.reset(42)
        moves, earned = play_out(game)
        deal = tienlen.read_record(game.record()).deal
        game.close()
        assert deal.is_over and earned == {"player_0": deal.net[0]}
        assert moves == [move for seat, move in deal.history if seat == 0]
        histories.add(deal.history)
    assert len(histories) == 1
    assert own.moves == sum(seat in (1, 3) for seat, _ in deal.history)  # it was not copied
    assert [log[-1]["type"] for log in test_programs.logs_in(tmp_path)] == ["deal_end"] * 2
    assert not any(map(test_programs.is_running, test_programs.pids(tmp_path, "log-")))
    with pytest.raises(RuntimeError, match="reset"):
        game.last()


def test_built_in_opponents_are_not_timed_or_checked(monkeypatch):
    monkeypatch.delattr("tienlen.bots.lineup.Lineup.play")
    game = tienlen.rl.env(bots={1: "greedy", 2: "easy", 3: "medium"})
    game.reset(42)
    play_out(game)
    assert tienlen.read_record(game.record()).deal.is_over


def test_an_opponents_fault_ends_the_episode_and_not_the_environment():
    answers = iter(["2h 3s"])

    class Slips:
        def choose(self, view):
            return next(answers, view.legal_moves()[0])

    game = tienlen.rl.env(bots={1: Slips})
    game.reset(42)
    with pytest.raises(Exception, match=r"Slips in seat 1 .* is illegal"):
        game.step(1)
    with pytest.raises(RuntimeError, match="reset"):
        game.step(1)
    game.reset(42)
    assert play_out(game)[0]


def test_a_copy_of_an_environment_plays_on_alike():
    game = tienlen.rl.env(bots={1: "medium", 2: First()})
    game.reset(42)
    game.step(1)
    copies = [copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
    assert list(map(play_out, copies)) == [play_out(game)] * 2


def test_the_state_holds_every_hand_and_the_turn():
    game = tienlen.rl.env("three-players")
    game.reset(42)
    deal, state = Deal.from_seed(42, rules="three-players"), game.state()
    assert game.state_space.contains(state)
    assert state[-3:].tolist() == [seat == deal.turn for seat in range(3)]
    hands = [bits[:52].nonzero()[0] for bits in state[:-3].reshape(3, -1)]
    assert tuple(tuple(ALL_CARDS[at] for at in hand) for hand in hands) == deal.hands


def test_the_text_shows_the_moves_the_hands_and_the_turn(capsys):
    returned, printed = (tienlen.rl.env(render_mode=mode) for mode in ("ansi", "human"))
    frames = []
    for act in (lambda game: game.reset(42), lambda game: game.step(133)):
        act(returned), act(printed)
        frames.append(returned.render())
    assert capsys.readouterr().out == "".join(frame + "\n\n" for frame in frames)
    assert frames[1].startswith("seat 0: 3♠ 4♥ 5♦") and "  seat 0  6♠ 6♣ 6♦ 7♠" in frames[1]
    assert "Seat 1 is to beat seat 0's" in frames[1]
    play_out(returned)
    assert "Result: " in returned.render()
    with pytest.warns(UserWarning, match="render_mode"):
        assert tienlen.rl.env().render() is None


def test_the_example_trains_a_bot_that_the_arena_takes(tmp_path):
    need_module("sb3_contrib")
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    subprocess.run([sys.executable, "examples/ppo.py", "1"], cwd=tmp_path, check=True)
    line = ["arena", "examples.ppo:trained", "greedy", "--deals", "3", "--json"]
    assert json.loads(subprocess.check_output([*TIENLEN, *line], cwd=tmp_path))["deals"] == 3


def test_under_follow_suit_each_legal_play_has_an_action_of_its_own():
    encoding, rules, used = tienlen.rl.encoding, Rules("follow-suit no-instant-wins"), {}
    hands = [[card for card in ALL_CARDS if card.suit == suit] for suit in "scdh"]
    hands += [(ALL_CARDS * 2)[low : low + 13] for low in range(0, 52, 4)]
    for hand in hands:
        view = Deal(filled(" ".join(hand)), 0, rules).view(0)
        actions = encoding.legal_actions(view)
        assert Counter(actions.values()) == Counter(view.legal_moves())
        assert all(used.setdefault(action, move) == move for action, move in actions.items())
    assert max(used) + 1 == tienlen.rl.env(rules).action_space("player_0").n == 482
