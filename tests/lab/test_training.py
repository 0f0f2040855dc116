"""A short form of `make train`."""

import subprocess
import sys

import numpy as np
import pytest

from tests.support import need_module
from tienlen.bots.network import ONE, SHAPES, WEIGHTS_FILE, score_moves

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
    assert "other options" in train(tmp_path / "parts", "--rounds", "13").stderr
    assert "resuming after round 5" in train(tmp_path / "parts", "--rounds", "12").stderr
    assert arrays(tmp_path / "whole/weights.npz") == arrays(tmp_path / "parts/weights.npz")


def test_it_goes_on_from_given_weights_and_first_trains_only_the_critic(tmp_path):
    flags = "--start", WEIGHTS_FILE, "--rounds", "5", "--stop-after"
    assert train(tmp_path, *flags, "1").returncode == 0
    assert arrays(tmp_path / "weights.npz") == arrays(WEIGHTS_FILE)
    moved_on = train(tmp_path, *flags, "2")
    assert arrays(tmp_path / "weights.npz") != arrays(WEIGHTS_FILE)
    assert float(moved_on.stderr.split()[-1]) > 10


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
