"""Rated tables, today's deals, the ranking, and bots that play a seat on a server."""

import json
import shlex
import sys

import pytest

from tests.cli.playing import PATIENCE, of_type, run
from tests.cli.terminal import terminal
from tests.cli.test_profiles import play, players, profile
from tests.service.servers import wait_until
from tienlen.script import read_script
from tienlen_cli.storage.settings import UserSettings
from tienlen_cli.values import public_bot_name

# It logs each line's type, plays the first legal move, and misbehaves at its third turn if told to.
PROGRAM = """
import json, sys, time
turns, fault = 0, "".join(sys.argv[2:])
for line in sys.stdin:
    message = json.loads(line)
    print(line, end="", file=open(sys.argv[1], "a"), flush=True)
    if message["type"] == "turn":
        turns += 1
        if turns == 3:
            exec(fault)
        print(json.dumps(message["legal"][0]), flush=True)
"""


@pytest.fixture(autouse=True)
def quick_expert(monkeypatch):
    """The real one would have to be compiled."""

    async def run_long(self, work, seed, rules, number, opponents):
        return number

    monkeypatch.setattr("tienlen_service.workers.Workers.run_long", run_long)


@pytest.fixture
def program(tmp_path):
    (tmp_path / "first.py").write_text(PROGRAM)
    words = [sys.executable, str(tmp_path / "first.py"), str(tmp_path / "lines")]
    return lambda *fault: "exec:" + shlex.join([*words, *fault])


def ranking(server, *flags):
    return json.loads(run("ranking", "--server", server, "--json", *flags).stdout)["ranking"]


def test_a_rated_deal_shows_the_rating_and_enters_the_ranking(page, start):
    assert ranking(page) == [] and "Nobody" in run("ranking", "--server", page).stdout
    game = start("play", page, "--rated", "--name", "Lan", "--deals", 2, "--json")
    (one, first), (two, second) = ((game.play_out(), game.event("rating")) for _ in range(2))
    assert game.child.wait(PATIENCE) == 0
    assert (first["change"], second["change"]) == (None, second["rating"] - first["rating"])
    own = profile(page)
    assert (own["deals"], own["rated_deals"], own["rating"]) == (2, 2, second["rating"])
    [row] = ranking(page)
    expected = {"id": own["id"], "name": "Lan", "rating": own["rating"], "deals": 2}
    assert row.items() >= expected.items() and row["provisional"] is True
    assert row["coins_per_deal"] == (one["net"][0] + two["net"][0]) / 2
    assert ranking(page, "--since", "2000-01-01") == [row]
    assert ranking(page, "--since", "2999-01-01") == []
    shown = run("ranking", "--server", page).stdout
    assert f"Lan #{own['id']}" in shown and shown.index("expert") < shown.index("easy")


@pytest.mark.parametrize("flag", ["--rated", "--daily"])
def test_a_contest_has_no_help_even_alone(server, flag, monkeypatch):
    monkeypatch.setattr(UserSettings, "tutor", True)
    monkeypatch.setattr("tienlen_cli.session.controls.coaching._judged", pytest.fail)
    events = play(server, flag, typed="hint\nwhy\ntutor on\nredeal\nhelp\n" + "pass\n" * 3)
    codes = [error["code"] for error in of_type(events, "error")]
    assert codes[:4] == ["hints_off"] * 3 + ["not_allowed"]
    [listed] = [one["text"] for one in of_type(events, "message") if "sort" in one["text"]]
    assert not {"hint", "why", "tutor", "redeal", "pause"} & set(listed.split())


def test_a_rated_deal_that_is_running_is_returned_to(server, start):
    first = start("play", "--server", server, "--rated", "--json")
    hand = first.event("turn")["hand"]
    refused = run("play", "--server", server, "--rated")
    assert refused.exit_code == 1 and "rated deal" in refused.stderr
    first.send("quit")
    assert first.child.wait(PATIENCE) == 0
    assert of_type(play(server, "--rated"), "turn")[0]["hand"] == hand


def test_a_bot_is_told_the_way_back_as_itself(server, start):
    opened = run("play", "--server", server, "--bot", "easy", "--deals", 1)
    assert opened.stderr.split()[-2:] == ["--bot", "easy"]
    other = start("play", "--server", server, "--bot", "easy", "--rated", "--humans", 2, "--json")
    assert of_type(play(server, "--rated"), "turn")
    refused = run("play", "--server", server, "--rated", "--table", other.event("table")["id"])
    assert refused.stderr.rstrip().endswith(f"tienlen play --server {server} --rated")


def test_a_rated_seat_that_is_given_up_elsewhere_says_why(server, start, elsewhere):
    code = profile(server, "--link")["code"]
    waiting = start("play", "--server", server, "--rated", "--humans", 2, "--json")
    waiting.event("table")
    with elsewhere():
        profile(server, "--code", code)
        play(server, "--rated")
    assert "sit at another" in waiting.event("error")["message"]


def test_todays_deals_can_be_resumed_and_are_played_once(server):
    bot = ["--daily", "--bot", "greedy"]
    assert ranking(server, "--daily") == []
    begun, ended, again = play(server, *bot, "--deals", 2), play(server, *bot), play(server, *bot)
    nets = [end["net"][0] for end in of_type(begun + ended, "deal_end")]
    assert len(nets) == 5 and not of_type(begun, "daily") and again == ended[-1:]
    [result] = again
    assert (result["nets"], result["net"], result["expert"]) == (nets, sum(nets), [1, 2, 3, 4, 5])
    [row] = ranking(server, "--daily")
    assert (row["name"], row["net"], row["nets"]) == ("greedy", sum(nets), [])
    shown = run("play", "--server", server, *bot).stdout
    assert "expert [bot]" in shown and shown.splitlines()[-1] == result["share"]
    assert of_type(play(server, "--daily"), "deal")[0] == of_type(begun, "deal")[0]


