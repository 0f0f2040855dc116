"""Each limit refuses clearly, and one table's trouble stays at that table."""

import gc
import os
import signal
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import grpc
import pytest
from google.rpc.error_details_pb2 import RetryInfo
from grpc_status import rpc_status

from tests.service.players import Api, error_info, refused, text_of
from tests.service.servers import EXPERT_PATIENCE, is_running, query, wait_until
from tienlen import Deal
from tienlen_service.fairness.quotas import Quotas, client_of
from tienlen_service.refusals import Refusal
from tienlen_service.settings import Limits
from tienlen_service.transports.grpc import split_peer


def test_a_large_message_or_script_is_refused(serve, sqlite):
    api = serve(sqlite, max_message_bytes=2000, max_script_bytes=100)
    assert api.call("ReplayScript", position={"script": "seed 1 #" + "x" * 92}).events
    for call in ("ReplayScript", "SuggestMove"):
        with refused("RESOURCE_EXHAUSTED", "script_too_large", limit="100"):
            api.call(call, position={"script": "seed 1 #" + "é" * 47})
    with refused("RESOURCE_EXHAUSTED", "script_too_large"):
        api.create(script="#" * 101)
    with pytest.raises(grpc.RpcError) as caught:
        api.create(script="#" * 2001)
    assert caught.value.code() == grpc.StatusCode.RESOURCE_EXHAUSTED
    assert "2000" in caught.value.details()


def test_a_quiet_server_frees_the_bodies_of_refused_requests(serve, sqlite, stack, monkeypatch):
    monkeypatch.setattr("tienlen_service.server._COLLECTION_SECONDS", 0.5)
    api = serve(sqlite)
    gc.disable()  # as on a server that makes too few objects to start a collection
    stack.callback(gc.enable)
    tracemalloc.start()
    stack.callback(tracemalloc.stop)
    for _ in range(20):
        with refused("NOT_FOUND", "no_such_deal"):
            api.call("GetDeal", deal={"share_key": "a" * 1_000_000})
    # Each leaves about three megabytes, and the last two may still be in use.
    wait_until(lambda: tracemalloc.get_traced_memory()[0] < 8_000_000, "the bodies to be freed")


def test_tables_are_limited_even_when_asked_for_at_once_and_after_a_restart(serve, db):
    api = serve(db, max_tables=3)
    first = api.create(request_id="0123456789abcdef")

    def outcome(_):
        try:
            return api.create() and "made"
        except grpc.RpcError as error:
            return error_info(error).reason

    with ThreadPoolExecutor(8) as threads:
        assert sorted(threads.map(outcome, range(8))) == ["made"] * 2 + ["too_many_tables"] * 6
    assert api.create(request_id="0123456789abcdef").token == first.token
    with refused("RESOURCE_EXHAUSTED", "too_many_tables", limit="3"):
        serve(db, max_tables=3).create()


def test_streams_are_limited_but_spectators_cannot_shut_a_player_out(serve, sqlite):
    api = serve(sqlite, max_streams=2)
    me = api.create()
    spectator = api.spectate(me.table_id)
    streams = [spectator.watch(), spectator.watch()]
    assert all(next(stream).HasField("view") for stream in streams)
    with refused("RESOURCE_EXHAUSTED", "too_many_streams", limit="2"):
        next(spectator.watch())
    with refused("RESOURCE_EXHAUSTED", "too_many_streams"):
        spectator.wait()
    assert next(me.watch()).view.seat == 0
    streams[0].cancel()
    wait_until(lambda: is_admitted(spectator))


def is_admitted(spectator):
    try:
        return next(spectator.watch())
    except grpc.RpcError:
        return None


def test_a_client_that_calls_too_fast_is_told_when_to_return(serve, sqlite):
    api = serve(sqlite, max_rate=0.001)
    api.call("ReplayScript")
    with (
        Api(api.address) as new_connection,
        refused("RESOURCE_EXHAUSTED", "rate_limited") as caught,
    ):
        for _ in range(10):
            new_connection.call("ReplayScript")
    retry = RetryInfo()
    assert rpc_status.from_call(caught.value).details[1].Unpack(retry)
    assert 0 < retry.retry_delay.ToTimedelta().total_seconds() <= 10


def call_from(quotas, address, cost, **how):
    quotas.of(address).open_call(1, cost, **how)
    quotas.of(address).close_call(1)


