"""The deals of `tienlen web` in `tienlen stats`."""

import json
import shutil

import pytest

from tests.cli.playing import of_type, run
from tests.cli.test_profiles import play
from tests.released import released_env
from tests.service.servers import ServerProcess, query
from tienlen_service.server import background_server
from tienlen_service.settings import Settings


@pytest.fixture
def web(private_home):
    with background_server(Settings(port=0, db=str(private_home / "web.db"))) as port:
        yield f"127.0.0.1:{port}"


def browse(server, *flags):
    """A bot stands in for a browser, as it keeps no record of its own. Returns the deals' ends."""
    return of_type(play(server, "--bot", "greedy", "--level", "easy", *flags), "deal_end")


def counted():
    found = json.loads(run("stats", "--json").stdout)["server"]
    return found["deals"], found["net"]


def test_they_count_while_it_runs_unless_their_cards_were_chosen(web):
    ends = browse(web, "--seat", 2, "--length", 2)
    browse(web, "--seed", 42, "--deals", 1)
    assert counted() == counted() == (2, sum(end["net"][2] for end in ends))
    assert "In your browser" in run("stats").stdout


@pytest.mark.slow
def test_the_command_that_stats_names_reviews_them(web):
    [end] = browse(web, "--seat", 2, "--length", 1)
    assert "tienlen analyze --new" in run("stats").stdout
    [review] = json.loads(run("analyze", "--new", "--json").stdout)["deals"]
    assert (review["seat"], review["net"]) == (2, end["net"][2])
    assert "tienlen analyze --new" not in run("stats").stdout


def test_a_friends_seat_does_not_count(web, start):
    owner = start("play", "--server", web, "--bot", "easy", "--humans", 2, "--length", 1, "--json")
    [end] = of_type(play(web, "--bot", "greedy", "--table", owner.event("table")["id"]), "deal_end")
    assert counted() == (1, end["net"][0])


def test_the_tables_of_host_do_not_count(private_home):
    with background_server(Settings(port=0, db=str(private_home / "host.db"))) as port:
        browse(f"127.0.0.1:{port}", "--deals", 1)
    assert counted() == (0, 0)


def test_a_deal_that_a_terminal_kept_too_counts_once(web, start):
    game = start("play", "--server", web, "--length", 1, "--json")
    end = game.play_out()
    game.child.wait()
    assert counted() == (1, end["net"][0])


def test_damage_is_named_and_hides_nothing_else(web, private_home):
    browse(web, "--length", 2)
    query(
        str(private_home / "web.db"),
        "UPDATE tienlen_deals SET script = script || '0: 2h\n' WHERE ordinal = 1",
    )
    assert counted()[0] == 1 and "1 damaged deal" in run("stats").stderr


def test_a_file_that_is_no_database_gets_a_warning(private_home):
    shutil.copy(__file__, private_home / "web.db")
    result = run("stats")
    assert result.exit_code == 0 and "web.db are left out" in result.stderr


@pytest.mark.slow
def test_those_of_version_1_1_count_and_their_database_is_not_changed(private_home):
    path = private_home / "web.db"
    with ServerProcess(path, env=released_env("1.1.0")) as old:
        ends = browse(old.address, "--seat", 1, "--length", 2)
        old.terminate()
    before = path.read_bytes()
    assert counted() == (2, sum(end["net"][1] for end in ends)) and path.read_bytes() == before
