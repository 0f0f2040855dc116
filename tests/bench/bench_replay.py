"""Whether replay's time and memory grow linearly with the length of a record."""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.bench.measure import report
from tests.support import TIENLEN
from tienlen import Rules, make_bot
from tienlen.match import MatchLog
from tienlen.script import write_entry, write_header

SIZES = (1, 1_000, 10_000)
ROUNDS = 3
# A child's peak memory starts from its parent's, so the parent must be a small process.
MEASURER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss)
"""


def write_records(folder):
    match, bot, entries = MatchLog("bench", Rules()), make_bot("greedy"), []
    for _ in range(max(SIZES)):
        match.next_deal()
        del match.entries[:-1]
        deal = match.deal
        while not deal.is_over:
            deal.apply(bot.choose(deal.view(deal.turn)))
        entries.append(write_entry(match.entry))
    for size in SIZES:
        (folder / str(size)).write_text(write_header(match) + "".join(entries[:size]))


def cost(record):
    """The CPU seconds and the peak megabytes of one replay."""
    command = [sys.executable, "-S", "-c", MEASURER, *TIENLEN, "replay", record]
    seconds, kilobytes = subprocess.check_output(command).split()
    return float(seconds), int(kilobytes) / 1024


def main():
    print("Replay of a record, as text (CPU time and peak memory of the process)")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_records(folder)
        rounds = [[cost(folder / str(size)) for size in SIZES] for _ in range(ROUNDS)]
    for what, unit, column in (("time", "s", 0), ("memory", "MB", 1)):
        figures = [[costs[column] for costs in sizes] for sizes in rounds]
        for index, size in enumerate(SIZES):
            report(
                f"{what}, {size:,} deal{'s' * (size > 1)}", [row[index] for row in figures], unit
            )
        growth = [(large - start) / (small - start) for start, small, large in figures]
        report(f"{what} past start-up, 10,000 deals over 1,000", growth, "×", "about 10")


if __name__ == "__main__":
    main()
