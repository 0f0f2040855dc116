"""`tienlen replay`, as a real process."""

import json
import re
import subprocess

import pexpect
import pytest

from tests.cli.playing import run
from tests.game.faults import TRIALS
from tests.game.games import CASES, plain
from tests.support import ROOT, TIENLEN
from tienlen import Deal
from tienlen.script import read_script

SIXTY = ROOT / "tests" / "cases" / "match-of-60-deals.txt"
GREEDY = ("--seed", 42, "--level", "greedy")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def replay(*args, input="", status=0):
    done = subprocess.run(
        [*TIENLEN, "replay", *map(str, args)],
        input=input,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert done.returncode == status and "Traceback" not in done.stderr, done.stderr
    return done


def events(*args, **how):
    return [json.loads(line) for line in replay("--json", *args, **how).stdout.splitlines()]


def of_type(told, *types):
    return [event for event in told if event["type"] in types]


def told_by(script):
    return plain(event for entry in read_script(script).entries for event in entry.events())


def test_every_case_passes_and_each_coin_has_its_reason():
    done = replay(*CASES)
    assert done.stderr == f"{len(CASES)} of {len(CASES)} scripts passed.\n"
    text = re.sub(" +", " ", done.stdout)
    for words in [
        "must play 3♠, the lowest card dealt",
        "beats A♠ by suit",
        "pass had no play",
        "pass asked again in case of four pairs",
        "after passing (four-pairs-anytime)",
        ", with 40 from the chop before",
        "the last chop is handed back",
        "20: last place",
        "10: third place",
        "20: fine for being frozen",
        "13 cards left, at 4 each",
        "INSTANT WIN, a dragon",
        "out of coins: back to 1,000",
        ", who went out.",
        "Redeal: no places",
    ]:
        assert words in text
    priced = re.findall(r"(\d+): (.*\(\d+\).*)", text)
    assert len(priced) > 10
    for coins, bill in priced:
        assert int(coins) == sum(map(int, re.findall(r"(?:\(|with )(\d+)", bill)))


@pytest.mark.parametrize(
    ("environment", "flags", "wanted"),
    [
        ({"FORCE_COLOR": "1"}, [], "3♠ \x1b[91m4♥\x1b[0m"),
        ({"FORCE_COLOR": "1", "NO_COLOR": "1"}, [], "\x1b[1mDeal 1\x1b[0m\n"),
        ({"FORCE_COLOR": "1", "TERM": "dumb"}, [], "\nDeal 1\n"),
        ({"LC_ALL": "C"}, [], "coins  3s 4h 5d"),
        ({}, ["--ascii", "--lang", "vi"], "Ghe 0 di dau"),
        ({"LANG": "fr_FR.UTF-8"}, [], "Seat 0 opens"),
        ({}, ["--lang", "fr"], "   1  siège 0  3♠                 carte seule, en entame"),
    ],
)
def test_the_terminal_and_the_language(environment, flags, wanted, monkeypatch):
    for name, value in ({"TERM": "xterm"} | environment).items():
        monkeypatch.setenv(name, value)
    assert wanted in run("replay", "-", *flags, typed="seed 42\n3s\n").stdout


def test_a_deal_as_people_read_it():
    script = """rules two-players
        note name-0 Lan
        deal 3
        seats human hard
        hand 0: 3s 4s 5s 6s 7s 8s 9s 10s Js Qs Ks 2s 2h
        hand 1: 3c 4c 4d 5c 5d 6c 6d 8c 10c Qc Kc Ac 2c
        3s
        3c
        2h
        4c 4d 5c 5d 6c 6d
        pass
        seats human easy
        note undo
        Ac
    """
    assert replay("-", input=script).stdout.split("\n") == [
        "Rules: two-players",
        "      note name-0 Lan",
        "",
        "Deal 3",
        "      seat 0  human  1000 coins  3♠ 4♠ 5♠ 6♠ 7♠ 8♠ 9♠ 10♠ J♠ Q♠ K♠ 2♠ 2♥",
        "      seat 1  hard   1000 coins  3♣ 4♣ 4♦ 5♣ 5♦ 6♣ 6♦ 8♣ 10♣ Q♣ K♣ A♣ 2♣",
        "",
        "Seat 0 opens, and must play 3♠, the lowest card dealt.",
        "   1  seat 0  3♠                 single, led",
        "   2  seat 1  3♣                 single, 3♣ beats 3♠ by suit",
        "   3  seat 0  2♥                 single, 2♥ beats 3♣",
        "   4  seat 1  4♣ 4♦ 5♣ 5♦ 6♣ 6♦  3 pairs in a row, chops 2♥",
        "      seat 0 pays seat 1 20: 2♥ chopped",
        "   5  seat 0  pass               had no play",
        "",
        "Seat 1 leads: the others passed.",
        "      seat 0 holds 4♠ 5♠ 6♠ 7♠ 8♠ 9♠ 10♠ J♠ Q♠ K♠ 2♠",
        "      seat 1 holds 8♣ 10♣ Q♣ K♣ A♣ 2♣",
        "      playing from here: human easy",
        "      note undo",
        "   6  seat 1  A♣                 single, led",
        "",
        "Stopped before move 7 of deal 3.",
        "      seat 0   -20   980 coins  4♠ 5♠ 6♠ 7♠ 8♠ 9♠ 10♠ J♠ Q♠ K♠ 2♠",
        "      seat 1   +20  1020 coins  8♣ 10♣ Q♣ K♣ 2♣",
        "Seat 0 is to beat seat 1's A♣.",
        "Legal: 2♠, pass",
        "",
    ]


def test_json_is_the_engines_events():
    assert events(SIXTY) == told_by(SIXTY.read_text())


def test_faults_of_other_programs(tmp_path):
    for name, trial in TRIALS.items():
        (tmp_path / name).write_text(trial.script(), "utf-8")
    errors = {}
    for event in events(*TRIALS, status=1):
        if event["type"] == "script":
            name = event["file"]
            errors[name] = None
        elif event["type"] == "error":
            errors[name] = event["code"]
            assert event["message"].startswith(f"{name}:{len(TRIALS[name].moves) + 7}: ")
    assert errors == {name: trial.code for name, trial in TRIALS.items()}


def test_a_blank_line_is_not_a_pass():
    assert [event["type"] for event in events("-", input="seed 42\n3s\n\n \n")] == ["deal", "play"]


def test_a_failed_check_comes_after_the_play_that_led_to_it(tmp_path):
    (tmp_path / "bad.txt").write_text("seed 42\n3s\nexpect net 0 0 0 5\npass\n")
    done = replay("bad.txt", "--record", "out.txt", status=1)
    assert done.stderr == "Error: bad.txt:3: expected net 0 0 0 5, actual: 0 0 0 0\n"
    assert "Stopped before move 2 of deal 1." in done.stdout
    assert not (tmp_path / "out.txt").exists()


def test_at_may_stop_short_of_a_fault_but_not_past_it():
    script = "seed 42\n3s\npass\n2: 3s\npass\n"
    assert "<stdin>:4: seat 2 does not hold 3♠" in replay("-", "--at", "1:3", input=script).stderr
    replay("-", "--at", "1:4", input=script, status=1)


def test_bots_play_a_seed_and_its_record_replays_without_them(tmp_path):
    told = events("--seed", " Tết #1", "--deals", 3, "--rules", "three-players", "--record", "r")
    assert told[0]["hands"] == list(map(list, Deal.from_seed(" Tết #1").hands[:3]))
    assert len(of_type(told, "deal_end")) == 3
    assert "seats medium medium medium\n" in (tmp_path / "r").read_text("utf-8")
    assert events("r") == told


def test_one_deal_is_cut_out_as_a_test(tmp_path):
    told = events(SIXTY, "--deal", 7, "--record", "seven.txt")
    assert told == plain(read_script(SIXTY.read_text()).entries[6].events())
    cut = (tmp_path / "seven.txt").read_text()
    assert told_by(cut) == told
    assert f"expect net {' '.join(map(str, told[-1]['net']))}\n" in cut


def test_deal_and_at_reach_into_a_seeded_game():
    whole = events(*GREEDY, "--deals", 3)
    start = whole.index(of_type(whole, "deal")[2])
    assert events(*GREEDY, "--deal", 3) == whole[start:]
    stopped = events(*GREEDY, "--at", "3:3")
    assert stopped == whole[: start + 3]
    assert events(*GREEDY, "--at", "3:3", "--finish") == whole


def test_finish_plays_on_with_the_scripts_bots_unless_level_overrides_them(tmp_path):
    script = "seed 42\nseats human greedy random easy\n3s\npass\n"
    told = events("-", "--finish", "--record", "a", input=script)
    assert told[:3] == told_by(script) and told[-1]["type"] == "deal_end"
    assert "1: pass\nseats medium greedy random easy\n" in (tmp_path / "a").read_text()
    told = events("a", "--at", "1:1", "--finish", "--level", "GREEDY")
    assert told == events(*GREEDY)


def test_explain_gives_the_same_account_of_a_game_and_of_its_record():
    told = events("--seed", 42, "--explain", "--record", "r")
    weighed, moves = of_type(told, "explain"), of_type(told, "play", "pass")
    assert [
        (event["move"], event["seat"], event["candidates"][0]["cards"]) for event in weighed
    ] == [(number, move["seat"], move.get("cards", [])) for number, move in enumerate(moves, 1)]
    assert events("r", "--explain") == told
    assert [event for event in told if event not in weighed] == events("--seed", 42)


def test_explain_skips_people_unless_a_level_is_asked_for_its_opinion():
    script = "seed 42\nseats human greedy greedy greedy\n3s\n"
    assert "Add --level" in replay("-", "--explain", input=script).stderr
    shown = replay("-", "--explain", "--level", "greedy", input=script).stdout
    assert "and would have chosen 3♠ 4♥ 5♦ 6♠ 7♠" in shown
    assert re.search(r"\* 3♠ +-\d", shown)


def test_a_flag_loads_a_bot_and_a_script_never_does(tmp_path):
    (tmp_path / "mine.py").write_text(
        "open('imported', 'w').close()\n"
        "print('loading')\n"
        "class Last:\n"
        "    def choose(self, view): print('thinking'); return view.legal_moves()[-1]\n"
    )
    script = "seed 42\nseats mine:Last easy easy easy\n"
    assert "choose one with --level" in replay("-", "--finish", input=script, status=1).stderr
    replay("-", "--explain", input=script + "3s")
    assert not (tmp_path / "imported").exists()
    told = events("-", "--finish", "--level", "mine:Last", "--record", "r", input=script)
    assert len(of_type(told, "frozen")) == 3
    assert events("r") == told


def test_a_faulty_bot_leaves_a_script_that_leads_up_to_it(tmp_path):
    (tmp_path / "mine.py").write_text("class Stuck:\n    def choose(self, view): return '3s'\n")
    done = replay("--seed", 42, "--level", "mine:Stuck", status=1)
    assert "you do not hold 3♠" in done.stderr
    assert read_script(done.stderr[done.stderr.index("tienlen 1") :]).deal.turn == 1


@pytest.mark.parametrize(("keys", "moves"), [("\n\nq\n", 2), ("\nc\nq\n", None), ("", None)])
def test_step_reads_a_line_before_each_move(keys, moves, tmp_path):
    told = events(*GREEDY, "--step", "--record", "r", input=keys)
    assert told == told_by((tmp_path / "r").read_text())
    assert len(of_type(told, "play", "pass")) == moves if moves else told[-1]["type"] == "deal_end"


def test_step_asks_the_terminal_when_the_script_is_piped_in():
    command = ["-c", 'printf "seed 42\\n3s\\npass\\n" | "$@" replay - --step', "sh", *TIENLEN]
    child = pexpect.spawn("sh", command, encoding="utf-8", timeout=120)
    child.expect_exact("q: quit")
    assert "\x1b[91m4♥" in child.before and "single" not in child.before
    child.sendline("")
    child.expect_exact("q: quit")
    assert "single, led" in child.before and "pass" not in child.before
    child.sendline("q")
    child.expect(pexpect.EOF)
    assert child.wait() == 0


@pytest.mark.parametrize(
    ("args", "words"),
    [
        ([], "name a script"),
        (["-", "--seed", 43], "<stdin>:1: the script's seed is '42', not '43'"),
        (["-", "--rules", "count-cards"], "rules are 'standard', not 'count-cards'"),
        (["-", "--rules", "week-quad"], "the nearest known one is weak-quad"),
        (["-", "--at", "1:9"], "deal 1 never gets past 1:2"),
        (["-", "--at", "1:0"], "DEAL:MOVE"),
        (["-", "--deal", 2], "no deal 2, only deal 1"),
        (["-", "--deals", 2], "--deals goes with --seed"),
        (["-", "-"], "only once"),
        (["a", "b", "--record", "c"], "one script at a time"),
        (["--seed", "a\nb"], "one line"),
        (["--seed", 1, "--deals", 0], "from 1 to"),
        (["--seed", 1, "--deals", 2, "--deal", 3], "never reaches deal 3"),
        (["--seed", 1, "--at", 2, "--deal", 3], "stops before deal 3"),
        (["--seed", 1, "--deals", 10**6, "--record", "r"], "a record holds at most"),
        (["--seed", 42, "--at", "1:999"], "deal 1 never gets past"),
        (["--seed", 1, "--level", "best"], "unknown bot 'best'"),
        (["--seed", 1, "--level", "absent:Bot"], "cannot load the bot absent:Bot"),
    ],
)
def test_wrong_usage(args, words):
    assert words in replay(*args, input="seed 42\nrules standard\n3s", status=2).stderr


def test_each_bad_file_gets_one_line_and_the_rest_still_run(tmp_path):
    (tmp_path / "folder").mkdir()
    (tmp_path / "photo").write_bytes(b"\x89PNG\r\n\x1a\n\0\0")
    (tmp_path / "new\nname").write_text("tienlen 2\nshuffle riffle")
    (tmp_path / "Tết à 4.txt").write_text("seed 42\r\n3♠", "utf-16")
    done = replay("absent", "folder", "photo", "new\nname", "Tết à 4.txt", status=1)
    assert done.stderr.splitlines() == [
        "Error: absent: No such file or directory",
        "Error: folder: this is a folder, not a script",
        "Error: photo:3: this is a binary file, not a script",
        "Error: new�name:1: format version 2 is newer than this release reads: upgrade tienlen",
        "1 of 5 scripts passed.",
    ]
    assert "==> Tết à 4.txt <==" in done.stdout


def test_record_destroys_nothing_unless_forced_and_never_the_script(tmp_path):
    script = tmp_path / "game.txt"
    script.write_text("seed 42 # mine\n")
    assert replay("--seed", 1, "--record", script, status=1).stdout == ""
    replay("game.txt", "--record", script, "--force", status=1)
    with script.open() as piped:
        command = [*TIENLEN, "replay", "-", "--record", "game.txt", "--force"]
        assert subprocess.run(command, stdin=piped, capture_output=True).returncode == 1
    assert script.read_text() == "seed 42 # mine\n"
    replay("--seed", 1, "--record", script, "--force")
    assert script.read_text().startswith("tienlen 1\nseed 1\n")


def test_a_record_on_standard_output_stands_alone():
    record = replay(SIXTY, "--deal", 7, "--record", "-").stdout
    assert told_by(record) == events(SIXTY, "--deal", 7)
