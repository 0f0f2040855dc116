"""The page's address as a server's, and links. Every server and proxy is the tests' own."""

import base64
import json
import threading
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest

from tests.cli.playing import PATIENCE, greedy_match, lines_of, of_type, play, run, running
from tests.released import released_env
from tests.service.servers import ServerProcess
from tests.service.test_libraries import key_pair
from tests.service.test_remote_table import poll_until
from tests.support import spare_port
from tienlen.errors import IllegalMove
from tienlen.move import Move
from tienlen.v1 import game_service_pb2 as pb
from tienlen_cli.tables import TableError
from tienlen_cli.tables.server import Server
from tienlen_service.address import parse_address
from tienlen_service.client import Client, retry_pause
from tienlen_service.refusals import Refusal
from tienlen_service.server import background_server
from tienlen_service.settings import Settings
from tienlen_service.wire.views import write_move

PASSWORD = "hunter/2é"
_PASSED = ("content-type", "content-encoding")
LOGIN = "club:hunter%2F2é"


@contextmanager
def http_server(answer):
    """Yields the HOST:PORT of a server that calls `answer` with each POST and its body."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            with suppress(OSError):
                answer(self, self.rfile.read(int(self.headers["content-length"])))

        def reply(self, status, body=b"", headers=()):
            self.send_response(status)
            for header in headers:
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def guarded(page):
    """A proxy that asks for a password, passes it on, and has the page in a folder."""

    def answer(request, body):
        wanted = "Basic " + base64.b64encode(f"club:{PASSWORD}".encode()).decode()
        if request.headers["authorization"] != wanted:
            return request.reply(401)
        with closing(HTTPConnection(urlsplit(page).netloc)) as server:
            server.request("POST", request.path.removeprefix("/cards"), body, request.headers)
            reply = server.getresponse()
            request.reply(reply.status, headers=[h for h in reply.getheaders() if h[0] in _PASSED])
            while chunk := reply.read1():
                request.wfile.write(chunk)

    with http_server(answer) as address:
        yield f"{address}/cards"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (" HTTPS://Cards.Example.org:443/ ", "https://cards.example.org"),
        ("http://[::1]:8080/index.html", "http://[::1]:8080"),
        ("https://me:p@ss@example.org/club/?table=abc#code=1", "https://example.org/club"),
        ("https://bài.example/bài", "https://xn--bi-jia.example/b%C3%A0i"),
        ("Example.org", "Example.org"),
    ],
)
def test_an_address_is_shown_without_its_secrets(typed, shown):
    address = parse_address(typed)
    assert str(address) == shown and "p@ss" not in repr(address) and "abc" not in repr(address)


@pytest.mark.parametrize(
    "typed",
    [
        *("me:hunter2@example.org", "ftp://me:hunter2@example.org", "http:/me:hunter2@example.org"),
        *("http://me:hunter2/x@example.org", "http://me:12#hunter2@example.org", "http://"),
        *("http://me:hunter2@example.org:x", "http://me:hunter2@example.org:0", "http://a..b"),
        *("http://me:hunter2@[", "http://me:hunter2\udcff@example.org", "http://me:hunter2@a b"),
    ],
)
def test_a_bad_address_is_refused_without_quoting_a_password(typed):
    with pytest.raises(ValueError) as caught:
        parse_address(typed)
    assert "hunter2" not in str(caught.value)


def test_a_game_at_the_pages_address_is_the_same_as_a_local_one(page):
    flags, typed = ["--seed", 42, "--deals", 2], "pass\n" + lines_of(greedy_match("42", 2))
    assert play(*flags, "--server", page, typed=typed) == play(*flags, typed=typed)


def test_a_friend_joins_and_watches_by_the_link(page, start):
    opener = start("play", page, "--humans", 2, "--seed", 42, "--public", "--json")
    table = opener.event("table")
    assert table["link"] == f"{page}/?table={table['id']}"
    assert table["join"] == f"tienlen play '{table['link']}'"
    assert table["join"] in run("tables", "--server", page).stdout
    watcher = start("watch", table["link"], "--json")
    friend = start("play", table["link"], "--json")
    assert len(friend.event("deal")["hands"][1]) == 13
    assert watcher.event("deal")["hands"] == [[]] * 4


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("play {host}", "after --server"),
        ("play {page} --server {host}", "not both"),
        ("play {page}/?table=a --table b", "--table cannot"),
        ("play {page}/?table=a --seed 1", "is for a new table"),
        ("play {page} --tls", "write https://"),
        ("play {page}/#code=a", "tienlen profile"),
        ("play {page}/#share=a&move=3", "in a browser"),
        ("watch {page}", "name a table"),
    ],
)
def test_wrong_usage(page, arguments, advice):
    result = run(*arguments.format(page=page, host=urlsplit(page).netloc).split())
    assert result.exit_code == 2 and advice in result.stderr


def test_a_proxys_password_is_sent_but_never_shown_or_kept(guarded, private_home):
    flags = ["--seed", 42, "--level", "greedy", "--deals", 1, "--json"]
    result = run("play", f"http://{LOGIN}@{guarded}/", *flags, typed=lines_of(greedy_match("42")))
    assert of_type(map(json.loads, result.stdout.splitlines()), "deal_end")
    assert f"'http://{guarded}/?table=" in result.stderr and "hunter" not in result.output
    kept = b"".join(path.read_bytes() for path in private_home.rglob("*") if path.is_file())
    assert guarded.encode() in kept and b"hunter" not in kept


@pytest.mark.parametrize(("login", "advice"), [("", "USER:PASSWORD@"), ("a:hunter2@", "is wrong")])
def test_a_missing_or_wrong_password_is_named(guarded, login, advice):
    result = run("tables", "--server", f"http://{login}{guarded}")
    assert result.exit_code == 1 and advice in result.stderr and "hunter2" not in result.output


def test_refusals_keep_their_codes_in_calls_and_in_streams(page):
    with closing(Client(page)) as client:
        made = client.call(pb.CreateTableRequest(start={"seed": "42"}))
        move = {"table_id": made.view.table_id, "turn_id": made.view.turn_id}
        with pytest.raises(IllegalMove) as illegal:
            client.call(pb.PlayRequest(**move, move=write_move(Move("4h"))), made.token)
        with pytest.raises(Refusal) as missing:
            next(client.watch("a" * 20))
    assert (illegal.value.code, missing.value.code) == ("must_include_lowest", "no_such_table")


def test_closing_ends_a_stream_that_another_thread_is_reading(page):
    client, ended = Client(page), threading.Event()
    stream = client.watch(client.call(pb.CreateTableRequest(humans=2)).view.table_id)
    next(stream)

    def read():
        with suppress(Refusal):
            list(stream)
        ended.set()

    threading.Thread(target=read, daemon=True).start()
    assert not ended.wait(0.1)
    client.close()
    assert ended.wait(PATIENCE)


@pytest.mark.parametrize(
    ("status", "kind", "body", "code"),
    [
        (502, "text/html", b"<h1>", "unreachable"),
        (200, "text/html", b"<h1>", "bad_reply"),
        (200, "application/proto", b"\xff\xff", "bad_reply"),
        (200, "application/proto", b"\0" * (5 << 20), "bad_reply"),
        (400, "application/json", b'{"details": [{"type": 1, "value": 2}]}', "bad_reply"),
        (400, "application/json", b"[" * 100_000, "bad_reply"),
        (404, "text/plain", b"", "unimplemented"),
        (307, "text/plain", b"", "bad_reply"),
    ],
    ids=range(8),
)
def test_what_is_not_our_server_gives_a_plain_error_and_no_redirect_is_followed(
    status, kind, body, code
):
    asked = []

    def answer(request, _):
        asked.append(request.path)
        request.reply(status, body, [("content-type", kind), ("location", "/elsewhere")])

    with (
        http_server(answer) as address,
        closing(Client(f"http://{address}")) as client,
        pytest.raises(Refusal) as caught,
    ):
        client.call(pb.ListTablesRequest())
    assert caught.value.code == code and len(asked) == 1
    assert (retry_pause(caught.value) is not None) == (code == "unreachable")


def test_a_stream_that_a_proxy_cuts_goes_on_from_its_last_event(monkeypatch):
    monkeypatch.setattr("tienlen_service.client._SHORTEST_STREAM_SECONDS", 0)

    def answer(request, body):
        after = pb.WatchEventsRequest.FromString(body[5:]).after_sequence
        reply = pb.WatchEventsResponse(events=[{"sequence": after + 1}]).SerializeToString()
        whole = len(reply).to_bytes(5) + reply
        request.reply(200, whole + whole[:after], [("content-type", "application/connect+proto")])

    with http_server(answer) as address, closing(Client(f"http://{address}")) as client:
        stream = client.watch("table", after=0)
        assert [next(stream).events[0].sequence for _ in range(8)] == list(range(1, 9))


def test_a_nearby_server_is_reached_without_the_environments_proxy(page, monkeypatch):
    with http_server(lambda request, _: request.reply(403)) as proxy:
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", f"http://{proxy}")
        assert Server(page).list_tables() == []
        monkeypatch.setattr("tienlen_service.address.Address.is_on_local_network", False)
        with pytest.raises(TableError, match="403"):
            Server(page).list_tables()


def test_https_trusts_only_the_certificate_that_is_given(tmp_path, monkeypatch):
    monkeypatch.setattr("tienlen_cli.tables.server.FIRST_PATIENCE_SECONDS", 0)
    pair, found = key_pair(tmp_path, "P-256"), []
    settings = Settings(port=0, http_port=0, db=str(tmp_path / "tls.db"), **pair)
    with background_server(settings, found.append):
        assert Server(found[0].web_url(), tls_ca=pair["tls_cert"]).list_tables() == []
        with pytest.raises(TableError, match="not trusted"):
            Server(found[0].web_url()).list_tables()


def test_a_table_rides_out_a_restart(tmp_path):
    settings = Settings(port=0, http_port=spare_port(), db=str(tmp_path / "restart.db"))
    with ExitStack() as exits:
        with background_server(settings):
            server = Server(f"http://127.0.0.1:{settings.http_port}")
            table = exits.enter_context(closing(server.open_table(seed="42")))
            table.redeal()
        poll_until(table, lambda scene: not scene.connected)
        with background_server(settings):
            table.redeal()
            poll_until(table, lambda scene: scene.connected and scene.view.number == 3)


@pytest.mark.slow
def test_it_plays_at_the_page_of_version_1_1(tmp_path):
    port = spare_port()
    with (
        ServerProcess(tmp_path / "old.db", "--http-port", port, env=released_env("1.1.0")),
        running("play", f"http://127.0.0.1:{port}", "--seed", 42, "--json") as new,
    ):
        assert new.play_out()["places"]
