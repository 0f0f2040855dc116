"""One `hard` against three others that have other weights, or are told other rules."""

import numpy as np

from tienlen.bots.kernel.compiler import entry_point
from tienlen.bots.kernel.playout import begin, copy_row, new_position, step
from tienlen.bots.kernel.policy import best_of, new_scratch, rate_hard
from tienlen.bots.network import shipped_weights
from tienlen.core.state import HAND, MAX_SEATS, NET, NOBODY, TURN
from tienlen.rules import Rules, rule_flags, rules_row
from tienlen.shuffle import deal_hands

SEED = "ladder"  # kept out of training and tuning


def dealt(deals, seed=SEED):
    return np.array([deal_hands(seed, number + 1, (0,) * MAX_SEATS) for number in range(deals)])


def duel(hands, rules, *, weights=None, rival=None, told=None):
    """The one's coins in each duplicate deal. The three have `rival`, and believe `told`."""
    shipped, coins = shipped_weights(rule_flags(Rules(rules))), np.zeros(len(hands))
    row, told_row = (np.array(rules_row(Rules(each))) for each in (rules, told or rules))
    players = weights or shipped, row, rival or shipped, told_row
    _play(hands, *players, new_scratch(), new_position(row), coins)
    return coins.tolist()


@entry_point
def _play(hands, weights, rules, rival, told, scratch, s, coins):
    for row in range(len(hands)):
        for seat in range(MAX_SEATS):
            for at in range(MAX_SEATS):
                s[HAND + at] = hands[row, at]
            begin(s, NOBODY)
            while s[TURN] != NOBODY:
                if s[TURN] != seat:
                    copy_row(told, s)
                n = rate_hard(s, weights if s[TURN] == seat else rival, scratch)
                copy_row(rules, s)
                step(s, scratch.moves[best_of(scratch.scores, n)])
            coins[row] += s[NET + seat] / MAX_SEATS
