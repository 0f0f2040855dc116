"""One client cannot hurt the others."""

import asyncio
import socket
import time
from contextlib import ExitStack
from types import SimpleNamespace

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection_pb2, reflection_pb2_grpc

from tests.service.http_api import HttpApi, listening, post
from tests.service.players import Api, error_info, kinds, refused
from tests.service.servers import PATIENCE, ServerProcess, query, wait_until
from tests.support import TIENLEN, noted_sleeps
from tienlen_service.fairness import CpuShare, Quotas, Throttle, current_quota
from tienlen_service.refusals import Refusal
from tienlen_service.settings import Limits, Listening
from tienlen_service.workers import Workers

WON_AS_DEALT = "deal\nhand 0: 2s 2c 2d 2h\n"


def count_until_refused(call, reason):
    for count in range(10_000):
        try:
            call()
        except grpc.RpcError as error:
            assert error_info(error).reason == reason
            return count
    raise AssertionError("it was never refused")


@pytest.fixture
def still_buckets(monkeypatch):
    """The rates' clock stands still, so that no bucket drains while a test fills it."""
    monkeypatch.setattr(
        "tienlen_service.fairness.quotas.time", SimpleNamespace(monotonic=lambda: 100.0)
    )


@pytest.fixture
def two_clients(stack):
    """Starts a server behind a trusted proxy, and returns two clients with different addresses."""

    def start(db, **limits):
        settings = {"limits": Limits(**limits), "trusted_proxies": ("127.0.0.1",)}
        server = stack.enter_context(listening(db, **settings))

        def client(address):
            def call(method, **fields):
                reply = post(server.http_port, method, fields, x_forwarded_for=address)
                return "done" if reply.status == 200 else reply.data.decode()

            return call

        return client("192.0.2.1"), client("192.0.2.2")

    return start


def test_a_clients_many_tasks_take_one_share_between_them(monkeypatch):
    used = 0.0
    clock = SimpleNamespace(thread_time=lambda: used, monotonic=time.monotonic)
    monkeypatch.setattr("tienlen_service.fairness.scheduling.time", clock)
    steps, charged = [], []

    async def work(name):
        nonlocal used
        for _ in range(10):
            steps.append(name)
            used += 1
            await asyncio.sleep(0)

    async def run():
        noisy, quiet = CpuShare(1, 1, lambda _: None), CpuShare(1, 1, charged.append)

        async def start(share, name):
            await share.run(work(name), paid=3)

        await asyncio.gather(*(start(noisy, "noisy") for _ in range(50)), start(quiet, "quiet"))

    asyncio.run(run())
    quiet_is_done = len(steps) - steps[::-1].index("quiet")
    assert quiet_is_done < 40 and len(steps) == 510  # with no shares, it would end at step 510
    assert sum(charged) == 7


def test_a_task_that_is_cancelled_while_it_waits_for_its_share_cleans_up():
    cleaned = []

    async def work(number):
        try:
            while True:
                await asyncio.sleep(0)
        finally:
            cleaned.append(number)

    async def run():
        share = CpuShare(1e-7, 1, lambda _: None)

        async def start(number):
            await share.run(work(number))

        tasks = [asyncio.create_task(start(0))]
        for _ in range(5):
            await asyncio.sleep(0)
        tasks[0].cancel()
        await asyncio.wait(tasks)
        assert tasks[0].cancelled() and await share.run(asyncio.sleep(0, "free")) == "free"

    asyncio.run(run())
    assert cleaned == [0]


def test_a_call_is_charged_for_its_bots_but_a_move_is_still_taken(serve, db, still_buckets):
    api = serve(db, max_rate=20)  # 200 calls at once
    me, bots = api.create(seed="42", level="hard"), api.create(humans=0, level="hard", seed="42")
    assert count_until_refused(bots.next_deal, "rate_limited") < 40
    with refused("RESOURCE_EXHAUSTED", "rate_limited"):
        me.look()
    assert kinds(me.play_any().events)[0] == "play"


