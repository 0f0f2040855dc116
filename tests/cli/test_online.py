"""The player's side of a server: real clients on loopback."""

import json
import shlex
import stat
import subprocess
from types import SimpleNamespace

import ifaddr
import pytest

from tests.cli.playing import CASES, PATIENCE, greedy_match, lines_of, of_type, play, run, running
from tests.cli.terminal import terminal
from tests.service.servers import ServerProcess
from tests.support import need, spare_port
from tienlen.script import read_script
from tienlen_service.invitations import offered_addresses
from tienlen_service.server import background_server
from tienlen_service.settings import Settings

FRIENDS = ("--humans", 2, "--seed", 42, "--level", "greedy", "--clock", 600)


def pasted(line):
    assert line.startswith("tienlen play --server ")
    return shlex.split(line)[1:]


@pytest.mark.parametrize("output", [["--json"], []])
@pytest.mark.parametrize("rules", ["standard", "three-players,count-cards"])
def test_local_and_remote_play_print_the_same(server, rules, output):
    typed = "zz\nb\n2s 2c 2d 2h\nhint\nx\nseen\n" + lines_of(greedy_match(42, 2, rules))
    typed += "redeal\nlevel easy\nlog\n"
    flags = ["play", "--seed", 42, "--rules", rules, "--level", "greedy", *output]
    local, remote = run(*flags, typed=typed), run(*flags, "--server", server, typed=typed)
    assert (remote.exit_code, remote.stdout) == (0, local.stdout)
    assert "--table" in remote.stderr


@pytest.mark.parametrize("at", ["1:3", "1:5"])
def test_a_script_is_taken_over_alike_on_a_server(server, at):
    flags = ["--from", CASES / "chop-chain-of-4.txt", "--at", at, "--seat", 2]
    assert play(*flags, "--server", server, typed="b\n") == play(*flags, typed="b\n")


def test_a_remote_record_has_the_finished_deals_and_no_seed(server, tmp_path):
    match, record = greedy_match(42), tmp_path / "game.txt"
    typed = "undo\n" + lines_of(match)
    events = play("--server", server, "--seed", 42, "--record", record, typed=typed)
    assert [event["code"] for event in of_type(events, "error")] == ["no_undo"]
    kept = read_script(record.read_text())
    assert (kept.seed, len(kept.entries), kept.deal.history) == (None, 1, match.deal.history)


def test_a_server_that_is_not_there_or_a_table_that_is_not(server):
    absent = f"127.0.0.1:{spare_port()}"
    for command in (["play", "--json"], ["tables"]):
        result = run(*command, "--server", absent)
        assert result.exit_code == 1 and len(result.stderr.splitlines()) == 1
    result = run("watch", "--table", "nosuchtable", "--server", server, "--json")
    assert (result.exit_code, json.loads(result.stdout)["code"]) == (1, "no_such_table")
    assert run("play", "--server", server, "--level", "os:getcwd").exit_code == 2
    assert run("watch", "--server", server).exit_code == 2


def test_friends_find_a_table_play_it_and_are_watched(server, start):
    opener = start("play", "--server", server, *FRIENDS, "--public", "--name", "Thảo", "--json")
    table = opener.event("table")
    assert table["join"] in run("tables", "--server", server).stdout
    (listed,) = map(json.loads, run("tables", "--server", server, "--json").stdout.splitlines())
    assert (listed["id"], listed["players"][0]["name"]) == (table["id"], "Thảo")

    watcher = start("watch", "--table", table["id"], "--server", server, "--json", "--deals", 1)
    friend = start(*pasted(table["join"]), "--name", "Zoé", "--json")
    match = greedy_match(42)
    for seat, player in enumerate([opener, friend]):
        player.send(lines_of(match, seat))
    ends = [client.event("deal_end") for client in (opener, friend, watcher)]
    assert [end["net"] for end in ends] == [list(match.deal.net)] * 3
    for seat, client in [(0, opener), (1, friend), (None, watcher)]:
        deal = of_type(map(json.loads, client.seen), "deal")[0]
        assert [bool(hand) for hand in deal["hands"]] == [at == seat for at in range(4)]
    assert "chose its cards" in "".join(friend.seen)
    assert watcher.child.wait(PATIENCE) == 0
    assert "No public table" in run("tables", "--server", server).stdout
    assert "tienlen watch" in run("tables", "--server", server, "--all").stdout


