"""Each released commit itself writes saves, settings and records, and today's code opens them."""

import json
import subprocess
import sys

import pytest

from tests.cli.playing import run
from tests.cli.terminal import terminal
from tests.released import released_env, released_tree
from tests.support import TIENLEN
from tienlen.coach import BOT_LOSSES
from tienlen.script import read_script
from tienlen_cli.storage import records

pytestmark = pytest.mark.slow

MIXES = ["standard", "three-players,chain-refund,four-pairs-anytime", "two-players,count-cards"]


def released(release, *arguments):
    command = [*TIENLEN, *map(str, arguments)]
    env = released_env(release)
    done = subprocess.run(command, env=env, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def holds(new, old):
    """Whether JSON of today has all that the release's has. Fields may have been added."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def events(text):
    return list(map(json.loads, text.splitlines()))


def test_it_is_the_release_that_runs(release):
    assert released(release, "--version") == f"tienlen {release}\n"
    command = [sys.executable, "-c", "import tienlen_cli; print(tienlen_cli.__file__)"]
    found = subprocess.check_output(command, env=released_env(release), encoding="utf-8")
    assert found.startswith(str(released_tree(release)))


@pytest.mark.parametrize("rules", MIXES)
def test_records_go_both_ways_with_the_same_events(release, rules, tmp_path):
    flags = ["--seed", "Tết #1", "--rules", rules, "--level", "greedy", "--deals", 60, "--json"]
    old, new = tmp_path / "old.txt", tmp_path / "new.txt"
    expected = events(released(release, "replay", *flags, "--record", old))
    opened = run("replay", old, "--json")
    assert (opened.exit_code, opened.stderr) == (0, "")
    assert holds(events(opened.stdout), expected)

    assert run("replay", *flags, "--record", new).exit_code == 0
    assert events(released(release, "replay", new, "--json")) == expected


def test_a_saved_game_resumes_with_its_settings_and_statistics(release):
    flags = ["--level", "easy", "--rules", "two-players,no-instant-wins", "--lang", "en"]
    env = released_env(release) | {"TERM": "xterm"}
    with terminal("play", *flags, "--pace", 0, **env) as game:

        def saved():
            paths = records.saved_games()
            with open(paths[0], encoding="utf-8") as file:
                text = file.read()
            return read_script(text[: text.rfind("\n")])

        game.wait("Deal 1")
        while len(saved().entries) < 2 or len(saved().deal.history) < 3:
            game.wait(lambda: saved().deal.turn != 1)
            before = saved()
            game.enter("next" if before.deal.is_over else str(before.deal.legal_moves()[0]))
            game.wait(lambda before=before: saved().deal.view(0) != before.deal.view(0))
        game.wait(lambda: saved().deal.turn != 1)
        game.enter("quit")
        assert game.finish() == 0

    left, statistics = saved(), json.loads(released(release, "stats", "--json"))
    assert statistics["deals"] >= 1
    for section in (statistics, statistics.get("server", {})):
        bots = section.get("mistakes", {}).get("bots", {})
        bots |= {level: BOT_LOSSES[level] for level in bots}  # each release measures its own
    assert holds(json.loads(run("stats", "--json").stdout), statistics)
    with terminal("play", "--pace", 0) as game:
        game.wait("Deal 2 · easy · two-players")
        game.enter("redeal\rquit")
        assert game.finish() == 0
    resumed = saved()
    assert len(records.saved_games()) == 1 and len(resumed.entries) == 3
    assert [e.deal.view(0) for e in resumed.entries[:2]] == [e.deal.view(0) for e in left.entries]
