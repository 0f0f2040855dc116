"""The bots under `northern`. Takes the deals for `expert`; the others play many more."""

import sys

import numpy as np

from tests.bench.bench_expert import HARD, gain_over_hard
from tests.bench.bench_strength import play
from tests.bench.measure import report

DEALS = 20_000


def main(expert_deals=300):
    for bot, opponent in ("medium", "greedy"), ("hard", "medium"), ("hard", "greedy"):
        coins, _ = play(bot, opponent, DEALS, "northern")
        report(f"{bot} against {opponent}", coins, "coins", "above 0")
    seconds = []
    gains = [gain_over_hard(n + 1, [HARD] * 4, seconds, "northern") for n in range(expert_deals)]
    true, redealt = np.transpose(gains).tolist()
    report(f"expert against hard, {expert_deals} deals", redealt, "coins", "above 0")
    report("  in the true deals alone", true, "coins")
    report("CPU for a move of expert that is not forced", seconds[1:], "s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
