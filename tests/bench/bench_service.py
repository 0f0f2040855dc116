"""The service under load from a second process, on loopback and SQLite.

`python -m tests.bench.bench_service [rate|latency|streams|soak|length]… [--db URL] [--soak N]`
"""

import argparse
import asyncio
import random
import resource
import statistics
import sys
import tempfile
import time
from operator import truediv

import grpc

from tests.bench.measure import report
from tests.released import released_env
from tests.service.echo_server import METHOD
from tests.service.servers import ServerProcess
from tienlen.v1 import game_service_pb2 as pb
from tienlen.v1.game_service_pb2_grpc import GameServiceStub
from tienlen.v1.view_pb2 import PHASE_DEAL_OVER

IN_FLIGHT = 32
ROUND_SECONDS = 2


def connect(server):
    options = [("grpc.enable_http_proxy", 0), ("grpc.use_local_subchannel_pool", 1)]
    return grpc.aio.insecure_channel(server.address, options)


class Player:
    """One person against three `medium` bots, who makes the first legal move."""

    def __init__(self, stub):
        self.stub = stub

    async def sit(self, seed=None, level="medium"):
        request = pb.CreateTableRequest(level=level, start={"seed": seed})
        return self.at(await self.stub.CreateTable(request))

    def at(self, reply):
        self.view, self.token = reply.view, [("authorization", f"Bearer {reply.token}")]
        return self

    async def play(self):
        """Returns how long the Play call took, and its events."""
        while self.view.phase == PHASE_DEAL_OVER:
            again = pb.NextDealRequest(
                table_id=self.view.table_id, deal_number=self.view.deal.number
            )
            self.view = (await self.stub.NextDeal(again, metadata=self.token)).view
        view = self.view
        move = pb.PlayRequest(
            table_id=view.table_id, turn_id=view.turn_id, move=view.deal.legal_moves[0]
        )
        began = time.perf_counter()
        reply = await self.stub.Play(move, metadata=self.token)
        self.view = reply.view
        return time.perf_counter() - began, reply.view.turn_id - view.turn_id

    def watch(self, stub=None):
        request = pb.WatchEventsRequest(table_id=self.view.table_id)
        return (stub or self.stub).WatchEvents(request, metadata=self.token)


async def seated(stub, count):
    return [await Player(stub).sit() for _ in range(count)]


async def per_second(calls, seconds):
    """Keeps each of the calls going for that long."""
    began = time.perf_counter()

    async def keep_calling(call):
        made = 0
        while time.perf_counter() - began < seconds:
            await call()
            made += 1
        return made

    return sum(await asyncio.gather(*map(keep_calling, calls))) / (time.perf_counter() - began)


def rate(db, options):
    async def plays(server):
        async with connect(server) as channel:
            players = await seated(GameServiceStub(channel), IN_FLIGHT)
            return await per_second([player.play for player in players], ROUND_SECONDS)

    async def echoes(server):
        request = pb.PlayRequest(table_id="a" * 20, turn_id=7, move={"play": {"cards": ["3s"]}})
        async with connect(server) as channel:
            echo = channel.unary_unary(
                METHOD, pb.PlayRequest.SerializeToString, pb.PlayRequest.FromString
            )
            return await per_second([lambda: echo(request)] * IN_FLIGHT, ROUND_SECONDS)

    echo_command = [sys.executable, "-m", "tests.service.echo_server"]
    with (
        ServerProcess(f"{options.folder}/released.db", env=released_env("1.0.0")) as released,
        ServerProcess(db) as today,
        ServerProcess(db, command=echo_command) as yardstick,
        asyncio.Runner() as runner,
    ):
        turns = [(plays, today), (plays, released), (echoes, yardstick)]
        rounds = [
            [runner.run(load(server)) for load, server in turns] for _ in range(3 + options.rounds)
        ]
    ours, before, bare = zip(*rounds[3:], strict=True)  # the first ones fill the planner's caches
    report(f"durable Play with its bots' replies, {IN_FLIGHT} in flight", ours, "calls/s")
    report("the same in version 1.0, on SQLite", before, "calls/s")
    report("Play over version 1.0's", list(map(truediv, ours, before)), "×", "1.33×")
    report("a bare grpc.aio echo", bare, "calls/s")
    report("Play as a share of the echo", [100 * x for x in map(truediv, ours, bare)], "%")


