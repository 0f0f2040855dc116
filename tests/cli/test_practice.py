"""`tienlen hint`, `drill`, the tutor, and the mistakes in `stats`."""

import json
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.cli.playing import of_type, play, run, written
from tests.cli.terminal import terminal
from tests.cli.test_analyze import BLUNDER, keys_in
from tests.support import ROOT, TIENLEN
from tienlen import Rules
from tienlen.cards import with_symbols
from tienlen.coach.progress import Mistake, Summary, progress_of
from tienlen.coach.schedule import WAIT_SECONDS
from tienlen.script import read_script, write_record
from tienlen_cli.storage import reviews
from tienlen_cli.storage.drills import DrillFile
from tienlen_cli.storage.server_games import keep_deal

SAMPLE = Path(__file__).with_name("samples") / "practice-1"  # a saved BLUNDER, reviewed and drilled
REAL_TABLE = """\
hand 0: 3s 4h 5d 6s 6c 6d 7s 7d 9s 10s Qd Kh 2c
hand 1: ?
hand 2: ?
hand 3: ?
0: 3s 4h 5d
1: 8c 9c 10c
2: pass
3: pass
0: pass
1: 4s
2: 8d
3: Jd
"""


@pytest.fixture
def saved(private_home):
    """A home with one saved deal, in which the player passed instead of going out."""
    (private_home / "games").mkdir(parents=True, exist_ok=True)
    (private_home / "games" / "game-0001.txt").write_text(write_record(read_script(BLUNDER)))
    return private_home


def mistakes():
    return json.loads(run("stats", "--json").stdout)["mistakes"]


def test_hint_refuses_where_it_has_nothing_to_say(tmp_path):
    for text, flags, words in [
        (BLUNDER, [], "--at"),
        (REAL_TABLE, ["--at", "1:2"], "seat 1 is to move, and its hand is not known"),
    ]:
        result = run("hint", written(tmp_path, text), *flags)
        assert (result.exit_code, result.stdout) == (1, "") and words in result.stderr
    assert "not known" in run("analyze", written(tmp_path, REAL_TABLE), "--seat", 2).stderr


@pytest.mark.slow
def test_hint_says_what_why_says(tmp_path):
    script = written(tmp_path, BLUNDER)
    [why] = of_type(play("--from", script, "--at", "1:5", typed="why\n"), "message")
    assert (
        why["text"].split()
        == run("hint", script, "--at", "1:5").stdout.split()[-len(why["text"].split()) :]
    )
    found = json.loads(run("hint", script, "--at", "1:5", "--json").stdout)
    assert [move["cards"] for move in found["moves"]] == [["2h"], []]
    assert (found["reason"]["code"], found["plan"]["places"]) == ("missed_sure_win", [1, 0])
    documented = re.findall(r"`(\w+)`", (ROOT / "docs" / "coach.md").read_text(encoding="utf-8"))
    assert keys_in(found) <= set(documented)


@pytest.mark.slow
def test_a_terminal_hints_the_coachs_move_and_a_pipe_the_instant_one(tmp_path):
    from tienlen.bots.hints import hints
    from tienlen.coach.analysis import advise_on

    for seed in range(99):
        script = f"seed {seed}\nopener 0\n"
        view = read_script(script).deal.view(0)
        if view.turn == 0 and advise_on(view)[0].best != hints(view)[0]:
            break
    path = written(tmp_path, script)
    subprocess.run([sys.executable, "-m", "tienlen.bots.precompile"], check=True)
    assert of_type(play("--from", path, typed="g\n"), "hint")[0]["cards"] == [*hints(view)[0].cards]
    with terminal("play", "--from", path, TERM="dumb") as game:
        game.wait("Your lead")
        game.enter("g")
        game.wait(f"Hint: {with_symbols(advise_on(view)[0].best.cards)}")
        game.enter("quit")
        assert game.finish() == 0


@pytest.mark.slow
def test_the_coach_needs_only_one_hand_and_shows_no_other(tmp_path):
    script = written(tmp_path, REAL_TABLE)
    seen = set(re.findall(r"\b(?:10|[2-9JQKA])[scdh]\b", REAL_TABLE))
    for command in ("hint", "analyze"):
        text = run(command, script, "--json").stdout + run(command, script, "--ascii").stdout
        assert {"6s"} < set(re.findall(r"\b(?:10|[2-9JQKA])[scdh]\b", text)) <= seen


