"""`tienlen analyze`, and `review` and `why` in a game. Those that run the search are slow."""

import json
import os
import re
import shlex
import shutil
import time
from pathlib import Path

import pytest

from tests.cli.playing import of_type, play, run, written
from tests.cli.terminal import terminal
from tests.cli.test_saves import SAMPLE
from tests.support import ROOT
from tienlen_cli.storage.reviews import KEPT_SECONDS, keep_copy
from tienlen_service.server import background_server
from tienlen_service.settings import Settings

# At move 5, seat 0 can go out with its last card. It passes, and loses.
BLUNDER = """\
rules two-players no-instant-wins
seats human greedy
opener 0
hand 0: 3s 4s 5s 6s 7s 8s 9s 10s Js Qs Ks As 2h
hand 1: 3c 4c 5c 6c 7c 8c 9c 10c Jc Qc Kc Ac 2s
3s 4s 5s 6s 7s 8s 9s 10s Js Qs Ks
pass
As
2s
pass
3c 4c 5c 6c 7c 8c 9c 10c Jc Qc Kc Ac
"""


def keys_in(value):
    if isinstance(value, dict):
        return set(value).union(*map(keys_in, value.values()))
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()


def test_copies_of_reviewed_deals_expire_and_other_files_do_not():
    old, again, recent = (Path(keep_copy(text)) for text in ("old", "again", "recent"))
    (own := old.with_name("mine.txt")).write_text("mine")
    for path in (old, again, own):
        os.utime(path, (0, time.time() - KEPT_SECONDS - 60))
    keep_copy("again")
    assert set(own.parent.iterdir()) == {again, recent, own}


def test_what_cannot_be_reviewed_is_refused(tmp_path):
    script = written(tmp_path, BLUNDER)
    for flags, status in [
        ([], 1),
        ([tmp_path / "absent.txt"], 1),
        ([script, "--seat", 2], 2),
        ([script, "--deal", 2], 2),
        (["--deal", 2], 2),
        ([script, "--new"], 2),
    ]:
        result = run("analyze", *flags)
        assert (result.exit_code, result.stdout) == (status, "")


@pytest.mark.slow
def test_a_blunder_is_reported_with_the_command_that_leads_back_to_it(tmp_path):
    folder = tmp_path / "my games"
    folder.mkdir()
    result = run("analyze", written(folder, BLUNDER))
    assert "Reviewing deal 1" in result.stderr
    assert re.search(r"Move 5 lost \d+\.\d coins\n  Your hand: 2♥\n", result.stdout)
    assert "To beat: 2♠ · cards left: Lan (12)\n  Played: pass · better: 2♥" in result.stdout
    assert "┤" in result.stdout and "Coins lost per deal" in result.stdout
    retry = shlex.split(re.search(r"tienlen (play .* --at 1:5)\n", result.stdout)[1])
    turn = play(*retry[1:])[-1]
    assert (turn["hand"], turn["table"]) == (["2h"], ["2s"])
    assert run("analyze", folder / "position.txt").stdout == result.stdout


@pytest.mark.slow
def test_the_json_is_as_documented_and_follows_the_language():
    found = json.loads(run("analyze", "-", "--json", "--lang", "vi", typed=BLUNDER).stdout)
    (deal,) = found["deals"]
    choice = deal["choices"][-1]
    assert (deal["number"], deal["seat"], deal["net"], choice["move"]) == (1, 0, -40, 5)
    assert (choice["played"]["cards"], choice["best"]["cards"]) == ([], ["2h"])
    best, played = choice["best"]["coins"], choice["played"]["coins"]
    assert best > 20  # first place, and whatever 2s and bombs the other hand may hold
    assert choice["loss"] == pytest.approx(best - played, abs=0.02)
    assert found["coins_lost_per_deal"] == deal["coins_lost"] >= choice["loss"]
    assert deal["coins_from_cards"] - deal["coins_lost"] + deal["luck"] == pytest.approx(
        -40, abs=0.02
    )
    assert "hết bài" in choice["mistake"]["message"]
    assert play(*shlex.split(choice["mistake"]["retry"])[2:])[-1]["hand"] == ["2h"]
    documented = re.findall(r"`(\w+)`", (ROOT / "docs" / "coach.md").read_text(encoding="utf-8"))
    assert keys_in(found) <= set(documented)


