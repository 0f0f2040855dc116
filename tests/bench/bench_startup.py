"""How soon a game is ready: the first prompt, and resuming a long save."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pexpect

from tests.bench.measure import paired, report
from tests.cli.playing import greedy_match
from tienlen.script import write_entry, write_header

COMMAND = str(Path(sys.executable).with_name("tienlen"))
LONG_HISTORY = 10_000


def cpu_milliseconds(work):
    """Of the child processes that end during it."""

    def used():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    work()
    return 1000 * (used() - before)


def piped(*command, environment):
    def work():
        subprocess.run(command, input=b"", env=environment, check=True, stdout=subprocess.DEVNULL)

    return lambda: cpu_milliseconds(work)


def resuming(home, deals):
    """Wall time until the table of a save with that many finished deals is on the screen."""
    match = greedy_match("history", 100)
    finished = "".join(map(write_entry, match.entries))
    match.next_deal()
    text = write_header(match) + finished * (deals // 100) + write_entry(match.entry)
    save = home / "games" / "game-0001.txt"
    save.parent.mkdir(parents=True)
    with save.open("w") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    environment = os.environ | {"TIENLEN_HOME": str(home), "TERM": "xterm", "LC_ALL": "C.UTF-8"}

    def measure():
        start = time.perf_counter()
        game = pexpect.spawn(COMMAND, ["play", "--pace", "0", "--lang", "en"], env=environment)
        game.expect_exact("Deal 101 ")
        elapsed = time.perf_counter() - start
        game.close(force=True)
        return 1000 * elapsed

    return measure


def main():
    print("Start-up")
    with tempfile.TemporaryDirectory() as folder:
        # Without TIENLEN_HOME, as for a user: finding the data folder is part of the cost.
        environment = os.environ | {"XDG_DATA_HOME": folder}
        for name in ("TIENLEN_HOME", "PYTHONDONTWRITEBYTECODE"):
            environment.pop(name, None)
        game = piped(COMMAND, "play", "--level", "medium", environment=environment)
        click = piped(sys.executable, "-c", "import click", environment=environment)
        game()  # compiles the bytecode
        ours, theirs, ratios = paired(game, click, rounds=30)
        report("first prompt of a piped medium game, and exit", ours, "ms of CPU")
        report('python -c "import click"', theirs, "ms of CPU")
        report("ratio", ratios, "x", "at most 3")

        long, short = resuming(Path(folder, "a"), LONG_HISTORY), resuming(Path(folder, "b"), 100)
        long(), short()
        ours, theirs, ratios = paired(long, short, rounds=10)
        report(f"resuming at a terminal after {LONG_HISTORY:,} deals", ours, "ms")
        report("after 100 deals", theirs, "ms")
        report("ratio", ratios, "x", "1")


if __name__ == "__main__":
    main()
