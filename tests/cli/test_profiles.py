"""`tienlen profile`, and when a terminal plays as its profile."""

import json
import re
import shutil
import stat
from contextlib import closing, contextmanager

import pytest

from tests.cli.playing import of_type, run
from tests.cli.terminal import terminal
from tests.released import released_env
from tests.service.servers import ServerProcess
from tests.support import ROOT
from tienlen.v1 import game_service_pb2 as pb
from tienlen_cli.storage.profiles import ProfileFiles, StoredProfile
from tienlen_cli.storage.seats import SeatKeeper
from tienlen_cli.tables.server import Server
from tienlen_service.address import parse_address
from tienlen_service.server import background_server
from tienlen_service.settings import Club, Settings


@pytest.fixture
def at_a_terminal(monkeypatch):
    """Within it, a pipe uses the profile as a person would."""

    @contextmanager
    def attended():
        with monkeypatch.context() as patch:
            patch.setattr("tienlen_cli.session.options.PlayOptions.uses_profile", True)
            yield

    return attended


def profile(server, *flags, typed=""):
    result = run("profile", "--server", server, "--json", *flags, typed=typed)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout.splitlines()[-1])


def play(server, *flags, typed=""):
    result = run("play", "--server", server, "--json", *flags, typed=typed)
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def players(server, table_id):
    return Server(server).call(pb.GetViewRequest(table_id=table_id)).view.players


def test_a_profile_is_made_once_and_its_secret_is_private(server, private_home):
    made = profile(server, "--name", "Lan")
    assert made.items() >= {"name": "Lan", "deals": 0, "rated_deals": 0, "rating": None}.items()
    again = run("profile", "--server", server, "--name", "Other")
    assert f"Lan #{made['id']}" in again.stdout and "--rename" in again.stderr
    assert profile(server, "--rename", "[b]Zoé") == made | {"name": "[b]Zoé"}
    [path] = (private_home / "profiles").glob("*.json")
    assert [stat.S_IMODE(one.stat().st_mode) for one in (path, path.parent)] == [0o600, 0o700]
    assert json.loads(path.read_text())["secret"] not in again.output


def test_the_frozen_sample_opens_and_only_for_its_own_server(private_home):
    shutil.copytree(ROOT / "tests/cli/samples/profiles-1", private_home / "profiles")
    secret = "0123456789abcdefghijklmnopqrstuvwxyz2345"
    assert ProfileFiles("https://example.org").stored() == [StoredProfile("k7m2qx", "Lan", secret)]
    assert [one.name for one in ProfileFiles("https://example.org", "a:Bot").stored()] == ["a:Bot"]
    assert ProfileFiles("http://example.org").stored() == []


def test_a_code_adds_a_device_once_and_it_can_be_signed_out(page, elsewhere):
    own = profile(page, "--name", "Lan")
    *_, link, code = run("profile", "--server", page, "--link").stdout.splitlines()
    assert "/#code=" in link
    with elsewhere():
        assert profile(page, "--code", code) == own == profile(page)
        assert "wrong, used" in run("profile", link).stderr
    mine, other = profile(page, "--devices")["devices"]
    assert (mine["current"], other["current"]) == (True, False)
    assert run("profile", page, "--sign-out", "nothing").exit_code == 1
    profile(page, "--sign-out", other["id"])
    with elsewhere():
        assert "has no profile" in run("profile", page, "--devices").stderr
        fresh = run("profile", page)
        assert (
            "no longer knows this machine as Lan" in fresh.stderr and own["id"] not in fresh.stdout
        )


def test_a_codes_link_leads_to_the_page_as_this_terminal_can_reach_it(tmp_path, monkeypatch):
    found = []
    with background_server(Settings(port=0, http_port=0, db=str(tmp_path / "a.db")), found.append):
        grpc, page = found[0].address, found[0].web_url()
        with monkeypatch.context() as patch:  # as for a friend on the network
            patch.setattr("tienlen_service.fairness.quotas.client_of", lambda name: (name, False))
            *_, command, link, code = run("profile", "--server", grpc, "--link").stdout.splitlines()
        assert link == f"{page}/#code={code}"
        assert command == f"tienlen profile --server {grpc} --code {code}"
    with background_server(Settings(port=0, http_port=0, db=str(tmp_path / "b.db"))) as port:
        # Through a proxy, neither of the server's ports is the one that was dialled.
        monkeypatch.setattr(Server, "other_address", lambda _: None)
        assert profile(f"127.0.0.1:{port}", "--link")["link"] is None


