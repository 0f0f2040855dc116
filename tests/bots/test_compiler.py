"""Compiling the kernel: its cache, Numba's settings, and Ctrl-C."""

import os
import resource
import shutil
import signal
import subprocess
import sys
import time

import pytest

from tests.support import ROOT, TIENLEN
from tienlen.bots.kernel.cache import KEPT_SECONDS, cache_folder

LAST_PLACE = """
import numpy as np, tienlen
from tienlen.bots.kernel.playout import random_playouts
from tienlen.core.state import NET
ended = np.array([tienlen.Deal.from_seed(42)._state])
random_playouts(ended, ended[0].copy(), np.zeros(1024, np.int64), 1)
print(ended[0, NET : NET + 4].min())
"""


def run(cache, cwd=None, prepare=None, **settings):
    """The loser's coins, and how often the run said that it was compiling."""
    done = subprocess.run(
        [sys.executable, "-c", LAST_PLACE],
        cwd=cwd,
        env=os.environ | {"NUMBA_CACHE_DIR": str(cache)} | settings,
        preexec_fn=prepare,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return int(done.stdout), done.stderr.count("Compiling")


@pytest.mark.slow
def test_the_cache_is_reused_notices_an_edit_to_the_rules_and_may_be_unwritable(tmp_path):
    shutil.copytree(ROOT / "tienlen", tmp_path / "tienlen")
    loss, notices = run(tmp_path / "cache", tmp_path)
    assert notices == 1
    assert run(tmp_path / "cache", tmp_path) == (loss, 0)

    scoring = tmp_path / "tienlen/core/scoring.py"
    scoring.write_text(scoring.read_text().replace("s[PRICE_LAST], ", "s[PRICE_LAST] + 480, "))
    assert run(tmp_path / "cache", tmp_path) == (loss - 480, 1)

    assert run(scoring / "not-a-folder", tmp_path) == (loss - 480, 1)
    assert not list((tmp_path / "tienlen").rglob("*.nb[ci]"))


@pytest.mark.slow
def test_a_full_disk_and_a_damaged_cache_cost_only_time(tmp_path):
    full = run(tmp_path, prepare=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
    assert not list(tmp_path.rglob("*.nbc"))
    loss, notices = run(tmp_path)
    assert full == (loss, notices) == (loss, 1)
    [code] = tmp_path.rglob("*.nbc")
    code.write_bytes(code.read_bytes()[:100])
    assert run(tmp_path) == (loss, 1)
    assert run(tmp_path) == (loss, 0)


@pytest.mark.slow
def test_numbas_debugging_settings_neither_stop_it_nor_stay_in_the_cache(tmp_path):
    loss, _ = run(tmp_path, NUMBA_DISABLE_JIT="1", NUMBA_BOUNDSCHECK="1", NUMBA_OPT="0")
    assert run(tmp_path) == (loss, 1)


@pytest.mark.parametrize(
    "command",
    ["replay --seed 42 --level expert", "arena hard hard --deals 2000 --jobs 2"],
)
def test_ctrl_c_does_not_wait_for_the_compiler(command, tmp_path):
    with subprocess.Popen(
        [*TIENLEN, *command.split()],
        env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    ) as child:
        assert child.stderr.readline().startswith(b"Compiling")
        child.send_signal(signal.SIGINT)
        assert (child.communicate(timeout=120)[1], child.returncode) == (b"", 130)
    assert not list(tmp_path.rglob("*.nbc"))


def test_code_that_has_not_run_for_a_month_is_deleted(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    used, stale, recent = (cache_folder(digit * 16) for digit in "abc")
    foreign = used.with_name("notes")
    foreign.mkdir()
    for folder in (used, stale, foreign):
        os.utime(folder, (0, time.time() - KEPT_SECONDS - 60))
    assert cache_folder(used.name) == used
    assert set(used.parent.iterdir()) == {used, recent, foreign}
