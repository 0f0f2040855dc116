"""The ladder up to `hard`, in coins a deal, and each bot's time for a move."""

import os
import subprocess

from tests.bench.measure import report
from tests.support import TIENLEN
from tienlen.lab.arena import ArenaRun, fill_table
from tienlen.lab.duplicate import Contest, play_in_python
from tienlen.rules import HOUSE_RULES, Rules

SEED = "ladder"  # kept out of training and tuning

LADDER = ["random", "greedy", "easy", "medium", "hard"]
PRICE_LISTS = [
    "red-two=200 black-two=100",
    "black-two=0 red-two=0 three-pairs=300 quad=400 four-pairs=500 frozen=200",
    "last=100 third=0 out-on-three-spades=100 left-with-three-spades=50",
]


def play(bot, opponent, deals, rules="standard"):
    """The coins a game in each duplicate deal, and the run's scores."""
    rules = Rules(rules)
    run = ArenaRun(Contest(bot, fill_table([opponent], rules), rules, SEED))
    run.scores.play(deals, os.cpu_count())
    return run.scores.coins(), run.scores


def milliseconds(bot, batch):
    numbers = range(20 * batch + 1, 20 * batch + 21)
    times = play_in_python(Contest(bot, ("greedy",) * 3, Rules(), SEED), numbers).times[bot]
    return 1e3 * times.seconds / times.moves


def main():
    subprocess.run([*TIENLEN, "ladder", *LADDER, "--deals", "50000", "--seed", SEED], check=True)
    for rules in [*HOUSE_RULES, *PRICE_LISTS]:
        coins, _ = play("hard", "medium", 2000, rules)
        report(f"hard against medium, {rules}", coins, "coins", "above 0")
    for bot, target in [("easy", ""), ("medium", "0.2 ms"), ("hard", "1 ms")]:
        report(f"{bot}, a move", [milliseconds(bot, batch) for batch in range(7)], "ms", target)


if __name__ == "__main__":
    main()
