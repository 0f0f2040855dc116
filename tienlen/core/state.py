"""The layout of a deal in progress: one flat row of integers, indexed by the names below."""

from tienlen.core.bits import HAND_SIZE

State = list[int]

MAX_SEATS = 4
NOBODY = -1

# House rules, as bits of s[RULES].
TWO_PLAYERS = 1
THREE_PLAYERS = 2
FOUR_PAIRS_ANYTIME = 4
CHAIN_REFUND = 8
COUNT_CARDS = 16
NO_INSTANT_WINS = 32

RULES = 0
TURN = 1  # NOBODY once the deal is over
TABLE = 2  # the cards to beat; none on a lead
OWNER = 3  # who played them
REQUIRED = 4  # the card that the first play must include, if any
CHAIN = 5  # the coins of this round's last chop
CHAIN_PAYER = 6
WINNER = 7

# Sets of seats, one bit a seat.
ACTIVE = 8  # still in the deal
PASSED = 9  # out of the round
WAITING = 10  # yet to answer the table
FROZEN = 11

# One entry for each seat, such as s[HAND + seat].
HAND = 12
PLAYED = 16
PLACE = 20
NET = 24

# The payments that the last move caused: their count, then PAYMENT_FIELDS entries for each.
PAYMENTS = 28
LEDGER = 29
PAYMENT_FIELDS = 6  # payer, payee, coins, reason, cards, carried
MAX_PAYMENTS = 11  # a refund, a chop, and three frozen seats that each pay three times

STATE_SIZE = LEDGER + PAYMENT_FIELDS * MAX_PAYMENTS


def seat_count(rules: int) -> int:
    if rules & TWO_PLAYERS:
        return 2
    return 3 if rules & THREE_PLAYERS else MAX_SEATS


def cards_left(s: State, seat: int) -> int:
    """Counted from what the seat has played, so that it reads no hidden card."""
    return HAND_SIZE - s[PLAYED + seat].bit_count()


def next_seat(seats: int, after: int) -> int:
    """The first of `seats` in turn order after the given one."""
    later = (seats | seats << MAX_SEATS) >> (after + 1)
    return (after + (later & -later).bit_length()) % MAX_SEATS
