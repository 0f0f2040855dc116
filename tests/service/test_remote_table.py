"""The command line's table on a server, against its local one."""

import hmac
import shutil
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext

import pytest

from tests.cli.playing import run, written
from tests.service.players import poll_until
from tests.service.servers import PATIENCE, wait_until
from tests.support import ROOT
from tienlen import Deal, IllegalMove, Move
from tienlen.deal import rewound
from tienlen.match import MatchLog
from tienlen.notices import Join, Leave
from tienlen.rules import Rules
from tienlen.script import cut_at, read_script
from tienlen_cli.storage.device import device_id
from tienlen_cli.tables import TableError, Talk
from tienlen_cli.tables.local import LocalTable
from tienlen_cli.tables.server import Server
from tienlen_service.client import Client
from tienlen_service.server import background_server
from tienlen_service.settings import Settings

SCRIPT = "seed 42\nseats human easy greedy easy\n3s\n3d\n3h\n5c\n6s"


def session(table, deals):
    """Each poll's events with the view after them, as a screen would get them."""
    shown = []
    with closing(table) if table.lobby else nullcontext():
        while deals:
            events, view = table.poll(PATIENCE), table.scene.view
            shown.append((events, view))
            if view.turn is None:
                deals -= 1
                table.set_level("hard")
                table.next_deal()
            elif view.turn == view.seat and view.number == 2:
                table.redeal()
            elif view.turn == view.seat:
                table.move(table.hints()[-1])
    return shown


@pytest.mark.parametrize(
    ("start", "seat", "level"),
    [
        (lambda: MatchLog("7", Rules()), 0, None),
        (lambda: MatchLog("8", Rules("three-players chain-refund")), 2, "random"),
        (lambda: read_script(SCRIPT), 1, None),
        (lambda: cut_at(read_script(SCRIPT), 1, 3), 0, "easy"),
    ],
)
def test_local_and_remote_play_are_the_same(shared_api, start, seat, level):
    match, server = start(), Server(shared_api.address)
    local = session(LocalTable(match, seat, level), 2)
    remote = session(server.open_table(match=start(), seat=seat, level=level), 2)
    assert [e for events, _ in remote for e in events] == [e for events, _ in local for e in events]
    # A screen gets the true view after each of the bots' moves, as it does from a local table.
    assert [view for _, view in local if view not in [view for _, view in remote]] == []
    for _, view in remote:
        assert view == rewound(match.entries[view.number - 1].deal, len(view.history)).view(seat)


def test_refusals_are_the_engines_own_or_the_tables(shared_api):
    server = Server(shared_api.address)
    with closing(server.open_table(seed="42")) as table:
        with pytest.raises(IllegalMove, match="must include 3♠"):
            table.move(Move("4h"))
        for attempt, code in [
            (table.undo, "no_undo"),
            (table.next_deal, "deal_not_over"),
            (lambda: table.set_level("my:Bot"), "bad_request"),
            (lambda: server.join_table(table.table_id), "table_full"),
            (lambda: server.open_table(name="\udcff"), "bad_name"),
        ]:
            with pytest.raises(TableError) as caught:
                attempt()
            assert (caught.value.code, caught.value.fatal) == (code, False)
        with closing(server.watch_table(f" {table.table_id.upper()}\n")) as watching:
            assert watching.scene.seat is None and watching.scene.chosen_cards


def test_an_unreachable_server_is_fatal():
    with (
        socket.socket() as closed,
        pytest.raises(TableError, match="nothing is listening") as caught,
    ):
        closed.bind(("127.0.0.1", 0))
        Server(f"127.0.0.1:{closed.getsockname()[1]}").open_table()
    assert caught.value.fatal


def test_friends_see_each_other_come_vote_and_go(shared_api):
    server = Server(shared_api.address)
    with closing(server.open_table(humans=2, name="Lan", seed="42", public=True)) as host:
        assert host.scene.view is None and host.scene.players[1].vacant
        assert [listed.table_id for listed in server.list_tables()] == [host.table_id]
        with closing(server.join_table(host.table_id, name="Minh")) as guest:
            [dealt] = poll_until(host, lambda scene: scene.view)
            assert dealt.hands[1] == () and host.scene.players[1].name == "Minh"
            with pytest.raises(IllegalMove, match="seat 0's turn"):
                guest.move(Move("pass"))
            guest.redeal()
            assert poll_until(host, lambda scene: scene.players[1].wants_redeal) == []
            assert host.scene.deadline is not None
        poll_until(host, lambda scene: scene.players[1].vacant)


def test_a_client_that_crashed_gets_its_seat_back(shared_api):
    crashed, _ = shared_api.company(2, seed="42", turn_seconds=0.5)
    wait_until(lambda: crashed.look().players[0].away)
    with closing(
        Server(shared_api.address).join_table(crashed.table_id, token=crashed.token)
    ) as me:
        assert me.scene.seat == 0 and not me.scene.players[0].away
        assert me.poll(PATIENCE)[0].event.hands[0] == Deal.from_seed(42).hands[0]


def test_it_rides_out_a_restart_with_each_event_once(spawn, sqlite):
    process, _ = spawn(sqlite)
    local = LocalTable(MatchLog("42", Rules()))
    with (
        closing(Server(process.address).open_table(seed="42")) as table,
        ThreadPoolExecutor() as threads,
    ):
        events = [named.event for named in table.poll(PATIENCE)]
        process.kill()
        poll_until(table, lambda scene: not scene.connected)
        moving = threads.submit(table.move, Move("3s"))
        process.start()
        moving.result()
        events += poll_until(table, lambda scene: len(scene.view.history) == 4)
        assert table.scene.connected
    local.move(Move("3s"))
    assert events == poll_until(local, lambda scene: len(scene.view.history) == 4)


