"""What one playout did for the seat that searches: a row of integers, indexed by these names."""

from __future__ import annotations

from tienlen.core import state
from tienlen.core.bits import HAND_SIZE
from tienlen.core.scoring import FOR_CHOP, FOR_LEFTOVERS
from tienlen.core.state import NOBODY, State

COINS = 0  # from the whole deal
PLACE = 1
FROZEN = 2  # the seats that were frozen, one bit a seat
ROUND_WINNER = 3  # who won the round in progress
OUT_THIS_ROUND = 4  # the seats that went out before it ended
NEXT_OUT = 5  # the next seat to go out
CHOP_INCOME = 6
CHOP_COST = 7
CHOPPED_CARDS = 8
LEFTOVERS_COST = 9
LEFTOVER_CARDS = 10
PLAY_COUNT = 11
PLAYS = 12  # the seat's plays in order, each with WON_ROUND added if nobody beat it
PLAYOUT_SIZE = PLAYS + HAND_SIZE

WON_ROUND = 1 << 52


def start_playout(row: State) -> None:
    for i in range(PLAYOUT_SIZE):
        row[i] = 0
    row[ROUND_WINNER] = row[NEXT_OUT] = NOBODY


def record_move(row: State, me: int, s: State, mover: int, cards: int, owner: int) -> None:
    """Enters a move that has just been made in `s`. `owner` made the latest play of its round."""
    if cards and mover == me:
        row[PLAYS + row[PLAY_COUNT]] = cards
        row[PLAY_COUNT] += 1
    if cards and not s[state.HAND + mover]:
        if row[NEXT_OUT] == NOBODY:
            row[NEXT_OUT] = mover
        if row[ROUND_WINNER] == NOBODY:
            row[OUT_THIS_ROUND] |= 1 << mover
    if not s[state.TABLE] or s[state.TURN] == NOBODY:
        if row[ROUND_WINNER] == NOBODY:
            row[ROUND_WINNER] = owner
        if owner == me and row[PLAY_COUNT]:
            row[PLAYS + row[PLAY_COUNT] - 1] |= WON_ROUND
    for payment in range(s[state.PAYMENTS]):
        at = state.LEDGER + state.PAYMENT_FIELDS * payment
        payer, payee, coins, reason, priced = s[at], s[at + 1], s[at + 2], s[at + 3], s[at + 4]
        if reason == FOR_CHOP and payee == me:
            row[CHOP_INCOME] += coins
        elif reason == FOR_CHOP and payer == me:
            row[CHOP_COST] += coins
            row[CHOPPED_CARDS] = priced
        elif reason == FOR_LEFTOVERS and payer == me:
            row[LEFTOVERS_COST] = coins
            row[LEFTOVER_CARDS] = priced
    row[COINS] = s[state.NET + me]
    row[PLACE] = s[state.PLACE + me]
    row[FROZEN] = s[state.FROZEN]
