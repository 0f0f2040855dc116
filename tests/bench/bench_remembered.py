"""What advice is worth when the history is hidden, and only the hand and the counts are given.

Takes a count of positions, which are cut from deals of the opponents kept aside. Each move is
played out in the true deal, with `hard` playing on. With `fit`, it prints `SHEDDING_RATES`.
"""

import sys

import numpy as np

from tests.bench import opponents
from tests.bench.bench_beliefs import positions
from tests.bench.measure import report
from tienlen import Deal, make_bot
from tienlen.bots.remembered import STAGE_CARDS
from tienlen.cards import RANKS
from tienlen.coach.analysis import choose
from tienlen.remembered import remembered_view


def without_history(view):
    seats = view.rules.seats
    others = [(view.seat + step) % seats for step in range(1, seats)]
    return remembered_view(
        view.rules,
        view.hand,
        [view.counts[seat] for seat in others],
        view.table.cards if view.table else (),
        others.index(view.owner) + 1 if view.table else None,
        [k for k, seat in enumerate(others, 1) if view.passed[seat] and not view.places[seat]],
    )


def gains(deal, table):
    """Of the advice without the history, over `medium`'s move and over the advice with it."""
    view = deal.view(deal.turn)
    table = opponents.with_player(table, view.seat, opponents.steady("hard"))
    blind = choose(without_history(view)).value.move
    rivals = make_bot("medium").choose(view), choose(view).value.move
    return [
        opponents.true_gain(deal, blind, move, table) if move != blind else 0 for move in rivals
    ]


def fit(count=1500):
    """A rank's rate is how often it is played, for each of its cards that is still in a hand."""
    played, waiting = np.zeros((2, 52 // STAGE_CARDS, len(RANKS)))
    for number in range(1, count + 1):
        table = opponents.draw_table(opponents.TUNING, f"shedding/{number}")
        deal = opponents.play_until(Deal.from_seed("shedding", number), table, number)
        left, gone = np.full(len(RANKS), 4), 0
        for _, move in deal.history:
            waiting[gone // STAGE_CARDS] += len(move.cards) * left / left.sum()
            for card in move.cards:
                played[gone // STAGE_CARDS, RANKS.index(card.rank)] += 1
                left[RANKS.index(card.rank)] -= 1
            gone += len(move.cards)
    for rates in (played / waiting).tolist():
        print(tuple(round(100 * rate) for rate in rates))


def main(count=30):
    # The opening play must hold the lowest card, which a remembered position does not say.
    found = [
        (deal, table) for deal, table in positions(opponents.KEPT_ASIDE, count) if deal.history
    ]
    over_medium, over_informed = np.transpose([gains(*one) for one in found]).tolist()
    report(f"its move over medium's, in {len(found)} positions", over_medium, "coins", "above 0")
    report("  over the advice with the whole history", over_informed, "coins")


if __name__ == "__main__":
    fit() if sys.argv[1:] == ["fit"] else main(*map(int, sys.argv[1:]))