def test_stats_never_reviews_and_says_how_to(saved):
    command = [TIENLEN[0], "-X", "importtime", *TIENLEN[1:], "stats"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert "tienlen analyze --new" in done.stdout and "numba" not in done.stderr
    assert (mistakes()["not_reviewed"], mistakes()["coins_lost_per_deal"]) == (1, None)


@pytest.mark.slow
def test_a_review_is_remembered_for_stats(saved):
    found = json.loads(run("analyze", "--new", "--json").stdout)
    assert (mistakes()["reviewed"], mistakes()["not_reviewed"]) == (1, 0)
    assert mistakes()["coins_lost"] == [pytest.approx(found["coins_lost_per_deal"], abs=0.02)]
    assert "missed_sure_win" in [kind["code"] for kind in mistakes()["kinds"]]
    assert "No saved deal is waiting" in run("analyze", "--new").stdout
    size = (saved / "reviews.jsonl").stat().st_size
    run("analyze")
    assert (saved / "reviews.jsonl").stat().st_size == size


@pytest.mark.slow
def test_a_deal_that_you_took_over_from_a_bot_is_reviewed_once(private_home):
    script = BLUNDER.replace("seats human", "seats medium")
    script = script.replace("\nAs\n", "\nseats human greedy\nAs\n")
    assert script.count("seats") == 2
    keep_deal("table", read_script(script).entry, 0)
    assert "Review of deal" in run("analyze", "--new").stdout
    assert "No saved deal is waiting" in run("analyze", "--new").stdout


def test_the_first_formats_of_reviews_and_drills_open(private_home):
    shutil.copytree(SAMPLE, private_home, dirs_exist_ok=True)
    page = run("stats").stdout
    assert re.search(r"Missing a sure way out +×1", page) and re.search(
        r"You, over 1 deal +\d", page
    )
    log = DrillFile().schedule
    [script] = log.due(time.time())
    assert read_script(script).deal.hands[0] == ("2h",) and len(log.answered) == 2


@pytest.mark.parametrize(
    "damage", [b'{"version": 1, "deal": "x", "mis', b"\xff\xfe", b"[]", b"null"]
)
def test_damage_costs_only_what_is_damaged(private_home, damage, capsys):
    shutil.copytree(SAMPLE, private_home, dirs_exist_ok=True)
    whole = reviews.summaries()
    path = private_home / "reviews.jsonl"
    path.write_bytes(damage + path.read_bytes())
    assert reviews.summaries() == whole != {}
    (private_home / "drills.json").write_bytes(damage)
    assert DrillFile().schedule.missed == {} and "drills.json" in capsys.readouterr().err
    assert (private_home / "drills.json.damaged").read_bytes() == damage


def test_a_missed_position_comes_back_until_it_is_solved_twice():
    def answer(is_solved, now=1000.5):
        DrillFile().record("key", "script", now, is_solved=is_solved, is_own=False)
        return DrillFile().schedule.due(now)

    assert [answer(True), answer(False), answer(True)] == [[], ["script"], []]
    later = 1000 + WAIT_SECONDS[-1]
    assert DrillFile().schedule.due(later) == ["script"]
    assert answer(True, later) == [] and DrillFile().schedule.missed == {}


@pytest.mark.slow
def test_a_drill_sets_your_own_mistake_first_and_again_if_you_miss_it(saved):
    run("analyze", "--new")
    first = run("drill", "--positions", 1, typed="nonsense\n3s\n?\nhint\n").stdout
    assert "from one of your games" in first and first.count("Your move") == 4
    assert first.count("Type cards to play them") == 1
    assert "The best move is 2♥" in first and "0 of 1" in first
    second = run("drill", "--positions", 1, typed="2h\n").stdout
    assert "missed it before" in second and "Right: 2♥" in second and "1 of 1" in second
    assert "missed it before" not in run("drill", typed="quit\n").stdout


@pytest.mark.slow
def test_a_drill_that_was_left_open_keeps_what_another_has_recorded(saved, start):
    run("analyze", "--new")
    left_open = start("drill", "--json", "--positions", 1)
    left_open.event("turn")
    run("drill", "--seed", "club", "--positions", 1, typed="hint\n")
    left_open.send("hint")
    left_open.child.wait()
    assert len(DrillFile().schedule.missed) == 2


@pytest.mark.slow
def test_a_wrong_answer_gets_its_price_and_its_reason(private_home):
    shutil.copytree(SAMPLE, private_home, dirs_exist_ok=True)
    page = run("drill", "--positions", 1, typed="b\n").stdout
    assert re.search(r"A pass loses \d+\.\d coins", page) and "2♥ is a sure way" in page


@pytest.mark.slow
def test_a_seed_sets_everyone_the_same_positions(saved):
    def drilled(seed):
        return run("drill", "--seed", seed, "--positions", 2, typed="hint\nhint\n").stdout

    first = drilled("club")
    run("analyze", "--new")
    assert first.count("The best move is") == 2
    assert drilled("club") == first != drilled("other")


@pytest.mark.slow
def test_the_tutor_stops_a_costly_move_once(tmp_path):
    def moves(typed):
        events = play("--from", written(tmp_path, BLUNDER), "--at", "1:5", typed=typed)
        start = events.index(of_type(events, "turn")[0])
        mine = [e for e in of_type(events[start:], "play", "pass", "error") if not e.get("seat")]
        return [event.get("code", event["type"]) for event in mine]

    assert moves("tutor on\npass\n2h\n") == ["costly_move", "play"]
    assert moves("tutor on\npass\npass\n") == ["costly_move", "pass"]
    assert moves("tutor on\n2h\n") == ["play"]
    assert moves("tutor on\ntutor off\npass\n") == ["pass"]


@pytest.mark.slow
def test_the_tutor_why_hint_and_analyze_give_one_verdict():
    script, at = ROOT / "tests/coach/samples/early-two.txt", ("--at", "1:15")
    asked = json.loads(run("hint", script, *at, "--move", "2h", "--json").stdout)["asked"]
    [deal] = json.loads(run("analyze", script, "--json").stdout)["deals"]
    reviewed = deal["choices"][-1]
    assert (asked["loss"], asked["reason"]["code"]) == (
        reviewed["loss"],
        reviewed["mistake"]["code"],
    )
    events = play("--from", script, *at, typed="tutor on\n2h\nwhy\nwhy 2 details\nwhy 3s\n")
    stopped, refused = of_type(events, "error")
    _, why, details = (" ".join(event["text"].split()) for event in of_type(events, "message"))
    loss = re.search(r"2♥ loses (\S+) coins", stopped["message"])
    assert float(loss[1]) == pytest.approx(asked["loss"], abs=0.06)
    assert f"{loss[0]} against a pass. {asked['reason']['message']}" in why
    assert not {"%", "±"} & set(why) and {"%", "±"} <= set(details)
    assert refused["code"] == "card_not_held"


@pytest.mark.slow
def test_a_program_takes_a_drill_on_a_theme():
    flags = "--seed", 1, "--positions", 1, "--theme", "blocking", "--json"
    turn, error, again, answer = map(
        json.loads, run("drill", *flags, typed="x y\nhint\n").stdout.splitlines()[:4]
    )
    assert (turn["type"], error["type"], again) == ("turn", "error", turn)
    assert answer == {
        "type": "answer",
        "correct": False,
        "best": answer["best"],
        "theme": "blocking",
    }
    line = " ".join(answer["best"]) or "pass"
    assert json.loads(run("drill", *flags, typed=line).stdout.splitlines()[1])["correct"]


def test_mistakes_at_any_prices_are_counted_on_one_scale():
    dear = " ".join(f"{name}={10 * price}" for name, price in Rules().prices.items())
    deals = {
        rules: Summary((Mistake(1, "needless_pass", loss),), f"rules {rules}\n\ndeal")
        for rules, loss in (("standard", 4), (dear, 40))
    }
    assert progress_of(list(deals), deals).losses == pytest.approx([4, 4])
