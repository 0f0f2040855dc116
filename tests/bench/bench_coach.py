"""Whether the coach is right about opponents that it was not tuned on, and its time a deal.

Takes three counts of deals: to check its prices and reasons in the true deal; to compare the coins
that it finds with the last release's; and to measure what it charges each level.
"""

import json
import statistics
import subprocess
import sys
import time
from collections import defaultdict

import numpy as np

from tests.bench import opponents
from tests.bench.measure import report
from tests.released import released_env
from tests.support import TIENLEN
from tienlen import Deal, Move, make_bot
from tienlen.bots import LEVELS
from tienlen.cards import mask_of
from tienlen.coach.analysis import review_deal
from tienlen.coach.reasons import measure_of
from tienlen.deal import rewound
from tienlen.intervals import interval
from tienlen.match import Entry, Match
from tienlen.script import write_record

SEED = "kept-aside"


def fallible_deal(number):
    """A deal between four fallible players, their table, and the seat to review."""
    table = opponents.draw_table(opponents.KEPT_ASIDE, f"{SEED}/{number}")
    return opponents.play_until(Deal.from_seed(SEED, number), table, number), table, number % 4


def real_gain(deal, table, number, best, played_on_by_hard=True):
    """What the better move wins over the one played, when both are played out in the true deal."""
    seat, played = deal.history[number - 1]
    if played_on_by_hard:
        table = opponents.with_player(table, seat, opponents.steady("hard"))
    return opponents.true_gain(rewound(deal, number - 1), best, played, table)


def real_figures(deal, table, verdict):
    """For each figure of a reason: its gap as quoted, and in the true deal."""
    reason, view = verdict.reason, verdict.view
    table = opponents.with_player(table, view.seat, opponents.steady("hard"))
    before = rewound(deal, verdict.number - 1)
    played, best = (
        opponents.true_playouts(before, v.move, table) for v in (verdict.played, verdict.best)
    )
    for figure in reason.figures:
        happens = measure_of(figure.what, view, mask_of(reason.cards), reason.seat)
        if figure.what in ("played_whole", "wins_later"):  # only the share after the best is quoted
            yield figure.what, figure.best, float(np.mean(happens(best)))
        else:
            sign = 1 if figure.best > figure.played else -1
            gap = float(np.mean(happens(best)) - np.mean(happens(played)))
            yield figure.what, sign * (figure.best - figure.played), sign * gap


def released_mistakes(deal, seat):
    """The move's number, the better move and the loss of each mistake that the release finds."""
    match = Match(None, deal.rules)
    match.entries.append(Entry(deal))
    command = [*TIENLEN, "analyze", "-", "--json", "--seat", str(seat)]
    done = subprocess.run(
        command,
        input=write_record(match),
        env=released_env(),
        capture_output=True,
        text=True,
        check=True,
    )
    choices = json.loads(done.stdout)["deals"][0]["choices"]
    return [(c["move"], Move(c["best"]["cards"]), c["loss"]) for c in choices if c["mistake"]]


def report_share(label, real, said, target=""):
    """The ratio of two totals over the same deals."""
    ratio = sum(real) / sum(said)
    around = [
        ratio + (r - ratio * s) / statistics.fmean(said) for r, s in zip(real, said, strict=True)
    ]
    report(label, [100 * value for value in around], "%", target)


def check_truth(deals):
    said, real, unaided, with_repeats, seconds = [], [], [], [], []
    figures, count = defaultdict(list), 0
    for number in range(1, deals + 1):
        deal, table, seat = fallible_deal(number)
        started = time.process_time()
        review = review_deal(deal, seat)
        seconds.append(time.process_time() - started)
        repeats = [verdict for verdict in review.choices if verdict.repeat_of]
        said.append(review.coins_lost)
        real.append(sum(real_gain(deal, table, v.number, v.best.move) for v in review.mistakes))
        unaided.append(
            sum(real_gain(deal, table, v.number, v.best.move, False) for v in review.mistakes)
        )
        with_repeats.append(
            real[-1] + sum(real_gain(deal, table, v.number, v.best.move) for v in repeats)
        )
        count += len(review.mistakes)
        for verdict in review.mistakes:
            for what, quoted, true in real_figures(deal, table, verdict):
                figures[what].append((quoted, true))
    print(f"  {count} mistakes in {deals} deals")
    report("the coach charges", said, "coins a deal")
    report("the better moves really win", real, "coins a deal")
    report_share("real over charged", real, said, "80% or more")
    report_share("  if the fallible player plays on, not hard", unaided, said)
    for what, pairs in sorted(figures.items(), key=lambda item: -len(item[1])):
        quoted, true = zip(*pairs, strict=True)
        mean, half = interval(true)
        label = f"figure `{what}`, quoted {len(pairs)} times"
        print(f"  {label:<52} {statistics.fmean(quoted):.0%} quoted, {mean:.0%} ± {half:.0%} real")
    report("CPU for a review", seconds[1:], "s", "under 10 s")
    return real, with_repeats


def compare_with_release(deals, real, with_repeats):
    said, found = [], []
    for number in range(1, deals + 1):
        deal, table, seat = fallible_deal(number)
        mistakes = released_mistakes(deal, seat)
        said.append(sum(loss for _, _, loss in mistakes))
        found.append(sum(real_gain(deal, table, move, best) for move, best, _ in mistakes))
    report(f"the release's better moves really win, in {deals} deals", found, "coins a deal")
    report_share("  real over charged", found, said)
    # The release counts a chance on each turn that misses it, so the like of that is given too.
    for label, ours in (
        ("real coins found beyond it", real),
        ("  counting repeats as it does", with_repeats),
    ):
        gaps = [a - b for a, b in zip(ours, found, strict=False)]
        report(label, gaps, "coins a deal", "0 or more")


def charged(level, number):
    """The coins that a review charges this level, in one deal against `medium`."""
    deal, seat = Deal.from_seed("levels", number), number % 4
    while not deal.is_over:
        deal.apply(make_bot(level if deal.turn == seat else "medium").choose(deal.view(deal.turn)))
    return review_deal(deal, seat).coins_lost


def main(deals=10, released=4, each_level=2):
    if deals:
        real, with_repeats = check_truth(deals)
        if released:
            compare_with_release(min(released, deals), real, with_repeats)
    for level in LEVELS if each_level else ():
        losses = [charged(level, number) for number in range(1, each_level + 1)]
        report(f"{level} is charged, over {each_level} deals", losses, "coins a deal")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
