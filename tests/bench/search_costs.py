"""Prints the CPU seconds of a first search, then of later ones. It runs on the release's code too.

Each line of standard input asks for one more measurement. The first includes the compile.
"""

import hashlib
import sys
import time

from tienlen import Deal, make_bot
from tienlen.bots.playouts import COINS
from tienlen.bots.search import Search

POSITIONS = 6


def positions():
    """Views from the opening to the end of a deal. `greedy` plays alike in every release."""
    for number in range(1, POSITIONS + 1):
        deal = Deal.from_seed("search", number, rules="no-instant-wins")
        for _ in range(6 * (number - 1)):
            deal.apply(make_bot("greedy").choose(deal.view(deal.turn)))
        yield deal.view(deal.turn)


def measure(views, rounds):
    """The CPU seconds, and a digest of the playouts."""
    digest, started = hashlib.sha256(), time.process_time()
    for view in views:
        search, moves = Search(view, 0), view.legal_moves()[:3]
        for _ in range(rounds):
            search.play_round(moves)
        for move in moves:
            digest.update(search.playouts(move)[:, COINS].tobytes())
    return time.process_time() - started, digest.hexdigest()[:12]


if __name__ == "__main__":
    views = list(positions())
    for index, _ in enumerate(sys.stdin):
        print(*(measure(views, 4) if index else measure(views[:1], 1)), flush=True)
