"""What costly HTTP bodies take from a server and its other clients, today and in version 1.1.

`python -m tests.bench.bench_bodies [ROUNDS]`. Each measurement has a fresh server with the default
rate, and the two clients have different addresses behind a trusted proxy.
"""

import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

from tests.bench.measure import paired, report
from tests.released import released_env
from tests.service import bodies
from tests.service.servers import ServerProcess
from tests.support import spare_port
from tienlen_service.fairness import raise_file_limit

NOISY, QUIET = "x-forwarded-for: 192.0.2.1", "x-forwarded-for: 192.0.2.2"
UPLOADS = 600


def on_a_server(env, measure):
    port = spare_port()
    flags = ["--http-port", port, "--trusted-proxy", "127.0.0.1", "--max-rate", 200]
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(f"{folder}/service.db", *flags, env=env) as server,
    ):
        quiet_call(port)
        return measure(server, port)


def quiet_call(port):
    began = time.perf_counter()
    status, _ = bodies.exchange(port, bodies.plain(b"{}", QUIET))
    assert status == 200
    return 1000 * (time.perf_counter() - began)


def stalled_megabytes(server, port):
    before, upload = server.megabytes(), memoryview(bodies.unfinished(NOISY))
    with ExitStack() as stack:
        unsent = {stack.enter_context(bodies.connect(port)): upload for _ in range(UPLOADS)}
        for _ in range(50):
            unsent = {link: bodies.offer(link, rest) for link, rest in unsent.items()}
            time.sleep(0.1)
        return server.megabytes() - before


def longest_wait(request, server, port):
    """Of the quiet client's calls, made 20 ms apart until the noisy one is answered."""
    with ThreadPoolExecutor() as threads:
        noisy, waits = threads.submit(bodies.exchange, port, request), []
        while not (waits and noisy.done()):
            time.sleep(0.02)
            waits.append(quiet_call(port))
    assert noisy.result()[0] in (200, 429)
    return max(waits)


def main(rounds=5):
    raise_file_limit()
    members, chunks = bodies.many_members(52_000, NOISY), bodies.tiny_chunks(100_000, NOISY)
    cases = [
        (f"Memory taken by {UPLOADS} stalled uploads of 1 MB", stalled_megabytes, "MB"),
        ("Longest wait beside a gzip of 52,000 members", partial(longest_wait, members), "ms"),
        ("Longest wait beside 100,000 one-byte chunks", partial(longest_wait, chunks), "ms"),
    ]
    for title, measure, unit in cases:
        both = (partial(on_a_server, env, measure) for env in (None, released_env("1.1.0")))
        today, before, ratios = paired(*both, rounds=rounds)
        print(title)
        report("today", today, unit)
        report("version 1.1", before, unit)
        report("today over version 1.1", [100 * ratio for ratio in ratios], "%")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
