"""The `tienlen` command itself: help, completion, and how a run ends."""

import os
import signal
import subprocess
import sys

import pytest

import tienlen
from tests.support import TIENLEN
from tienlen import Deal
from tienlen_cli.main import COMMANDS

LONG_RUN = [*TIENLEN, "replay", "--seed", "1", "--level", "greedy", "--deals", "1000000"]


def run(*args, command=TIENLEN, **env):
    return subprocess.run([*command, *args], env=os.environ | env, capture_output=True, timeout=120)


def test_help_lists_every_command_and_imports_none():
    done = run("--help", command=[sys.executable, "-v", *TIENLEN[1:]])
    assert done.returncode == 0
    assert all(f"\n  {name} ".encode() in done.stdout for name in COMMANDS)
    assert b"import 'click'" in done.stderr
    for module in ("tienlen_cli.commands", "grpc", "numpy"):
        assert f"import '{module}'".encode() not in done.stderr


def test_version():
    assert run("--version").stdout.decode() == f"tienlen {tienlen.__version__}\n"


def test_an_unknown_command_is_wrong_usage():
    done = run("repaly")
    assert (
        done.returncode == 2 and b"No such command 'repaly'. Did you mean 'replay'?" in done.stderr
    )


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("tienlen r", ["ranking", "replay", "rules"]),
        ("tienlen replay --ex", ["--explain"]),
        ("tienlen replay --level e", ["easy", "expert"]),
        ("tienlen replay --rules count-cards,tw", ["count-cards,two-players"]),
    ],
)
def test_shell_completion(words, offered):
    done = run(
        _TIENLEN_COMPLETE="bash_complete", COMP_WORDS=words, COMP_CWORD=str(words.count(" "))
    )
    assert done.stdout.decode().split() == [f"plain,{word}" for word in offered]


def test_a_locale_without_unicode_gets_letters_and_the_same_deal():
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert run("--help", **ascii_only).returncode == 0
    done = run("replay", "--seed", "Tết", **ascii_only)
    assert done.returncode == 0
    assert "seed: Tet" in done.stdout.decode("ascii")
    assert " ".join(Deal.from_seed("Tết").hands[0]) in done.stdout.decode("ascii")


def test_a_reader_that_leaves_ends_the_run_quietly():
    with subprocess.Popen(LONG_RUN, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.readline()
        child.stdout.close()
        assert (child.wait(120), child.stderr.read()) == (0, b"")


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_reader_that_leaves_does_not_cut_the_record_short(flags, tmp_path):
    command = [*LONG_RUN[:-1], "100", "--record", tmp_path / "game.txt", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.readline()
        child.stdout.close()
        assert (child.wait(120), child.stderr.read()) == (0, b"")
    assert (tmp_path / "game.txt").read_text().count("\ndeal ") == 100


def test_ctrl_c_ends_the_run_quietly():
    with subprocess.Popen(LONG_RUN, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.readline()
        child.send_signal(signal.SIGINT)
        assert (child.communicate(timeout=120)[1], child.returncode) == (b"", 130)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_output_to_a_full_disk_is_one_line():
    with open("/dev/full", "w") as full:
        done = subprocess.run(LONG_RUN, stdout=full, stderr=subprocess.PIPE, timeout=120)
    assert (done.returncode, done.stderr) == (1, b"Error: No space left on device\n")


def test_closed_standard_streams_are_no_error():
    done = run("-c", '"$@" replay --seed 1 --step <&- >&-', "sh", *TIENLEN, command=["sh"])
    assert (done.returncode, done.stderr) == (0, b"")


def test_help_that_nobody_reads_is_no_error():
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as unread:
        done = subprocess.run([*TIENLEN, "--help"], stdout=unread, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (0, b"")


def test_rules_given_twice_add_up():
    done = run("replay", "--seed", "1", "--rules", "count-cards", "--rules", "two-players")
    assert done.stdout.startswith(b"Rules: two-players count-cards;")


def test_on_windows_wildcards_name_files_and_leave_a_seed_alone(tmp_path, monkeypatch):
    as_on_windows = """
import os, types, click.core, tienlen_cli.main
click.core.os = types.SimpleNamespace(**vars(os) | {"name": "nt"})
tienlen_cli.main.main()
"""
    monkeypatch.chdir(tmp_path)
    for name in ("b.txt", "a.txt"):
        (tmp_path / name).write_text("rules standard")
    command, home = [sys.executable, "-c", as_on_windows], str(tmp_path)
    both = run("replay", "~/*.txt", "--seed", "*.txt", command=command, HOME=home).stdout.decode()
    assert both.count("seed: *.txt\n") == 2 and both.index("a.txt <==") < both.index("b.txt <==")
    run("replay", "--seed", "$HOME", "--record=~/c.log", command=command, HOME=home)
    assert "seed $HOME\n" in (tmp_path / "c.log").read_text()