def test_quitting_in_the_middle_of_a_daily_deal_plays_nothing_for_you(server):
    first, second = (of_type(play(server, "--daily", typed="quit\n"), "turn") for _ in range(2))
    assert first == second != []


@pytest.mark.parametrize(
    "flags",
    [
        *("--rated --seed 1", "--rated --rules northern", "--rated --hints", "--rated --daily"),
        *("--daily --level easy", "--daily --humans 2", "--daily --table a", "--move-seconds 1"),
        *("--bot easy --mouse", "--bot no_such:bot", "--bot exec:no-such-program"),
    ],
)
def test_wrong_usage(server, flags):
    assert run("play", "--server", server, *flags.split()).exit_code == 2


@pytest.mark.parametrize("flag", ["--rated", "--daily", "--bot=easy"])
def test_these_need_a_server(flag):
    assert "needs --server" in run("play", flag).stderr


def test_a_program_gets_the_lines_that_it_would_get_locally(server, program, tmp_path):
    flags = ["--seed", 42, "--level", "greedy", "--deals", 2]
    events = play(server, *flags, "--bot", program())
    lines = list(map(json.loads, (tmp_path / "lines").read_text().splitlines()))
    assert of_type(lines, "deal_end") == of_type(events, "deal_end") and lines[-1] == events[-1]
    (tmp_path / "lines").unlink()
    script = "seed 42\nhand 0: " + " ".join(lines[0]["hand"])
    run("replay", "-", "--finish", "--level", program(), typed=script)
    assert json.loads((tmp_path / "lines").read_text().splitlines()[0]) == lines[0]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("sys.exit(3)", "exited with status 3"),
        ("print('[\"3s\"]', flush=True); input()", "which is illegal"),
        ("time.sleep(60)", "did not answer within 0.5 s"),
    ],
)
def test_a_fault_ends_the_run_with_a_script_of_what_the_bot_knew(
    server, program, tmp_path, fault, cause
):
    flags = ["--seed", 42, "--bot", program(fault), "--json"]
    flags += ["--move-seconds", 0.5] * ("sleep" in fault)
    result = run("play", "--server", server, *flags)
    assert result.exit_code == 1 and cause in result.stderr
    assert json.loads(result.stdout.splitlines()[-1])["code"] == "bot_fault"
    script = result.stderr[result.stderr.index("tienlen 1\n") :]
    asked = json.loads((tmp_path / "lines").read_text().splitlines()[-1])
    view = read_script(script).deal.view(0)
    assert (view.turn, list(view.hand)) == (0, asked["hand"]) and script.count("?") == 3
    assert run("replay", "-", "--finish", "--level", "easy", typed=script).exit_code == 0


@pytest.mark.slow
def test_a_bot_that_misses_its_clock_plays_on(server, program, start, tmp_path):
    wait = f"while not __import__('os').path.exists({str(tmp_path / 'go')!r}): time.sleep(0.02)"
    flags = ["--seed", 42, "--humans", 2, "--clock", 1, "--deals", 2, "--json"]
    slow = start("play", "--server", server, "--bot", program(wait), *flags)
    table = slow.event("table")["id"]
    start("play", "--server", server, "--bot", "greedy", "--table", table)
    wait_until(lambda: players(server, table)[0].away)
    (tmp_path / "go").touch()
    assert slow.event("error")["code"] in ("stale_turn", "not_your_turn")
    assert slow.event("deal_end") and slow.event("deal_end") and slow.child.wait(PATIENCE) == 0


def test_each_bot_has_its_own_profile_and_is_marked_at_a_table(server, start):
    waiting = start("play", "--server", server, "--bot", "easy", "--humans", 3, "--rated", "--json")
    waiting.child.stdin.close()  # a bot reads no input, so it does not end with it
    table = waiting.event("table")["id"]
    start("play", "--server", server, "--bot", "greedy", "--name", "Robo", "--table", table)
    person = start("play", "--server", server, "--rated", "--table", table)
    while "easy [bot]" not in " ".join(person.line().split()):
        pass
    wait_until(lambda: not any(one.vacant for one in players(server, table)))
    seated = players(server, table)[:3]
    assert len({one.profile_id for one in seated}) == 3
    assert sorted(one.is_bot for one in seated) == [False, True, True]
    assert UserSettings(["name"]).name == ""


def test_a_bots_deals_are_not_its_authors(server):
    play(server, "--bot", "easy", "--rated", "--deals", 1)
    assert json.loads(run("stats", "--json").stdout)["server"]["deals"] == 0
    assert profile(server)["deals"] == 0 and ranking(server)[0]["is_bot"]
    assert "[bot]" in run("ranking", "--server", server).stdout


def test_a_bots_name_shows_no_folder_and_no_argument(program):
    assert public_bot_name(program("--key=hunter2")) == "first.py"
    assert public_bot_name("exec:/opt/me/run --key=hunter2") == "run"
    assert public_bot_name("my.bots:Patient") == "my.bots:Patient"


@pytest.mark.slow
def test_a_person_is_told_what_counts_and_how_to_go_on(server):
    with terminal("play", "--server", server, "--rated", "--name", "Lan", "--pace", 0) as game:
        game.wait("· rated")
        game.wait(lambda: "You play rated deals as Lan #" in game.transcript)
    with terminal("play", "--server", server, "--daily", "--pace", 0) as game:
        game.wait("· daily")
        game.enter("quit")
        assert game.finish() == 0 and "finished 0 of 5" in game.text
