"""`tienlen arena`, as a real process."""

import json
import math
import os
import secrets
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

from tests.support import need_module, spare_port
from tienlen import Deal, make_bot
from tienlen.intervals import interval

BOTS = """
import random

class Lowest:
    def choose(self, view):
        print("thinking")
        return view.legal_moves()[0]

class Moody:
    def __init__(self):
        self.rng = random.Random(1)
    def choose(self, view):
        return self.rng.choice(view.legal_moves())

class Raises(Lowest):
    def choose(self, view):
        return view.legal_moves()[0] if view.number < 13 else 1 / 0

class Cheats:
    def choose(self, view):
        return view.legal_moves()[0] if view.table else "pass"

class Remembers(Lowest):
    def __init__(self):
        self.seats = set()
    def choose(self, view):
        self.seats.add(view.seat)
        assert len(self.seats) == 1, "it has seen another seat's hand"
        return super().choose(view)

print("loading")

class Silent:
    def choose(self, view):
        pass
"""


def test_it_plays_each_deal_from_each_seat(tienlen):
    bots, means = (make_bot("greedy"), make_bot("medium")), []
    for number in range(1, 7):
        nets = []
        for seat in range(3):
            deal = Deal.from_seed("s", number, rules="three-players")
            while not deal.is_over:
                deal.apply(bots[deal.turn == seat].choose(deal.view(deal.turn)))
            nets.append(deal.net[seat])
        means.append(sum(nets) / 3)
    line = "arena medium greedy --deals 6 --seed s --rules three-players --json"
    result = json.loads(tienlen(line).stdout)
    assert (result["deals"], result["rules"]) == (6, ["three-players"])
    assert (result["coins_per_deal"], result["ci95"]) == pytest.approx(interval(means))
    assert len(result["places"]) == 3
    assert sum(result["places"]) == pytest.approx(1)


def test_a_bot_breaks_even_with_itself(tienlen):
    text = tienlen("arena medium medium --deals 5").stdout
    assert "+0.00 ± 0.00" in text
    assert "first 25.0%" in text
    assert " ms " in text


def test_intervals():
    assert interval([1, 2, 3]) == pytest.approx((2, 4.30 / math.sqrt(3)))
    assert interval([5]) == (5, math.inf)


def test_one_deal_has_no_interval(tienlen):
    assert json.loads(tienlen("arena easy greedy --deals 1 --json").stdout)["ci95"] is None


@pytest.mark.parametrize(
    "contest",
    [
        "mine:Moody mine:Lowest --deals 25",
        pytest.param("hard medium --deals 1700", marks=pytest.mark.slow),
        pytest.param("expert greedy --deals 2", marks=pytest.mark.slow),
    ],
)
def test_the_result_does_not_depend_on_jobs(tienlen, contest):
    one, two = (tienlen(f"arena {contest} --json --jobs {jobs}").stdout for jobs in (1, 2))
    assert json.loads(one) == json.loads(two)


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("mine:Raises", "(deal 13, move"),
        ("mine:Cheats", "you cannot pass"),
        ("mine:Silent", "None, which is not a move"),
    ],
)
def test_a_faulty_bot_stops_the_run_with_a_script_that_repeats_it(tienlen, bot, cause):
    error = tienlen(f"arena {bot} greedy --deals 40 --jobs 2", status=1).stderr
    message, script = error[error.index("the bot") :].split("\n\n", 1)
    assert cause in message
    again = tienlen(f"replay - --finish --level {bot}", status=1, input=script).stderr
    assert message.splitlines()[0] in again


@pytest.mark.parametrize(
    "line",
    [
        "arena mine:Remembers mine:Remembers --deals 2",
        "replay --seed 42 --level mine:Remembers",
        "play --seed 42 --level mine:Remembers",
    ],
)
def test_each_seat_has_its_own_bot_and_what_it_prints_spoils_no_json(tienlen, line):
    done = tienlen(f"{line} --json", input="3s\n")
    assert {type(json.loads(line)) for line in done.stdout.splitlines()} == {dict}
    assert {"loading", "thinking"} == set(done.stderr.split())