@pytest.mark.slow
def test_a_crashed_client_gets_its_seat_back(server, start, private_home):
    opener = start("play", "--server", server, *FRIENDS, "--json")
    join = pasted(opener.event("table")["join"])
    friend = start(*join, "--json")
    assert friend.event("deal")["hands"][1]  # the running opener's token was not taken
    turn = opener.event("turn")
    opener.child.kill()
    opener.child.wait()
    assert start(*join, "--json").event("turn") == turn
    tokens = list((private_home / "seats").glob("*.json"))
    assert [stat.S_IMODE(path.stat().st_mode) for path in tokens] == [0o600] * 2
    assert run(*join).exit_code == 1  # and now the table is full


@pytest.mark.slow
def test_a_pipe_can_vote_and_quit_while_others_think(server, start):
    opener = start("play", "--server", server, *FRIENDS, "--json")
    friend = start(*pasted(opener.event("table")["join"]), "--json")
    friend.event("deal")
    friend.send("redeal")
    opener.until("asks for a redeal")
    opener.send("why")
    assert opener.event("error")["code"] == "not_alone"
    opener.send("redeal")
    assert friend.event("deal")["number"] == 2
    friend.send("quit")
    assert friend.child.wait(PATIENCE) == 0
    assert friend.child.stderr.read() == ""
    opener.until("has left")


@pytest.mark.slow
def test_host_opens_a_table_that_a_friend_joins_at_a_terminal():
    flags = ["--host", "127.0.0.1", "--port", 0, "--name", "Thảo", "--pace", 0]
    with terminal("host", *FRIENDS, *flags) as host:
        host.wait("Waiting for 1 more player")
        line = host.lines[host.find("tienlen play")[0]]
        with terminal(*pasted(line), "--name", "Zoé", columns=40) as friend:
            friend.wait("Waiting for Thảo… (")
            host.wait("Zoé has joined")
            friend.enter("redeal")
            host.wait("Zoé asks for a redeal")
            host.wait("redeal?")
            host.enter("3s")
            friend.wait("Thảo's single")
            host.enter("quit")
            host.wait("Your friends are still playing")
            friend.wait("Thảo has stepped out")
            friend.enter("quit")
            assert (friend.finish(), host.finish()) == (0, 0)


@pytest.mark.slow
def test_a_hosted_table_can_be_reopened(start):
    flags = ["host", "--host", "127.0.0.1", "--port", 0, "--json"]
    first = start(*flags, "--humans", 1, "--seed", 42)
    table, turn = first.event("table"), first.event("turn")
    first.child.kill()
    first.child.wait()
    assert start(*flags, "--table", table["id"]).event("turn") == turn


def test_the_line_to_paste_keeps_tls(tmp_path):
    cert, key = str(tmp_path / "our cert.pem"), str(tmp_path / "key.pem")
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test"
    request += " -addext subjectAltName=IP:127.0.0.1"
    command = [need("openssl"), *request.split(), "-keyout", key, "-out", cert]
    subprocess.run(command, check=True, capture_output=True)
    settings = Settings(port=0, db=str(tmp_path / "tables.db"), tls_cert=cert, tls_key=key)
    with (
        background_server(settings) as port,
        running("play", "--server", f"127.0.0.1:{port}", "--tls-ca", cert, *FRIENDS) as opener,
    ):
        join = pasted(opener.until("--table"))
        assert join[-2:] == ["--tls-ca", cert]
        with running(*join) as friend:
            friend.until("Deal 1")