def test_a_servers_own_addresses_share_a_profile_and_its_seat(tmp_path, start, private_home):
    found = []
    with background_server(Settings(port=0, http_port=0, db=str(tmp_path / "a.db")), found.append):
        grpc, page = found[0].address, found[0].web_url()
        own = profile(grpc)
        assert profile(page) == own == profile(page.replace("127.0.0.1", "localhost"))
        table = start("play", page, "--rated", "--humans", 2, "--json").event("table")
        second = run("play", "--server", grpc, "--rated", "--table", table["id"])
        assert second.exit_code == 1 and "another client" in second.stderr
        profile(page, "--delete", "--yes")
    assert not list((private_home / "profiles").glob("*.json"))


@pytest.mark.parametrize(
    ("address", "tls", "other"),
    [
        ("A.example:1", True, "https://a.example"),
        ("https://a.example/", False, "a.example:1"),
        ("[::1]:1", False, "http://[::1]:443"),
        ("https://a.example:8443", False, "None"),
        ("https://a.example/cards", False, "None"),
    ],
)
def test_only_a_direct_address_has_another_port(address, tls, other):
    assert str(parse_address(address).other_port(1, 443, tls)) == other


def test_a_new_device_is_shown_its_seats_and_told_if_the_recovery_code_ends(page, elsewhere):
    play(page, "--rated")
    [seat], code = profile(page, "--seats")["seats"], profile(page, "--recovery")["code"]
    assert seat["kind"] == "rated"
    with elsewhere():
        assert f"?table={seat['table']}" in run("profile", page, "--code", code).stdout
        first = profile(page, "--devices")["devices"][0]["id"]
        assert "no recovery code" in run("profile", page, "--sign-out", first).stderr


def test_the_hosts_copy_of_a_seat_works_after_a_profile_has_claimed_it(server):
    table = Server(server).open_table(hosted=True, seed="42")
    table.close()
    for known_as in ("host", server):
        with closing(SeatKeeper(known_as)) as keeper:
            keeper.keep(table.table_id, "Lan", table.token)
    own = profile(server)
    with closing(SeatKeeper("host")) as keeper:
        token = keeper.reclaim(table.table_id)
    view = Server(server).call(pb.GetViewRequest(table_id=table.table_id), token).view
    assert view.deal.hand and view.players[0].profile_id == own["id"]


def test_signing_a_device_out_ends_its_game(page, start, elsewhere):
    code = profile(page, "--link")["code"]
    game = start("play", page, "--rated", "--humans", 2, "--bot", "easy", "--json")
    game.event("table")
    assert profile(page, "--bot", "easy", "--sign-out", "this", "--yes")["is_bot"]
    assert game.event("error")["code"] in ("bad_profile", "bad_token") and game.child.wait() == 1
    with elsewhere():  # the author's own profile is untouched
        assert not profile(page, "--code", code)["is_bot"]


def test_it_asks_before_changing_profile_and_names_both(server, elsewhere):
    lan, code = profile(server, "--name", "Lan"), profile(server, "--link")["code"]
    with elsewhere():
        minh = profile(server, "--name", "Minh")
        for answer in ("", "\n", "n\n"):
            asked = run("profile", "--server", server, "--code", code, typed=answer)
            assert asked.exit_code == 1 and profile(server) == minh
        words = " ".join(asked.stderr.split())
        assert all(part in words for part in (lan["id"], minh["id"], "lost for good"))
        assert profile(server, "--code", code, typed="y\n") == lan == profile(server)


