"""Measures the two tables of `tienlen/rating_scale.py`, and prints them. It takes some minutes.

`easy`, `medium` and `hard` each play at a table of the others: under each way of scoring at the
usual prices, and then with each price raised in turn.
"""

from functools import cache
from itertools import permutations, product

import numpy as np

from tienlen.lab.duplicate import Contest, play_in_kernel
from tienlen.rating import MARKS, expected_edge
from tienlen.rules import PRICES, Rules, charged_prices

SEED = "rating-calibration"  # `bench_rating` judges on other deals
DEALS = 1500
SEATS = {4: "", 3: "three-players", 2: "two-players"}
SCORINGS = [
    tuple(filter(None, names))
    for names in product(["", "count-cards", "winner-takes-all"], ["", "follow-suit"])
]
NAMES = [name for name in PRICES if name != "coins"]


@cache
def measure(rules):
    """The coins a deal that 100 points are worth, by least squares, and the standard deviation."""
    gaps, means, spreads = [], [], []
    for bot, other in permutations(["easy", "medium", "hard"], 2):
        contest = Contest(bot, (other,) * (rules.seats - 1), rules, SEED)
        coins = [deal.coins for deal in play_in_kernel(contest, range(1, DEALS + 1)).deals]
        gaps.append(expected_edge(MARKS[bot].mean - MARKS[other].mean) / 100)
        means.append(np.mean(coins))
        spreads.append(np.var(coins))
    return np.array([np.dot(gaps, means) / np.dot(gaps, gaps), np.sqrt(np.mean(spreads))])


def weights(name):
    """What raising one price adds to skill and to luck, for each coin of it."""
    scoring = "standard" if name in charged_prices(Rules()) else "count-cards"
    usual, raised = PRICES[name].default, 6 * (PRICES[name].default or 20)
    before, after = (measure(Rules(f"{scoring} {name}={coins}")) for coins in (usual, raised))
    skill = (after[0] - before[0]) / (raised - usual)
    variance = (after[1] ** 2 - before[1] ** 2) / (raised**2 - usual**2)
    return max(skill, 0), np.sqrt(max(variance, 0))


def main():
    for scoring in SCORINGS:
        tables = {seats: Rules(["standard", name, *scoring]) for seats, name in SEATS.items()}
        row = {seats: tuple(measure(rules).round(2).tolist()) for seats, rules in tables.items()}
        print(f"{scoring}: {row},", flush=True)
    for name in NAMES:
        print('"{}": ({:.4f}, {:.3f}),'.format(name, *weights(name)), flush=True)


if __name__ == "__main__":
    main()
