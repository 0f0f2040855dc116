"""Bots that run as programs of their own, and bots that stall."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import fields
from itertools import count, groupby
from pathlib import Path

import pytest

from tests.support import ROOT, TIENLEN, need
from tienlen import Deal, View, arena, make_bot
from tienlen.bots import command_line, lineup, program
from tienlen.bots.lineup import BotFault, Lineup
from tienlen.events import as_json
from tienlen.lab.duplicate import Contest, play_in_python
from tienlen.match import MatchLog
from tienlen.rules import Rules
from tienlen.script import read_script
from tienlen_cli.tables.local import LocalTable

# One file is both the Python bots and the program, whose argument says how it misbehaves.
BOTS = """
import json, os, subprocess, sys, time

def stall():
    open(f"stalled-{os.getpid()}", "w").close()
    while True:
        try:
            sum(range(10**12))  # no signal handler and no other thread runs during this
        except BaseException:
            pass

class First:
    def choose(self, view):
        return view.legal_moves()[0]

class Stalls(First):
    def choose(self, view):
        return super().choose(view) if view.number < 12 else stall()

class Exits:
    def choose(self, view):
        os._exit(0)

if __name__ == "__main__":
    how = sys.argv[1]
    time.sleep(how == "starts-slowly")
    for count, line in enumerate(sys.stdin):
        turn = json.loads(line)
        if how == "logs":
            print(line, end="", file=open(f"log-{os.getpid()}", "a"))
            print("thinking", file=sys.stderr)
        if turn["type"] != "turn" and how != "skips-nothing":
            continue
        answer = json.dumps(turn["legal"][0])
        if how == "stalls-late" and turn["number"] > 50:
            subprocess.Popen([sys.executable, "-c", "import mine; mine.stall()"]).wait()
        if count == 2:
            if how == "crashes":
                sys.exit(3)
            time.sleep({"stalls": 600, "dawdles": 0.5}.get(how, 0))
            wrong = {"cheats": '["3s", "5s"]', "chats": "hello \\x1b[2J", "nests": '[["3s"]]'}
            answer = wrong.get(how, answer)
        print(answer, flush=True)
