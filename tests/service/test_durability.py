"""No acknowledged move is lost, and none is half made, whatever fails."""

import asyncio
import os
import random
import resource
import shutil
import signal
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import grpc
import pytest

from tests.service.players import Api, error_info, kinds, move, read_until, refused
from tests.service.servers import EXPERT_PATIENCE, PATIENCE, load_sample, query, wait_until
from tests.support import noted_sleeps
from tienlen.script import read_script
from tienlen.v1.game_service_pb2 import GetViewResponse, PlayRequest
from tienlen.v1.view_pb2 import PHASE_DEAL_OVER
from tienlen_service.refusals import Refusal
from tienlen_service.server import background_server
from tienlen_service.settings import Settings
from tienlen_service.stores.schema import Change, Row
from tienlen_service.stores.sqlite import Sqlite
from tienlen_service.stores.store import Store, open_database

SAMPLE = Path(__file__).with_name("sample-v1.db")
NO_ANSWER = (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.CANCELLED)


def until_answered(action):
    """Sends the very same request again, as a client should."""

    def answer():
        try:
            return [action()]
        except grpc.RpcError as error:
            if error.code() not in NO_ANSWER:
                raise

    return wait_until(answer, "an answer")[0]


def own_moves(events):
    moves = [e for e in events if e.WhichOneof("type") in ("play", "pass")]
    return [e for e in moves if getattr(e, e.WhichOneof("type")).seat == 0]


def assert_nothing_lost(player):
    actions = [reply for reply in player.replies if not isinstance(reply, GetViewResponse)]
    acknowledged = [event for reply in actions for event in reply.events]
    until_answered(player.look)
    stored = until_answered(player.history)
    assert [stored[event.sequence - 1] for event in acknowledged] == acknowledged
    assert own_moves(stored) == own_moves(acknowledged)  # and none was made twice
    record = until_answered(lambda: player.call("GetRecord")).text
    assert record.count("\ndeal ") == kinds(stored).count("deal_end")
    assert "\ndeal " not in record or read_script(record).deal.is_over


@pytest.mark.slow
def test_twenty_kills_under_load_lose_no_acknowledged_move(spawn, db):
    server, api = spawn(db)
    players = [api.create(level=level) for level in ("easy", "medium", "hard", "greedy") * 2]
    done, rng = threading.Event(), random.Random(0)

    def keep_playing(player):
        while not done.is_set():
            until_answered(player.step)

    with ThreadPoolExecutor(len(players)) as threads:
        playing = [threads.submit(keep_playing, player) for player in players]
        try:
            for _ in range(20):
                goals = {player: len(player.replies) + rng.randint(1, 4) for player in players}
                wait_until(
                    lambda goals=goals: (
                        any(one.done() for one in playing)
                        or all(len(player.replies) >= goal for player, goal in goals.items())
                    ),
                    "every game to go on",
                )
                server.kill()
                server.start()
        finally:
            done.set()
        for one in playing:
            one.result()
    for player in players:
        assert_nothing_lost(player)


@pytest.mark.slow
def test_an_expert_and_a_clock_go_on_after_a_kill_with_no_call_to_prompt_them(spawn, db, expert):
    server, api = spawn(db)
    timed, _ = api.company(2, seed="42", turn_seconds=1)
    me = api.create(seed="42", level="expert")
    me.play("3s")
    server.kill()

    def moves(player):
        [(script,)] = query(db, f"SELECT script FROM tienlen_tables WHERE id = '{player.table_id}'")
        return len(read_script(script).deal.history)

    before = moves(timed)
    server.start()
    wait_until(lambda: moves(timed) > before and moves(me) == 4, patience=EXPERT_PATIENCE)


def test_two_servers_racing_on_a_move_accept_exactly_one(serve, db):
    apis = [serve(db), serve(db)]
    start = threading.Barrier(2)

    def race(player, text):
        start.wait()
        try:
            return not player.call(
                "Play", turn_id=player.view.turn_id, move=move(text)
            ).already_made
        except grpc.RpcError as error:
            assert error_info(error).reason == "stale_turn"
            return False

    with ThreadPoolExecutor(2) as threads:
        for moves in [("3s", "3s 4h 5d"), ("3s", "3s")] * 5:
            me = apis[0].company(2, seed="42")[0]
            twins = [me.through(api) for api in apis]
            for twin in twins:
                twin.look()  # both now have the table in memory
            won = list(threads.map(race, twins, moves))
            assert sum(won) == 1
            for twin in twins:
                [past] = twin.look().deal.history
                assert " ".join(past.move.play.cards) == moves[won.index(True)]


