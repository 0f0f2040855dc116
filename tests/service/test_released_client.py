"""Each release's command line at today's server, and today's at each release's server."""

import json
from contextlib import closing

import pytest

from tests.cli.playing import run, running
from tests.released import released_env
from tests.service.players import friends, kinds
from tests.service.servers import PATIENCE, ServerProcess, wait_until
from tests.service.test_server_games import finish_deal
from tienlen.v1.view_pb2 import PHASE_PLAYING
from tienlen_cli.tables import TableError
from tienlen_cli.tables.server import Server

pytestmark = pytest.mark.slow


def released(release, api, *flags):
    return running("play", "--json", "--server", api.address, *flags, env=released_env(release))


def play_deal(old, person):
    """Plays until the deal ends, for the released client and for a person of today."""
    while (view := person.look()).phase == PHASE_PLAYING:
        if view.deal.legal_moves:
            person.play_any()
        else:
            old.send(" ".join(old.event("turn")["legal"][0]) or "pass")
            wait_until(lambda: person.look().turn_id != view.turn_id)
    assert old.event("deal_end")["net"] == list(view.deal.net)


def test_it_plays_at_a_plain_table_with_its_hints_and_its_level(release, shared_api):
    friend = shared_api.create(humans=2, seat=1, seed="42", level="greedy")
    with released(release, shared_api, "--table", friend.table_id, "--deals", 1) as old:
        wait_until(lambda: friend.look().phase == PHASE_PLAYING)
        if friend.view.deal.legal_moves:
            friend.play_any()
        old.event("turn")
        friend.call("Say", text="it must not stumble on this")
        old.send("hint")
        old.event("hint")
        old.send("level easy")
        old.event("turn")
        wait_until(lambda: friend.look().level == "easy")
        play_deal(old, friend)
        assert old.child.wait(PATIENCE) == 0
    assert friend.look().players[2].vacant


def test_it_opens_a_table_of_its_own(release, shared_api):
    with released(release, shared_api, "--seed", "42", "--level", "greedy", "--deals", 2) as old:
        assert sum(old.play_out()["net"]) == sum(old.play_out()["net"]) == 0
        assert old.child.wait(PATIENCE) == 0


def test_it_plays_a_hosted_evening_and_keeps_its_seat_when_it_quits(release, shared_api):
    [host] = friends(shared_api, "An", humans=3, deals=2, rules=["no-instant-wins"])
    flags = ["--table", host.table_id, "--name", "Old"]
    with released(release, shared_api, *flags) as old:
        wait_until(lambda: host.look().players[1].name == "Old")
        host.call("Say", reaction="hello")
        for change in ({"paused": True}, {"paused": False}, {"admits_latecomers": False}):
            host.call("UpdateTable", **change)
        host.call("StartMatch")
        shared_api.join(host.table_id).call("LeaveTable")
        play_deal(old, host)
        wait_until(lambda: host.look().players[1].ready)
        host.next_deal()
        hand = old.event("deal")["hands"][1]
        host.call("UpdateTable", paused=True)
        old.send("quit")
        assert old.child.wait(PATIENCE) == 0
    assert host.look().players[1].stepped_out and not host.view.players[1].vacant
    assert not any(json.loads(line)["type"] == "error" for line in old.seen)
    with released(release, shared_api, *flags) as again:
        assert again.event("deal")["hands"][1] == hand
        assert not host.look().players[1].stepped_out


def test_at_the_end_of_a_match_a_piped_client_does_as_its_release_did(release, shared_api):
    """Version 1.0 votes for a rematch. Later ones show the standings and end."""
    [host] = friends(shared_api, "An", humans=3, deals=1, rules=["no-instant-wins"])
    with released(release, shared_api, "--table", host.table_id, "--name", "Old") as old:
        wait_until(lambda: host.look().players[1].name == "Old")
        host.call("StartMatch")
        play_deal(old, host)
        if release == "1.0.0":
            wait_until(lambda: host.look().players[1].ready)
            assert "rematch" in kinds(host.call("Rematch", deal_number=1).events)
            assert len(old.event("deal")["hands"][1]) == 13
        else:
            assert old.event("standings")
            assert old.child.wait(PATIENCE) == 0
    assert not any(json.loads(line)["type"] == "error" for line in old.seen)


def test_it_comes_late_watches_and_then_plays(release, shared_api):
    [host] = friends(shared_api, "An")
    with released(release, shared_api, "--table", host.table_id) as old:
        assert old.event("deal")["hands"] == [[]] * 4
        host.redeal()
        assert len(old.event("deal")["hands"][1]) == 13
        play_deal(old, host)


def test_todays_client_plays_at_a_released_server_and_keeps_the_deal(release, sqlite):
    with ServerProcess(sqlite, env=released_env(release)) as server:
        flags = ["--server", server.address, "--hosted", "--seed", 42, "--level", "greedy"]
        with running("play", "--json", *flags, "--deals", 1) as new:
            end = new.play_out()
            assert new.child.wait(PATIENCE) == 0
    assert json.loads(run("stats", "--json").stdout)["server"]["net"] == end["net"][0]


def test_todays_host_at_a_server_that_cannot_close_a_table_or_count_its_deals(sqlite):
    with ServerProcess(sqlite, env=released_env("1.1.0")) as server:
        table = Server(server.address).open_table(hosted=True, deals=1, seed="42", level="greedy")
        with closing(table):
            assert table.scene.hosting.current_deal == 1
            finish_deal(table)
            assert table.scene.hosting.current_deal == 1
            table.lobby.update(closed=False)
            with pytest.raises(TableError, match="too old"):
                table.lobby.update(closed=True)
