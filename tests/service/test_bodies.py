"""Over HTTP, a request's body is charged to its client before it costs the server."""

import asyncio
import gzip
import json
import ssl
import struct
import time
import tracemalloc
import zlib
from contextlib import ExitStack, suppress
from types import SimpleNamespace

import h11
import pytest

from tests.service import bodies
from tests.service.bodies import MEGABYTE, exchange
from tests.service.http_api import PATH, fetch, listening
from tests.service.servers import wait_until
from tests.service.test_fairness import with_few_files
from tienlen_service.fairness import Quota, Throttle, scheduling
from tienlen_service.fairness.quotas import UPLOAD_SLOTS
from tienlen_service.settings import Limits
from tienlen_service.transports.http import gzip as server_gzip
from tienlen_service.transports.http.connection import REQUEST_SECONDS

NOISY, QUIET = "x-forwarded-for: 192.0.2.1", "x-forwarded-for: 192.0.2.2"


@pytest.fixture
def port(stack, sqlite, monkeypatch):
    """Each client has 2,000 calls to spend, as the rates' clock stands still."""
    clock = SimpleNamespace(monotonic=lambda: 100.0)
    monkeypatch.setattr("tienlen_service.fairness.quotas.time", clock)
    settings = {"trusted_proxies": ("127.0.0.1",), "limits": Limits(max_rate=200)}
    return stack.enter_context(listening(sqlite, **settings)).http_port


@pytest.fixture
def work(monkeypatch):
    """Stands in for the processor: each step takes a millisecond, and others' turns are noted."""
    work = SimpleNamespace(steps=0, in_a_row=0, most_in_a_row=0)

    def step():
        if not work.in_a_row:
            asyncio.get_running_loop().call_soon(setattr, work, "in_a_row", 0)
        work.steps += 1
        work.in_a_row += 1
        work.most_in_a_row = max(work.most_in_a_row, work.in_a_row)

    def counted(function):
        return lambda *arguments: step() or function(*arguments)

    def seconds():
        return work.steps / 1000

    clock = SimpleNamespace(thread_time=seconds, perf_counter=seconds, monotonic=time.monotonic)
    monkeypatch.setattr(scheduling, "time", clock)
    monkeypatch.setattr(scheduling.CpuShare, "_rest_due", lambda self: 0)
    work.counted = counted
    return work


def is_grpcs(record):
    """gRPC's poller logs errors through asyncio once a process has had several event loops.

    Any other record counts, since uvicorn and asyncio report the service's uncaught errors.
    """
    return record.name.startswith("grpc") or "PollerCompletionQueue" in record.getMessage()


def status(port, client):
    return exchange(port, bodies.plain(b"{}", client))[0]


@pytest.fixture
def uploads(monkeypatch):
    """Gets a client's name each time that one of its requests asks for an upload slot."""
    asked, slot = [], Quota.upload_slot
    monkeypatch.setattr(Quota, "upload_slot", lambda self: asked.append(self.name) or slot(self))
    return asked


def test_stalled_uploads_take_only_their_clients_slots(port, uploads, monkeypatch):
    read, receive, count = [], h11.Connection.receive_data, 5 * UPLOAD_SLOTS
    monkeypatch.setattr(
        h11.Connection,
        "receive_data",
        lambda self, data: read.append(len(data)) or receive(self, data),
    )
    with ExitStack() as stack:
        request = memoryview(bodies.unfinished(NOISY))
        unsent = {stack.enter_context(bodies.connect(port)): request for _ in range(count)}

        def has_stalled():
            unsent.update({link: bodies.offer(link, rest) for link, rest in unsent.items()})
            return len(uploads) == count and sum(read) > UPLOAD_SLOTS * MEGABYTE

        wait_until(has_stalled)
        assert status(port, NOISY) == 200  # its small calls do not wait
        assert exchange(port, bodies.unfinished(QUIET) + b"}")[0] == 200
        assert sum(read) < (UPLOAD_SLOTS + 2) * MEGABYTE
    assert set(uploads) == {"192.0.2.1", "192.0.2.2"}


def test_a_slot_is_freed_however_its_upload_ends(port):
    large, links = b"{}".rjust(20_000), []
    with ExitStack() as stack:
        for _ in range(UPLOAD_SLOTS):
            with bodies.connect(port) as abandoned:
                abandoned.sendall(bodies.plain(large, NOISY)[:-1])
            for path, expected in [(PATH + "GetRules", 200), ("/nothing", 404)]:
                links.append(kept_open := stack.enter_context(bodies.connect(port)))
                kept_open.sendall(bodies.plain(large, NOISY, path=path))
                assert bodies.reply(kept_open)[0] == expected
        assert exchange(port, bodies.plain(large, NOISY))[0] == 200
        # Had a slot been kept, only the closing of the first connections would have freed it.
        for link in links:
            link.sendall(bodies.plain(b"{}", NOISY))
            assert bodies.reply(link)[0] == 200


def test_an_upload_that_waited_for_a_slot_is_served(port, uploads):
    request = bodies.plain(b"{}".rjust(20_000), NOISY)
    with ExitStack() as stack:
        links = [stack.enter_context(bodies.connect(port)) for _ in range(2 * UPLOAD_SLOTS)]
        for link in links:
            link.sendall(request[:-1])
        wait_until(lambda: len(uploads) == len(links))
        for link in links:
            link.sendall(request[-1:])
        assert {bodies.reply(link)[0] for link in links} == {200}


