"""A pool of fallible opponents, in two parts: one to tune the search on, and one kept aside.

Each has a main style, and slips into another style or a random move on 10% to 30% of its turns.
The networks in `pool/` were trained from scratch, each from its own seed: the first six are small
and had up to two minutes, and the seventh is as large as `hard` and had 23. The part that is kept
aside shares none with the other part or with `hard`, and nothing may be tuned on it.
"""

import random
from functools import cache
from pathlib import Path

import numpy as np

from tienlen.bots import COMPILED_BOTS
from tienlen.bots.kernel.compiler import entry_point
from tienlen.bots.kernel.deals import bot_move
from tienlen.bots.kernel.playout import begin, new_position, step
from tienlen.bots.kernel.policy import new_scratch
from tienlen.bots.network import load_weights, shipped_weights
from tienlen.bots.playouts import PLAYOUT_SIZE, record_move, start_playout
from tienlen.bots.position import mix, random_bits
from tienlen.core.state import FOLLOW_SUIT, HAND, NET, NOBODY, OWNER, RULES, TURN
from tienlen.deal import setup_of
from tienlen.move import move_mask, move_of
from tienlen.rules import rules_row

# A style is the name of a bot, or the number of a network in `pool/`.
TUNING = (1, 3, 5, "hard", "medium", "greedy")
KEPT_ASIDE = (2, 4, 6, 7, "medium", "easy")
LONGEST_DEAL = 256  # moves
_RANDOM = COMPILED_BOTS.index("random")


def steady(style):
    """A player who never slips."""
    return [*_source(style), *_source(style), 0]


def draw_table(part, seed, seats=4):
    """A player for each seat: its main style, its other style, and its percentage of slips."""
    rng = random.Random(str(seed))
    pairs = [rng.sample(part, 2) for _ in range(seats)]
    return [[*_source(main), *_source(other), rng.randint(10, 30)] for main, other in pairs]


def with_player(table, seat, player):
    return [player if at == seat else other for at, other in enumerate(table)]


def whole_position(deal):
    """The kernel's row for a deal, with every hand."""
    setup = setup_of(deal)
    s = new_position(rules_row(setup.rules)).tolist()
    s[HAND : HAND + len(setup.hands)] = setup.hands
    begin(s, NOBODY if setup.opener is None else setup.opener)
    for _, move in deal.history:
        step(s, move_mask(move))
    return s


def play_out(positions, tables, seeds):
    """Plays each position to its end at its table. Returns the last positions, and the moves."""
    positions = np.array(positions, np.int64)
    moves = np.full((len(positions), LONGEST_DEAL), -1, np.int64)
    tables, seeds = np.array(tables, np.int64), np.array(seeds, np.int64)
    _play(
        positions, tables, seeds, networks(positions[0, RULES] & FOLLOW_SUIT), new_scratch(), moves
    )
    return positions, moves


def play_until(deal, table, seed, seat=None):
    """Lets the table play, until that seat is to move or the deal is over."""
    _, [moves] = play_out([whole_position(deal)], [table], [seed])
    for cards in moves.tolist():
        if deal.turn in (None, seat):
            break
        deal.apply(move_of(cards))
    return deal


def playouts_after(deal, move, table, times):
    """The last positions and the moves of playouts in the true deal, each with other slips."""
    s = whole_position(deal)
    step(s, move_mask(move))
    return play_out([s] * times, [table] * times, range(1, times + 1))


def true_gain(deal, move, other, table, times=64):
    """What `move` really wins over `other` in this deal, when the table plays on."""
    ours, theirs = (playouts_after(deal, each, table, times)[0] for each in (move, other))
    return float(np.mean(ours[:, NET + deal.turn] - theirs[:, NET + deal.turn]))


def true_playouts(deal, move, table, times=16):
    """Those playouts, as the rows that the search keeps of its own."""
    rows, start = np.zeros((times, PLAYOUT_SIZE), np.int64), whole_position(deal)
    for row, later in zip(rows, playouts_after(deal, move, table, times)[1], strict=True):
        s = start.copy()
        start_playout(row)
        for cards in [move_mask(move), *later[later >= 0].tolist()]:
            mover, owner = s[TURN], s[TURN] if cards else s[OWNER]
            step(s, cards)
            record_move(row, deal.turn, s, mover, cards, owner)
    return rows


def _source(style):
    """The bot's index in the kernel, and the network that it uses."""
    is_network = isinstance(style, int)
    return COMPILED_BOTS.index("hard" if is_network else style), style if is_network else 0


@cache
def networks(flags):
    """Only `hard` has weights for `follow-suit`. The pool was trained without it."""
    folder = Path(__file__).with_name("pool")
    return shipped_weights(flags), *(load_weights(folder / f"{n}.npz") for n in range(1, 8))


@entry_point
def _play(positions, tables, seeds, networks, scratch, moves):
    for row in range(len(positions)):
        s, seed, made = positions[row], mix(seeds[row], 0), 0
        while s[TURN] != NOBODY:
            player = tables[row, s[TURN]]
            bot, network = player[0], player[1]
            slip = mix(random_bits(s, seed), 1) % 200
            if slip < player[4]:
                bot = _RANDOM
            elif slip < 2 * player[4]:
                bot, network = player[2], player[3]
            moves[row, made] = bot_move(bot, s, seed, networks[network], scratch)
            step(s, moves[row, made])
            made += 1
