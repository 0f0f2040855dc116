"""A short form of `make train`."""

import shutil
import subprocess
import sys

import numpy as np
import pytest
from click.testing import CliRunner

from tests.support import need_module
from tienlen.bots.network import (
    NORTHERN_WEIGHTS_FILE,
    ONE,
    SHAPES,
    WEIGHTS_FILE,
    score_moves,
    shipped_weights,
)
from tienlen.lab.training import __main__ as run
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

    train(tmp_path / "parts", "--rounds", "12", "--stop-after", "5")
    assert "other options: --game." in train(tmp_path / "parts", "--game", "northern").stderr
    assert "resuming after round 5" in train(tmp_path / "parts", "--rounds", "12").stderr
    assert arrays(tmp_path / "whole/weights.npz") == arrays(tmp_path / "parts/weights.npz")


def invoke(folder, *flags):
    """In this process, so that a test can shorten the run."""
    need_module("torch")
    arguments = [str(one) for one in ("--folder", folder, *flags)]
    return CliRunner().invoke(run.train, arguments, catch_exceptions=False)


@pytest.fixture
def start(tmp_path, monkeypatch):
    """A copy of the northern weights, which a run changes from its second round."""
    need_module("torch")
    monkeypatch.setattr("tienlen.lab.training.ppo.CRITIC_ALONE", 1)
    return shutil.copy(NORTHERN_WEIGHTS_FILE, tmp_path / "start.npz")


def test_it_goes_on_from_given_weights_and_first_trains_only_the_critic(
    tmp_path, start, monkeypatch
):
    monkeypatch.setattr("tienlen.lab.training.ppo.CRITIC_ALONE", 3)
    flags = ["--game", "northern", "--start", start, "--start-round", 100, "--rounds"]
    assert "--rounds must be more" in invoke(tmp_path, *flags, 100).output
    assert "round 103/103" in invoke(tmp_path, *flags, 103).output
    assert arrays(tmp_path / "weights.npz") == arrays(start)
    moved_on = invoke(tmp_path, *flags, 104)
    assert arrays(tmp_path / "weights.npz") != arrays(start) == arrays(tmp_path / "round-100.npz")
    assert float(moved_on.output.split()[-1]) > 10


def test_it_resumes_from_what_it_installed_but_never_over_other_weights(tmp_path, start):
    flags = ["--game", "northern", "--start", start, "--schedule", "learn", "--install", "--rounds"]
    invoke(tmp_path, *flags, 2)
    assert arrays(start) == arrays(tmp_path / "weights.npz") != arrays(NORTHERN_WEIGHTS_FILE)
    assert "resuming after round 2" in invoke(tmp_path, *flags, 3).output

    shutil.copy(WEIGHTS_FILE, start)
    assert "other options: --start." in invoke(tmp_path, *flags, 3).output
    assert arrays(start) == arrays(WEIGHTS_FILE)


def test_a_run_keeps_its_rival_and_is_not_installed(tmp_path, start):
    flags = ["--start", start, "--rounds", 1, "--against"]
    assert "no bot to install" in invoke(tmp_path, *flags, start, "--install").output
    assert "round 1/1" in invoke(tmp_path, *flags, start).output
    assert "other options: --against." in invoke(tmp_path, *flags, WEIGHTS_FILE).output


@pytest.mark.parametrize("data", [b"", b"some text", WEIGHTS_FILE.read_bytes()[:999]], ids=len)
def test_a_damaged_file_of_weights_is_refused(tmp_path, data):
    (tmp_path / "bad.npz").write_bytes(data)
    assert "bad.npz holds no weights" in invoke(tmp_path, "--start", tmp_path / "bad.npz").output


def test_a_snapshot_is_kept_at_each_doubling(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "ROUNDS_A_CHECKPOINT", 1)
    assert invoke(tmp_path, "--shape", "small", "--rounds", 5).exit_code == 0
    snapshots = sorted(path.stem for path in tmp_path.glob("round-*"))
    assert snapshots == ["round-1", "round-2", "round-4"]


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