@pytest.mark.slow
def test_it_notices_a_server_that_has_gone_silent(spawn, sqlite):
    process, _ = spawn(sqlite)
    with closing(Server(process.address).open_table(seed="42")) as table:
        table.redeal()  # so the stream is open
        process.process.send_signal(signal.SIGSTOP)
        poll_until(table, lambda scene: not scene.connected)
        process.process.send_signal(signal.SIGCONT)
        poll_until(table, lambda scene: scene.connected)


def test_it_gives_up_on_a_server_that_stays_away(sqlite, monkeypatch):
    monkeypatch.setattr("tienlen_cli.tables.feed.PATIENCE_SECONDS", 0.1)
    with background_server(Settings(port=0, db=sqlite)) as port:
        table = Server(f"127.0.0.1:{port}").open_table()
    with closing(table), pytest.raises(TableError) as caught:
        poll_until(table, lambda scene: False)
    assert caught.value.fatal


def test_an_evening_through_the_table_interface(shared_api):
    server = Server(shared_api.address)
    with (
        closing(server.open_table(humans=3, name="An", seed="42", hosted=True, deals=1)) as host,
        closing(server.join_table(host.table_id, name="Bình")) as guest,
    ):
        poll_until(host, lambda scene: scene.players[1].connected)
        assert [named.event for named in host.lobby.notices()] == [Join(1, "Bình")]
        assert host.scene.allowed.start and not guest.scene.allowed.start
        guest.lobby.say("chào")
        guest.lobby.react("wow")
        heard = []
        poll_until(host, lambda _: heard.extend(host.lobby.talk()) or len(heard) == 2)
        assert heard == [Talk(1, "Bình", "chào", "", 2), Talk(1, "Bình", "", "wow", 2)]
        for attempt, code in [
            (guest.lobby.start, "not_host"),
            (lambda: guest.lobby.say("\udcff"), "bad_text"),
            (lambda: host.lobby.update(deals=10**30), "bad_request"),
        ]:
            with pytest.raises(TableError) as caught:
                attempt()
            assert (caught.value.code, caught.value.fatal) == (code, False)
        host.lobby.start()
        host.lobby.update(hints=True)
        with closing(server.join_table(host.table_id, name="Chi")) as late:
            assert late.scene.seat is None and late.token
            host.lobby.remove(guest.scene.player_id)
            with pytest.raises(TableError, match="the host has removed you"):
                poll_until(guest, lambda scene: False)
            while not host.scene.hosting.match_over:
                if not host.poll(0) and host.scene.view.turn == 0:
                    host.move(host.hints()[0])
            assert {row.name for row in host.standings()} == {"An", "Bình", "Minh", "Hoa"}
            host.lobby.rematch()
            poll_until(late, lambda scene: scene.seat == 1)
            late.lobby.leave()
        poll_until(host, lambda scene: scene.players[1].vacant)


def test_a_guest_takes_back_a_seat_that_was_freed_while_it_was_cut_off(shared_api):
    host = shared_api.create(humans=3, hosted=True)
    with closing(Server(shared_api.address).join_table(host.table_id)) as guest:
        shared_api.call("LeaveTable", guest.token, table_id=host.table_id)  # as a lapse does
        seen = []
        poll_until(
            guest,
            lambda _: seen.extend(type(n.event) for n in guest.lobby.notices()) or Join in seen,
        )
        assert seen == [Leave, Join] and guest.scene.seat == 1 and guest.scene.connected


@pytest.fixture
def newer_server(monkeypatch):
    """Lets a test edit a table's first reply, as if a later release had sent it."""

    def edit(change):
        def call(self, request, *arguments, **options):
            reply = real_call(self, request, *arguments, **options)
            for event in getattr(reply, "events", ()):
                change(event, reply)
            return reply

        real_call = Client.call
        monkeypatch.setattr(Client, "call", call)

    return edit


@pytest.mark.parametrize("flags", [["--json"], []])
def test_a_reason_or_a_kind_from_a_later_release_is_shown_as_it_came(
    shared_api, newer_server, tmp_path, flags
):
    def change(event, reply):
        if event.HasField("payment"):
            event.payment.reason = "jack{pot}\x1b"
        elif event.HasField("instant_win"):
            event.instant_win.kind = "royal"

    newer_server(change)
    script = written(tmp_path, "seed 1\nhand 0: 2s 2c 2d 2h")
    result = run("play", "--server", shared_api.address, "--from", script, "--deals", 1, *flags)
    assert result.exit_code == 0 and "\x1b" not in result.stdout
    assert "jack{pot}" in result.stdout and "royal" in result.stdout


def test_a_play_that_this_release_cannot_read_is_a_plain_error(shared_api, newer_server):
    newer_server(lambda event, reply: reply.view.deal.table.cards.extend(["3s", "Kh"]))
    with pytest.raises(TableError, match="upgrade tienlen") as caught:
        Server(shared_api.address).open_table(seed="42")
    assert caught.value.fatal


def test_a_removal_holds_for_the_terminal(shared_api, private_home):
    shutil.copy(ROOT / "tests/cli/samples/device-1.json", private_home / "device.json")
    host = shared_api.create(humans=3, hosted=True)
    device = device_id(shared_api.address)
    assert device == hmac.digest(bytes(range(16)), shared_api.address.encode(), "sha256").hex()
    shared_api.join(host.table_id, device_id=device)
    host.call("RemovePlayer", player_id=2)
    result = run("play", "--server", shared_api.address, "--table", host.table_id, "--name", "New")
    assert result.exit_code == 1 and "the host has removed you" in result.stderr