def test_a_recovery_code_works_until_it_is_replaced(server, elsewhere):
    own, first = profile(server), profile(server, "--recovery")["code"]
    assert run("profile", "--server", server, "--recovery").exit_code == 1
    second = profile(server, "--recovery", "--yes")["code"]
    leaving = run("profile", "--server", server, "--sign-out", "this", "--yes")
    assert leaving.exit_code == 0 and "lost" not in leaving.stderr
    with elsewhere():
        assert run("profile", "--server", server, "--code", first).exit_code == 1
        assert profile(server, "--code", second) == own


def test_a_person_and_a_bot_cannot_take_each_others_profile(server):
    for maker, taker in [([], ["--bot", "easy"]), (["--bot", "easy"], [])]:
        code = profile(server, *maker, "--link")["code"]
        result = run("profile", "--server", server, *taker, "--code", code, "--yes")
        assert result.exit_code == 1 and "that code is for" in result.stderr


def test_history_statistics_download_and_deletion(server, tmp_path, private_home):
    bot = ["--bot", "greedy"]
    nets = [end["net"][0] for end in of_type(play(server, *bot, "--deals", 3), "deal_end")]
    history = profile(server, *bot, "--history", 2)["history"]
    assert [(one["id"], one["net"]) for one in history] == [(3, nets[2]), (2, nets[1])]
    assert profile(server, *bot, "--stats")["stats"]["net"] == sum(nets)
    for flag, shown in [("--history", "medium"), ("--stats", "3 deals"), ("--devices", "this m")]:
        assert shown in run("profile", "--server", server, *bot, flag).stdout
    record = run("profile", "--server", server, *bot, "--deal", 2).stdout
    replayed = map(json.loads, run("replay", "-", "--json", typed=record).stdout.splitlines())
    assert [end["net"][0] for end in of_type(replayed, "deal_end")] == nets[1:2]
    missing = run("profile", "--server", server, *bot, "--deal", 4)
    assert missing.exit_code == 1 and "--history lists them" in missing.stderr

    saved = tmp_path / "all.jsonl"
    saved.write_text("mine")
    assert run("profile", "--server", server, *bot, "--export", saved).exit_code == 1
    assert saved.read_text() == "mine"
    profile(server, *bot, "--export", saved, "--yes")
    assert len(of_type(map(json.loads, saved.read_text().splitlines()), "deal")) == 3

    assert run("profile", "--server", server, *bot, "--delete").exit_code == 1
    gone = profile(server, *bot, "--delete", typed="y\n")
    assert not list((private_home / "profiles").glob("*.json"))
    assert profile(server, *bot)["id"] != gone["id"]


def test_a_members_only_server_takes_an_invitation(tmp_path, elsewhere):
    found, db = [], tmp_path / "club.db"
    settings = Settings(port=0, http_port=0, db=str(db), club=Club(members_only=True))
    with background_server(settings, found.append):
        page = found[0].web_url()
        assert "--invitation CODE" in run("play", page, "--rated").stderr
        assert "--invitation CODE" in run("watch", f"{page}/?table=any").stderr
        assert "only with --rated" in run("play", page).stderr
        link = run("db", "invite", "--db", db, "--url", page).stdout.splitlines()[-1]
        assert run("profile", link).exit_code == 0
        assert run("tables", "--server", page).exit_code == 0
        assert run("ranking", "--server", page).exit_code == 0
        with elsewhere():
            refused = run("ranking", "--server", page)
            assert refused.exit_code == 1 and "--invitation CODE" in refused.stderr
            assert of_type(play(link, "--daily"), "turn")


def test_a_banned_profile_is_not_replaced_and_can_still_be_saved_and_deleted(tmp_path):
    db = tmp_path / "club.db"
    with background_server(Settings(port=0, db=str(db))) as port:
        own = profile(f"127.0.0.1:{port}")
    assert run("db", "ban", own["id"], "--db", db).exit_code == 0
    with background_server(Settings(port=port, db=str(db))):
        server = f"127.0.0.1:{port}"
        assert "banned" in run("play", "--server", server, "--rated").stderr
        assert own["id"] in run("profile", "--server", server, "--export", "-").stdout
        profile(server, "--delete", "--yes")


