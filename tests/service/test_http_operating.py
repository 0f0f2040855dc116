"""What the HTTP port tells an operator: its health, a proxy's faults, and what it serves."""

import json
import os
import socket

import pytest

from tests.service.http_api import PATH, envelope, fetch, listening, post
from tests.service.players import Api
from tests.service.servers import wait_until
from tienlen_service.settings import Limits

FORWARDED = {"x_forwarded_for": "192.0.2.1"}


@pytest.fixture(scope="module")
def port(tmp_path_factory):
    with listening(str(tmp_path_factory.mktemp("http") / "service.db")) as server:
        yield server.http_port


def test_healthz_follows_grpcs_health_check(sqlite):
    with listening(sqlite) as server, Api(server.address) as api:

        def health():
            response = fetch(server.http_port, "/healthz", host="monitor.example")
            return response.status, response.data.decode().strip()

        assert health() == (200, api.health()) == (200, "SERVING")
        os.rename(sqlite, f"{sqlite}.away")
        assert post(server.http_port, "CreateTable").status == 503
        wait_until(lambda: api.health() == "NOT_SERVING")
        assert health() == (503, "NOT_SERVING")
        os.rename(f"{sqlite}.away", sqlite)
        wait_until(lambda: api.health() == "SERVING")
        assert health() == (200, "SERVING")


def test_healthz_is_only_read_and_never_cached(port):
    head = fetch(port, "/healthz", method="HEAD")
    assert (head.status, head.headers["cache-control"]) == (200, "no-store")
    assert fetch(port, "/healthz", b"").status == 405


@pytest.mark.parametrize("method", ["GetRules", "WatchEvents"])
@pytest.mark.parametrize("kind", ["application/grpc-web-text", "text/plain", "application/xml"])
def test_a_refused_content_type_is_told_those_that_work(port, method, kind):
    refusal = post(port, method, content_type=kind)
    offered = refusal.headers["accept-post"]
    assert refusal.status == 415 and offered in refusal.data.decode()
    assert b"mode=grpcweb," in refusal.data
    for served in offered.split(", "):
        body = b"{}" if served.endswith("json") else b""
        body = envelope(body) if "+" in served else body
        assert fetch(port, PATH + method, body, content_type=served).status == 200


def test_no_other_refusal_is_empty(port):
    unknown = post(port, "Cheat")
    assert unknown.status == 404 and b"CreateTable, " in unknown.data
    for verb in ("GET", "PUT", "OPTIONS"):
        wrong = fetch(port, PATH + "GetView", method=verb)
        assert (wrong.status, wrong.headers["allow"]) == (405, "POST") and b"POST" in wrong.data
    missing = post(port, "GetView", {"tableId": "nowhere"})
    assert (missing.status, json.loads(missing.data)["code"]) == (404, "not_found")


@pytest.mark.parametrize(
    ("trusted", "headers", "warnings"),
    [
        (["127.0.0.1"], FORWARDED, []),
        (["127.0.0.1"], {}, ["no_forwarded_address"]),
        (["127.0.0.1"], {"x_forwarded_for": ""}, ["no_forwarded_address"]),
        ([], FORWARDED, ["untrusted_proxy"]),
        (["192.0.2.9"], {}, []),
    ],
)
def test_a_proxy_that_is_set_up_wrongly_is_named_once(sqlite, caplog, trusted, headers, warnings):
    # gRPC may log too, once a process has had several event loops.
    def logged():
        return [record.message for record in caplog.records if record.name == "tienlen"]

    with listening(sqlite, trusted_proxies=tuple(trusted)) as server:
        assert fetch(server.http_port, "/healthz").status == 200 and not logged()
        for _ in range(2):
            assert post(server.http_port, "GetRules", **headers).status == 200
    assert logged() == warnings


def test_an_ipv4_proxy_is_trusted_by_a_server_on_both_families(sqlite, monkeypatch):
    def listen(host, port):
        address = ("::ffff:127.0.0.1", port)
        return socket.create_server(address, family=socket.AF_INET6, dualstack_ipv6=True)

    monkeypatch.setattr("tienlen_service.transports.http.server._listen", listen)
    with listening(sqlite, trusted_proxies=("127.0.0.1",), limits=Limits(max_rate=0.001)) as server:
        statuses = [
            post(server.http_port, "ReplayScript", x_forwarded_for=client).status
            for client in ("192.0.2.1", "192.0.2.1", "192.0.2.2")
        ]
    assert statuses == [200, 429, 200]
