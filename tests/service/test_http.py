"""What only the HTTP port has: its protocols, the page, origins, names, proxies and connections."""

import gzip
import json
import ssl
import subprocess
import urllib.request

import pytest
from click.testing import CliRunner

from tests.service.bodies import connect
from tests.service.http_api import PATH, PROTOCOLS, HttpApi, envelope, fetch, listening, post
from tests.service.players import Api, refused
from tests.service.servers import PATIENCE
from tests.support import TIENLEN
from tienlen_cli.commands.serve import serve as serve_command
from tienlen_service.server import background_server
from tienlen_service.settings import HttpStartError, Limits, Listening, Settings, parse_origin
from tienlen_service.transports.http.page import FOLDER

FRIEND = "https://friend.example"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    db = str(tmp_path_factory.mktemp("http") / "service.db")
    with listening(db, limits=Limits(max_message_bytes=200_000)) as server:
        yield server


@pytest.fixture
def port(server):
    return server.http_port


def reason_of(response):
    return json.loads(response.data)["details"][0]["debug"]["reason"]


def read_to_the_end(connection):
    data = b""
    try:
        while more := connection.recv(1 << 16):
            data += more
    except ConnectionResetError:
        pass
    return data


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_each_protocol_sees_what_grpc_sees(server, protocol):
    with HttpApi(server, protocol) as api, Api(server.address) as over_grpc:
        me = api.create(seed="42", name="Thảo")
        stream = me.watch()
        assert next(stream).view == me.view
        with refused("FAILED_PRECONDITION", "card_not_held", cards="2h"):
            me.play("2h")
        played = me.play("3s")
        assert next(stream).events == played.events
        stream.cancel()
        me.finish_deal()
        assert me.history() == me.through(over_grpc).history()
        with refused("NOT_FOUND", "no_such_table"):
            next(api.call("WatchEvents", table_id="nowhere"))


def test_json_is_compact_and_a_refusal_can_be_read_without_protobuf(port):
    made = post(port, "CreateTable", {"name": "Thảo", "start": {"seed": "42"}})
    table = json.loads(made.data)
    assert made.data.decode() == json.dumps(table, ensure_ascii=False, separators=(",", ":"))
    move = {"table_id": table["view"]["tableId"], "turnId": 1, "move": {"play": {"cards": ["2h"]}}}
    refusal = post(port, "Play", move, authorization=f"Bearer {table['token']}")
    error = json.loads(refusal.data)
    assert (refusal.status, error["code"]) == (400, "failed_precondition")
    assert error["details"][0]["debug"] == {
        "reason": "card_not_held",
        "domain": "tienlen",
        "metadata": {"cards": "2h"},
    }


@pytest.mark.parametrize(
    "body",
    [
        *(b"", b"{", b"[]", b'""', b"null", b"7", b"\xff", b"[" * 100_000),
        *(b'{"tabelId": "x"}', b'{"turnId": "one"}', b'{"turnId": 1e999}', b'{"move": 1}'),
        *(b'{"tableId": "\\ud800"}', b'{"\\ud800": 1}', b'{"turnId": 1, "turnId": 2}'),
    ],
    ids=lambda body: repr(body[:30]),
)
def test_bad_json_is_a_bad_request(port, body):
    response = fetch(port, PATH + "Play", body, content_type="application/json")
    assert (response.status, reason_of(response)) == (400, "bad_request")


def test_what_is_no_call_gets_a_plain_status(port):
    assert post(port, "Cheat").status == 404
    assert fetch(port, PATH + "GetView?encoding=json&message={}").status == 405
    assert post(port, "GetView", content_type="application/grpc").status == 415
    assert post(port, "ListTables", cookie=b"other=caf\xe9").status == 200
    assert reason_of(post(port, "Play", authorization="Digest abc")) == "bad_token"


