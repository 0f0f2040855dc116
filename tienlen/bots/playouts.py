"""What one playout did for the seat that searches: a row of integers, indexed by these names."""

from __future__ import annotations

from tienlen.core import state
from tienlen.core.bits import HAND_SIZE
from tienlen.core.layout import Layout
from tienlen.core.scoring import FOR_CHOP, FOR_LEFTOVERS, FOR_LIABILITY
from tienlen.core.state import NOBODY, State

_row = Layout()
COINS = _row.field()  # from the whole deal
PLACE = _row.field()
FROZEN = _row.field()  # the seats that were frozen, one bit a seat
ROUND_WINNER = _row.field()  # who won the round in progress
OUT_THIS_ROUND = _row.field()  # the seats that went out before it ended
NEXT_OUT = _row.field()  # the next seat to go out
CHOP_INCOME = _row.field()
CHOP_COST = _row.field()
CHOPPED_CARDS = _row.field()
LEFTOVERS_COST = _row.field()
LEFTOVER_CARDS = _row.field()
LIABILITY_COST = _row.field()
PLAY_COUNT = _row.field()
PLAYS = _row.block(HAND_SIZE)  # the seat's plays in order, with WON_ROUND added if nobody beat one
PLAYOUT_SIZE = _row.size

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
        elif reason == FOR_LIABILITY and payer == me:
            row[LIABILITY_COST] += coins
    row[COINS] = s[state.NET + me]
    row[PLACE] = s[state.PLACE + me]
    row[FROZEN] = s[state.FROZEN]
