"""`tienlen serve` as a process, and the traps that gRPC sets for one."""

import json
import os
import re
import signal
import socket
import sqlite3
import subprocess
import sys
import tomllib
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import grpc
import pytest
from click.testing import CliRunner
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)

from tests.service.players import Api, refused
from tests.service.servers import PATIENCE, query, wait_until
from tests.support import ROOT, TIENLEN
from tienlen.v1 import game_service_pb2 as pb
from tienlen.v1.game_service_pb2_grpc import GRPC_GENERATED_VERSION
from tienlen_cli.commands.serve import serve as serve_command
from tienlen_cli.storage import data_folder
from tienlen_cli.tables import TableError
from tienlen_cli.tables.server import Server
from tienlen_service.server import background_server
from tienlen_service.settings import Settings, StartError
from tienlen_service.transports.grpc import bind


def failure_of(**settings):
    settings = {"port": 0, "db": data_folder("service.db")} | settings
    with pytest.raises(StartError) as caught, background_server(Settings(**settings)):
        pass
    return str(caught.value)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_it_needs_no_set_up_and_a_signal_ends_its_streams_and_exits_0(private_home, number):
    command = [*TIENLEN, "serve", "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            address = re.fullmatch(r"listening on (127.0.0.1:\d+)\n", server.stdout.readline())[1]
            with Api(address) as api:
                me = api.create()
                stream = me.watch()
                next(stream)
                server.send_signal(number)
                with refused("UNAVAILABLE", "server_stopping"):
                    next(stream)
            output, log = server.communicate(timeout=PATIENCE)
        finally:
            server.kill()
    assert (server.returncode, output) == (0, "")
    events = [json.loads(line)["event"] for line in log.splitlines()]
    assert events == ["listening", "table_created", "stopping"]
    assert json.loads(log.splitlines()[0])["db"] == str(private_home / "service.db")
    assert query(str(private_home / "service.db"), "SELECT id FROM tienlen_tables") == [
        (me.table_id,)
    ]


def test_sigterm_lets_a_move_in_progress_finish(spawn, sqlite):
    server, api = spawn(sqlite)
    me = api.create(seed="42")
    request = pb.PlayRequest(table_id=me.table_id, turn_id=1, move=me.view.deal.legal_moves[0])
    with closing(sqlite3.connect(sqlite, isolation_level=None)) as rival:
        rival.execute("BEGIN IMMEDIATE")  # holds the save back
        playing = api.stub.Play.future(request, metadata=[("authorization", f"Bearer {me.token}")])
        me.look()  # sent later on the same connection, so the server has the move by now
        server.process.terminate()
        wait_until(lambda: server.logged("stopping"))
    assert playing.result().events[0].play.cards == ["3s"]
    assert server.process.wait(PATIENCE) == 0


def test_a_port_in_use_is_an_error(serve, sqlite):
    port = serve(sqlite).address.rpartition(":")[2]
    done = subprocess.run(
        [*TIENLEN, "serve", "--port", port], capture_output=True, text=True, timeout=PATIENCE
    )
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == f"Error: cannot listen on 127.0.0.1:{port}: Address already in use\n"
    assert "Address already in use" in failure_of(db=sqlite, metrics_port=int(port))


def test_grpcs_own_default_cannot_share_the_port_either(serve, sqlite):
    with ThreadPoolExecutor() as threads, pytest.raises(RuntimeError):
        grpc.server(threads).add_insecure_port(serve(sqlite).address)


def test_a_database_that_cannot_be_used_is_named_and_left_alone(tmp_path):
    (tmp_path / "text").write_text("a letter\n" * 100)
    query(str(tmp_path / "other"), "CREATE TABLE recipes (name)")
    before = (tmp_path / "other").read_bytes()
    assert failure_of(db=str(tmp_path)).endswith(f"{tmp_path}: this is a folder")
    assert failure_of(db=str(tmp_path / "text")).endswith("file is not a database")
    assert "cannot open the database" in failure_of(db=str(tmp_path / "text" / "below"))
    assert failure_of(db=str(tmp_path / "other")).endswith("it belongs to another program")
    assert (tmp_path / "other").read_bytes() == before
    for wrong in ("mysql://127.0.0.1/x", ":memory:", ""):
        assert "SQLite file" in failure_of(db=wrong)


@pytest.mark.slow
def test_a_postgres_that_cannot_be_used_is_named_without_its_password(cluster):
    url = cluster.url("missing").replace("@", ":hunter2@")
    for wrong, cause in [(url, "does not exist"), (url + "?%zz", "is not a URL")]:
        assert cause in failure_of(db=wrong) and "hunter2" not in failure_of(db=wrong)
    query(cluster.url("postgres"), "CREATE DATABASE latin ENCODING LATIN1 TEMPLATE template0")
    assert "UTF8" in failure_of(db=cluster.url("latin"))


@pytest.mark.parametrize(
    "flags",
    [
        "--port 70000",
        "--tls-cert a.pem",
        "--max-rate 0",
        "--max-rate nan",
        "--max-tables 0",
        "--host=",
    ],
)
def test_a_wrong_flag_is_wrong_usage(flags):
    assert CliRunner().invoke(serve_command, flags.split()).exit_code == 2


def test_metrics_count_calls_and_show_an_idle_table_leaving_memory(spawn, sqlite):
    server, api = spawn(sqlite, "--metrics-port", 0, "--idle-seconds", 0.1)
    port = wait_until(lambda: server.logged("listening"))[0]["metrics_port"]

    def metrics():
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"http://127.0.0.1:{port}/metrics") as reply:
            return reply.read().decode().splitlines()

    me, watched = api.create(seed="42"), api.create()
    stream = watched.watch()
    next(stream)
    with pytest.raises(grpc.RpcError):
        me.play("pass")
    wait_until(lambda: "tienlen_tables_in_memory 1.0" in metrics())
    me.play("3s")
    assert {
        'tienlen_call_seconds_count{method="Play"} 1.0',
        'tienlen_refusals_total{code="leader_cannot_pass",method="Play"} 1.0',
        "tienlen_streams 1.0",
        "tienlen_tables 2.0",
    } <= set(metrics())


