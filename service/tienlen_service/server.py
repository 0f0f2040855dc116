"""Puts a server together, runs it and drains it."""

from __future__ import annotations

import asyncio
import gc
import signal
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterator
from concurrent.futures import Future
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from functools import partial

from tienlen import Deal, __version__
from tienlen.bots import precompile
from tienlen.bots.hints import hints
from tienlen.machine import usable_cores
from tienlen_service import dispatch
from tienlen_service.callers import derived
from tienlen_service.calls import call_groups
from tienlen_service.fairness import ConnectionGuard, Quota, Quotas, current_quota, raise_file_limit
from tienlen_service.invitations import Pages
from tienlen_service.logs import log
from tienlen_service.metrics import Metrics
from tienlen_service.profiles import expiry
from tienlen_service.profiles.gate import CHECK_SECONDS, Gate
from tienlen_service.settings import Listening, Settings, is_loopback
from tienlen_service.stores.store import Store, open_database
from tienlen_service.study.reviewer import Reviewer
from tienlen_service.tables.hub import Hub
from tienlen_service.tables.maintenance import Maintenance, repeat
from tienlen_service.transports import grpc, standard
from tienlen_service.workers import Workers

try:
    from uvloop import new_event_loop
except ImportError:  # it is installed only where it has wheels
    from asyncio import new_event_loop  # type: ignore[assignment]

_DRAIN_SECONDS = 3
_COLLECTION_SECONDS = 60.0


def serve(settings: Settings, on_listening: Callable[[Listening], None]) -> None:
    """Runs until SIGTERM or Ctrl-C. Raises `StartError`."""

    async def run() -> None:
        loop, stop = asyncio.get_running_loop(), asyncio.Event()
        for number in (signal.SIGTERM, signal.SIGINT):
            try:
                loop.add_signal_handler(number, stop.set)
            except NotImplementedError:  # Windows
                signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        async with running(settings, on_listening):
            tune_garbage_collector()
            await stop.wait()

    raise_file_limit()
    run_loop(run())


def run_loop(main: Coroutine[None, None, None]) -> None:
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(main)


def tune_garbage_collector() -> None:
    """Makes it run less often, and skip the modules. By default it runs every few calls."""
    gc.freeze()
    gc.set_threshold(10_000)


async def _collect_garbage_if_quiet() -> None:
    """Both transports' libraries leave a refused request in a reference cycle, with its body.

    Python counts objects and not bytes, so a quiet server would keep hundreds of such bodies.
    A busy one collects often enough by itself, and a full collection would pause its players.
    """
    collections = gc.get_stats()
    await asyncio.sleep(_COLLECTION_SECONDS)
    if gc.get_stats() == collections:
        gc.collect()


@contextmanager
def background_server(
    settings: Settings, on_listening: Callable[[Listening], None] | None = None
) -> Iterator[int]:
    """Runs a server on a thread of this process, and yields its port. Raises `StartError`."""
    started: Future[int] = Future()
    stop: Future[None] = Future()

    async def run() -> None:
        try:
            async with running(settings, on_listening) as port:
                started.set_result(port)
                await asyncio.wrap_future(stop)
        except Exception as error:
            if started.done():
                raise
            started.set_exception(error)

    thread = threading.Thread(target=run_loop, args=[run()], name="tienlen-server", daemon=True)
    thread.start()
    try:
        yield started.result()
    finally:
        stop.set_result(None)
        thread.join()


