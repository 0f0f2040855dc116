"""How many mixed drills each fixed habit solves, and how long a drill takes to find.

Takes a count of mixed drills, and one of drills for each theme.
"""

import sys
import time
from collections import Counter
from itertools import islice

from tests.bench.measure import report
from tienlen import Rules
from tienlen.coach.analysis import judge_all
from tienlen.coach.drills import habits
from tienlen.coach.exercises import fresh_exercises
from tienlen.coach.themes import THEMES


def found(theme, count):
    started = time.process_time()
    drills = list(islice(fresh_exercises("bench", Rules(), theme), count))
    each = (time.process_time() - started) / max(len(drills), 1)
    print(
        f"  {theme or 'mixed'}: {len(drills)} of {count} found, {each:.1f} s of CPU each",
        flush=True,
    )
    return drills


def main(mixed=20, each_theme=2):
    drills, solved = found(None, mixed), []
    for drill in drills:
        view = drill.deal.view(drill.deal.turn)
        verdicts = judge_all(view, list(habits(view).values()))
        solved.append({h: v.reason is None for h, v in zip(habits(view), verdicts, strict=True)})
    for habit in solved[0] if solved else ():
        report(f"solved by `{habit}`", [100.0 * one[habit] for one in solved], "%", "at most 33%")
    print("  themes:", dict(Counter(drill.theme for drill in drills)))
    for theme in THEMES if each_theme else ():
        found(theme, each_theme)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