def test_a_request_that_offers_http2_keeps_its_body(port):
    offer = {"connection": "Upgrade, HTTP2-Settings", "upgrade": "h2c", "http2_settings": ""}
    made = post(port, "CreateTable", {"name": "Lan"}, **offer)
    assert json.loads(made.data)["view"]["players"][0]["name"] == "Lan"


def test_a_request_is_limited_by_its_size_once_uncompressed(port):
    def status(size):
        body = gzip.compress(b" " * size + b"{}")
        headers = {"content_type": "application/json", "content_encoding": "gzip"}
        return fetch(port, PATH + "ListTables", body, **headers).status

    assert (status(1000), status(10_000_000)) == (200, 429)


def test_the_page_is_served_compressed_under_a_strict_policy(port):
    page = fetch(port, "/?table=abc", accept_encoding="br, gzip")
    assert gzip.decompress(page.data) == (FOLDER / "index.html").read_bytes() == fetch(port).data
    assert page.headers["content-type"] == "text/html; charset=utf-8"
    assert page.headers["referrer-policy"] == "no-referrer"
    policy = dict(
        rule.split(" ", 1) for rule in page.headers["content-security-policy"].split("; ")
    )
    assert policy["default-src"] == policy["frame-ancestors"] == policy["base-uri"] == "'none'"
    assert policy["script-src"] == policy["style-src"] == policy["connect-src"] == "'self'"
    assert fetch(port, if_none_match=page.headers["etag"]).status == 304
    assert fetch(port, if_none_match='W/"older"').status == 200
    assert fetch(port, method="HEAD").data == b""
    assert fetch(port, body=b"").status == 405


def test_every_file_of_the_page_is_served_and_nothing_else(port):
    files = [path for path in FOLDER.rglob("*") if path.is_file()]
    assert any(path.suffix == ".js" for path in files)
    for path in files:
        assert fetch(port, f"/{path.relative_to(FOLDER).as_posix()}").data == path.read_bytes()
    for path in ("/../settings.py", "/%2e%2e/settings.py", "//index.html", "/%00", "/js"):
        assert fetch(port, path).status == 404


def preflight(port, origin):
    asked = "authorization,content-type,connect-protocol-version,x-grpc-web,grpc-timeout"
    headers = {"access_control_request_method": "POST", "access_control_request_headers": asked}
    return fetch(port, PATH + "Play", method="OPTIONS", origin=origin, **headers)


def test_no_other_origin_is_admitted_by_default(port):
    assert "access-control-allow-origin" not in preflight(port, FRIEND).headers
    assert "access-control-allow-origin" not in post(port, "ListTables", origin=FRIEND).headers
    # These are all that a browser sends to another site without asking first.
    for kind in ("", "text/plain", "application/x-www-form-urlencoded", "multipart/form-data"):
        for method in ("CreateTable", "WatchEvents"):
            assert post(port, method, content_type=kind, origin=FRIEND).status == 415


def test_a_named_origin_and_a_named_host_are_admitted(sqlite):
    with listening(sqlite, allow_origins=(FRIEND,), allow_hosts=("cards.example",)) as server:
        port = server.http_port
        asked = preflight(port, FRIEND)
        assert (asked.status, asked.headers["access-control-allow-origin"]) == (200, FRIEND)
        refusal = post(port, "Play", origin=FRIEND)
        assert refusal.headers["access-control-allow-origin"] == FRIEND
        assert "grpc-status-details-bin" in refusal.headers["access-control-expose-headers"]
        assert "access-control-allow-origin" not in preflight(port, FRIEND + ".net").headers
        assert post(port, "ListTables", host="Cards.Example:443").status == 200
        assert post(port, "ListTables", host="cards.example.net").status == 421


@pytest.mark.parametrize(
    ("host", "status"),
    [
        *(("localhost:1", 200), ("127.0.0.1", 200), ("[::1]:80", 200), ("LOCALHOST", 200)),
        *(("other.example", 421), ("localhost.other.example", 421), ("192.0.2.1", 421)),
        *(("", 421), ("[", 421), ("other.example@localhost", 421), ("localhost/x", 421)),
    ],
)
def test_a_server_on_loopback_refuses_a_foreign_host(port, host, status):
    assert post(port, "ListTables", host=host).status == status
    assert (fetch(port, host=host).status == 421) == (status == 421)