def test_the_rate_is_by_address_and_spares_this_machine_by_default(monkeypatch):
    now = 100.0
    monkeypatch.setattr(
        "tienlen_service.fairness.quotas.time", SimpleNamespace(monotonic=lambda: now)
    )
    quotas = Quotas(Limits())
    for address in ("127.0.0.1", "127.0.0.1", "192.0.2.1", "192.0.2.2"):
        call_from(quotas, address, 2000)
    with pytest.raises(Refusal):
        call_from(quotas, "192.0.2.1", 1)
    now += 1
    call_from(quotas, "192.0.2.1", 200)
    assert client_of("2001:db8::1") == client_of("2001:db8::2") != client_of("2001:db8:1::1")
    assert client_of("::ffff:192.0.2.1") == client_of("192.0.2.1")
    assert split_peer("ipv6:%5B2001:db8::1%5D:5") == ("2001:db8::1", 5)
    assert split_peer("ipv4:192.0.2.1:5") == ("192.0.2.1", 5)


@pytest.mark.parametrize("address", ["", "192.0.2.1:5", "nonsense", split_peer("unix:/socket")[0]])
def test_an_address_that_cannot_be_parsed_is_not_exempt(address):
    quotas = Quotas(Limits())
    with pytest.raises(Refusal, match="too many calls"):
        for _ in range(2):
            call_from(quotas, address, 2000)


def test_an_old_table_expires_whole_and_its_stream_is_told(serve, db):
    api = serve(db, max_tables=2)
    old, young = api.create(humans=0, level="greedy"), api.create()
    old.next_deal(), old.next_deal()
    stream = old.watch()
    next(stream)
    query(
        db, f"UPDATE tienlen_tables SET touched = touched - 31 * 86400 WHERE id = '{old.table_id}'"
    )
    other = serve(db, max_tables=2)  # a server looks for old tables as it starts
    with refused("NOT_FOUND", "no_such_table"):
        next(stream)
    with refused("NOT_FOUND", "no_such_table"):
        old.next_deal()
    assert query(db, "SELECT * FROM tienlen_deals WHERE table_id <> '" + young.table_id + "'") == []
    assert query(db, "SELECT * FROM tienlen_events") == []
    assert young.through(other).look().table_id == young.table_id


def test_a_reader_that_has_stopped_holds_nobody_up_and_misses_nothing(serve, sqlite):
    api = serve(sqlite)
    table = api.create(humans=0, level="greedy")
    tiny_window = [("grpc.http2.bdp_probe", 0), ("grpc.http2.lookahead_bytes", 1024)]
    with Api(api.address, tiny_window) as slow:
        stream = table.through(slow).watch(after_sequence=0)
        events = list(next(stream).events)
        for _ in range(60):
            table.next_deal()
        replies = []
        while events[-1].sequence < table.view.sequence:
            replies.append(next(stream))
            events += replies[-1].events
    assert events == table.history()
    # It was sent from the store, later, rather than queued for it as it happened.
    assert not all(reply.HasField("view") for reply in replies)


@pytest.mark.slow
def test_a_busy_expert_delays_no_other_table_and_its_queue_is_limited(spawn, db, expert):
    server, api = spawn(db, "--max-expert-queue", 1, "--workers", 1)
    api.call("ReplayScript", position={"script": "seed 1 #" + "x" * 3000})  # starts the worker
    thinking, waiting = (api.create(seed="42", level="expert") for _ in range(2))
    worker = server.worker()
    os.kill(worker, signal.SIGSTOP)  # an expert that thinks for as long as the test likes
    try:
        assert thinking.play("3s").view.deal.turn == 1
        assert waiting.play("3s").view.deal.turn == 1  # a legal move is never refused for that
        with refused("RESOURCE_EXHAUSTED", "workers_busy", limit="1"):
            api.create(humans=0, level="expert", seed="42")
        with refused("RESOURCE_EXHAUSTED", "workers_busy"):
            api.call("SuggestMove", level="expert", position={"script": "seed 42"})
        api.create(level="hard").finish_deal()
        assert thinking.look().deal.turn == waiting.look().deal.turn == 1
    finally:
        os.kill(worker, signal.SIGKILL)  # and a new one takes over
    wait_until(lambda: thinking.look().deal.turn == 0, patience=EXPERT_PATIENCE)
    deal = Deal.from_seed(42)
    deal.apply("3s")
    assert text_of(thinking.view.deal.history[1].move) == str(expert.choose(deal.view(1)))
    worker = server.worker()
    server.kill()
    wait_until(lambda: not is_running(worker), "the worker to follow its server")
