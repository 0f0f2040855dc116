"""Measures what a move really wins with much less noise than one true deal gives.

From the true deal, hidden cards are swapped between the opponents. A swap is kept by the Metropolis
rule, with the exact chance that the players who really sat there would have moved as they did.
The true deal is itself a draw from that distribution, so every deal on the way is one too, and the
mean gain over them has the same expectation as the gain in the true deal. It uses nothing of the
search's model.
"""

import numpy as np

from tests.bench import opponents
from tienlen.bots.kernel.compiler import entry_point
from tienlen.bots.kernel.deals import bot_move
from tienlen.bots.kernel.playout import below, copy_row, step
from tienlen.bots.kernel.policy import new_scratch
from tienlen.bots.kernel.worlds import _any_card
from tienlen.bots.position import HASH_RANGE, mix, own_moves
from tienlen.core.combinations import strands_twos
from tienlen.core.instant_wins import NO_INSTANT_WIN, instant_win
from tienlen.core.state import (
    FOLLOW_SUIT,
    HAND,
    LOWEST_OPENS,
    MAX_SEATS,
    NET,
    NO_LAST_TWO,
    PLAYED,
    RULES,
    TURN,
)
from tienlen.deal import rewound
from tienlen.move import move_mask

DEALS = 192
SWAPS_A_DEAL = 6


def redealt(deal, table, seed):
    """Positions that the seat to move cannot tell from this one. `seed` is the table's so far."""
    s, past = opponents.whole_position(rewound(deal, 0)), []
    for _, move in deal.history:
        past.append([*s, move_mask(move)])
        step(s, move_mask(move))
    past = np.array(past, np.int64).reshape(-1, len(s) + 1)
    found = np.array([s] * DEALS, np.int64)
    players, networks = np.array(table, np.int64), opponents.networks(s[RULES] & FOLLOW_SUIT)
    _walk(past, players, mix(seed, 0), networks, new_scratch(), np.array(s), np.ones(4), found)
    return found


def expected_gain(deal, move, other, table, seed):
    """As `opponents.true_gain`, over those positions. Needs four players."""
    starts, coins = redealt(deal, table, seed).tolist(), []
    for each in (move, other):
        positions = [s.copy() for s in starts]
        for s in positions:
            step(s, move_mask(each))
        ends, _ = opponents.play_out(positions, [table] * DEALS, range(1000, 1000 + DEALS))
        coins.append(ends[:, NET + deal.turn])
    return float(np.mean(coins[0] - coins[1]))


@entry_point
def _walk(past, table, seed, networks, scratch, s, chances, found):
    """Each row of `past` is a position, then the move made in it."""
    rng = mix(seed, len(past))
    for row in range(len(found)):
        now = found[row]
        copy_row(found[max(row - 1, 0)], now)
        for swap in range(SWAPS_A_DEAL):
            rng = mix(rng, 1)
            first = below(rng, 3)
            a = (now[TURN] + 1 + first) % MAX_SEATS
            b = (now[TURN] + 1 + (first + 1 + below(mix(rng, 2), 2)) % 3) % MAX_SEATS
            if row == swap == 0:  # the chances of the true hands are not known yet
                for seat in range(MAX_SEATS):
                    if seat != now[TURN]:
                        chances[seat] = _chance(past, now, seat, table, seed, networks, scratch, s)
            if not now[HAND + a] or not now[HAND + b]:
                continue
            pair = _any_card(now[HAND + a], mix(rng, 3)) | _any_card(now[HAND + b], mix(rng, 4))
            now[HAND + a] ^= pair
            now[HAND + b] ^= pair
            of_a = _chance(past, now, a, table, seed, networks, scratch, s)
            of_b = _chance(past, now, b, table, seed, networks, scratch, s) if of_a else 0.0
            if of_a * of_b > chances[a] * chances[b] * (mix(rng, 5) / HASH_RANGE):
                chances[a], chances[b] = of_a, of_b
            else:
                now[HAND + a] ^= pair
                now[HAND + b] ^= pair


def _chance(past, now, seat, table, seed, networks, scratch, s):
    """That the seat's player, with its hand in `now`, makes exactly the moves that it made."""
    dealt, player, chance = now[HAND + seat] | now[PLAYED + seat], table[seat], 1.0
    if instant_win(dealt, now[RULES], now[LOWEST_OPENS]) != NO_INSTANT_WIN:
        return 0.0
    if now[RULES] & NO_LAST_TWO and strands_twos(now[HAND + seat], 0):
        return 0.0
    for row in past:
        if row[TURN] == seat and chance:
            for i in range(len(s)):
                s[i] = row[i]
            s[HAND + seat] = dealt & ~s[PLAYED + seat]
            slip, legal = player[4] / 200, own_moves(s, True, scratch.moves)
            if legal > 1:
                here = slip / legal
                for at in range(0, 4 if slip else 2, 2):
                    if bot_move(player[at], s, seed, networks[player[at + 1]], scratch) == row[-1]:
                        here += slip if at else 1 - 2 * slip
                chance *= here
    return chance