def test_an_origin_is_read_as_a_browser_writes_it():
    assert parse_origin("HTTPS://Friend.Example:443/") == FRIEND
    assert parse_origin("http://[::1]:8080") == "http://[::1]:8080"


@pytest.mark.parametrize(
    "flags",
    [
        "--http-port 0 --allow-origin friend.example",
        "--http-port 0 --allow-origin https://friend.example/cards",
        "--http-port 0 --allow-host https://cards.example",
        "--http-port 0 --trusted-proxy proxy.example",
        "--allow-origin https://friend.example",
    ],
)
def test_a_flag_that_could_never_match_is_wrong_usage(flags):
    result = CliRunner().invoke(serve_command, flags.split())
    assert result.exit_code == 2 and flags.split()[-2] in result.output


@pytest.mark.parametrize("trusted", [False, True])
def test_a_forwarded_address_is_believed_only_from_a_named_proxy(sqlite, trusted):
    proxies = ("127.0.0.0/8",) if trusted else ("192.0.2.99/32",)
    with listening(sqlite, trusted_proxies=proxies, limits=Limits(max_rate=0.001)) as server:

        def call(forwarded):
            return post(server.http_port, "ReplayScript", x_forwarded_for=forwarded)

        assert call("192.0.2.1").status == 200
        limited = call("192.0.2.7, 192.0.2.1")  # the client wrote the first, the proxy the second
        assert (limited.status, reason_of(limited)) == (429, "rate_limited")
        assert json.loads(limited.data)["details"][1]["debug"]["retryDelay"].endswith("s")
        assert call("192.0.2.2").status == (200 if trusted else 429)


def test_both_ports_draw_on_one_rate_and_count_in_one_set_of_metrics(sqlite, caplog):
    caplog.set_level("INFO", "tienlen")
    with listening(sqlite, metrics_port=0, limits=Limits(max_rate=0.001)) as server:
        assert post(server.http_port, "ReplayScript").status == 200
        with Api(server.address) as api, refused("RESOURCE_EXHAUSTED", "rate_limited"):
            api.call("ReplayScript")
        assert post(server.http_port, "ReplayScript").status == 429
        [facts] = [record.facts for record in caplog.records if record.msg == "listening"]
        metrics = fetch(facts["metrics_port"], "/metrics").data.decode().splitlines()
    assert 'tienlen_call_seconds_count{method="ReplayScript"} 1.0' in metrics
    assert 'tienlen_refusals_total{code="rate_limited",method="ReplayScript"} 2.0' in metrics


def test_tls_covers_the_http_port(certificates, sqlite):
    cert, key = certificates("ours.pem"), certificates("ours.key")
    with listening(sqlite, tls_cert=cert, tls_key=key) as server:
        assert server.web_url() == f"https://127.0.0.1:{server.http_port}"
        opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}),
            urllib.request.HTTPSHandler(context=ssl.create_default_context(cafile=cert)),
        )
        url, headers = server.web_url() + PATH + "CreateTable", {"content-type": "application/json"}
        with opener.open(urllib.request.Request(url, b"{}", headers)) as response:
            assert json.load(response)["token"]
        with pytest.raises(ConnectionError):
            post(server.http_port, "CreateTable")


def test_a_taken_port_is_one_line_and_leaves_nothing_open(port, sqlite):
    with (
        pytest.raises(HttpStartError, match=rf"^cannot serve HTTP on 127.0.0.1:{port}: .* in use$"),
        background_server(Settings(db=sqlite, port=0, http_port=port)),
    ):
        pass
    with listening(sqlite) as server:
        assert post(server.http_port, "CreateTable").status == 200


