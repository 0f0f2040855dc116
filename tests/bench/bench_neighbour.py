"""A quiet client's `Play`, while a noisy one sends costly calls as fast as the server lets it.

`python -m tests.bench.bench_neighbour [KIND]… [--seconds N] [--db URL]`

Each kind of noise gets a new server, so the noisy client starts with its whole burst to spend.
The quiet client comes from 127.0.0.2, through a relay, so that it has a rate of its own.
"""

import argparse
import asyncio
import json
import multiprocessing
import statistics
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from types import SimpleNamespace

import grpc

from tests.bench.bench_service import Player, connect, line, seated
from tests.service.http_api import post
from tests.service.servers import ServerProcess, wait_until
from tienlen import Deal, make_bot
from tienlen.v1 import game_service_pb2 as pb
from tienlen.v1.game_service_pb2_grpc import GameServiceStub

QUIET_TABLES = 10
QUIET_MOVES_A_SECOND = 50
LONG_SCRIPT = "seed 1\n" + "deal\nhand 0: 2s 2c 2d 2h\n" * 2000
FRENCH = [("accept-language", "fr")]


async def allowed(call):
    """Waits until the server takes the call."""
    while True:
        with suppress(grpc.RpcError):
            return await call()
        await asyncio.sleep(0.05)


async def bots_table(stub, level):
    """Returns the table's id, and a call that has its four bots play one more deal."""
    request = pb.CreateTableRequest(humans=0, level=level, public=True)
    view = (await allowed(lambda: stub.CreateTable(request))).view

    async def next_deal():
        nonlocal view
        again = pb.NextDealRequest(table_id=view.table_id, deal_number=view.deal.number)
        view = (await stub.NextDeal(again)).view

    return view.table_id, next_deal


# Each kind of noise gets ready, and returns the calls that are then all repeated at once.


async def deals(stub, _):
    """NextDeal for four `hard` bots"""
    return [(await bots_table(stub, "hard"))[1] for _ in range(30)]


async def moves(stub, _):
    """Play against three `hard` bots"""
    return [(await Player(stub).sit(level="hard")).play for _ in range(50)]


async def expert(stub, _):
    """SuggestMove at `expert`, and ReviewDeal"""
    suggest = pb.SuggestMoveRequest(level="expert", position={"seed": "42"})
    review = pb.ReviewDealRequest(table_id=(await bots_table(stub, "easy"))[0], seat=0)
    return [lambda: stub.ReviewDeal(review)] * 2 + [lambda: stub.SuggestMove(suggest)] * 40


async def scripts(stub, _):
    """long scripts, and CreateTable"""
    replay = pb.ReplayScriptRequest(position={"script": LONG_SCRIPT})
    create = pb.CreateTableRequest(start={"script": LONG_SCRIPT})
    return [
        *[lambda: stub.ReplayScript(replay, metadata=FRENCH), lambda: stub.CreateTable(create)] * 2,
        *[lambda: stub.CreateTable(pb.CreateTableRequest(humans=0, level="hard"))] * 10,
    ]


async def streams(stub, _):
    """100 spectators who want every view"""

    async def watch():
        request = pb.WatchEventsRequest(table_id=table_id, view_each_move=True)
        async for _ in stub.WatchEvents(request, metadata=FRENCH):
            pass

    table_id, next_deal = await bots_table(stub, "greedy")
    return [watch] * 100 + [next_deal]


async def history(stub, _):
    """old events, records and listings"""
    table_id = await long_table(stub)
    for _ in range(20):
        await bots_table(stub, "greedy")
    return [
        lambda: stub.GetView(pb.GetViewRequest(table_id=table_id, after_sequence=0)),
        lambda: stub.GetRecord(pb.GetRecordRequest(table_id=table_id)),
        lambda: stub.GetStandings(pb.GetStandingsRequest(table_id=table_id)),
        lambda: stub.ListTables(pb.ListTablesRequest(include_full=True, page_size=200)),
    ] * 20


async def http(stub, port):
    """long JSON over HTTP, both ways"""

    def sender(method, fields):
        async def send():
            reply = await asyncio.to_thread(post, port, method, fields, accept_language="fr")
            if reply.status != 200:
                raise grpc.RpcError(json.loads(reply.data)["code"])

        return send

    return [
        sender("GetView", {"tableId": await long_table(stub), "afterSequence": 0}),
        sender("ReplayScript", {"position": {"script": LONG_SCRIPT}}),
        sender("CreateTable", {"seats": ["a"] * 4000}),
    ] * 2