def test_host_offers_the_address_of_the_local_network(monkeypatch):
    def adapter(name, address):
        return SimpleNamespace(nice_name=name, ips=[ifaddr.IP(address, 24, name)])

    adapters = [adapter("lo", "127.0.0.1"), adapter("docker0", "172.17.0.1")]
    adapters += [adapter("eth0", ("fe80::1", 0, 2)), adapter("wlan0", "192.168.1.20")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert offered_addresses("0.0.0.0") == ["192.168.1.20", "172.17.0.1"]
    del adapters[1:]
    assert offered_addresses("0.0.0.0") == ["127.0.0.1"]


@pytest.mark.parametrize(
    ("description", "connection", "prefix"),
    [
        ("TAP-Windows Adapter V9", "Ethernet 2", 24),
        ("Cisco AnyConnect Virtual Miniport Adapter for Windows x64", "Ethernet 3", 24),
        ("OpenVPN Data Channel Offload", "Local Area Connection", 24),
        ("WireGuard Tunnel", "home", 24),
        ("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL)", 20),
        ("Microsoft Wi-Fi Direct Virtual Adapter #2", "Local Area Connection* 10", 24),
        ("Some Maker's Adapter", "Office VPN", 24),
        ("Work", "Work", 32),
    ],
)
def test_on_windows_a_vpn_comes_after_the_wifi(monkeypatch, description, connection, prefix):
    wifi = ifaddr.IP("192.168.1.20", 24, "Wi-Fi")
    adapters = [
        ifaddr.Adapter("{1}", description, [ifaddr.IP("10.8.0.6", prefix, connection)]),
        ifaddr.Adapter("{2}", "Intel(R) Wi-Fi 6 AX201 160MHz", [wifi]),
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert offered_addresses("0.0.0.0") == ["192.168.1.20", "10.8.0.6"]


@pytest.mark.slow
def test_the_clock_lets_a_bot_move_for_whoever_is_away(server, start):
    opener = start("play", "--server", server, *FRIENDS[:-1], 0.2, "--json")
    friend = start(*pasted(opener.event("table")["join"]), "--json")
    opener.until("Your time ran out")
    assert "3s" in friend.event("play")["cards"]


@pytest.mark.slow
def test_a_restart_shows_as_reconnecting_and_the_game_goes_on(tmp_path):
    with ServerProcess(tmp_path / "tables.db") as served:
        flags = ["--server", served.address, "--seed", 42, "--level", "greedy", "--pace", 0]
        with terminal("play", *flags) as game:
            game.wait("You open")
            served.kill()
            game.wait("reconnecting")
            served.start()
            game.wait("You open")
            game.enter("3s")
            game.wait("Your turn")
            served.kill()
            game.wait("reconnecting")
            game.enter("2c")
            game.send("\x03")
            assert game.finish() == 130


@pytest.mark.slow
def test_stopping_while_the_server_is_away_says_what_happens_next(tmp_path):
    with (
        ServerProcess(tmp_path / "tables.db") as served,
        terminal("play", "--server", served.address, "--seed", 42) as casual,
        terminal("play", "--server", served.address, "--daily") as daily,
    ):
        casual.wait("You open")
        daily.wait("Deal 1/5")
        served.kill()
        daily.wait("reconnecting")
        daily.enter("quit")
        daily.wait("Your seat is kept")
        assert daily.finish() == 0
        casual.wait("reconnecting")
        casual.enter("leave")
        casual.wait("Ctrl-C stops it")
        served.start()
        casual.wait("You have left")
        assert casual.finish() == 0


@pytest.mark.parametrize("address", ["", "host:port", "127.0.0.1:0", "127.0.0.1:70000", "unix:/x"])
def test_an_address_must_be_a_host_and_a_port(address):
    result = run("tables", "--server", address)
    assert result.exit_code == 2 and "is not HOST:PORT" in result.stderr
