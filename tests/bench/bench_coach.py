"""Whether the coach's coins lost a deal rank four bots as the arena does, and its time a deal."""

import sys
import time
from itertools import pairwise

from tests.bench.measure import report
from tienlen import Deal, make_bot
from tienlen.coach.analysis import review_deal

WEAKEST_FIRST = ("random", "greedy", "medium", "hard")
TABLE = "greedy"  # as in the ladder. Against `hard`, greedy and medium are only a coin apart.


def reviewed(name, number):
    """One deal by this bot: the coins that it lost, and the seconds taken."""
    deal, seat = Deal.from_seed("coach", number), number % 4
    while not deal.is_over:
        deal.apply(make_bot(name if deal.turn == seat else TABLE).choose(deal.view(deal.turn)))
    started = time.perf_counter()
    return review_deal(deal, seat).coins_lost, time.perf_counter() - started


def main(deals=100):
    reviewed("hard", 1)  # compiles
    lost, seconds = {}, []
    for name in WEAKEST_FIRST:
        lost[name], took = zip(*(reviewed(name, n) for n in range(1, deals + 1)), strict=True)
        seconds += took
        report(f"{name} loses, over {deals} deals", lost[name], "coins a deal")
    for weaker, stronger in pairwise(WEAKEST_FIRST):
        gaps = [a - b for a, b in zip(lost[weaker], lost[stronger], strict=True)]
        report(f"{weaker} loses more than {stronger} by", gaps, "coins a deal", "above 0")
    report(f"a review (the longest took {max(seconds):.1f} s)", seconds, "s", "under 10 s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
