"""The ladder up to `hard`, in coins a deal, and each bot's time for a move."""

import os

from tests.bench.measure import report
from tienlen.lab.arena import run_contest
from tienlen.lab.duplicate import Contest, play_in_python
from tienlen.rules import HOUSE_RULES, Rules

SEED = "ladder"  # kept out of training and tuning

LADDER = [
    ("random", "greedy", ""),
    ("easy", "greedy", "between random and greedy"),
    ("medium", "greedy", "+4"),
    ("hard", "greedy", "+11"),
    ("hard", "easy", ""),
    ("hard", "medium", "+6"),
]


def play(bot, opponent, deals, rules="standard"):
    """The coins a game in each duplicate deal, and the tally."""
    contest = Contest(bot, opponent, Rules(rules), SEED)
    tally = run_contest(contest, deals, jobs=os.cpu_count())
    return [coins / contest.rules.seats for coins in tally.coins], tally


def milliseconds(bot, batch):
    numbers = range(20 * batch + 1, 20 * batch + 21)
    clock = play_in_python(Contest(bot, "greedy", Rules(), SEED), numbers).clocks[0]
    return 1e3 * clock.seconds / clock.moves


def main():
    for bot, opponent, target in LADDER:
        report(f"{bot} against {opponent}", play(bot, opponent, 50_000)[0], "coins", target)
    for rules in HOUSE_RULES:
        report(f"hard against medium, {rules}", play("hard", "medium", 10_000, rules)[0], "coins")
    for bot, target in [("easy", ""), ("medium", "0.2 ms"), ("hard", "1 ms")]:
        report(f"{bot}, a move", [milliseconds(bot, batch) for batch in range(7)], "ms", target)


if __name__ == "__main__":
    main()