def test_health_and_reflection_are_on(shared_api):
    assert shared_api.health() == "SERVING"
    known = ProtoReflectionDescriptorDatabase(shared_api.channel)
    assert "tienlen.v1.GameService" in known.get_services()
    assert known.FindFileContainingSymbol("google.rpc.ErrorInfo")  # so that tools can show errors


def test_tls(certificates, sqlite, monkeypatch):
    monkeypatch.setattr("tienlen_cli.tables.server.FIRST_PATIENCE_SECONDS", 0)
    cert, key = certificates("ours.pem"), certificates("ours.key")
    with background_server(Settings(port=0, db=sqlite, tls_cert=cert, tls_key=key)) as port:
        address = f"127.0.0.1:{port}"
        with closing(Server(address, tls_ca=cert).open_table(seed="42")) as table:
            assert table.poll(PATIENCE)[0].event.number == 1
        for server, cause in [
            (Server(address), "--tls"),
            (Server(address, tls=True), "certificate"),
            (Server(address, tls_ca=certificates("other.pem")), "certificate"),
            (Server(address, tls_ca=key), "not a PEM certificate"),
            (Server(address, tls_ca=certificates("missing")), "No such file"),
        ]:
            with pytest.raises(TableError, match=cause):
                server.list_tables()
    assert "its unencrypted key" in failure_of(
        db=sqlite, tls_cert=cert, tls_key=certificates("other.key")
    )
    assert "cannot read" in failure_of(db=sqlite, tls_cert=cert, tls_key=certificates("missing"))


@pytest.mark.parametrize(
    ("host", "warns"), [("0.0.0.0", True), ("localhost", False), ("::1", False)]
)
def test_listening_beyond_loopback_without_tls_warns(sqlite, caplog, monkeypatch, host, warns):
    on_loopback = lambda server, settings: bind(server, Settings(port=0, db=sqlite))  # noqa: E731
    monkeypatch.setattr("tienlen_service.transports.grpc.bind", on_loopback)
    with background_server(Settings(host=host, db=sqlite)):
        assert ("no_tls" in caplog.messages) == warns


def test_open_streams_starve_no_call(serve, sqlite):
    me = serve(sqlite).create(seed="42")
    streams = [me.watch() for _ in range(100)]
    assert all(next(stream).HasField("view") for stream in streams)
    events = me.play_any().events
    assert all(next(stream).events == events for stream in streams)


def test_a_proxy_in_the_environment_does_not_catch_a_loopback_client(shared_api):
    code = "from tienlen_cli.tables.server import Server"
    code += f"; Server({shared_api.address!r}).list_tables()"
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{closed.getsockname()[1]}"
        env = os.environ | dict.fromkeys(["http_proxy", "https_proxy", "grpc_proxy"], proxy)
        env |= {"no_proxy": "", "no_grpc_proxy": ""}
        subprocess.run([sys.executable, "-c", code], env=env, check=True, timeout=PATIENCE)


@pytest.mark.slow
def test_a_clients_keepalives_do_not_end_its_stream(serve, sqlite):
    eager = [("grpc.keepalive_time_ms", 200), ("grpc.http2.max_pings_without_data", 0)]
    with Api(serve(sqlite).address, eager) as api:
        me = api.create()
        # A default server hangs up at the third ping or so.
        assert not me.call("GetView", after_sequence=me.view.sequence, wait_seconds=6).events


@pytest.mark.slow
def test_a_burst_of_calls_is_answered_in_full(spawn, sqlite):
    server, api = spawn(sqlite)
    request = pb.GetViewRequest(table_id=api.create().table_id)
    server.process.send_signal(signal.SIGSTOP)  # so that they all arrive at once
    calls = [api.stub.GetView.future(request, timeout=4 * PATIENCE) for _ in range(2000)]
    server.process.send_signal(signal.SIGCONT)
    assert {call.code() for call in calls} == {grpc.StatusCode.OK}


def test_the_declared_floors_are_those_of_the_stubs():
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    floors = dict(line.partition(">=")[::2] for line in declared["dependencies"])
    stub = (ROOT / "tienlen/v1/view_pb2.py").read_text(encoding="utf-8")
    assert floors["grpcio"] == GRPC_GENERATED_VERSION
    assert floors["protobuf"] == re.search(r"Protobuf Python Version: (\S+)", stub)[1]


def test_a_game_needs_nothing_that_only_posix_has(sqlite):
    code = f"""
import asyncio, sys, sqlite3, multiprocessing.connection, prometheus_client
sys.modules.update(dict.fromkeys(["fcntl", "resource", "termios", "pwd", "grp", "tty", "pty"]))
sys.modules["uvloop"] = None
from tienlen_cli.tables.server import Server
from tienlen_service.server import Settings, background_server, raise_file_limit
raise_file_limit()
with background_server(Settings(port=0, db={sqlite!r})) as port:
    table = Server(f"127.0.0.1:{{port}}").open_table(seed="42")
    table.move(table.hints()[0])
    table.close()
"""
    subprocess.run([sys.executable, "-c", code], check=True, timeout=PATIENCE)
