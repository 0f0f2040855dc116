"""Whether the coach is right about opponents that it was not tuned on, and its time a deal.

Takes three counts of deals: to check its prices and reasons in the true deal; to compare the coins
that it finds with version 1.1's; and to measure what it charges each level.
"""

import json
import statistics
import subprocess
import sys
import time
from collections import defaultdict, namedtuple

import numpy as np

from tests.bench import opponents
from tests.bench.measure import report
from tests.bench.redealing import expected_gain
from tests.released import released_env
from tests.support import TIENLEN
from tienlen import Deal, Move, make_bot
from tienlen.bots import LEVELS
from tienlen.cards import mask_of
from tienlen.coach.analysis import review_deal
from tienlen.coach.comparison import measure_of
from tienlen.deal import rewound
from tienlen.intervals import interval
from tienlen.match import Entry, MatchLog
from tienlen.script import write_record

SEED = "kept-aside"

Measured = namedtuple("Measured", "said real figures mistakes seconds")


def fallible_deal(number):
    """A deal between four fallible players, their table, and the seat to review."""
    table = opponents.draw_table(opponents.KEPT_ASIDE, f"{SEED}/{number}")
    return opponents.play_until(Deal.from_seed(SEED, number), table, number), table, number % 4


def real_gains(deal, table, number, mistakes):
    """What the better moves of (move number, better move) pairs win over those played.

    With `hard` playing on, in the true deal and redealt; then redealt, with the player playing on.
    """
    gains = np.zeros(3)
    for move, best in mistakes:
        before, (seat, played) = rewound(deal, move - 1), deal.history[move - 1]
        helped = opponents.with_player(table, seat, opponents.steady("hard"))
        gains += (
            opponents.true_gain(before, best, played, helped),
            expected_gain(before, best, played, helped, number),
            expected_gain(before, best, played, table, number),
        )
    return gains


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
        if figure.what == "wins_later":  # only the share after the best move has to be large
            yield figure.what, figure.best, float(np.mean(happens(best)))
        else:
            sign = 1 if figure.best > figure.played else -1
            gap = float(np.mean(happens(best)) - np.mean(happens(played)))
            yield figure.what, sign * (figure.best - figure.played), sign * gap


def released_mistakes(deal, seat):
    """The move's number, the better move and the loss of each mistake that version 1.1 finds."""
    match = MatchLog(None, deal.rules)
    match.entries.append(Entry(deal))
    command = [*TIENLEN, "analyze", "-", "--json", "--seat", str(seat)]
    done = subprocess.run(
        command,
        input=write_record(match),
        env=released_env("1.1.0"),
        capture_output=True,
        text=True,
        check=True,
    )
    choices = json.loads(done.stdout)["deals"][0]["choices"]
    return [
        (c["move"], Move(c["best"]["cards"] or "pass"), c["loss"]) for c in choices if c["mistake"]
    ]


def report_share(label, real, said, target=""):
    """The ratio of two totals over the same deals."""
    ratio = sum(real) / sum(said)
    around = [
        ratio + (r - ratio * s) / statistics.fmean(said) for r, s in zip(real, said, strict=True)
    ]
    report(label, [100 * value for value in around], "%", target)


def measured(number):
    """The review of one deal, and what its findings are really worth."""
    deal, table, seat = fallible_deal(number)
    started = time.process_time()
    review = review_deal(deal, seat)
    seconds = time.process_time() - started
    real = real_gains(deal, table, number, [(v.number, v.best.move) for v in review.mistakes])
    figures = [row for verdict in review.mistakes for row in real_figures(deal, table, verdict)]
    return Measured(review.coins_lost, real, figures, len(review.mistakes), seconds)


def measured_in_release(number):
    """The coins that version 1.1 charges for the same deal, and what they are really worth."""
    deal, table, seat = fallible_deal(number)
    mistakes = released_mistakes(deal, seat)
    pairs = [(move, best) for move, best, _ in mistakes]
    return sum(loss for *_, loss in mistakes), real_gains(deal, table, number, pairs)


def report_truth(found):
    said = [one.said for one in found]
    true, redealt, unaided = np.transpose([one.real for one in found]).tolist()
    print(f"  {sum(one.mistakes for one in found)} mistakes in {len(found)} deals")
    report("the coach charges", said, "coins a deal")
    report("the better moves really win", redealt, "coins a deal")
    report_share("real over charged", redealt, said, "80% or more")
    report_share("  in the true deals alone", true, said)
    report_share("  if the fallible player plays on, not hard", unaided, said)
    figures = defaultdict(list)
    for what, quoted, real in (row for one in found for row in one.figures):
        figures[what].append((quoted, real))
    for what, pairs in sorted(figures.items(), key=lambda item: -len(item[1])):
        quoted, real = zip(*pairs, strict=True)
        mean, half = interval(real)
        label = f"figure `{what}`, quoted {len(pairs)} times"
        print(f"  {label:<52} {statistics.fmean(quoted):.0%} quoted, {mean:.0%} ± {half:.0%} real")
    report("CPU for a review", [one.seconds for one in found[1:]], "s", "under 10 s")  # 0 compiles


def report_release(found, released):
    said, real = [coins for coins, _ in released], [gains[1] for _, gains in released]
    report(f"version 1.1's better moves really win, in {len(real)} deals", real, "coins a deal")
    report_share("  real over charged", real, said)
    gaps = [ours.real[1] - theirs for ours, theirs in zip(found, real, strict=False)]
    report("real coins found beyond version 1.1's", gaps, "coins a deal", "0 or more")


def charged(level, number):
    """The coins that a review charges this level, in one deal against `medium`."""
    deal, seat = Deal.from_seed("levels", number), number % 4
    while not deal.is_over:
        deal.apply(make_bot(level if deal.turn == seat else "medium").choose(deal.view(deal.turn)))
    return review_deal(deal, seat).coins_lost


def main(deals=10, released=4, each_level=2):
    if deals:
        report_truth(found := [measured(number) for number in range(1, deals + 1)])
        if released:
            report_release(
                found, [measured_in_release(n) for n in range(1, min(released, deals) + 1)]
            )
    for level in LEVELS if each_level else ():
        losses = [charged(level, number) for number in range(1, each_level + 1)]
        report(f"{level} is charged, over {each_level} deals", losses, "coins a deal")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