def test_a_client_has_only_so_many_open_streams():
    quota = Quotas(Limits(max_rate=1e-3, max_streams=1)).of("192.0.2.1")
    for _ in range(2):
        quota.open_call(1, 0)
    with pytest.raises(Refusal, match="at most 2 open streams"):
        quota.open_call(1, 0)
    quota.close_call(1)
    quota.open_call(1, 0)
    quota.open_call(1, 0, is_move=True)


@pytest.fixture
def turns(monkeypatch):
    """Gets the throttle of each answer that is slowed."""
    taken, turn = [], Throttle.turn
    monkeypatch.setattr(Throttle, "turn", lambda self: taken.append(self) or turn(self))
    return taken


def reflect(api, count):
    stub = reflection_pb2_grpc.ServerReflectionStub(api.channel)
    requests = [reflection_pb2.ServerReflectionRequest(list_services="")] * count
    return list(stub.ServerReflectionInfo(iter(requests), timeout=PATIENCE))


def test_a_throttle_lets_one_call_through_in_each_gap(monkeypatch):
    steps = noted_sleeps(monkeypatch)

    async def call(throttle):
        with throttle.place() as has_place:
            if has_place:
                await throttle.turn()
            steps.append(has_place)

    async def run():
        throttle = Throttle(7, 2)
        await asyncio.gather(*(call(throttle) for _ in range(3)))
        assert throttle.held == 0

    asyncio.run(run())
    assert steps == [7, False, True, 7, True]


def test_a_call_over_the_rate_is_slowed_and_no_other_is(serve, sqlite, still_buckets, turns):
    api = serve(sqlite, max_rate=20)
    me = api.create(seed="42")
    with refused("FAILED_PRECONDITION", "deal_not_over"):
        me.next_deal()
    count_until_refused(me.look, "rate_limited")
    with refused("RESOURCE_EXHAUSTED", "rate_limited"):
        next(me.watch())
    me.play_any()
    assert len(turns) == 2


def test_health_and_reflection_are_slowed_and_not_refused(serve, sqlite, still_buckets, turns):
    api = serve(sqlite, max_rate=20)
    count_until_refused(api.create, "rate_limited")
    assert api.health() == "SERVING" and len(reflect(api, 5)) == 5
    refusal, *others = turns
    assert len(others) == 2 + 5 and refusal not in others


def test_a_client_has_only_so_many_health_and_reflection_streams(serve, sqlite):
    def has_room():
        try:
            return reflect(api, 1)
        except grpc.RpcError as error:
            assert error.code() == grpc.StatusCode.RESOURCE_EXHAUSTED

    api = serve(sqlite, max_rate=0.1, max_streams=1)
    watch = health_pb2_grpc.HealthStub(api.channel).Watch
    watchers = [watch(health_pb2.HealthCheckRequest(), timeout=PATIENCE) for _ in range(2)]
    assert all(map(next, watchers)) and not has_room()
    watchers[0].cancel()
    wait_until(has_room)


def test_the_workers_take_moves_first_and_clients_in_turn(monkeypatch):
    async def run_at_once(self, job, work, arguments):
        await asyncio.sleep(0)
        order.append(arguments[0])
        self._remove(job)

    async def ask(quota, name, run):
        current_quota.set(quota)
        try:
            if run != workers.run_move:
                workers.admit()
            await run(None, name)
        except Refusal as refusal:
            order.append(f"{name}: {refusal.code}")

    async def run():
        noisy, quiet = map(Quotas(Limits()).of, ("192.0.2.1", "192.0.2.2"))
        await asyncio.gather(
            *(ask(noisy, f"noise {number}", workers.run) for number in range(5)),
            ask(quiet, "hint", workers.run),
            ask(quiet, "move", workers.run_move),
        )

    monkeypatch.setattr(Workers, "_run", run_at_once)
    order, workers = [], Workers(1, 4)
    asyncio.run(run())
    workers.close()
    assert order[0] == "noise 4: workers_busy"
    assert order[1:] == ["noise 0", "move", "noise 1", "hint", "noise 2", "noise 3"]


