"""Measures the two tables of `tienlen/rating_scale.py`, and prints them. It takes some minutes.

`easy`, `medium` and `hard` each play at a table of the others: under each way of scoring at the
usual prices, and then under random prices.
"""

import random
from itertools import permutations, product

import numpy as np

from tienlen.lab.duplicate import Contest, play_in_kernel
from tienlen.rating import MARKS, expected_edge
from tienlen.rules import PRICES, Rules, charged_prices

SEED = "rating-calibration"  # `bench_rating` judges on other deals
SEATS = {4: "", 3: "three-players", 2: "two-players"}
SCORINGS = [
    tuple(filter(None, names))
    for names in product(["", "count-cards", "winner-takes-all"], ["", "follow-suit"])
]
NAMES = [name for name in PRICES if name != "coins"]


def measure(rules, deals):
    """The coins a deal that 100 points are worth, by least squares, and the standard deviation."""
    gaps, means, spreads = [], [], []
    for bot, other in permutations(["easy", "medium", "hard"], 2):
        contest = Contest(bot, (other,) * (rules.seats - 1), rules, SEED)
        coins = [deal.coins for deal in play_in_kernel(contest, range(1, deals + 1)).deals]
        gaps.append(expected_edge(MARKS[bot].mean - MARKS[other].mean) / 100)
        means.append(np.mean(coins))
        spreads.append(np.var(coins))
    return np.array([np.dot(gaps, means) / np.dot(gaps, gaps), np.sqrt(np.mean(spreads))])


def random_prices(rng):
    prices = {name: PRICES[name].default or rng.choice([0, 0, 20]) for name in NAMES}
    return [
        f"{name}={int(coins * rng.choice([0, 0.5, 1, 2, 5]))}" for name, coins in prices.items()
    ]


def fitted_weights(tables, ratios, power):
    """Those that best give each table's ratio to the usual prices, by coordinate descent."""
    charged = np.array([[name in charged_prices(one) for name in NAMES] for one in tables])
    prices = (charged * [[one.prices[name] for name in NAMES] for one in tables]) ** power
    usual = (charged * [PRICES[name].default for name in NAMES]) ** power

    def error(weights):
        expected = (prices @ weights**power / (usual @ weights**power)) ** (1 / power)
        return np.sqrt(np.mean(np.log(expected / ratios) ** 2))

    weights = np.ones(len(NAMES))
    for step in np.geomspace(2, 1.005, 300):
        for only in np.eye(len(NAMES)):
            weights = min(weights, weights * step**only, weights / step**only, key=error)
    return weights / weights[NAMES.index("last")], error(weights)


def main():
    usual = {}
    for scoring in SCORINGS:
        for seats, name in SEATS.items():
            usual[scoring, seats] = measure(Rules(["standard", name, *scoring]), 1500)
        row = {seats: tuple(usual[scoring, seats].round(2).tolist()) for seats in SEATS}
        print(f"{scoring}: {row},", flush=True)
    rng, tables, ratios = random.Random(SEED), [], []
    for scoring, seats in [*usual] * 5:
        tables.append(Rules([SEATS[seats], *scoring, *random_prices(rng)]))
        ratios.append(measure(tables[-1], 400) / usual[scoring, seats])
    ratios = np.maximum(ratios, 0.05)
    (skill, skill_error), (luck, luck_error) = (
        fitted_weights(tables, ratios[:, at], at + 1) for at in range(2)
    )
    for row in zip(NAMES, skill, luck, strict=True):
        print('"{}": ({:.2f}, {:.2f}),'.format(*row))
    print(f"# root mean square errors: {skill_error:.0%} and {luck_error:.0%}")


if __name__ == "__main__":
    main()