def latency(db, _, tables=500, rounds=5, moves=3):
    """Each table has a stream too. A move is timed from when it was due, so no delay hides."""

    async def follow(stream):
        async for _ in stream:
            pass

    async def paced(player, due):
        waits = []
        for _ in range(moves):
            await asyncio.sleep(due - time.perf_counter())
            await player.play()
            waits.append(1000 * (time.perf_counter() - due))
            due += 2
        return waits

    async def run():
        async with connect(server) as channel:
            players = await seated(GameServiceStub(channel), tables)
            followers = [asyncio.create_task(follow(player.watch())) for player in players]
            await asyncio.sleep(1)
            rng, found = random.Random(0), []
            for _ in range(rounds):
                now = time.perf_counter()
                waits = await asyncio.gather(*(paced(p, now + 2 * rng.random()) for p in players))
                found.append(statistics.quantiles([w for some in waits for w in some], n=100))
            for follower in followers:
                follower.cancel()
            return found

    with ServerProcess(db) as server:
        found = asyncio.run(run())
    report(f"{tables} tables, a move every 2 s: median", [one[49] for one in found], "ms")
    report(f"{tables} tables, a move every 2 s: p99", [one[98] for one in found], "ms", "100 ms")


def streams(db, _, count=5000):
    async def run():
        async with connect(server) as channel:
            players = await seated(GameServiceStub(channel), count // 4)
            before, channels, opened = server.megabytes(), [], []
            for start in range(0, len(players), 25):
                some = players[start : start + 25] * 4
                channels += [connect(server) for _ in some]
                stubs = map(GameServiceStub, channels[-len(some) :])
                opened += [player.watch(stub) for player, stub in zip(some, stubs, strict=True)]
                await asyncio.gather(*(stream.read() for stream in opened[-len(some) :]))
            for player in players:
                await player.play()
            assert all(news.events for news in await asyncio.gather(*(s.read() for s in opened)))
            after = server.megabytes()
            await asyncio.gather(*(one.close() for one in channels))
            return before, after

    allowed = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(allowed, 4 * count), allowed))
    with ServerProcess(db) as server:
        before, after = asyncio.run(run())
    figure = f"{after:.0f} MB ({1000 * (after - before) / count:.0f} KB each)"
    line(f"{count:,} streams, a connection each: server's memory", figure, "400 MB")


def soak(db, options):
    """Tables, connections, streams and refusals that come and go, as fast as they can.

    The seeds repeat, so that the engine's bounded caches fill at once. Those that are keyed by
    table take some minutes to fill, and memory rises until then.
    """

    async def visit():
        async with connect(server) as channel:
            player = await Player(GameServiceStub(channel)).sit(str(random.randrange(20)))
            stream = player.watch()
            await stream.read()
            for _ in range(10):
                await player.play()
            stream.cancel()
            try:
                await player.stub.Play(pb.PlayRequest(table_id=player.view.table_id))
            except grpc.RpcError:
                return
            raise AssertionError("a move with no token was accepted")

    async def run():
        sizes, visits = [], 0
        for _ in range(6):
            visits += options.soak / 6 * await per_second([visit] * IN_FLIGHT, options.soak / 6)
            sizes.append(server.megabytes())
        return sizes, visits

    with ServerProcess(db, "--idle-seconds", 2) as server:
        sizes, visits = asyncio.run(run())
    label = f"memory over {options.soak} s and {visits:,.0f} tables"
    line(label, " ".join(f"{size:.0f}" for size in sizes) + " MB", "flat")


def length(db, _, deals=500):
    """A table with a long match behind it, beside a new one."""

    async def lengthened(stub, count):
        player = await Player(stub).sit()
        while player.view.deal.number < count:
            await player.play()
        return player

    async def cost(player, cold):
        waits = []
        for _ in range(5 if cold else 100):
            if cold:
                await asyncio.sleep(0.15)  # it leaves memory
            waits.append((await player.play())[0])
        return statistics.median(waits)

    async def run():
        async with connect(server) as channel:
            stub = GameServiceStub(channel)
            new, old = await lengthened(stub, 1), await lengthened(stub, deals)
            return [
                [await cost(old, cold) / await cost(new, cold) for _ in range(7)]
                for cold in (False, True)
            ]

    with ServerProcess(db, "--idle-seconds", 0.05) as server:
        warm, cold = asyncio.run(run())
    report(f"a move after {deals:,} deals, over one at a new table", warm, "×", "1×")
    report("the same, loading the table first", cold, "×", "1×")


def line(label, figure, target):
    print(f"  {label:<52} {figure:<30} target: {target}", flush=True)


PARTS = {part.__name__: part for part in (rate, latency, streams, soak, length)}


def main(arguments=()):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS), help=", ".join(PARTS))
    parser.add_argument("--db", help="an empty PostgreSQL database to use instead")
    parser.add_argument("--soak", type=int, default=48, help="seconds")
    parser.add_argument("--rounds", type=int, default=10, help="of `rate`")
    options = parser.parse_args(arguments)
    for name in options.parts:
        # Not in the system's temporary folder, which may be memory, where fsync is free.
        with tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as folder:
            options.folder = folder
            PARTS[name](options.db or f"{folder}/service.db", options)


if __name__ == "__main__":
    main(sys.argv[1:])