def test_two_servers_that_take_turns_at_one_address_each_keep_their_profile(tmp_path):
    port, seen = 0, []
    for name in "abab":
        with background_server(Settings(port=port, db=str(tmp_path / f"{name}.db"))) as port:
            seen.append(profile(f"127.0.0.1:{port}")["id"])
    assert seen[:2] == seen[2:] and seen[0] != seen[1]


@pytest.mark.parametrize("text", ["", "[]", '{"version": 2}', '{"version": 1, "secret": "\\n"}'])
def test_a_damaged_file_gets_a_warning_and_is_left_alone(server, private_home, text):
    profile(server)
    [path] = (private_home / "profiles").glob("*.json")
    path.write_text(text)
    result = run("profile", "--server", server)
    assert result.exit_code == 0 and path.name in result.stderr and path.read_text() == text


def test_with_nowhere_to_keep_a_secret_only_a_guest_plays(server, private_home, at_a_terminal):
    (private_home / "profiles").write_text("in the way")
    assert "cannot keep" in run("play", "--server", server, "--rated").stderr
    with at_a_terminal():
        result = run("play", "--server", server, "--seed", 42)
    assert result.exit_code == 0 and "as a guest" in result.stderr


def test_a_pipe_is_a_guest_whose_seat_becomes_the_profiles(server, elsewhere, at_a_terminal):
    def opened():
        text = run("play", "--server", server, "--hosted", "--seed", 42).stderr
        return text.split()[-1]

    before = opened()
    assert not players(server, before)[0].profile_id
    own, after = profile(server), opened()
    assert [players(server, one)[0].profile_id for one in (before, after)] == [own["id"], ""]
    with at_a_terminal():
        play(server, "--table", after)
    assert players(server, after)[0].profile_id == own["id"]
    code = profile(server, "--link")["code"]
    with elsewhere(), at_a_terminal():
        profile(server, "--code", code)
        assert any(of_type(play(server, "--table", before), "deal")[0]["hands"])
    assert any(of_type(play(server, "--table", before), "deal")[0]["hands"])  # by its token


@pytest.mark.slow
def test_a_second_terminal_at_the_same_table_is_a_guest(server):
    flags = ["--server", server, "--pace", 0]
    with terminal("play", *flags, "--humans", 2, "--seed", 42, "--name", "Lan", columns=120) as one:
        one.wait("Waiting for 1 more")
        one.wait(lambda: re.search(r"--table \w{20}", one.transcript))
        table = re.search(r"--table (\w{20})", one.transcript)[1]
        with terminal("play", *flags, "--table", table, "--name", "Minh") as two:
            one.wait("You open")
            two.wait("Waiting for Lan")
            assert [p.profile_id for p in players(server, table)[:2]] == [profile(server)["id"], ""]
    with terminal("play", *flags, "--table", table, "--name", "Minh") as two:
        two.wait("Waiting for Lan")
        with terminal("play", *flags, "--table", table) as one:
            one.wait("You open")


@pytest.mark.slow
def test_a_newcomer_to_a_northern_match_is_told_its_rule_and_how_to_change_device(
    server, elsewhere
):
    with terminal("play", "--server", server, "--rules", "northern", columns=120) as one:
        one.wait(lambda: re.search(r"--table \w{20}", one.transcript))
        assert "follow suit" in one.transcript
        table = re.search(r"--table (\w{20})", one.transcript)[1]
        with elsewhere(), terminal("play", "--server", server, "--table", table) as two:
            two.wait(lambda: f"tienlen profile --server {server} --link" in two.transcript)


@pytest.mark.slow
def test_a_released_server_has_no_profiles_and_can_still_be_played_at(release, tmp_path):
    with ServerProcess(tmp_path / "old.db", env=released_env(release)) as old:
        for command in ("profile", "ranking", "play --rated", "play --daily"):
            result = run(*command.split(), "--server", old.address)
            assert result.exit_code == 1 and "has no profiles" in result.stderr
        assert of_type(play(old.address, "--bot", "easy", "--deals", 1), "deal_end")
        with terminal("play", "--server", old.address, "--seed", 42) as game:
            game.wait("You open")
            assert "Warning" not in game.transcript