async def long_table(stub):
    table_id, next_deal = await bots_table(stub, "greedy")
    for _ in range(30):
        await allowed(next_deal)
    return table_id


KINDS = {kind.__name__: kind for kind in (deals, moves, expert, scripts, streams, history, http)}


def make_noise(kind, address, http_port, seconds, pipe):
    counts = Counter()

    async def repeat(call):
        while True:
            try:
                await call()
                counts["answered"] += 1
            except grpc.RpcError:
                counts["refused"] += 1
                await asyncio.sleep(0.2)

    async def run():
        async with connect(SimpleNamespace(address=address)) as channel:
            calls = await KINDS[kind](GameServiceStub(channel), http_port)
            pipe.send("ready")
            with suppress(TimeoutError):
                await asyncio.wait_for(asyncio.gather(*map(repeat, calls)), seconds)
            pipe.send(counts)

    asyncio.run(run())


async def relay_to(port):
    async def copy(reader, writer):
        with suppress(OSError):
            while data := await reader.read(1 << 16):
                writer.write(data)
        writer.close()

    async def relay(reader, writer):
        far = await asyncio.open_connection("127.0.0.1", port, local_addr=("127.0.0.2", 0))
        with suppress(asyncio.CancelledError):
            await asyncio.gather(copy(reader, far[1]), copy(far[0], writer))

    return await asyncio.start_server(relay, "127.0.0.1", 0)


async def quiet_waits(server, kind, seconds):
    """Each move is timed from when it was due, so that no delay hides the next one."""

    async def keep_playing(player, due):
        while due < end:
            await asyncio.sleep(due - time.perf_counter())
            await player.play()
            waits.append(1000 * (time.perf_counter() - due))
            due += QUIET_TABLES / QUIET_MOVES_A_SECOND

    http_port = wait_until(lambda: server.logged("listening"))[0]["http_port"]
    relay, spawn = await relay_to(server.port), multiprocessing.get_context("spawn")
    address = f"127.0.0.1:{relay.sockets[0].getsockname()[1]}"
    async with connect(SimpleNamespace(address=address)) as channel:
        players, waits = await seated(GameServiceStub(channel), QUIET_TABLES), []
        ours, theirs = spawn.Pipe()
        arguments = kind, server.address, http_port, seconds, theirs
        noise = spawn.Process(target=make_noise, args=arguments, daemon=True)
        noise.start()
        theirs.close()
        await asyncio.to_thread(ours.recv)
        now = time.perf_counter()
        end, dues = now + seconds, [now + n / QUIET_MOVES_A_SECOND for n in range(QUIET_TABLES)]
        await asyncio.gather(*map(keep_playing, players, dues))
        counts = ours.recv()
        noise.kill()
    relay.close()
    return waits, counts


def main(arguments=()):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=list(KINDS), help=", ".join(KINDS))
    parser.add_argument("--seconds", type=float, default=8, help="of each kind")
    parser.add_argument("--db", help="an empty PostgreSQL database to use instead")
    options = parser.parse_args(arguments)
    if "expert" in options.kinds:
        make_bot("expert").choose(Deal.from_seed(42).view(0))  # compiles it, if need be
    for kind in options.kinds:
        # Not in the system's temporary folder, which may be memory, where fsync is free.
        with tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as folder:
            db = options.db or f"{folder}/service.db"
            with ServerProcess(db, "--max-rate", 200, "--http-port", 0) as server:
                waits, counts = asyncio.run(quiet_waits(server, kind, options.seconds))
                assert not server.logged("fault"), server.logged("fault")
        cuts = statistics.quantiles(waits, n=100, method="inclusive")
        figure = f"median {cuts[49]:.0f}, p99 {cuts[98]:.0f}, worst {max(waits):.0f} ms"
        line(f"Play beside {KINDS[kind].__doc__}", figure, "p99 100 ms")
        noise = f"{counts['answered']} answered and {counts['refused']} refused"
        print(f"    ({len(waits)} moves; the noisy client had {noise})", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
