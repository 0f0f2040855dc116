"""Prints a rate for each measurement named on standard input. It runs on the release's code too."""

import random
import sys
import time

import numpy as np

from tienlen import Deal
from tienlen.bots.kernel.playout import random_playouts
from tienlen.core.movegen import MAX_MOVES

rng = random.Random(1)


def kernel():
    """Random moves a second in compiled code."""
    starts = np.tile([Deal.from_seed(rng.random())._state for _ in range(1000)], (40, 1))
    s, moves = starts[0].copy(), np.zeros(MAX_MOVES, np.int64)
    started = time.process_time()
    made = random_playouts(starts, s, moves, rng.getrandbits(60))
    return made / (time.process_time() - started)


def deal():
    """Random moves a second through `Deal`, with the dealing and a view for each move."""
    made, started = 0, time.process_time()
    for _ in range(300):
        playing = Deal.from_seed(rng.random())
        while not playing.is_over:
            playing.view(playing.turn)
            playing.apply(rng.choice(playing.legal_moves()))
            made += 1
    return made / (time.process_time() - started)


def moves():
    """Random moves a second through `Deal`, and nothing else."""
    deals = [Deal.from_seed(rng.random()) for _ in range(800)]
    made, started = 0, time.process_time()
    for playing in deals:
        while not playing.is_over:
            playing.apply(rng.choice(playing.legal_moves()))
            made += 1
    return made / (time.process_time() - started)


if __name__ == "__main__":
    for line in sys.stdin:
        print({"kernel": kernel, "deal": deal, "moves": moves}[line.strip()](), flush=True)
