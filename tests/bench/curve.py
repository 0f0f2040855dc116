"""What each doubling of a training run gained: `python -m tests.bench.curve RULES FOLDER [DEALS]`.

Each snapshot plays three of the one before it. The run's latest weights then play three of the
shipped ones, which for a run `--against` those shows how far they can be exploited.
"""

import sys
from itertools import pairwise
from pathlib import Path

from tests.bench.duels import dealt, duel
from tests.bench.measure import report
from tienlen.bots.network import load_weights


def main(rules, folder, deals=50_000):
    hands, folder = dealt(int(deals)), Path(folder)
    snapshots = sorted(folder.glob("round-*.npz"), key=lambda path: int(path.stem.split("-")[1]))
    for earlier, later in pairwise(snapshots):
        coins = duel(hands, rules, weights=load_weights(later), rival=load_weights(earlier))
        report(f"{later.stem} against {earlier.stem}", coins, "coins")
    coins = duel(hands, rules, weights=load_weights(folder / "weights.npz"))
    report("the latest against the shipped weights", coins, "coins")


if __name__ == "__main__":
    main(*sys.argv[1:])