@asynccontextmanager
async def running(
    settings: Settings, on_listening: Callable[[Listening], None] | None = None
) -> AsyncIterator[int]:
    """Yields the port once it answers. The parts stop in the reverse of the order below."""
    limits = settings.limits
    async with AsyncExitStack() as parts:
        parts.push_async_callback(_let_tasks_end)
        database = open_database(settings.db)
        store = Store(database)
        parts.push_async_callback(store.close)
        # At most one worker a core: two searches that shared a core would both finish late.
        workers = Workers(min(limits.workers, usable_cores()), limits.max_expert_queue)
        parts.callback(workers.close)
        hub = Hub(store, workers, limits, settings.club)
        maintenance, quotas = Maintenance(hub, store, limits), Quotas(limits)
        metrics = _metrics(hub, store, maintenance, workers)
        facts: dict[str, object] = {"version": __version__, "tls": bool(settings.tls_cert)}
        _load_bots()
        await maintenance.count()

        server = grpc.grpc_server(limits)
        gate, reviewer, pages = Gate(hub, store), Reviewer(store, workers), Pages()
        groups = call_groups(hub, store, maintenance, workers, gate, reviewer, pages, limits)
        methods = dispatch.methods(groups, gate, quotas, metrics)
        grpc.add_game(server, methods)
        health = standard.add_health(server, quotas)
        standard.add_reflection(server, quotas)
        port = grpc.bind(server, settings)
        await server.start()
        parts.push_async_callback(server.stop, _DRAIN_SECONDS)
        http_port = metrics_port = None
        if settings.metrics_port is not None:
            served = metrics.served(settings.host, settings.metrics_port)
            metrics_port = facts["metrics_port"] = parts.enter_context(served)
        if settings.http_port is not None:
            from tienlen_service.transports.http.server import serving  # slow to import

            cookie_name = f"tienlen-{derived(store.key, 'cookie')[:8]}"
            http = serving(
                methods, cookie_name, quotas, health.is_serving, settings, _DRAIN_SECONDS
            )
            http_port = await parts.enter_async_context(http)
            facts["http_port"] = http_port
        parts.callback(hub.stop)  # first, or the transports would wait for their streams
        parts.callback(health.stop)
        guard = ConnectionGuard({port, http_port, metrics_port}, quotas)

        async def report_health() -> None:
            await guard.make_room()
            health.report(store.healthy and guard.has_room)

        chores: list[tuple[float, Callable[[], Awaitable[None]]]] = [
            *maintenance.chores(),
            (CHECK_SECONDS, gate.check),
            (0, reviewer.work),
            (expiry.pause(limits), partial(expiry.expire, hub, store, limits)),
            (0.2, report_health),
            (60, quotas.forget_idle),
            (0, _collect_garbage_if_quiet),
        ]
        current_quota.set(Quota("server", limits))  # for the chores
        for pause, chore in chores:
            parts.callback(asyncio.create_task(repeat(pause, chore)).cancel)
        parts.callback(log, "info", "stopping")

        listening = Listening(settings.host, port, http_port, bool(settings.tls_cert))
        pages.listening = listening
        if on_listening:
            on_listening(listening)  # first, in case stdout and stderr are read as one stream
        log("info", "listening", address=listening.address, db=database.name, **facts)
        if not (settings.tls_cert or is_loopback(settings.host)):
            warning = "other machines can connect without TLS, so tokens and cards can be overheard"
            log("warning", "no_tls", message=f"{warning}: see --tls-cert and --tls-key")
        yield port


async def _let_tasks_end() -> None:
    """gRPC prints a traceback for each of its tasks that is cancelled when the loop closes."""
    if others := asyncio.all_tasks() - {asyncio.current_task()}:
        await asyncio.wait(others, timeout=1)


def _metrics(hub: Hub, store: Store, maintenance: Maintenance, workers: Workers) -> Metrics:
    def streams() -> int:  # on another thread, so it reads copies
        return sum(sum(list(room.watchers.values())) for room in list(hub.rooms.values()))

    metrics = Metrics()
    metrics.gauge("tables", "Tables in the database.", lambda: maintenance.tables)
    metrics.gauge("tables_in_memory", "Tables in this server's memory.", lambda: len(hub.rooms))
    metrics.gauge("streams", "Open streams and waiting GetView calls.", streams)
    metrics.gauge("expert_queue", "Jobs that the workers have yet to do.", lambda: workers.queued)
    metrics.gauge("storage_healthy", "1 while the database works.", lambda: store.healthy)
    return metrics


def _load_bots() -> None:
    """Imports the bots at the start, and has the search compiled, so that no move waits."""
    precompile.start()
    deal = Deal.from_seed("load", rules="no-instant-wins")
    hints(deal.view(deal.turn))