def test_a_request_must_arrive_in_time_but_its_reply_may_take_any(server, port, monkeypatch):
    with HttpApi(server) as api:
        me = api.create(seed="42")
        monkeypatch.setattr("tienlen_service.transports.http.connection.REQUEST_SECONDS", 1)
        stream = me.watch()
        next(stream)
        head = f"POST {PATH}Play HTTP/1.1\r\nhost: localhost\r\ncontent-type: application/json\r\n"
        with connect(port) as silent, connect(port) as slow, connect(port) as short:
            slow.sendall(head.encode())
            short.sendall(f"{head}content-length: 9\r\n\r\n{{".encode())
            assert [read_to_the_end(one) for one in (silent, slow, short)] == [b""] * 3
        monkeypatch.undo()
        assert me.play("3s").events == next(stream).events
        stream.cancel()


def test_headers_are_limited_in_size(port):
    assert fetch(port, "/nothing", cookie="x" * 30_000).status == 404
    with connect(port) as connection:
        connection.sendall(b"GET / HTTP/1.1\r\ncookie: " + b"x" * 66_000)
        assert read_to_the_end(connection).startswith(b"HTTP/1.1 400")


@pytest.mark.slow
def test_serve_prints_its_page_drains_and_logs_no_table_id(sqlite):
    command = [*TIENLEN, "serve", "--port", "0", "--http-port", "0", "--db", sqlite]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "--log-level", "debug"], **pipes) as process:
        try:
            assert process.stdout.readline().startswith("listening on 127.0.0.1:")
            port = int(process.stdout.readline().removeprefix("web on http://127.0.0.1:"))
            table_id = json.loads(post(port, "CreateTable").data)["view"]["tableId"]
            fetch(port, f"/?table={table_id}")
            body = envelope(json.dumps({"tableId": table_id}).encode())
            head = f"POST {PATH}WatchEvents HTTP/1.1\r\nhost: localhost\r\n"
            head += f"content-type: application/connect+json\r\ncontent-length: {len(body)}\r\n\r\n"
            with connect(port) as stream, connect(port) as idle, connect(port) as junk:
                junk.sendall(f"{table_id}\0\r\n\r\n".encode())
                assert read_to_the_end(junk).startswith(b"HTTP/1.1 400")
                stream.sendall(head.encode() + body)
                assert stream.recv(12) == b"HTTP/1.1 200"
                process.terminate()
                assert b'"reason": "server_stopping"' in read_to_the_end(stream)
                assert read_to_the_end(idle) == b""
            log = process.communicate(timeout=PATIENCE)[1]
        finally:
            process.kill()
    assert process.returncode == 0 and table_id not in log
    assert "error" not in {json.loads(line)["level"] for line in log.splitlines()}


def test_a_page_on_loopback_shares_the_address_that_phones_can_reach(sqlite, monkeypatch):
    # The server believes that it listens on every address, but really stays on loopback.
    monkeypatch.setattr(
        "tienlen_service.server.Listening", lambda host, *rest: Listening("0.0.0.0", *rest)
    )
    monkeypatch.setattr("tienlen_service.invitations._network_addresses", lambda: ["192.0.2.20"])
    with listening(sqlite, trusted_proxies=("127.0.0.1",)) as server:
        port = server.http_port
        table_id = json.loads(post(port, "CreateTable").data)["view"]["tableId"]

        def shared(page, **headers):
            fields = {"tableId": table_id, "pageUrl": page}
            reply = json.loads(post(port, "GetInvitation", fields, **headers).data)
            return reply["url"].removesuffix(f"/?table={table_id}"), reply.get("localOnly", False)

        for page in ("", "http://localhost:1/", "http://[::1]:1", "http://0.0.0.0:1/"):
            assert shared(page) == (f"http://192.0.2.20:{port}", False)
        assert shared(FRIEND) == (FRIEND, False)
        stranger = shared("http://localhost:1/", x_forwarded_for="192.0.2.7")
        assert stranger == ("http://localhost:1", True)
