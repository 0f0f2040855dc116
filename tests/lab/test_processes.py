"""However a run ends or pauses, it leaves no process behind and blames only a bot at fault."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from types import SimpleNamespace

import pytest

from tests.lab.test_programs import is_running, pids, wait_for
from tests.support import TIENLEN
from tienlen import arena
from tienlen.bots import clock

# One file is both the Python bots and the programs. A program's argument names its Python bot.
BOTS = """
import json, os, subprocess, sys, time

def mark(name):
    open(f"{name}-{os.getpid()}", "w").close()

class Spins:
    def choose(self, view):
        mark("busy")
        sum(range(10**12))  # no signal handler and no other thread runs during this

class Delegates:
    def choose(self, view):
        subprocess.run([sys.executable, "-c", "import mine; mine.Spins().choose(None)"])

class LeavesAChild:
    def choose(self, view):
        if os.fork():
            while not any(name.startswith("busy") for name in os.listdir()):
                time.sleep(0.01)
            os._exit(3)
        mark("busy")
        time.sleep(600)

class WaitsForGo:
    moves = 0

    def choose(self, view):
        self.moves += 1
        if self.moves == 2:  # the first move of a program has more time
            mark("waiting")
            while not os.path.exists("go"):
                time.sleep(0.01)
        return view and view.legal_moves()[0]

if __name__ == "__main__":
    bot, answered = globals()[sys.argv[1]](), False
    for turn in map(json.loads, sys.stdin):
        if turn["type"] == "turn":
            if answered or sys.argv[1] != "Spins":
                bot.choose(None)
            elif turn["number"] > 50:
                time.sleep(0.5)  # so that the run ends while the second worker is ending its bot
            print(json.dumps(turn["legal"][0]), flush=True)
            answered = True
"""


def program(name):
    return shlex.quote(f"exec:{shlex.quote(sys.executable)} mine.py {name}")


@pytest.fixture
def started(tienlen, tmp_path):
    """Starts a command as a shell's job, and kills whatever a failed test would leave running."""

    @contextmanager
    def start(line):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        command = [*TIENLEN, *shlex.split(line)]
        with subprocess.Popen(command, cwd=tmp_path, process_group=0, **pipes) as run:
            try:
                yield run
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(run.pid, signal.SIGKILL)
                for pid in filter(is_running, pids(tmp_path, "busy-")):
                    os.kill(pid, signal.SIGKILL)

    return start


def errors_once_all_have_ended(run, folder):
    """Every bot shares the command's standard error, so that ends only when they all have."""
    errors = run.communicate(timeout=60)[1]
    assert pids(folder, "busy-")
    wait_for(lambda: not any(map(is_running, pids(folder, "busy-"))))
    return errors


@pytest.mark.slow
def test_a_ladder_on_threads_prints_its_result_on_standard_output(tienlen):
    done = tienlen("ladder greedy medium --deals 300 --json --jobs 2")
    assert json.loads(done.stdout)["deals"] == 300 and "ranking" not in done.stderr


def test_an_arena_in_a_thread_leaves_standard_output_alone():
    streams = set()

    class Looks:
        def choose(self, view):
            streams.add(sys.stdout)
            return view.legal_moves()[0]

    with ThreadPoolExecutor() as threads:
        threads.submit(arena, Looks, "greedy", deals=1).result()
    assert streams == {sys.stdout}


def test_a_thread_loads_a_bot_from_the_current_folder_and_leaves_the_path_alone(
    tmp_path, monkeypatch
):
    (tmp_path / "beside_it.py").write_text("def first(view): return view.legal_moves()[0]")
    (tmp_path / "not_for_others.py").touch()
    (tmp_path / "in_a_thread.py").write_text(
        "class Bot:\n def choose(self, view):\n  import beside_it\n  return beside_it.first(view)"
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(filter(None, sys.path)))
    before = sys.path.copy()
    with ThreadPoolExecutor() as threads:
        threads.submit(arena, "in_a_thread:Bot", "greedy", deals=1).result()
        assert sys.path == before and find_spec("not_for_others") is None


@pytest.mark.slow
@pytest.mark.parametrize("bot", [program("Spins"), "mine:Delegates"])
def test_no_stalled_bot_outlives_a_timed_run_on_two_cores(started, tmp_path, bot):
    with started(f"arena {bot} greedy --jobs 2 --move-seconds 2 --seed 42") as run:
        errors = errors_once_all_have_ended(run, tmp_path)
    assert run.returncode == 1 and "did not answer within" in errors


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGTERM, signal.SIGHUP])
@pytest.mark.parametrize(
    ("bot", "jobs"),
    [
        (program("Delegates"), 1),
        (program("Delegates"), 2),
        ("mine:Spins", 2),
        ("mine:Spins --move-seconds 600", 1),
        ("mine:Spins --move-seconds 600", 2),
    ],
)
def test_a_killed_run_takes_its_busy_bots_along_and_says_nothing(
    started, tmp_path, bot, jobs, stop
):
    with started(f"arena {bot} greedy --jobs {jobs}") as run:
        wait_for(lambda: len(pids(tmp_path, "busy-")) == jobs)
        run.send_signal(stop)
        errors = errors_once_all_have_ended(run, tmp_path)
    assert run.returncode == -stop
    assert not errors or errors.startswith("Warning: the bot")  # on a very slow machine


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (program("LeavesAChild"), "exited with status 3"),
        ("mine:LeavesAChild --move-seconds 600", "ended its process"),
    ],
)
def test_a_bot_that_dies_is_named_though_its_child_holds_its_output(started, tmp_path, bot, cause):
    with started(f"arena {bot} greedy --deals 1") as run:
        errors = errors_once_all_have_ended(run, tmp_path)
    assert run.returncode == 1 and cause in errors


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bot", "flags"),
    [
        (program("WaitsForGo"), "--move-seconds 3 --deals 1"),
        (program("WaitsForGo"), "--move-seconds 3 --deals 51 --jobs 2"),
        ("mine:WaitsForGo", "--move-seconds 3 --deals 1"),
        ("mine:WaitsForGo", "--deals 1"),
    ],
)
def test_time_spent_suspended_is_not_the_bots(started, tmp_path, bot, flags):
    with started(f"arena {bot} greedy {flags}") as run:
        wait_for(lambda: pids(tmp_path, "waiting-"))
        os.killpg(run.pid, signal.SIGSTOP)
        time.sleep(3.5 if "--move-seconds" in flags else 5.5)  # past the limit, or the warning
        os.killpg(run.pid, signal.SIGCONT)
        time.sleep(0.2)
        (tmp_path / "go").touch()
        errors = run.communicate(timeout=120)[1]
    assert (run.returncode, errors) == (0, "")


def test_the_clock_skips_a_suspension_but_not_a_long_computation(monkeypatch):
    now = SimpleNamespace(wall=0, cpu=0)
    times = SimpleNamespace(perf_counter=lambda: now.wall, process_time=lambda: now.cpu)
    monkeypatch.setattr(clock, "time", times)
    running, readings = clock.RunningClock(), []
    for now.wall, now.cpu in [(0.125, 0), (60.125, 0), (63.125, 3)]:
        readings.append(running.now())
    assert readings == [0.125, 0.125, 3.125]