def test_any_server_serves_any_table_and_its_streams(serve, db):
    one, other = serve(db), serve(db)
    me = one.create(seed="42", request_id="0123456789abcdef")
    assert other.create(seed="42", request_id="0123456789abcdef").token == me.token
    streams = [me.through(api).watch(after_sequence=0) for api in (one, other)]
    for turn in range(6):  # each move finds its server's copy out of date
        me.api = (one, other)[turn % 2]
        me.step()
    for stream in streams:
        assert read_until(stream, me.view.sequence) == me.history()


@pytest.mark.slow
def test_killing_one_of_two_servers_loses_nothing_and_the_other_runs_its_clocks(spawn, db):
    (first, one), (_, other) = spawn(db), spawn(db)
    me = one.create()
    for _ in range(15):
        me.step()
    timed = one.company(2, seed="42", turn_seconds=1)[0].through(other)
    first.kill()
    me.api = other
    me.step()
    assert_nothing_lost(me)
    stream = timed.watch(after_sequence=timed.look().sequence)
    assert {"play", "pass"} & set(kinds(read_until(stream, timed.view.sequence + 2)))


def assert_fails_whole_and_resumes(api, fail, mend, reason="storage_unavailable"):
    me = api.create(seed="42")
    stream = me.watch(after_sequence=me.play_any().view.sequence)
    before = next(stream).view
    fail()
    with refused("UNAVAILABLE", reason):
        me.play_any()
    wait_until(lambda: api.health() == "NOT_SERVING")
    mend()
    wait_until(lambda: api.health() == "SERVING")
    assert until_answered(me.look) == before
    reply = until_answered(me.play_any)
    assert not reply.already_made and read_until(stream, reply.view.sequence) == reply.events
    assert_nothing_lost(me)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")
def test_a_disk_that_takes_no_more(spawn, sqlite):
    server, api = spawn(sqlite)

    def allow(size):
        hard = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)[1]
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size or hard, hard))

    # Room for part of a commit, so that the write is torn.
    assert_fails_whole_and_resumes(
        api, lambda: allow(os.path.getsize(f"{sqlite}-wal") + 100), lambda: allow(None)
    )
    assert wait_until(lambda: server.logged("storage_recovered")) and server.logged(
        "storage_failed"
    )


def test_sqlites_own_full_disk_is_named_as_one(sqlite):
    database = Sqlite(Path(sqlite))
    database.prepare()
    with closing(database), pytest.MonkeyPatch.context() as patch:
        pragmas = ("max_page_count = 1",)  # as many as it has: SQLite then reports a full disk
        patch.setattr("tienlen_service.stores.sqlite._PRAGMAS", pragmas)
        database.close()
        with pytest.raises(Refusal) as caught:
            database.write("UPDATE tienlen_meta SET value = ? WHERE name = 'probe'", "x" * 10**5)
    assert caught.value.code == "disk_full"


def test_a_clean_stop_leaves_one_whole_file(tmp_path):
    db = str(tmp_path / "service.db")
    with background_server(Settings(port=0, db=db)) as port, Api(f"127.0.0.1:{port}") as api:
        made = sorted((api.create().table_id,) for _ in range(20))
    assert os.listdir(tmp_path) == ["service.db"]
    assert query(db, "SELECT id FROM tienlen_tables ORDER BY id") == made


def test_a_lost_sqlite_file(serve, tmp_path):
    here, gone = tmp_path / "here", tmp_path / "gone"
    api = serve(str(here / "service.db"))
    assert_fails_whole_and_resumes(api, lambda: here.rename(gone), lambda: gone.rename(here))


def test_a_file_put_in_the_place_of_the_database_is_not_written_to(serve, sqlite):
    def replace():
        os.rename(sqlite, f"{sqlite}.aside")
        shutil.copy(SAMPLE, sqlite)

    def put_back():
        assert Path(sqlite).read_bytes() == SAMPLE.read_bytes()
        os.rename(f"{sqlite}.aside", sqlite)

    assert_fails_whole_and_resumes(serve(sqlite), replace, put_back)


