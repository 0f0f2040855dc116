"""What search adds to `hard`, in the same seat of the same deals.

Takes two counts of deals: against the fallible opponents that are kept aside, and against `hard`.

Wherever `expert` departs from `hard`, both moves are played out with `hard` playing on. On average
those gains add up to exactly the difference between the two bots, and they vary much less than the
difference between two whole games does. Each is taken in the true deal, and over `redealing`.
"""

import sys
import time

import numpy as np

from tests.bench import opponents
from tests.bench.measure import report
from tests.bench.redealing import expected_gain
from tienlen import Deal, make_bot

SEED = "kept-aside"
HARD = opponents.steady("hard")


def gain_over_hard(number, table, seconds, rules="standard"):
    """In the true deal, and redealt. Adds the CPU time of each unforced move to `seconds`."""
    deal, seat, gain = Deal.from_seed(SEED, number, rules=rules), number % 4, np.zeros(2)
    table, seed = opponents.with_player(table, seat, HARD), 10**6 + number
    times = 64 if any(player != HARD for player in table) else 1
    while not opponents.play_until(deal, table, seed, seat).is_over:
        view, started = deal.view(seat), time.process_time()
        move, usual = make_bot("expert").choose(view), make_bot("hard").choose(view)
        if len(view.legal_moves()) > 1:
            seconds.append(time.process_time() - started)
        if move != usual:
            gain[0] += opponents.true_gain(deal, move, usual, table, times)
            gain[1] += expected_gain(deal, move, usual, table, seed)
        deal.apply(move)
    return gain


def main(against_fallible=25, against_hard=25):
    seconds = []
    for label, deals, table in (
        (
            "fallible opponents",
            against_fallible,
            lambda n: opponents.draw_table(opponents.KEPT_ASIDE, f"{SEED}/{n}"),
        ),
        ("three hard", against_hard, lambda n: [HARD] * 4),
    ):
        if deals:
            gains = [gain_over_hard(n, table(n), seconds) for n in range(1, deals + 1)]
            true, redealt = np.transpose(gains).tolist()
            report(f"expert over hard, against {label}, {deals} deals", redealt, "coins", "+2")
            report("  in the true deals alone", true, "coins")
    report("CPU for a move that is not forced", seconds[1:], "s", "at most 0.3 s")  # 0 compiles


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
