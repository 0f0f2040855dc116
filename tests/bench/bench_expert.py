"""What search adds to `hard`. Takes two counts of deals: against `hard`, and against `medium`."""

import sys

from tests.bench.bench_strength import play
from tests.bench.measure import report


def main(against_hard=100, against_medium=100):
    if against_hard:
        coins, scores = play("expert", "hard", against_hard)
        report(f"expert against hard, {against_hard} deals", coins, "coins", "+2")
        clock = scores.times["expert"]
        print(f"  a move: {clock.seconds / clock.moves:.3f} s, at most {clock.longest:.2f} s")
    if against_medium:
        expert, hard = (play(bot, "medium", against_medium)[0] for bot in ("expert", "hard"))
        report(f"expert against medium, {against_medium} deals", expert, "coins")
        gains = [ours - theirs for ours, theirs in zip(expert, hard, strict=True)]
        report("more than hard wins on the same deals", gains, "coins", "+0.5")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