@pytest.mark.slow
def test_a_postgres_restored_to_an_earlier_state_is_believed(serve, cluster):
    db = cluster.new_database()
    me = serve(db).create(seed="42")
    before = me.view
    query(db, "CREATE TABLE backup AS SELECT * FROM tienlen_tables")
    stream = me.watch(after_sequence=me.play_any().view.sequence)
    next(stream)
    query(db, "DELETE FROM tienlen_tables; INSERT INTO tienlen_tables SELECT * FROM backup")
    with refused("ABORTED", "stale_turn"):
        me.play_any()
    with refused("OUT_OF_RANGE", "no_such_event"):
        next(stream)
    assert me.look() == before


@pytest.mark.slow
def test_a_crashed_postgres(serve, cluster):
    assert_fails_whole_and_resumes(serve(cluster.new_database()), cluster.crash, cluster.start)


@pytest.mark.slow
def test_a_frozen_postgres_never_saves_a_refused_move_later(serve, cluster, monkeypatch):
    monkeypatch.setattr("tienlen_service.stores.store._PATIENCE_SECONDS", 2)
    db = cluster.new_database()
    me = serve(db).create(seed="42")
    before = me.play_any().view
    with frozen_backends(db), refused("UNAVAILABLE", "storage_unavailable"):
        me.play_any()
    wait_until(lambda: me.api.health() == "SERVING")  # the writer is free again
    assert until_answered(me.look) == before


@pytest.mark.slow
def test_a_frozen_postgres_does_not_keep_the_server_from_stopping(spawn, cluster):
    db = cluster.new_database()
    server, api = spawn(db)
    me = api.create(seed="42")
    request = PlayRequest(table_id=me.table_id, turn_id=me.view.turn_id, move=move("3s"))
    with frozen_backends(db):
        with pytest.raises(grpc.RpcError):
            api.stub.Play(request, metadata=[("authorization", f"Bearer {me.token}")], timeout=0.5)
        server.process.terminate()
        assert server.process.wait(PATIENCE) == 0


@contextmanager
def frozen_backends(db):
    """The processes that serve the tables' server neither answer nor fail."""
    listed = query(db, "SELECT pid FROM pg_stat_activity WHERE application_name = 'tienlen'")

    def send(number):
        for (pid,) in listed:
            with suppress(ProcessLookupError):
                os.kill(pid, number)

    send(signal.SIGSTOP)
    try:
        yield
    finally:
        send(signal.SIGCONT)


def test_a_write_that_waited_for_a_lock_in_vain_does_not_wait_again(sqlite, monkeypatch):
    monkeypatch.setattr("tienlen_service.stores.sqlite._BUSY_SECONDS", 0.2)
    monkeypatch.setattr("tienlen_service.stores.database._AT_ONCE_SECONDS", 0.1)
    database = Sqlite(Path(sqlite))
    database.prepare()
    with closing(database), closing(sqlite3.connect(sqlite, isolation_level=None)) as rival:
        database.read("SELECT 1")
        monkeypatch.setattr(database, "_connect", lambda: pytest.fail("it tried again"))
        rival.execute("BEGIN IMMEDIATE")
        with pytest.raises(Refusal, match="cannot use its database"):
            database.write("DELETE FROM tienlen_meta")


def test_a_clock_that_ran_out_in_an_outage_leaves_time_to_move(serve, sqlite):
    with background_server(Settings(port=0, db=sqlite)) as port, Api(f"127.0.0.1:{port}") as api:
        me, witness = api.company(2, seed="42")[0], api.company(2, seed="42", turn_seconds=0.5)[0]
    overdue = "state = json_set(state, '$.deadline', 1), due = 1"
    query(sqlite, f"UPDATE tienlen_tables SET {overdue} WHERE id = '{me.table_id}'")
    me.api = witness.api = serve(sqlite)
    sequence = witness.look().sequence
    wait_until(lambda: witness.look().sequence > sequence)  # so the clocks have been looked at
    assert not me.look().deal.history and me.view.seconds_left == 0
    assert kinds(me.play_any().events) == ["play"]


