"""A cold compile of the search, and the search itself, against those of the last release.

Takes the number of compiles. Each is in a new process with an empty cache.
"""

import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.bench.measure import report
from tests.released import LATEST, released_env

SEARCHES = 4  # timed after each compile


@contextmanager
def cold_process(env):
    """Yields a function that takes the next measurement: CPU seconds, and a digest of results."""
    command = [sys.executable, Path(__file__).with_name("search_costs.py")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        tempfile.TemporaryDirectory() as cache,
        subprocess.Popen(command, env=env | {"NUMBA_CACHE_DIR": cache}, **pipes) as process,
    ):

        def measure():
            print(file=process.stdin, flush=True)
            seconds, digest = process.stdout.readline().split()
            return float(seconds), digest

        yield measure


def main(compiles=3):
    cold, warm, are_same = [], [], True
    for _ in range(compiles):
        with ExitStack() as exits:
            envs = os.environ, released_env(LATEST)
            today, released = (exits.enter_context(cold_process(env)) for env in envs)
            for found in [cold, *[warm] * SEARCHES]:
                (ours, our_results), (theirs, their_results) = today(), released()
                found.append((ours, theirs))
                are_same &= our_results == their_results
    for label, pairs in ("a cold compile", cold), ("the searches", warm):
        report(f"{label}, today", [ours for ours, _ in pairs], "s of CPU")
        report(f"{label}, version {LATEST}", [theirs for _, theirs in pairs], "s of CPU")
    report("the compile's share of the release's", [a / b for a, b in cold], "×", "at most 0.5×")
    report("the search's speed over the release's", [b / a for a, b in warm], "×", "1.3×")
    print(f"  The playouts are {'the same' if are_same else 'different'} in the two versions.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
