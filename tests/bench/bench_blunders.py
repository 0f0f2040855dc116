"""Counts the kinds of move that a player laughs at, today and in the last release.

It uses only the public API, so that the release can run it too.
"""

import json
import subprocess
import sys
from collections import Counter

from tienlen import Deal, make_bot

DEALS = 2000
SEED = "blunders"  # kept out of training and tuning

LAST_WITH_A_TWO = "comes last holding a 2 that it passed up"
KEEPS_A_TWO = "passes up a 2, with an opponent on 3 cards or fewer"
KEEPS_HIGH_CARDS = "passes with an answer, holding only aces and 2s"
NO_LATE_CHOP = "passes up a chop, with an opponent on 3 cards or fewer"
NO_CHOP = "passes up any other chop"
FEEDS = "leads a low single to the next player's last card"
FROZEN = "is frozen after passing up a play"
KINDS = LAST_WITH_A_TWO, KEEPS_A_TWO, KEEPS_HIGH_CARDS, NO_LATE_CHOP, NO_CHOP, FEEDS, FROZEN


def kinds_of_move(view, move, plays):
    others = [(view.seat + step) % 4 for step in (1, 2, 3)]
    counts = [view.counts[seat] for seat in others if not view.places[seat]]
    if view.table is None:
        is_low = len(move.cards) == 1 and move.cards[0].rank != view.hand[-1].rank
        if is_low and counts[0] == 1:
            yield FEEDS
    elif plays and not move.cards:
        if min(counts) <= 3 and any(play.cards[0].rank == "2" for play in plays):
            yield KEEPS_A_TWO
        if all(card.rank in ("A", "2") for card in view.hand):
            yield KEEPS_HIGH_CARDS
        if any(len(play.cards) != len(view.table.cards) for play in plays):
            yield NO_LATE_CHOP if min(counts) <= 3 else NO_CHOP


def count(level, deals):
    """How often each kind comes up with this bot in all four seats."""
    bot, found = make_bot(level), Counter()
    for number in range(1, deals + 1):
        deal, passed_up = Deal.from_seed(SEED, number), [set() for _ in range(4)]
        while not deal.is_over:
            move, *others = legal = deal.legal_moves()
            if others:
                view, plays = deal.view(deal.turn), [play for play in legal if play.cards]
                move = bot.choose(view)
                found.update(kinds_of_move(view, move, plays))
                if not move.cards:
                    passed_up[view.seat].update(card for play in plays for card in play.cards)
            deal.apply(move)
        for seat, cards in enumerate(passed_up):
            twos = [card for card in deal.hands[seat] if card.rank == "2" and card in cards]
            found[LAST_WITH_A_TWO] += bool(twos) and deal.places[seat] == 4
            found[FROZEN] += bool(cards) and deal.view(seat).frozen[seat]
    return found


def main(deals=DEALS):
    from tests.released import LATEST, released_env

    for level in ("medium", "hard"):
        script = [sys.executable, __file__, str(deals), level]
        before = json.loads(subprocess.check_output(script, env=released_env(LATEST)))
        now = count(level, deals)
        print(f"  {f'{level}, times in {deals:,} deals':<60}{LATEST:>8}  today")
        for kind in KINDS:
            print(f"    {kind:<58}{before.get(kind, 0):>8}{now[kind]:>7}", flush=True)


if __name__ == "__main__":
    if len(sys.argv) > 2:
        print(json.dumps(count(sys.argv[2], int(sys.argv[1]))))
    else:
        main(*map(int, sys.argv[1:]))
