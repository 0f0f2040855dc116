"""Whether ratings order their players, and whether a choice of opponents can shift one.

Bots stand in for people and play real deals. Takes the seasons to simulate, and then any rules.
"""

import random
import sys
from functools import partial
from itertools import count
from statistics import fmean

import numpy as np

from tests.bench.measure import report
from tienlen.bots import COMPILED_BOTS
from tienlen.bots.base import seed_number
from tienlen.bots.kernel.compiler import entry_point
from tienlen.bots.kernel.deals import bot_move
from tienlen.bots.kernel.playout import begin, new_position, step
from tienlen.bots.kernel.policy import new_scratch
from tienlen.bots.network import shipped_weights
from tienlen.core.state import HAND, NET, NOBODY, PLACE, TURN
from tienlen.rating import MARKS, Rating, rate
from tienlen.rules import Rules, rule_flags, rules_row
from tienlen.shuffle import deal_hands

SEED = "rating-judged"  # kept out of fitting and tuning
DEALS = 200
LEVELS = ["easy", "medium", "hard"]
ORDER = ["hard", "medium", "greedy"]


class Player:
    def __init__(self, bot, rating=None):
        self.bot, self.rating, self.deals = bot, rating or Rating(), 0


def mark(level):
    return Player(level, MARKS[level])


class Club:
    def __init__(self, rules):
        self.rules, self.rng, self._numbers = rules, random.Random(SEED), count(1)
        weights, self._state = shipped_weights(rule_flags(rules)), new_position(rules_row(rules))
        self._play = partial(_play, seed_number(0), weights, new_scratch(), self._state)

    def deal(self, players):
        """Seats them at random, and plays a deal that nobody has seen."""
        table = self.rng.sample(players, self.rules.seats)
        hands = deal_hands(SEED, next(self._numbers), (0,) * len(table))
        bots = [COMPILED_BOTS.index(player.bot) for player in table]
        self._play(np.array(hands), np.array(bots))
        assert all(self._state[PLACE : PLACE + len(table)])
        net = self._state[NET : NET + len(table)].tolist()
        ratings = rate([player.rating for player in table], net, self.rules)
        for player, rating in zip(table, ratings, strict=True):
            player.rating, player.deals = rating, player.deals + 1

    def season(self):
        """Four newcomers play 200 deals each, in any company, with bots in the other seats."""
        people = [Player(bot) for bot in [*ORDER, "easy"]]
        while waiting := [one for one in people if one.deals < DEALS]:
            some = self.rng.sample(
                waiting, min(self.rng.randint(2, self.rules.seats), len(waiting))
            )
            self.deal(some + self.marks(self.rules.seats - len(some)))
        return [one.rating for one in people[: len(ORDER)]]

    def marks(self, number):
        return [mark(self.rng.choice(LEVELS)) for _ in range(number)]

    def rated(self, bot, opponents, deals=DEALS):
        """A newcomer's rating, after meeting only those whom `opponents` gives for each deal."""
        player = Player(bot)
        for _ in range(deals):
            self.deal([player, *opponents()])
        return player.rating

    def choices(self):
        """Each way to choose opponents, as a function that makes a season's `opponents`."""
        others = self.rules.seats - 1

        def same(bot, rating=None):
            players = [Player(bot, rating) for _ in range(others)]
            return lambda: players

        def strangers(bot):
            return lambda: [Player(bot) for _ in range(others)]

        found = {f"{level} bots": partial(same, level, MARKS[level]) for level in LEVELS}
        for bot in ("random", "greedy"):
            settled = self.rated(bot, partial(self.marks, others), 3000)
            found[f"settled {bot} people"] = partial(same, bot, settled)
        found["greedy friends who are new too"] = partial(same, "greedy")
        found["new greedy people each deal"] = partial(strangers, "greedy")
        found["new random people each deal"] = partial(strangers, "random")
        return found


@entry_point
def _play(seed, weights, scratch, s, hands, bots):
    for at in range(len(hands)):
        s[HAND + at] = hands[at]
    begin(s, NOBODY)
    while s[TURN] != NOBODY:
        step(s, bot_move(bots[s[TURN]], s, seed, weights, scratch))


def measure(rules, seasons):
    club = Club(rules)
    print(f"{rules}, {seasons} seasons", flush=True)
    found = [club.season() for _ in range(seasons)]
    in_order = [100 * (hard.mean > medium.mean > greedy.mean) for hard, medium, greedy in found]
    report("hard above medium above greedy", in_order, "%", "95")
    choices = club.choices()
    for bot, ratings in zip(ORDER, zip(*found, strict=True), strict=True):
        usual = fmean(one.mean for one in ratings)
        report(f"{bot}, at mixed tables", [one.mean for one in ratings], "points")
        report("  its margin", [one.margin for one in ratings], "points")
        for label, opponents in choices.items():
            chosen = [club.rated(bot, opponents()) for _ in range(max(seasons // 40, 2))]
            margin = fmean(one.margin for one in chosen)
            shifts = [one.mean - usual for one in chosen]
            report(f"  shift against {label}", shifts, "points", f"within {margin:.0f}")


def main(seasons=600, *rules):
    for names in rules or ["standard", "northern"]:
        measure(Rules(names), int(seasons))


if __name__ == "__main__":
    main(*sys.argv[1:])