@pytest.mark.parametrize(
    ("lines", "status"),
    [
        ("import random\n\nmisspelt", 2),
        ("class Bot:\n  def __init__(self):\n    open('absent')", 2),
        ("class Bot:\n  def choose(self, view):\n    __import__('random').choice([])", 1),
        ("class Bot:\n  def choose(self, view):\n    view.sample(None)", 1),
    ],
)
def test_a_crash_names_the_line_of_the_bots_own_file(tienlen, tmp_path, lines, status):
    (tmp_path / "broken.py").write_text(lines)
    error = tienlen("arena broken:Bot greedy --deals 1", status=status).stderr
    assert f"({tmp_path / 'broken.py'}, line 3" in error and "random.py" not in error


def test_a_files_name_is_corrected(tienlen):
    assert "mine:Lowest" in tienlen("arena mine.py:Lowest greedy", status=2).stderr


@pytest.mark.parametrize("bot", ["hrad", "absent:Bot", "mine:Absent", "mine:random.random"])
def test_a_bot_that_cannot_be_loaded_is_wrong_usage(tienlen, bot):
    assert bot in tienlen(f"arena {bot} greedy", status=2).stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bot", "opponent", "rules"),
    [("easy", "random", "standard"), ("greedy", "easy", "standard")]
    + [("medium", "greedy", "standard")]
    + [
        ("hard", "medium", rules)
        for rules in (
            "standard",
            "two-players",
            "three-players",
            "four-pairs-anytime",
            "chain-refund",
            "count-cards",
            "no-instant-wins",
        )
    ],
)
def test_the_ladder_is_in_order(tienlen, bot, opponent, rules):
    line = f"arena {bot} {opponent} --rules {rules} --deals 2000 --json"
    result = json.loads(tienlen(line).stdout)
    assert result["coins_per_deal"] > result["ci95"]


@pytest.fixture
def cluster(tmp_path_factory, monkeypatch):
    need_module("ray")
    # Keeps Ray on loopback. Without a cluster file in its home it asks for cloud metadata.
    home = tmp_path_factory.mktemp("ray")
    (home / "ray_bootstrap_config.yaml").write_text("max_workers: 0\n")
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
    monkeypatch.setenv("RAY_AUTH_MODE", "token")
    monkeypatch.setenv("RAY_AUTH_TOKEN", secrets.token_hex(32))
    port = spare_port()
    flags = f"--head --block --port {port} --num-cpus 2 --include-dashboard false"
    flags += " --node-ip-address 127.0.0.1 --object-store-memory 100000000"
    command = [sys.executable, "-u", "-m", "ray.scripts.scripts", "start", *flags.split()]
    log = home / "log"
    with log.open("w") as output:
        head = subprocess.Popen(command, stdout=output, stderr=output, start_new_session=True)
    try:
        deadline = time.monotonic() + 180
        while "Ray runtime started" not in log.read_text():
            assert head.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)
        yield f"127.0.0.1:{port}"
    finally:
        with suppress(ProcessLookupError):
            os.killpg(head.pid, signal.SIGKILL)
        head.wait()


@pytest.mark.slow
def test_a_ray_cluster_gives_the_same_result_and_the_same_faults(tienlen, cluster):
    line = "arena mine:Moody medium --deals 45 --json"
    assert tienlen(f"{line} --cluster {cluster}").stdout == tienlen(line).stdout
    line = "arena mine:Cheats greedy --deals 40"
    error = tienlen(line, status=1).stderr
    assert error[error.index("Error:") :] in tienlen(f"{line} --cluster {cluster}", status=1).stderr


@pytest.mark.slow
def test_an_unreachable_cluster_is_an_error(tienlen):
    need_module("ray")
    line = f"arena easy greedy --deals 9 --cluster 127.0.0.1:{spare_port()}"
    assert "cannot reach" in tienlen(line, status=1).stderr
