"""What search adds to `hard`, in the same seat of the same deals.

Takes three counts of deals: against the fallible opponents that are kept aside, against `hard`, and
how many of the first to compare with the latest release's `expert`.

Wherever `expert` departs from `hard`, both moves are played out with `hard` playing on. On average
those gains add up to exactly the difference between the two bots, and they vary much less than the
difference between two whole games does. Each is taken in the true deal, and over `redealing`.
"""

import json
import subprocess
import sys
import time
from contextlib import contextmanager

import numpy as np

from tests.bench import opponents
from tests.bench.measure import report
from tests.bench.redealing import expected_gain
from tests.released import LATEST, released_env
from tienlen import Deal, Move, make_bot
from tienlen.match import Entry, MatchLog
from tienlen.script import write_record

SEED = "kept-aside"
HARD = opponents.steady("hard")


RELEASED_EXPERT = """
import json, sys, time, tienlen
for line in sys.stdin:
    deal = tienlen.read_record(json.loads(line)).deal
    view, started = deal.view(deal.turn), time.process_time()
    move = tienlen.make_bot("expert").choose(view)
    print(json.dumps([str(move), time.process_time() - started]), flush=True)
"""


def expert(deal):
    """Its move, and the CPU time that it took."""
    view, started = deal.view(deal.turn), time.process_time()
    return make_bot("expert").choose(view), time.process_time() - started


@contextmanager
def released_expert():
    command, pipe = [sys.executable, "-P", "-c", RELEASED_EXPERT], subprocess.PIPE
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, env=released_env(LATEST), text=True
    ) as child:

        def choose(deal):
            match = MatchLog(None, deal.rules)
            match.entries.append(Entry(deal))
            print(json.dumps(write_record(match)), file=child.stdin, flush=True)
            move, seconds = json.loads(child.stdout.readline())
            return Move(move), seconds

        yield choose


def gain_over_hard(number, table, seconds, rules="standard", choose=expert):
    """In the true deal, and redealt. Adds the CPU time of each unforced move to `seconds`."""
    deal, seat, gain = Deal.from_seed(SEED, number, rules=rules), number % 4, np.zeros(2)
    table, seed = opponents.with_player(table, seat, HARD), 10**6 + number
    times = 64 if any(player != HARD for player in table) else 1
    while not opponents.play_until(deal, table, seed, seat).is_over:
        view = deal.view(seat)
        (move, taken), usual = choose(deal), make_bot("hard").choose(view)
        if len(view.legal_moves()) > 1:
            seconds.append(taken)
        if move != usual:
            gain[0] += opponents.true_gain(deal, move, usual, table, times)
            gain[1] += expected_gain(deal, move, usual, table, seed)
        deal.apply(move)
    return gain


def fallible(number):
    return opponents.draw_table(opponents.KEPT_ASIDE, f"{SEED}/{number}")


def report_release(deals):
    """The two take turns, deal by deal, so that their times are taken under the same load."""
    gains, ratios = [], []
    with released_expert() as released:
        for number in range(1, deals + 1):
            times = [], []
            pairs = zip(times, (expert, released), strict=True)
            gains.append(
                [gain_over_hard(number, fallible(number), t, choose=c)[1] for t, c in pairs]
            )
            if all(times) and number > 1:  # the first one compiles
                ratios.append(np.mean(times[0]) / np.mean(times[1]))
    report(f"expert over hard, {deals} deals", [ours for ours, _ in gains], "coins")
    report(f"  beyond version {LATEST}'s", [a - b for a, b in gains], "coins", "0 or more")
    report("  its CPU for a move, over that version's", ratios, "×", "1× or less")


def main(against_fallible=25, against_hard=25, beside_release=10):
    if beside_release:
        report_release(beside_release)
    seconds = []
    for label, deals, table in (
        (
            "fallible opponents",
            against_fallible,
            fallible,
        ),
        ("three hard", against_hard, lambda n: [HARD] * 4),
    ):
        if deals:
            gains = [gain_over_hard(n, table(n), seconds) for n in range(1, deals + 1)]
            true, redealt = np.transpose(gains).tolist()
            report(f"expert over hard, against {label}, {deals} deals", redealt, "coins", "+2")
            report("  in the true deals alone", true, "coins")
    if seconds:
        report("CPU for a move that is not forced", seconds[1:], "s", "at most 0.3 s")  # 0 compiles


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
