"""Whether the coach knows how sure it is, beside the sampling that version 1.1 used.

Takes a count of positions for its intervals, and one for its chances. With a third argument, it
uses the opponents for tuning, and that argument is the walks' heat.
"""

import math
import random
import sys
from itertools import islice

import numpy as np

from tests.bench import opponents
from tests.bench.measure import report
from tienlen import Deal
from tienlen.bots.search import FOR_PLAYING, FOR_QUOTING, Search
from tienlen.coach.analysis import JUDGING_ROUNDS, Z95, has_choice, sensible_options
from tienlen.core.bits import TWOS
from tienlen.core.combinations import choppers
from tienlen.deal import rewound
from tienlen.sampling import hidden_cards

RELEASED_Z95 = 2.0
A_TWO = TWOS & -TWOS


def positions(part, count):
    """One turn with a real choice from each deal, and the table that played it."""
    seed = f"beliefs/{part == opponents.TUNING}"
    for number in range(1, count + 1):
        table = opponents.draw_table(part, f"{seed}/{number}")
        deal = opponents.play_until(Deal.from_seed(seed, number), table, number)
        turns = list(range(len(deal.history)))
        random.Random(number).shuffle(turns)
        earlier = (rewound(deal, turn) for turn in turns)
        yield from islice(((one, table) for one in earlier if has_choice(one.view(one.turn))), 1)


def searched(view, seed, sampling, moves):
    search = Search(view, seed, sampling)
    for _ in range(JUDGING_ROUNDS):
        search.play_round(moves)
    return search


def compare_seeds(view, sampling, z95):
    """Whether two searches differ by more than the interval of their gap, and their half-width."""
    moves = sensible_options(view)[:2]
    one, other = (searched(view, seed, sampling, moves).edge(*moves) for seed in (1, 2))
    gap = abs(one.mean - other.mean)
    return gap > z95 * math.hypot(one.error, other.error), z95 * (one.error + other.error) / 2


def chances(deal, sampling):
    """For each opponent, and a 2 or a bomb that could be out: the chance, and the truth."""
    view = deal.view(deal.turn)
    worlds, unseen = searched(view, 1, sampling, []).hands, hidden_cards(view)
    true = opponents.whole_position(deal)[opponents.HAND :]
    tests = {"2": lambda hand: hand & TWOS > 0, "bomb": lambda h: choppers(A_TWO, h, 13, 0) > 0}
    for seat, count in enumerate(view.counts):
        for what, holds in tests.items():
            if seat != view.seat and count >= (1 if what == "2" else 4) and holds(unseen):
                hands, times = np.unique(worlds[:, seat], return_counts=True)
                share = sum(n for hand, n in zip(hands.tolist(), times, strict=True) if holds(hand))
                yield what, share / len(worlds), holds(true[seat])


def report_intervals(part, count, sampling):
    views = [deal.view(deal.turn) for deal, _ in positions(part, count)]
    ours = [compare_seeds(view, sampling, Z95) for view in views]
    theirs = [compare_seeds(view, FOR_PLAYING, RELEASED_Z95) for view in views]
    label = f"two seeds differ beyond their interval, {len(views)} positions"
    report(label, [100.0 * differs for differs, _ in ours], "%", "3% to 8%")
    report("  as version 1.1 sampled", [100.0 * differs for differs, _ in theirs], "%")
    mean = np.mean([width for _, width in theirs])
    ratio = np.mean([width for _, width in ours]) / mean
    around = [ratio + (a - ratio * b) / mean for (_, a), (_, b) in zip(ours, theirs, strict=True)]
    report("width of its intervals", around, "times", "at most 1.5")


def report_chances(part, count, sampling):
    deals = [deal for deal, _ in positions(part, count)]
    ours, theirs = ([list(chances(deal, s)) for deal in deals] for s in (sampling, FOR_PLAYING))
    for label, found in (("", ours), (", as version 1.1 sampled", theirs)):
        for what in ("2", "bomb"):
            cases = [(p, truth) for rows in found for kind, p, truth in rows if kind == what]
            fifths = [[c for c in cases if min(int(c[0] * 5), 4) == fifth] for fifth in range(5)]
            cells = ["{:.0%} for {:.0%} ({})".format(*np.mean(f, 0), len(f)) for f in fifths if f]
            print(f"  a {what}{label}; said for true (cases): {', '.join(cells)}", flush=True)

    def brier(rows):
        return sum((p - truth) ** 2 for _, p, truth in rows)

    cases = np.mean([len(rows) for rows in ours])
    gaps = [1000 * (brier(a) - brier(b)) / cases for a, b in zip(ours, theirs, strict=True)]
    report("Brier score less version 1.1's", gaps, "thousandths", "0 or less")


def main(for_intervals=30, for_chances=60, heat=None):
    part = opponents.KEPT_ASIDE if heat is None else opponents.TUNING
    sampling = FOR_QUOTING if heat is None else FOR_QUOTING._replace(heat=heat)
    if for_intervals:
        report_intervals(part, for_intervals, sampling)
    if for_chances:
        report_chances(part, for_chances, sampling)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