def test_one_client_cannot_fill_the_server_with_tables(two_clients, db):
    noisy, quiet = two_clients(db, max_tables=20, max_rate=1000)
    outcomes = [noisy("CreateTable", humans=2) for _ in range(12)]
    assert outcomes[:10] == ["done"] * 10 and all("too_many_tables" in x for x in outcomes[10:])
    assert [quiet("CreateTable") for _ in range(2)] == ["done"] * 2


def age(db, seconds):
    query(db, f"UPDATE tienlen_tables SET touched = touched - {seconds}")


def stored_ids(db):
    return {table_id for (table_id,) in query(db, "SELECT id FROM tienlen_tables")}


def test_a_table_that_never_started_expires_in_a_day(serve, db):
    api = serve(db)
    waiting, started = api.create(humans=2), api.company(2)[0]
    age(db, 86400 + 60)
    recent = api.create(humans=2)
    serve(db)  # a server looks for old tables as it starts
    wait_until(lambda: stored_ids(db) == {started.table_id, recent.table_id})
    with refused("NOT_FOUND", "no_such_table"):
        api.join(waiting.table_id)


def test_a_full_server_gives_up_the_waiting_tables_that_nobody_watches(serve, db):
    api = serve(db, max_tables=3)
    _, watched, started = api.create(humans=2), api.create(humans=2), api.create()
    stream = watched.watch()
    next(stream)
    age(db, 660)
    new = api.create()
    assert stored_ids(db) == {watched.table_id, started.table_id, new.table_id}


def test_a_script_cannot_store_many_times_its_size(serve, db):
    api = serve(db, max_script_bytes=400)
    with refused("RESOURCE_EXHAUSTED", "script_too_large"):
        api.create(script="seed 1\n" + WON_AS_DEALT * 4)
    assert stored_ids(db) == set()
    assert api.create(script="seed 1\n" + WON_AS_DEALT * 2).view.deal.number == 2


def test_a_list_of_thousands_is_refused_unread(shared_api):
    with refused("INVALID_ARGUMENT", "bad_request"):
        shared_api.create(rules=["count-cards"] * 6000)


def with_few_files(db, most=128):
    command = ["sh", "-c", f'ulimit -n {most} && exec "$@"', "sh", *TIENLEN, "serve"]
    return ServerProcess(db, "--http-port", 0, command=command)


@pytest.mark.slow
def test_idle_connections_leave_room_for_new_clients_and_are_logged(stack, db):
    server = stack.enter_context(with_few_files(db))
    http_port = wait_until(lambda: server.logged("listening"))[0]["http_port"]
    me = stack.enter_context(Api(server.address)).create(seed="42")
    stream = me.watch()
    next(stream)
    for port in (server.port, http_port):
        with ExitStack() as idle:
            for _ in range(150):
                idle.enter_context(socket.create_connection(("127.0.0.1", port)))
            with HttpApi(Listening("127.0.0.1", server.port, http_port)) as newcomer:
                wait_until(lambda api=newcomer: is_served(api))
            assert me.play_any().events == next(stream).events
    assert server.logged("too_many_connections")[0]["held"]["127.0.0.1"] > 64


def is_served(api):
    try:
        return api.health() == "SERVING" and api.create()
    except (grpc.RpcError, OSError):
        return False


@pytest.mark.slow
def test_a_server_full_of_busy_connections_says_that_it_is_not_serving(stack, sqlite):
    server = stack.enter_context(with_few_files(sqlite))
    http_port = wait_until(lambda: server.logged("listening"))[0]["http_port"]
    api = stack.enter_context(Api(server.address))
    me = api.create()
    next(stream := me.watch())
    body = f'{{"tableId":"{me.table_id}","afterSequence":{me.view.sequence},"waitSeconds":60}}'
    request = "POST /tienlen.v1.GameService/GetView HTTP/1.1\r\nHost: localhost\r\n"
    request += f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}"
    with ExitStack() as waiting:
        numbers = iter(range(2, 250))

        def fill():
            source = f"127.0.0.{next(numbers)}", 0
            link = socket.create_connection(("127.0.0.1", http_port), source_address=source)
            waiting.enter_context(link).sendall(request.encode())
            return api.health() == "NOT_SERVING"

        wait_until(fill)
    wait_until(lambda: api.health() == "SERVING")
    stream.cancel()
