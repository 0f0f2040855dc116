"""The kernel and `Deal` against those of the last release, on the same standard deals."""

import subprocess
import sys
from functools import partial
from pathlib import Path

from tests.bench.measure import paired, report
from tests.released import LATEST, released_env

ROUNDS = 15
MEASUREMENTS = {
    "kernel": "the kernel",
    "moves": "Deal, moves alone",
    "deal": "Deal, with dealing and views",
}


def start(env):
    command = [sys.executable, Path(__file__).with_name("engine_rates.py")]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, env=env, stdin=pipe, stdout=pipe, text=True)


def rate(process, name):
    print(name, file=process.stdin, flush=True)
    return float(process.stdout.readline())


def main():
    print(f"Random moves for each second of CPU, today and in version {LATEST}.")
    with start(None) as today, start(released_env(LATEST)) as released:
        for name, label in MEASUREMENTS.items():
            both = partial(rate, today, name), partial(rate, released, name)
            paired(*both, rounds=1)  # compiles, or fills the caches
            ours, theirs, ratios = paired(*both, rounds=ROUNDS)
            report(f"{label}, today", ours, "moves/s")
            report(f"{label}, version {LATEST}", theirs, "moves/s")
            report("ratio", ratios, "×", "0.9×")


if __name__ == "__main__":
    main()
