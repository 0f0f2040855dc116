"""The arena's cost for a program's move, the sequential test's errors, and the environment."""

import random
import shlex
import sys
import time
from importlib.util import find_spec
from operator import sub
from statistics import fmean, median

import tienlen.rl
from tests.bench.bench_speed import rlcard_rate
from tests.bench.bench_strength import play
from tests.bench.measure import paired, report
from tests.lab.test_comparing import settles_at
from tienlen.lab.duplicate import Contest, play_in_python
from tienlen.rules import Rules

rng = random.Random(1)

FIRST_MOVE = """
import json, sys
for turn in map(json.loads, sys.stdin):
    if turn["type"] == "turn":
        print(json.dumps(turn["legal"][0]))
"""
PROGRAM = "exec:" + shlex.join([sys.executable, "-u", "-c", FIRST_MOVE])
RUNS, MOST_DEALS = 1000, 10_000


def program_milliseconds():
    """All the CPU time of the arena's own process, the dealing and the rules included."""
    contest, started = Contest(PROGRAM, (PROGRAM,) * 3, Rules(), "bench"), time.process_time()
    moves = play_in_python(contest, range(1, 51)).times[PROGRAM].moves
    return 1e3 * (time.process_time() - started) / moves


def environment_rate():
    game, steps, spent = tienlen.rl.env(), 0, 0.0
    for _ in range(300):
        game.reset(rng.getrandbits(30))
        started = time.process_time()
        for _ in game.agent_iter():
            seen, _, is_over, _, _ = game.last()
            game.step(None if is_over else rng.choice(seen["action_mask"].nonzero()[0]))
            steps += not is_over
        spent += time.process_time() - started
    return steps / spent


def simulate_the_sequential_test():
    """Draws runs from the real paired differences of two bots, moved to a known mean."""
    real = list(map(sub, *(play(bot, "greedy", 20_000)[0] for bot in ("hard", "medium"))))
    mean = fmean(real)
    level = [difference - mean for difference in real]
    wrong = [100.0 * bool(settles_at(rng.choices(level, k=MOST_DEALS))) for _ in range(RUNS)]
    report(f"settled with no true edge, within {MOST_DEALS:,} deals", wrong, "%", "5% at most")
    ahead = [difference + 1 for difference in level]
    stops = [settles_at(rng.choices(ahead, k=MOST_DEALS)) or MOST_DEALS for _ in range(RUNS)]
    print(f"  a true edge of 1 coin settles after a median of {median(stops):,.0f} deals")


def main():
    times = [program_milliseconds() for _ in range(7)]
    report("the arena's CPU time for a program's move", times, "ms", "0.3 ms")
    if find_spec("rlcard"):
        ours, theirs, ratios = paired(environment_rate, rlcard_rate)
        report("tienlen.rl.env", ours, "steps/s")
        report("RLCard's doudizhu", theirs, "steps/s")
        report("ratio", ratios, "×", "3×")
    simulate_the_sequential_test()


if __name__ == "__main__":
    main()