@pytest.mark.slow
def test_a_clock_that_ran_out_while_the_process_was_suspended_leaves_time_to_move(spawn, db):
    server, api = spawn(db)
    me = api.company(2, seed="42", turn_seconds=3)[0]
    server.process.send_signal(signal.SIGSTOP)
    time.sleep(3.2)
    resumed = time.monotonic()
    server.process.send_signal(signal.SIGCONT)
    wait_until(lambda: me.look().deal.history)
    assert time.monotonic() - resumed >= 3


@pytest.mark.slow
def test_a_full_postgres(serve, cluster):
    db = cluster.new_database()
    api = serve(db)
    query(
        db,
        "CREATE FUNCTION no_room() RETURNS trigger AS 'BEGIN RAISE disk_full; END'"
        " LANGUAGE plpgsql",
    )

    def fail():
        for name in ("tienlen_tables", "tienlen_meta"):
            query(db, f"CREATE TRIGGER no_room AFTER UPDATE ON {name} EXECUTE FUNCTION no_room()")

    def mend():
        query(db, "DROP FUNCTION no_room CASCADE")

    assert_fails_whole_and_resumes(api, fail, mend, "disk_full")


def test_a_move_whose_client_hung_up_still_reaches_the_streams(serve, sqlite):
    me = serve(sqlite).create(seed="42")
    stream = me.watch()
    next(stream)
    request = PlayRequest(table_id=me.table_id, turn_id=me.view.turn_id, move=move("3s"))
    with closing(sqlite3.connect(sqlite, isolation_level=None)) as rival:
        rival.execute("BEGIN IMMEDIATE")  # holds the save back
        with pytest.raises(grpc.RpcError):
            me.api.stub.Play(
                request, metadata=[("authorization", f"Bearer {me.token}")], timeout=0.3
            )
    reply = until_answered(lambda: me.call("Play", turn_id=request.turn_id, move=request.move))
    assert read_until(stream, reply.view.sequence) == reply.events


@pytest.mark.parametrize(("tables", "waits"), [(1, False), (20, True)])
def test_only_a_busy_server_lets_changes_gather_for_a_commit(sqlite, monkeypatch, tables, waits):
    monkeypatch.setattr("tienlen_service.stores.store._LATELY_SECONDS", PATIENCE)
    pauses = noted_sleeps(monkeypatch)

    async def save_one_by_one():
        store = Store(open_database(sqlite))
        for number in range(20):
            version, table = divmod(number, tables)
            row = Row(str(table), version + 1, 0, None, 0, "", "", b"")
            assert await store.save(Change(row), lambda: None)
        await store.close()

    asyncio.run(save_one_by_one())
    assert bool(pauses) == waits and max(pauses, default=0) <= 0.01


def test_a_commit_waits_for_the_disk(db):
    if db.startswith("postgresql"):
        db += "%20-csynchronous_commit%3Doff"
    with closing(open_database(db)) as database:
        database.prepare()
        if isinstance(database, Sqlite):
            assert database.read("PRAGMA synchronous") == [(2,)]  # FULL
            assert database.read("PRAGMA journal_mode") == [("wal",)]
            assert os.stat(db).st_mode & 0o077 == 0
        else:
            assert database.read("SHOW synchronous_commit") == [("on",)]


def test_a_database_of_the_first_release_plays_on(serve, db, tmp_path):
    load_sample(SAMPLE, db, tmp_path)
    # As if it had just been left, so that it is listed and has not expired.
    query(db, f"UPDATE tienlen_tables SET due = NULL, touched = {time.time()}")
    api = serve(db)
    [listed] = api.call("ListTables", include_full=True).tables
    lan = api.join(listed.table_id, request_id="the frozen sample's seat")
    assert (lan.view.seat, lan.view.players[0].name, lan.view.rules) == (0, "Lân", ["count-cards"])
    assert (lan.view.deal.number, lan.view.sequence, lan.view.deal.turn) == (2, 76, 0)
    assert list(lan.view.deal.coins) == [994, 998, 1016, 992]
    assert kinds(lan.history())[:3] == ["join", "deal", "play"]
    lan.finish_deal()
    record = read_script(lan.call("GetRecord").text)
    assert [entry.setup.number for entry in record.entries] == [1, 2]
    assert lan.view.phase == PHASE_DEAL_OVER
