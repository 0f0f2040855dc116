"""`hard` against three of the last release, and against itself when it is told the wrong rules.

The release's own code is compiled beside today's, and keeps its own state of each deal.
"""

import re
import sys
from importlib import import_module

import numpy as np

from tests.bench.duels import dealt, duel
from tests.bench.measure import report
from tests.released import LATEST, released_tree
from tienlen.bots.kernel.compiler import entry_point, substitute
from tienlen.bots.kernel.playout import begin, new_position, step
from tienlen.bots.kernel.policy import best_of, new_scratch, rate_hard
from tienlen.bots.network import load_weights, shipped_weights
from tienlen.core.state import HAND, MAX_SEATS, NET, NOBODY, TURN

# Rules that the other three take for the standard ones, with the share of the deals to play.
UNTOLD = [
    ("red-two=200 black-two=100", 0.2),
    ("winner-takes-all", 0.2),
    ("frozen-pays-all", 1),
    ("feeder-pays-all", 1),
]


def import_release():
    """Makes the release importable as `tienlen_1`, without its own set-up of Numba."""
    tree = released_tree(LATEST)
    for source in (tree / "tienlen").rglob("*.py"):
        copy = tree / "tienlen_1" / source.relative_to(tree / "tienlen")
        copy.parent.mkdir(parents=True, exist_ok=True)
        text = re.sub(r"\bfrom tienlen\b", "from tienlen_1", source.read_text("utf-8"))
        copy.write_text(text, "utf-8")
    (tree / "tienlen_1/bots/kernel/__init__.py").write_text("")
    (tree / "tienlen_1/bots/weights.npz").symlink_to(tree / "tienlen/bots/weights.npz")
    sys.path.append(str(tree))
    names = "kernel.playout", "kernel.policy", "network", "planner"
    return [import_module(f"tienlen_1.bots.{name}") for name in names]


old_playout, old_policy, old_network, old_planner = import_release()
substitute(old_planner.hand_cost, old_planner.compiled_hand_cost)
OLD_HAND = import_module("tienlen_1.core.state").HAND


@entry_point
def _play(hands, weights, scratch, s, old_weights, old_scratch, old, coins):
    for row in range(len(hands)):
        for seat in range(MAX_SEATS):
            for at in range(MAX_SEATS):
                s[HAND + at] = old[OLD_HAND + at] = hands[row, at]
            begin(s, NOBODY)
            old_playout.begin(old, NOBODY)
            while s[TURN] != NOBODY:
                if s[TURN] == seat:
                    cards = scratch.moves[best_of(scratch.scores, rate_hard(s, weights, scratch))]
                else:
                    n = old_policy.rate_hard(old, old_weights, old_scratch)
                    cards = old_scratch.moves[best_of(old_scratch.scores, n)]
                step(s, cards)
                old_playout.step(old, cards)
            coins[row] += s[NET + seat] / MAX_SEATS


def against_release(hands, weights):
    released = old_network.shipped_weights(), old_policy.new_scratch(), old_playout.new_position()
    coins = np.zeros(len(hands))
    _play(hands, weights, new_scratch(), new_position(), *released, coins)
    return coins.tolist()


def main(deals=50_000, weights_file=None):
    weights = load_weights(weights_file) if weights_file else shipped_weights(0)
    hands = dealt(int(deals))
    report(f"against three of version {LATEST}", against_release(hands, weights), "coins", "0")
    for rules, share in UNTOLD:
        coins = duel(
            hands[: int(share * len(hands))], rules, weights=weights, rival=weights, told="standard"
        )
        report(f"{rules}, against itself untold", coins, "coins", "above 0")


if __name__ == "__main__":
    main(*sys.argv[1:])