"""


def spec(how):
    return f"exec:{shlex.quote(sys.executable)} mine.py {how}"


def quoted(how):
    return shlex.quote(spec(how))


@pytest.fixture
def in_folder(tmp_path, tienlen, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.delitem(sys.modules, "mine", raising=False)


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def pids(folder, prefix):
    return [int(path.name.removeprefix(prefix)) for path in folder.glob(f"{prefix}*")]


def logs_in(folder):
    return [list(map(json.loads, path.read_text().splitlines())) for path in folder.glob("log-*")]


def is_running(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    return False


def test_a_program_gets_the_view_and_sees_each_deal_once_from_one_seat(in_folder, tmp_path):
    logged = arena(spec("logs"), spec("logs"), deals=3, rules="two-players", seed=42)
    assert logged == arena("mine:First", "mine:First", deals=3, rules="two-players", seed=42)
    logs = [[line for line in log if line["type"] == "turn"] for log in logs_in(tmp_path)]
    assert len(logs) == 4 and not any(map(is_running, pids(tmp_path, "log-")))
    for turns in logs:
        assert len({turn["seat"] for turn in turns}) == 1
        points = [(turn["number"], len(turn["history"])) for turn in turns]
        assert points == sorted(set(points))

    turn = next(turn for turn in logs[0] if turn["table"])
    assert turn.keys() == {"type", "legal", *(field.name for field in fields(View))}
    deal = Deal.from_seed(42, turn["number"], rules=turn["rules"])
    for past in turn["history"]:
        deal.apply(past["cards"] or "pass", seat=past["seat"])
    view = deal.view(turn["seat"])
    assert (turn["hand"], turn["table"]) == (list(view.hand), list(view.table.cards))
    assert (turn["counts"], turn["legal"][-1]) == (list(view.counts), [])


def test_a_program_is_told_the_end_of_each_deal_in_which_it_moved(in_folder, tmp_path):
    seed = next(seed for seed in count() if Deal.from_seed(seed, 2).is_over)  # won as dealt
    contest = Contest(spec("logs"), ("greedy",) * 3, Rules(), str(seed), keeps_games=True)
    results = play_in_python(contest, range(1, 4)).deals
    logs = logs_in(tmp_path)
    assert len(logs) == 4
    for log in logs:
        assert [kind for kind, _ in groupby(line["type"] for line in log)] == [
            "turn",
            "deal_end",
        ] * 2
        ends = [as_json(results[at].games[log[0]["seat"]].events()[-1]) for at in (0, 2)]
        assert [line for line in log if line["type"] != "turn"] == json.loads(json.dumps(ends))


def test_a_program_is_told_of_a_deal_that_a_person_ends_and_not_of_a_redeal(in_folder, tmp_path):
    match, level = MatchLog(42, Rules("two-players no-instant-wins")), spec("logs")
    with Lineup(level) as bots:
        table = LocalTable(match, 0, level, lineup=bots)
        for _ in range(20):
            while not match.deal.is_over:
                if match.deal.turn == 0:
                    table.move(make_bot("medium").choose(match.deal.view(0)))
                table.poll(0)
                if len(match.entries) == 1 and len(match.deal.history) > 3:
                    table.redeal()
            table.next_deal()
    finished = [entry.deal for entry in match.entries if entry.deal.is_over]
    assert {deal.history[-1][0] for deal in finished} == {0, 1}
    [log] = logs_in(tmp_path)
    told = [tuple(line["net"]) for line in log if line["type"] == "deal_end"]
    assert told == [deal.net for deal in finished if 1 in dict(deal.history)]


def test_a_program_that_trips_over_the_end_of_a_deal_is_told_so(in_folder):
    with pytest.raises(BotFault, match="status 1; it had just been sent its first deal_end line"):
        arena(spec("skips-nothing"), "greedy", deals=2)


def test_the_manuals_turn_is_what_a_program_gets():
    page, deal = (ROOT / "docs" / "authors.md").read_text("utf-8"), Deal.from_seed(42)
    deal.apply("3s 4h 5d 6s 7s")
    sample = page.partition("```json")[2].partition("```")[0]
    assert json.loads(sample) == json.loads(program.request_line(deal.view(1)))


@pytest.mark.parametrize("line", ["replay --seed 42 --level", "play --seed 42 --level"])
def test_a_program_plays_in_other_commands_and_is_ended(tienlen, tmp_path, line):
    done = tienlen(f"{line} {quoted('logs')} --json --record game.txt", input="3s\n")
    assert {type(json.loads(line)) for line in done.stdout.splitlines()} == {dict}
    assert "thinking" in done.stderr
    started = pids(tmp_path, "log-")
    assert len(started) >= 3 and not any(map(is_running, started))
    tienlen("replay game.txt")
    assert sorted(pids(tmp_path, "log-")) == sorted(started)


def test_a_script_never_starts_a_program():
    match = read_script("seed 42\nseats exec:false easy easy easy\n")
    with pytest.raises(ValueError, match="not in this lineup"):
        Lineup().play(match)


@pytest.mark.parametrize(
    ("how", "cause"),
    [
        ("crashes", "exited with status 3"),
        ("stalls", "did not answer within 1 s; does it end each answer with a newline"),
        ("cheats", "played '3s 5s', which is illegal"),
        ("chats", r"wrote 'hello \x1b[2J', which is not a JSON list of cards"),
        ("nests", "which is not a JSON list of cards"),
    ],
)
def test_a_fault_names_the_program_and_the_cause_with_a_script(in_folder, how, cause):
    contest = Contest(spec(how), ("greedy",) * 3, Rules(), "42", 1 if how == "stalls" else None)
    with pytest.raises(BotFault) as raised:
        play_in_python(contest, range(1, 2))
    assert spec(how) in str(raised.value) and cause in str(raised.value)
    deal = read_script(raised.value.script).deal
    assert deal.turn == 0 and [seat for seat, _ in deal.history].count(0) == 2


def test_a_line_that_nobody_asked_for_is_a_fault():
    bot = program.Program(f"{shlex.quote(sys.executable)} -c 'print([\"3s\"])'", None)
    wait_for(lambda: not bot._lines.empty())
    with pytest.raises(program.BadAnswer, match="had not been asked"):
        bot.ask(Deal.from_seed(42).view(0))
    bot.close()


def test_start_up_is_not_counted_as_a_move(in_folder):
    match = read_script("seed 42\nseats easy easy easy easy\n")
    with Lineup(move_seconds=0.2) as bots:
        bots.play(match, spec("starts-slowly"))
    assert (len(match.deal.history), bots.last_move_seconds) == (1, None)


def test_a_long_move_gets_a_warning_with_its_position(in_folder, monkeypatch, capfd):
    monkeypatch.setattr(lineup, "LONG_MOVE_SECONDS", 0.05)
    arena(spec("dawdles"), "greedy", deals=1, rules="two-players")
    warnings = capfd.readouterr().err
    assert f"Warning: the bot {spec('dawdles')} in seat 0 (deal 1, move " in warnings
    assert "has not answered for 0.05 s; does it end each answer with a newline" in warnings
    assert "hand 0:" in warnings


@pytest.mark.parametrize("bot", ["exec:", "exec:absent-program", "exec:sh 'open"])
def test_a_command_that_cannot_run_is_refused_before_any_deal(bot):
    with pytest.raises(ValueError, match="cannot load the bot exec:"):
        arena(bot, "greedy")


@pytest.mark.parametrize(
    ("is_windows", "command", "words"),
    [
        (False, r"my\ bot 'a b' c#d", ["my bot", "a b", "c#d"]),
        (False, "~/bot  ~/'a b' ~", ["/home/lan/bot", "/home/lan/a b", "/home/lan"]),
        (False, r"bot '~/a' \~/b c~ ''", ["bot", "~/a", "~/b", "c~", ""]),
        (
            True,
            r'C:\bots\b.exe "C:\My bots\" \\pc\n',
            [r"C:\bots\b.exe", "C:\\My bots\\", r"\\pc\n"],
        ),
        (True, r"'C:\My bots\b.exe' ~/a", [r"C:\My bots\b.exe", "/home/lan/a"]),
    ],
)
def test_a_command_is_split_as_the_systems_shell_would(monkeypatch, is_windows, command, words):
    monkeypatch.setenv("HOME", "/home/lan")
    monkeypatch.setattr(command_line, "_IS_WINDOWS", is_windows)
    assert command_line.split(command) == words


@pytest.mark.parametrize(
    ("command", "first_line", "mode", "advice"),
    [
        ("bot", "#!/bin/sh", 0o755, "'bot' is in this folder, not on the PATH: write ./bot$"),
        ("./bot", "#!/bin/sh", 0o644, r"'./bot' is not executable: run chmod \+x ./bot$"),
        ("bot", "#!/bin/sh", 0o644, r"chmod \+x bot; and it is in this folder.*write ./bot$"),
        ("./bto", "#!/bin/sh", 0o755, "there is no file './bto'"),
        ("bto", "#!/bin/sh", 0o755, "'bto' is not on the PATH$"),
        ("./", "#!/bin/sh", 0o755, "is a folder"),
        ("./bot", "import json", 0o755, "a script needs a first line like #!"),
        ("./bot", "#!/bin/sh\r", 0o755, "ends in CRLF"),
    ],
)
def test_a_command_that_cannot_run_is_told_its_cure(in_folder, command, first_line, mode, advice):
    Path("bot").write_text(first_line + "\n")
    Path("bot").chmod(mode)
    with pytest.raises((ValueError, BotFault), match=advice):
        arena(f"exec:{command}", "greedy", deals=1)


@pytest.mark.slow
def test_the_javascript_example_gives_one_result_on_any_number_of_cores(tienlen):
    example = ROOT / "examples" / "bot.js"
    assert len(example.read_text().splitlines()) < 30
    bot = shlex.quote(f"exec:{shlex.join([need('node'), str(example)])}")
    one, two = (tienlen(f"arena {bot} random --deals 110 --json --jobs {n}").stdout for n in (1, 2))
    assert one == two and json.loads(one)["coins_per_deal"] > json.loads(one)["ci95"]


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 2])
def test_the_time_limit_stops_a_python_bot_whatever_it_does(tienlen, tmp_path, jobs):
    done = tienlen(f"arena mine:Stalls greedy --deals 40 --move-seconds 2 --jobs {jobs}", status=1)
    assert "the bot mine:Stalls in seat 0 (deal 12, move" in done.stderr
    assert "within 2 s" in done.stderr and "deals         10," in done.stderr
    wait_for(lambda: not any(map(is_running, pids(tmp_path, "stalled-"))))


@pytest.mark.slow
def test_a_time_limit_changes_no_result_and_names_a_bot_that_dies(tienlen):
    line = "arena mine:First easy --deals 12 --json"
    assert tienlen(f"{line} --move-seconds 60").stdout == tienlen(line).stdout
    died = tienlen("arena mine:Exits easy --deals 2 --move-seconds 60", status=1).stderr
    assert "mine:Exits in seat 0 (deal 1, move" in died and "ended its process" in died


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_run_that_is_stopped_ends_every_program(tienlen, tmp_path, stop, jobs):
    command = [*TIENLEN, "arena", spec("stalls-late"), "greedy", "--json", "--jobs", str(jobs)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=tmp_path, start_new_session=True, **pipes) as run:
        wait_for(lambda: len(pids(tmp_path, "stalled-")) == jobs)
        if stop == signal.SIGINT:
            time.sleep(1)  # for the first batch's result to come back from its worker
        (os.killpg if stop == signal.SIGINT else os.kill)(run.pid, stop)
        output, errors = run.communicate(timeout=120)
    wait_for(lambda: not any(map(is_running, pids(tmp_path, "stalled-"))))
    if stop == signal.SIGINT:
        assert (run.returncode, json.loads(output)["deals"]) == (130, 50)
        assert "Stopped after 50 of 1,000 deals" in errors and "Traceback" not in errors
