"""Where gRPC, libpq and Python's HTTP server do not behave as one would assume. All on loopback."""

import os
import signal
import socket
import struct
import subprocess
import sys

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection_pb2

from tests.service.servers import PATIENCE, query, wait_until
from tests.service.test_serve import failure_of
from tests.support import need, need_module
from tienlen.v1 import game_service_pb2 as pb
from tienlen_service.client import Client, retry_pause
from tienlen_service.client.grpc import read_error
from tienlen_service.server import background_server
from tienlen_service.settings import Settings

STATUS = health_pb2.HealthCheckResponse


def test_a_health_watcher_that_leaves_freezes_no_other(serve, tmp_path):
    here, gone = tmp_path / "here", tmp_path / "gone"
    api = serve(str(here / "service.db"))
    health = health_pb2_grpc.HealthStub(api.channel)
    leaving, staying, lost = (
        health.Watch(health_pb2.HealthCheckRequest(service=name), timeout=PATIENCE)
        for name in ("", "", "other")
    )
    assert next(leaving).status == next(staying).status == STATUS.SERVING
    assert next(lost).status == STATUS.SERVICE_UNKNOWN
    leaving.cancel()
    here.rename(gone)
    with pytest.raises(grpc.RpcError):
        api.create()
    assert next(staying).status == STATUS.NOT_SERVING
    gone.rename(here)
    assert next(staying).status == STATUS.SERVING


@pytest.mark.parametrize("version", ["v1", "v1alpha"])
def test_reflection_answers_in_both_versions(shared_api, version):
    reflect = shared_api.channel.stream_stream(
        f"/grpc.reflection.{version}.ServerReflection/ServerReflectionInfo",
        reflection_pb2.ServerReflectionRequest.SerializeToString,
        reflection_pb2.ServerReflectionResponse.FromString,
    )
    [reply] = reflect(iter([reflection_pb2.ServerReflectionRequest(list_services="")]))
    assert "tienlen.v1.GameService" in [one.name for one in reply.list_services_response.service]


def key_pair(folder, kind):
    key = f"ec -pkeyopt ec_paramgen_curve:{kind}" if kind.startswith("P-") else kind
    command = f"req -x509 -newkey {key} -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    command += " -keyout key.pem -out cert.pem"
    subprocess.run([need("openssl"), *command.split()], cwd=folder, check=True, capture_output=True)
    return {"tls_cert": str(folder / "cert.pem"), "tls_key": str(folder / "key.pem")}


@pytest.mark.parametrize("kind", ["rsa:2048", "P-256", "P-384"])
def test_tls_trusts_the_systems_roots(tmp_path, sqlite, monkeypatch, kind):
    pair = key_pair(tmp_path, kind)
    monkeypatch.setenv("SSL_CERT_FILE", pair["tls_cert"])  # where OpenSSL finds the system's
    monkeypatch.delenv("GRPC_DEFAULT_SSL_ROOTS_FILE_PATH", raising=False)
    with background_server(Settings(port=0, db=sqlite, **pair)) as port:
        client = Client(f"127.0.0.1:{port}", tls=True)
        assert client.call(pb.CreateTableRequest()).token
        client.close()


@pytest.mark.parametrize("kind", ["ed25519", "P-521"])
def test_a_key_that_no_client_could_use_is_refused_at_the_start(tmp_path, kind):
    assert "use one of RSA, P-256, P-384" in failure_of(**key_pair(tmp_path, kind))


@pytest.mark.slow
def test_names_are_resolved_by_the_system(shared_api):
    """Only the system's resolver reads `127.1`, as only it knows `.local`. It sends no query."""
    code = f"""
import os
from tienlen_service.client import Client, pb
assert os.environ["GRPC_DNS_RESOLVER"] == "native"  # or a query would leave this machine
Client("127.1:{shared_api.address.rpartition(":")[2]}").call(pb.ListTablesRequest())
"""
    env = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
    env.pop("GRPC_DNS_RESOLVER")
    subprocess.run([sys.executable, "-c", code], env=env, check=True, timeout=PATIENCE)


class BareError(grpc.RpcError):
    def __init__(self, status):
        self.code, self.details = lambda: grpc.StatusCode[status], lambda: "gone"
        self.trailing_metadata = lambda: ()


@pytest.mark.parametrize("status", ["ABORTED", "CANCELLED", "INTERNAL", "UNKNOWN", "UNAVAILABLE"])
def test_the_client_retries_an_error_that_is_not_ours(status):
    assert retry_pause(read_error(BareError(status), "server")) is not None


@pytest.mark.slow
def test_libpqs_settings_name_a_postgres_and_never_a_file(serve, cluster, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    query(cluster.url("postgres"), "CREATE DATABASE by_settings")
    where = f"host=127.0.0.1 port={cluster.port} user=tienlen password=hunter2 dbname="
    serve(where + "by_settings").create()
    assert query(cluster.url("by_settings"), "SELECT count(*) FROM tienlen_tables") == [(1,)]
    for wrong in (where + "missing", where + "x hunter2", where + "'x"):
        assert "hunter2" not in failure_of(db=wrong)
    assert os.listdir() == []


@pytest.mark.slow
@pytest.mark.parametrize("password", ["hun@ter2", "hun/ter2", "12/ter2", "h@u/ter2", "ter2@@"])
def test_a_password_that_is_not_escaped_reaches_no_message(password, monkeypatch):
    need_module("psycopg")
    monkeypatch.setattr("psycopg.connect", lambda **_: pytest.fail("it tried to connect"))
    message = failure_of(db=f"postgresql://tienlen:{password}@127.0.0.1/tienlen")
    assert "%40" in message and "ter2" not in message


def test_a_mistyped_url_makes_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for wrong in ("postgresql:/me:hunter2@127.0.0.1/x", "postgres:me:hunter2@127.0.0.1"):
        assert "hunter2" not in failure_of(db=wrong)
    assert os.listdir() == []


def test_a_host_that_is_no_name_is_one_line_with_metrics_too():
    assert failure_of(host="a..b", metrics_port=0).startswith("cannot listen on a..b:0")


@pytest.mark.slow
def test_the_log_stays_json_through_rude_scrapers_and_a_stop_in_a_review(spawn, sqlite):
    server, api = spawn(sqlite, "--metrics-port", 0, "--workers", 1)
    port = wait_until(lambda: server.logged("listening"))[0]["metrics_port"]
    for request in (b"GET /metrics HTTP/1.0\r\n\r\n", b"GET /met", b"\x16\x03\x01\r\n"):
        with socket.create_connection(("127.0.0.1", port)) as rude:
            rude.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            rude.sendall(request)
    table = api.create(humans=0, level="greedy")
    api.call("ReplayScript", position={"script": "seed 1 #" + "x" * 3000})  # starts the worker
    worker = server.worker()
    os.kill(worker, signal.SIGSTOP)  # so the reviews last as long as the test likes
    try:
        request = pb.ReviewDealRequest(table_id=table.table_id, seat=0)
        reviews = [api.stub.ReviewDeal.future(request) for _ in range(2)]
        table.look()  # sent later on the same connection, so the server has them by now
        server.process.terminate()
        assert {review.code() for review in reviews} == {grpc.StatusCode.UNAVAILABLE}
    finally:
        os.kill(worker, signal.SIGCONT)
    assert server.process.wait(PATIENCE) == 0
    assert server.logged("stopping") and '"error"' not in server.log_text()