@pytest.mark.parametrize("path", [PATH + "GetRules", "/nothing"])
def test_tiny_chunks_are_parsed_a_few_at_a_time_and_charged(port, work, monkeypatch, path):
    monkeypatch.setattr(h11.Connection, "next_event", work.counted(h11.Connection.next_event))
    with bodies.connect(port) as link:
        link.sendall(bodies.tiny_chunks(5000, NOISY, path=path))
        bodies.reply(link)
        wait_until(lambda: work.steps > 5000)
    assert work.most_in_a_row < 400
    assert (status(port, NOISY), status(port, QUIET)) == (429, 200)


def test_a_gzip_of_many_members_is_read_a_few_at_a_time_and_charged(port, work, monkeypatch):
    counting = SimpleNamespace(decompressobj=work.counted(zlib.decompressobj), error=zlib.error)
    monkeypatch.setattr(server_gzip, "zlib", counting)
    request = bodies.many_members(5000, NOISY)
    assert exchange(port, request)[0] == 200
    assert work.steps == 5001 and work.most_in_a_row < 120
    assert exchange(port, request)[0] == 429 and work.steps == 5001  # refused still compressed
    assert status(port, QUIET) == 200


def test_a_body_counts_at_its_full_size_and_a_refusal_does_not_hold_it(port, monkeypatch):
    held = []

    async def note_memory(self):
        held.append(tracemalloc.get_traced_memory()[0])

    monkeypatch.setattr(Throttle, "turn", note_memory)
    body = b"{}".rjust(MEGABYTE)
    bomb = bodies.gzipped(gzip.compress(body), NOISY)
    assert exchange(port, bomb)[0] == 200
    assert exchange(port, bodies.gzipped(gzip.compress(body[-MEGABYTE // 2 :]), NOISY))[0] == 200
    tracemalloc.start()
    try:
        code, text = exchange(port, bomb)
    finally:
        tracemalloc.stop()
    assert code == 429 and "rate_limited" in text
    assert exchange(port, bodies.plain(body, NOISY))[0] == 429  # at once, with no turn
    assert len(held) == 1 and held[0] < MEGABYTE / 2


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (gzip.compress(b"{") + gzip.compress(b"}"), None),
        (gzip.compress(b"{}".rjust(2023), 0) + gzip.compress(b" "), None),
        (gzip.compress(b"{}".rjust(2025), 0) + gzip.compress(b" "), None),  # ends with a slice
        (gzip.compress(b"{}")[:-1], "invalid_argument"),
        (gzip.compress(b"{}") + b"rubbish", "invalid_argument"),
        (b"{}", "invalid_argument"),
        (gzip.compress(b" " * 600_000) * 2, "resource_exhausted"),
    ],
    ids=range(7),
)
def test_gzip_is_read_whole_or_refused_in_each_protocol(port, caplog, body, code):
    assert json.loads(exchange(port, bodies.gzipped(body))[1]).get("code") == code
    framed = struct.pack(">BI", 1, len(body)) + body
    headers = {"content_type": "application/connect+json", "connect_content_encoding": "gzip"}
    end = json.loads(fetch(port, PATH + "WatchEvents", framed, **headers).data[5:])
    if code:
        assert end["error"]["code"] == code and "details" not in end["error"]
    else:  # it was read, and names no table
        assert end["error"]["details"][0]["debug"]["metadata"] == {"field": "table_id"}
    assert not [one for one in caplog.records if one.levelname == "ERROR" and not is_grpcs(one)]


def test_pipelined_requests_of_any_size_are_all_answered(port):
    sizes = [2, 1900, 2048, 5000, 100_000, 2, 20_000, 2]
    requests = [bodies.plain(b"{}".rjust(size), path=PATH + "ListTables") for size in sizes]
    with bodies.connect(port) as link:
        link.sendall(b"".join(requests) + bodies.plain(b"", "connection: close", path="/nothing"))
        assert link.makefile("rb").read().count(b"HTTP/1.1 200") == len(sizes)


def test_a_large_body_arrives_over_tls(certificates, sqlite):
    pair = {"tls_cert": certificates("ours.pem"), "tls_key": certificates("ours.key")}
    context = ssl.create_default_context(cafile=pair["tls_cert"])
    with (
        listening(sqlite, **pair) as server,
        context.wrap_socket(bodies.connect(server.http_port), server_hostname="127.0.0.1") as link,
    ):
        for request in (bodies.unfinished() + b"}", bodies.tiny_chunks(3000), bodies.plain(b"{}")):
            link.sendall(request)
            assert bodies.reply(link)[0] == 200


@pytest.mark.slow
def test_uploads_that_wait_for_a_slot_do_not_keep_newcomers_out(stack, sqlite):
    server = stack.enter_context(with_few_files(sqlite, 256))
    port = wait_until(lambda: server.logged("listening"))[0]["http_port"]
    links = [stack.enter_context(bodies.connect(port)) for _ in range(128 + UPLOAD_SLOTS)]
    for link in reversed(links):  # the newest take the slots, and the oldest half waits
        link.sendall(bodies.unfinished()[:20_000])
        assert status(port, QUIET) == 200
    for _ in range(150):
        with suppress(ConnectionError):
            stack.enter_context(bodies.connect(port))
    wait_until(lambda: server.logged("too_many_connections"))

    def is_served():
        with suppress(ConnectionError):
            return status(port, QUIET) == 200

    wait_until(is_served, patience=REQUEST_SECONDS - 10)  # before the uploads run out of time
