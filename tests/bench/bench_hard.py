"""`hard` against three of version 1.0, and against itself when it is told the wrong rules.

The release's own code is compiled beside today's, and keeps its own state of each deal.
"""

import re
import sys
from importlib import import_module

import numpy as np

from tests.bench.measure import report
from tests.released import released_tree
from tienlen.bots.kernel.compiler import entry_point, substitute
from tienlen.bots.kernel.playout import begin, copy_row, new_position, step
from tienlen.bots.kernel.policy import best_of, new_scratch, rate_hard
from tienlen.bots.network import load_weights, shipped_weights
from tienlen.core.state import HAND, MAX_SEATS, NET, NOBODY, TURN
from tienlen.rules import STANDARD_ROW, Rules, rules_row
from tienlen.shuffle import deal_hands

SEED = "ladder"  # kept out of training and tuning
UNLIKE_RULES = ["red-two=200 black-two=100", "winner-takes-all"]


def import_release():
    """Makes the release importable as `tienlen_1`, without its own set-up of Numba."""
    tree = released_tree("1.0.0")
    for source in (tree / "tienlen").rglob("*.py"):
        copy = tree / "tienlen_1" / source.relative_to(tree / "tienlen")
        copy.parent.mkdir(parents=True, exist_ok=True)
        text = re.sub(r"\bfrom tienlen\b", "from tienlen_1", source.read_text("utf-8"))
        copy.write_text(text.replace("@jitable\n", ""), "utf-8")
    (tree / "tienlen_1/bots/kernel/__init__.py").write_text("")
    (tree / "tienlen_1/bots/weights.npz").symlink_to(tree / "tienlen/bots/weights.npz")
    sys.path.append(str(tree))
    names = "kernel.playout", "kernel.policy", "network", "planner"
    return [import_module(f"tienlen_1.bots.{name}") for name in names]


old_playout, old_policy, old_network, old_planner = import_release()
substitute(old_planner.hand_cost, old_planner.compiled_hand_cost)
OLD_HAND = import_module("tienlen_1.core.state").HAND


@entry_point
def _play(hands, rules, told, weights, scratch, s, old_weights, old_scratch, old, coins):
    """The other three seats are `hard` told these rules or, with none, the release."""
    against_release = len(told) == 0
    for row in range(len(hands)):
        for seat in range(MAX_SEATS):
            for at in range(MAX_SEATS):
                s[HAND + at] = old[OLD_HAND + at] = hands[row, at]
            begin(s, NOBODY)
            old_playout.begin(old, 0, NOBODY)
            while s[TURN] != NOBODY:
                if s[TURN] != seat and against_release:
                    n = old_policy.rate_hard(old, old_weights, old_scratch)
                    cards = old_scratch.moves[best_of(old_scratch.scores, n)]
                else:
                    if s[TURN] != seat:
                        copy_row(told, s)
                    cards = scratch.moves[best_of(scratch.scores, rate_hard(s, weights, scratch))]
                    copy_row(rules, s)
                step(s, cards)
                if against_release:
                    old_playout.step(old, cards)
            coins[row] += s[NET + seat] / MAX_SEATS


def play(weights, deals, rules="standard", told=(), seed=SEED):
    hands = np.array([deal_hands(seed, number + 1, (0,) * MAX_SEATS) for number in range(deals)])
    row, coins = np.array(rules_row(Rules(rules))), np.zeros(deals)
    released = old_network.shipped_weights(), old_policy.new_desk(), old_playout.new_position()
    ours = weights, new_scratch(), new_position(row)
    _play(hands, row, np.array(told, np.int64), *ours, *released, coins)
    return coins.tolist()


def main(deals=50_000, weights_file=None):
    weights, deals = load_weights(weights_file) if weights_file else shipped_weights(), int(deals)
    report("against three of version 1.0's hard", play(weights, deals), "coins", "0; aim +0.3")
    for rules in UNLIKE_RULES:
        coins = play(weights, deals // 5, rules, STANDARD_ROW)
        report(f"{rules}, against itself untold", coins, "coins", "above 0")


if __name__ == "__main__":
    main(*sys.argv[1:])