@pytest.mark.slow
def test_a_deal_that_was_only_dealt_does_not_lower_the_mean(tmp_path):
    script = written(tmp_path, "seed 42\n" + BLUNDER + "deal\n")
    found = json.loads(run("analyze", script, "--json").stdout)
    (deal,) = found["deals"]
    assert found["coins_lost_per_deal"] == deal["coins_lost"] > 0
    page = run("analyze", script, "--deal", 2).stdout
    assert "no real choice" in page and "Coins lost" not in page


@pytest.mark.slow
def test_an_unfinished_deal_has_no_result(tmp_path):
    page = run("analyze", written(tmp_path, BLUNDER.partition("pass")[0])).stdout
    assert "unfinished" in page and "Result" not in page


@pytest.mark.slow
def test_with_no_file_it_takes_the_last_finished_deal(private_home):
    shutil.copytree(SAMPLE, private_home, dirs_exist_ok=True)
    assert "Bilan : donne 4" in run("analyze").stdout
    (deal,) = json.loads(run("analyze", "--deal", 1, "--seat", 1, "--json").stdout)["deals"]
    assert (deal["number"], deal["seat"], deal["net"]) == (1, 1, -40)


@pytest.mark.slow
def test_why_and_review_answer_alike_locally_and_on_a_server(tmp_path):
    flags = ["--from", written(tmp_path, "seed 42\n" + BLUNDER), "--at", "1:5"]
    typed = "review\nwhy\npass\nreview\n"
    events = play(*flags, typed=typed)
    why, review = (event["text"] for event in of_type(events, "message"))
    assert [event["code"] for event in of_type(events, "error")] == ["nothing_to_review"]
    assert re.fullmatch(
        r".*\n2♥ +\+\d+\.\d *\npass .*A pass loses \d+\.\d coins against 2♥\. 2♥ is a sure.*",
        why,
        re.S,
    )
    assert "Move 5 lost" in review
    with background_server(Settings(port=0, db=str(tmp_path / "tables.db"))) as port:
        remote = play(*flags, "--server", f"127.0.0.1:{port}", typed=typed)
    texts = [re.sub(r"\w+\.txt", "", event["text"]) for event in of_type(remote, "message")]
    assert texts == [why, re.sub(r"\w+\.txt", "", review)]


@pytest.mark.slow
def test_review_at_a_terminal_shows_progress_and_leaves_the_game_waiting(tmp_path):
    play("--seed", 42, typed="why\n")  # compiles the search, with no limit on the time
    with terminal("play", "--from", written(tmp_path, BLUNDER), columns=40, rows=50) as game:
        game.wait("Press Enter")
        game.enter("review")
        game.wait("Move 5 lost")
        game.wait("Press Enter")
        assert b"Thinking" in game.output or b"Reviewing" in game.output


@pytest.mark.parametrize(("control", "start"), [("why", "1:5"), ("review", "1:7")])
def test_ctrl_c_stops_the_coach_and_not_the_game(control, start, tmp_path):
    flags = ["--from", written(tmp_path, BLUNDER), "--at", start]
    with terminal("play", *flags, NUMBA_CACHE_DIR=str(tmp_path)) as game:
        game.wait("help")
        game.enter(control)
        game.wait("Compiling")
        game.wait("Ctrl-C stops it")
        game.send("\x03")
        game.wait(lambda: "Ctrl-C stops it" not in game.text)
        game.enter("tips")
        game.wait("Shed low single cards")
        game.enter("quit")
        assert game.finish() == 0
