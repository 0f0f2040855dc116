"""Compiling the search ahead of its first use."""

import os
import subprocess
import sys
import threading

import pytest
from click.testing import CliRunner

from tests.cli.terminal import terminal
from tests.service.servers import EXPERT_PATIENCE, wait_until
from tienlen.bots import precompile
from tienlen_cli.main import tienlen
from tienlen_service import server
from tienlen_service.settings import Settings


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.delenv(precompile.SWITCH)
    return tmp_path / "cache"


@pytest.mark.slow
def test_a_game_at_a_terminal_has_the_search_compiled_even_if_it_ends_first(cache):
    assert not precompile.is_ready()
    with terminal("play", "--seed", "42", NUMBA_CACHE_DIR=str(cache)) as game:
        game.wait(lambda: any(cache.rglob("lock")))
        game.enter("quit")
        assert game.finish() == 0
    assert b"Compiling" not in game.output
    wait_until(precompile.is_ready, patience=3 * EXPERT_PATIENCE)
    code = "from tienlen import *; make_bot('expert').choose(Deal.from_seed(42).view(0))"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True)
    assert done.stderr == b""


def test_a_server_starts_it_and_a_piped_game_does_not(monkeypatch, tmp_path):
    started = []
    monkeypatch.setattr(precompile, "start", lambda: started.append(True))
    assert CliRunner().invoke(tienlen, ["play", "--seed", "42"], input="quit\n").exit_code == 0
    assert not started
    with server.background_server(Settings(port=0, db=str(tmp_path / "games.db"))):
        assert started


def test_no_process_starts_when_it_is_ready_or_switched_off_or_has_no_cache(cache, monkeypatch):
    commands = []
    monkeypatch.setattr(subprocess, "run", lambda command, **_: commands.append(command))
    monkeypatch.setattr(threading.Thread, "start", threading.Thread.run)
    precompile.start()
    assert len(commands) == 1

    [notes] = (cache / "kernel").iterdir()
    (notes / "ready").touch()
    precompile.start()
    os.utime(notes / "ready", (0, 0))  # so long ago that the code may have been deleted
    with monkeypatch.context() as patch:
        patch.setenv(precompile.SWITCH, "0")
        precompile.start()
    with monkeypatch.context() as patch:
        patch.setenv("NUMBA_CACHE_DIR", str(notes / "ready/not-a-folder"))
        precompile.start()
    assert len(commands) == 1
    precompile.start()
    assert len(commands) == 2
