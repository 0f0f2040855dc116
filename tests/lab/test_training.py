"""A short form of `make train`."""

import subprocess
import sys

import numpy as np
import pytest
from click.testing import CliRunner

from tests.support import need_module
from tienlen.bots.network import NORTHERN_WEIGHTS_FILE, ONE, SHAPES, score_moves, shipped_weights
from tienlen.rules import Rules, rules_row

pytestmark = pytest.mark.slow


def train(folder, *flags):
    need_module("torch")
    command = [
        sys.executable,
        "-m",
        "tienlen.lab.training",
        "--folder",
        folder,
        "--shape",
        "small",
        *flags,
    ]
    return subprocess.run(command, capture_output=True, text=True)


def arrays(path):
    with np.load(path) as stored:
        return {name: array.tolist() for name, array in stored.items()}


def test_it_learns_and_a_resumed_run_ends_where_an_unbroken_one_does(tmp_path):
    whole = train(tmp_path / "whole", "--rounds", "12")
    assert whole.returncode == 0, whole.stderr
    assert float(whole.stderr.split()[-1]) > 0  # against greedy; at random it is about -16

    train(tmp_path / "parts", "--rounds", "5")
    assert "other options" in train(tmp_path / "parts", "--game", "northern").stderr
    assert "resuming after round 5" in train(tmp_path / "parts", "--rounds", "12").stderr
    assert arrays(tmp_path / "whole/weights.npz") == arrays(tmp_path / "parts/weights.npz")


def test_it_goes_on_from_given_weights_and_first_trains_only_the_critic(tmp_path, monkeypatch):
    need_module("torch")
    from tienlen.lab.training import __main__ as run

    monkeypatch.setattr("tienlen.lab.training.ppo.CRITIC_ALONE", 3)
    start = NORTHERN_WEIGHTS_FILE
    flags = ["--folder", tmp_path, "--game", "northern", "--start", start, "--start-round", "100"]

    def train_to(rounds):
        return CliRunner().invoke(run.train, [*flags, "--rounds", rounds], catch_exceptions=False)

    assert "--rounds must be more" in train_to(100).output
    assert "round 103/103" in train_to(103).output
    assert arrays(tmp_path / "weights.npz") == arrays(start)
    moved_on = train_to(104)
    assert arrays(tmp_path / "weights.npz") != arrays(start)
    assert float(moved_on.output.split()[-1]) > 10


def test_a_snapshot_is_kept_at_each_doubling(tmp_path, monkeypatch):
    need_module("torch")
    from tienlen.lab.training import __main__ as run

    monkeypatch.setattr(run, "ROUNDS_A_CHECKPOINT", 1)
    flags = ["--folder", str(tmp_path), "--shape", "small", "--rounds", "5"]
    assert CliRunner().invoke(run.train, flags, catch_exceptions=False).exit_code == 0
    assert sorted(path.stem for path in tmp_path.glob("round-*")) == [
        "round-1",
        "round-2",
        "round-4",
    ]


def experience(rules, rival=None):
    from tienlen.bots.kernel import new_experience, self_play

    seen = new_experience(8000)
    count, _ = self_play(shipped_weights(0), rival, [rules_row(Rules(rules))], [1], seen, 1)
    return seen.seats[:count, 0], seen.rewards[:count]


@pytest.mark.parametrize("price", ["out-on-three-spades", "left-with-three-spades"])
def test_self_play_meets_the_prices_of_the_three_of_spades(price):
    assert experience(f"count-cards {price}=5000")[1].max() > 4000


def test_against_a_rival_only_one_seat_learns():
    assert set(experience("standard", shipped_weights(0))[0]) == {0}
    assert set(experience("standard")[0]) == {0, 1, 2, 3}


def test_the_rounded_network_scores_as_the_trained_one_does():
    need_module("torch")
    import torch

    from tienlen.lab.training.model import Policy

    torch.manual_seed(0)
    policy, rng = Policy(SHAPES["full"]), np.random.default_rng(0)
    view, moves = rng.permutation(500)[None, :70], rng.integers(0, 300, (9, 20))
    with torch.no_grad():
        policy.score.weight *= 10
        exact = policy(view.astype(np.int16), moves.astype(np.int16), torch.zeros(9, dtype=int))
    rounded = np.array(score_moves(policy.rounded(), view[0], moves)) / ONE
    assert exact.std() > 0.1
    assert rounded == pytest.approx(exact.numpy(), abs=0.03)
