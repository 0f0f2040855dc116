"""A large club: its calls beside `Play`, and rated play beside the release's.

`python -m tests.bench.bench_club [PROFILES] [DEALS]`. The database is filled with copies of a
hundred real rated deals, spread over the profiles and over a year. It takes 2 GB of disk.
"""

import asyncio
import random
import sqlite3
import statistics
import sys
import tempfile
import time
from contextlib import closing
from datetime import date, timedelta
from operator import truediv

from tests.bench.bench_service import IN_FLIGHT, ROUND_SECONDS, Player, connect, per_second, seated
from tests.bench.measure import report
from tests.released import LATEST, released_env
from tests.service.offline import OfflineClub
from tests.service.servers import ServerProcess
from tienlen.v1 import game_service_pb2 as pb
from tienlen.v1 import profile_pb2
from tienlen.v1.game_service_pb2_grpc import GameServiceStub

ROUNDS, CALLS_A_ROUND = 10, 30
DAYS = [(date.today() - timedelta(back)).isoformat() for back in range(364, -1, -1)]


def fill(path, profiles, deals):
    """Returns the secret of a profile in the middle of the ranking."""
    with OfflineClub(path) as club:
        club.now = time.time()
        own = club.member("Lan")
        seat = own.create(rated=True)
        while seat.view.deal.number <= 100:
            seat.step()
    rng, each = random.Random(0), deals // profiles
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("PRAGMA cache_size = -1000000")
        real = db.execute(
            """SELECT d.*, r.seat, r.deal_key, r.rating_change, r.outcome
            FROM tienlen_past_deals d JOIN tienlen_results r ON r.deal_id = d.id"""
        ).fetchall()
        [(middle,)] = db.execute("SELECT mean FROM tienlen_profiles")
        ids, now = [f"{number:06}" for number in range(profiles - 1)], time.time()
        means = {one: rng.gauss(middle, 200) for one in ids}
        played = {one: sorted(rng.sample(DAYS, 20)) for one in ids}
        db.executemany(
            "INSERT INTO tienlen_profiles VALUES (?, ?, ?, 0, 0, ?, ?, ?, ?, 0, ?, ?, 60, 0)",
            ((one, one, one, now, now, each, each, played[one][-1], means[one]) for one in ids),
        )
        db.executemany(
            "INSERT INTO tienlen_rated_days VALUES (?, ?, ?, 0, ?, 60, 0)",
            (
                (one, day, each * at // 20, means[one])
                for one in ids
                for at, day in enumerate(played[one], 1)
            ),
        )
        for number in range(1, each + 1):  # in turns, so that a profile's rows lie far apart
            copies = [(one, f"{rng.getrandbits(80):020x}", rng.choice(real)) for one in ids]
            db.executemany(
                "INSERT INTO tienlen_past_deals VALUES (?, ?, ?, ?, ?, ?, ?)",
                ((deal_id, *row[1:7]) for _, deal_id, row in copies),
            )
            db.executemany(
                "INSERT INTO tienlen_results VALUES (?, ?, ?, ?, ?, ?, ?)",
                ((one, number, deal_id, *row[7:]) for one, deal_id, row in copies),
            )
        # The caller gets one of those scattered histories, and not the real one.
        caller = min(ids, key=lambda one: abs(means[one] - middle))
        db.execute("UPDATE tienlen_devices SET profile_id = ?", [caller])
    return own.secret


async def rated_player(stub):
    made = await stub.CreateProfile(profile_pb2.CreateProfileRequest())
    request = pb.CreateTableRequest(rated=True)
    return Player(stub).at(
        await stub.CreateTable(request, metadata=[("tienlen-profile", made.secret)])
    )


async def costs(server, secret):
    async def timed(call, request):
        began = time.perf_counter()
        await call(request, metadata=[("tienlen-profile", secret), ("accept-language", "en")])
        return time.perf_counter() - began

    async with connect(server) as channel:
        stub = GameServiceStub(channel)
        player = await Player(stub).sit()
        calls = {
            "a page of history": (stub.ListDeals, profile_pb2.ListDealsRequest()),
            "a profile": (stub.GetProfile, profile_pb2.GetProfileRequest()),
            "the ranking": (stub.GetRanking, profile_pb2.GetRankingRequest()),
            "the ranking of 90 days": (
                stub.GetRanking,
                profile_pb2.GetRankingRequest(since=DAYS[-90]),
            ),
        }
        plays, found = [], {name: [] for name in calls}
        for _ in range(1 + ROUNDS):
            plays.append(
                statistics.median([(await player.play())[0] for _ in range(CALLS_A_ROUND)])
            )
            for name, call in calls.items():
                found[name].append(
                    statistics.median([await timed(*call) for _ in range(CALLS_A_ROUND)])
                )
    report("a Play", [1000 * seconds for seconds in plays[1:]], "ms")
    for name, times in found.items():
        report(f"{name}, over a Play", list(map(truediv, times, plays))[1:], "×", "under 10×")


async def rates(today, released):
    async with connect(today) as ours, connect(released) as theirs:
        rated = [await rated_player(GameServiceStub(ours)) for _ in range(IN_FLIGHT)]
        groups = rated, await seated(GameServiceStub(theirs), IN_FLIGHT)
        rounds = [
            [await per_second([one.play for one in group], ROUND_SECONDS) for group in groups]
            for _ in range(3 + ROUNDS)
        ][3:]  # the first ones fill the planner's caches
    report("Play at rated tables", [ours for ours, _ in rounds], "calls/s")
    report(f"the same over Play in version {LATEST}", [a / b for a, b in rounds], "×", "0.85×")


def main(profiles=10_000, deals=1_000_000):
    # Not in the system's temporary folder, which may be memory, where fsync is free.
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as folder:
        secret = fill(f"{folder}/club.db", profiles, deals)
        print(f"  {profiles:,} profiles and {deals:,} deals", flush=True)
        with (
            ServerProcess(f"{folder}/club.db") as today,
            ServerProcess(f"{folder}/released.db", env=released_env(LATEST)) as released,
        ):
            asyncio.run(costs(today, secret))
            asyncio.run(rates(today, released))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
