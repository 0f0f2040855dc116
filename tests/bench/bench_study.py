"""A small server on a busy evening: `python -m tests.bench.bench_study [SECONDS] [WORKERS]`.

The server and its workers share one core, and the load comes from another. Thirty people with
profiles each move every three seconds against `hard`, and five of them ask Why every ten. Each
call is timed from when it was due, so no delay hides. It runs twice: the second time, each
person also asks for a searched hint at every choice, as the page does. Linux only.
"""

import asyncio
import os
import random
import statistics
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import grpc

from tests.bench.bench_service import Player, connect, line
from tests.service.servers import ServerProcess
from tienlen import Deal, make_bot
from tienlen.v1 import game_service_pb2 as pb
from tienlen.v1 import profile_pb2
from tienlen.v1.game_service_pb2_grpc import GameServiceStub

PEOPLE, MOVE_SECONDS = 30, 3
ASKERS, WHY_SECONDS = 5, 10
MOST_MEGABYTES = 1024


async def member(stub):
    made = await stub.CreateProfile(profile_pb2.CreateProfileRequest())
    request = pb.CreateTableRequest(level="hard", hosted=True)
    reply = await stub.CreateTable(request, metadata=[("tienlen-profile", made.secret)])
    player = Player(stub).at(reply)
    player.token.append(("accept-language", "en"))
    return player


async def why(player):
    """About the move that the player is about to make, at a turn that has a choice."""
    while len(player.view.deal.legal_moves) < 2:
        await player.play()
    view = player.view
    request = pb.GetAdviceRequest(table_id=view.table_id, move=view.deal.legal_moves[0])
    await player.stub.GetAdvice(request, metadata=player.token)


async def search_hints(player):
    """One search at a time, whose refusal costs only the hint."""
    searched = None
    while True:
        view = player.view
        if len(view.deal.legal_moves) > 1 and view.turn_id != searched:
            searched, request = (
                view.turn_id,
                pb.GetHintsRequest(table_id=view.table_id, search=True),
            )
            with suppress(grpc.aio.AioRpcError):
                await player.stub.GetHints(request, metadata=player.token)
        await asyncio.sleep(0.05)


async def evening(server, seconds, with_hints):
    rng, plays, whys = random.Random(0), [], []

    async def every(pause, player, action, waits):
        """The gaps vary by half of the pause either way, so that people fall in and out of step."""
        due = time.perf_counter() + pause * rng.random()
        while due < end:
            await asyncio.sleep(due - time.perf_counter())
            is_own_wait = player.busy.locked()  # a person does one thing at a time
            async with player.busy:
                due = time.perf_counter() if is_own_wait else due
                await action(player)
            waits.append(time.perf_counter() - due)
            due += pause * rng.uniform(0.5, 1.5)

    async def follow(player):
        async for _ in player.watch():
            pass

    async with connect(server) as channel:
        players = [await member(GameServiceStub(channel)) for _ in range(PEOPLE)]
        for player in players:
            player.busy = asyncio.Lock()
        await asyncio.gather(*map(why, players[-4:]))  # the workers start, and load the search
        followers = [asyncio.create_task(follow(player)) for player in players]
        followers += [asyncio.create_task(search_hints(one)) for one in players if with_hints]
        end = time.perf_counter() + seconds
        await asyncio.gather(
            *(every(MOVE_SECONDS, player, Player.play, plays) for player in players),
            *(every(WHY_SECONDS, player, why, whys) for player in players[:ASKERS]),
        )
        for follower in followers:
            follower.cancel()
    return plays, whys


def megabytes(pid):
    """The most that a process and its descendants have each held, added up."""
    status = Path(f"/proc/{pid}/status").read_text()
    children = [file.read_text().split() for file in Path(f"/proc/{pid}/task").glob("*/children")]
    own = int(status.partition("VmHWM:")[2].split()[0]) / 1024 if "VmHWM:" in status else 0
    return own + sum(megabytes(child) for some in children for child in some)


def report_percentile(name, waits, percent, target):
    def percentile(sample):
        return 1000 * statistics.quantiles(sample, n=100, method="inclusive")[percent - 1]

    rng = random.Random(0)
    again = sorted(percentile(rng.choices(waits, k=len(waits))) for _ in range(400))
    figure = f"{percentile(waits):.0f} ms ({again[10]:.0f} to {again[-11]:.0f})"
    line(f"{name}: p{percent} of {len(waits):,}, with a bootstrap interval", figure, target)


def measure(seconds, workers, cores, with_hints):
    ours, theirs = cores
    os.sched_setaffinity(0, {theirs})
    with (
        tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as folder,
        ServerProcess(f"{folder}/service.db", "--workers", workers) as server,
    ):
        os.sched_setaffinity(0, {ours})
        plays, whys = asyncio.run(evening(server, seconds, with_hints))
        memory = megabytes(server.process.pid)
    report_percentile("Play", plays, 99, "100 ms")
    report_percentile("Why", whys, 50, "none")
    report_percentile("Why", whys, 95, "1,000 ms")
    line("peak memory of the server and its workers", f"{memory:.0f} MB", f"{MOST_MEGABYTES} MB")


def main(seconds=300, workers=2):
    make_bot("expert").choose(Deal.from_seed(42).view(0))  # compiles the search, if need be
    cores = sorted(os.sched_getaffinity(0))[:2]
    for title, with_hints in (("Moves and Why", False), ("With the page's hint searches", True)):
        print(title, flush=True)
        measure(seconds, workers, cores, with_hints)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
