"""The layout of a deal in progress: one flat row of integers, indexed by the names below."""

from collections.abc import Sequence

from tienlen.core.bits import HAND_SIZE

State = list[int]
RulesRow = Sequence[int]  # a state, or only its first RULES_SIZE fields

MAX_SEATS = 4
NOBODY = -1

# House rules, as bits of s[RULES]. A parameter named `flags` holds these bits.
TWO_PLAYERS = 1 << 0
THREE_PLAYERS = 1 << 1
FOUR_PAIRS_ANYTIME = 1 << 2
CHAIN_REFUND = 1 << 3
COUNT_CARDS = 1 << 4
NO_INSTANT_WINS = 1 << 5
WINNER_TAKES_ALL = 1 << 6
NO_LAST_TWO = 1 << 7
LEFTOVERS_TO_THIRD = 1 << 8
WEAK_QUAD = 1 << 9
ONE_COLOUR_WINS = 1 << 10
FOUR_TRIPLES_WIN = 1 << 11
FOUR_THREES_WIN = 1 << 12
ENDS_AT_FIRST_OUT = COUNT_CARDS | WINNER_TAKES_ALL

# The rules come first: the house rules, then the prices.
RULES = 0
PRICE_BLACK_TWO = 1
PRICE_RED_TWO = 2
PRICE_THREE_PAIRS = 3
PRICE_QUAD = 4
PRICE_FOUR_PAIRS = 5
PRICE_LAST = 6
PRICE_THIRD = 7
PRICE_FROZEN = 8
PRICE_INSTANT_WIN = 9
PRICE_CARD = 10
PRICE_FROZEN_CARD = 11
PRICE_OUT_ON_THREE_SPADES = 12
PRICE_LEFT_WITH_THREE_SPADES = 13
STARTING_COINS = 14
RULES_SIZE = 15

TURN = 15  # NOBODY once the deal is over
TABLE = 16  # the cards to beat; none on a lead
OWNER = 17  # who played them
LOWEST_OPENS = 18  # 1 if the holder of the lowest card opened this deal, else 0
REQUIRED = 19  # the card that the first play must include, if any
CHAIN = 20  # the coins of this round's last chop
CHAIN_PAYER = 21
WINNER = 22
WINNING_PLAY = 23  # the cards that the winner went out on

# Sets of seats, one bit a seat.
ACTIVE = 24  # still in the deal
PASSED = 25  # out of the round
WAITING = 26  # yet to answer the table
FROZEN = 27

# One entry for each seat, such as s[HAND + seat].
HAND = 28
PLAYED = 32
PLACE = 36
NET = 40

# The payments that the last move caused: their count, then PAYMENT_FIELDS entries for each.
PAYMENTS = 44
LEDGER = 45
PAYMENT_FIELDS = 6  # payer, payee, coins, reason, cards, carried
# A refund and a chop, then three seats that each pay for a place, a fine, leftovers and the 3♠.
MAX_PAYMENTS = 2 + 3 * 4

STATE_SIZE = LEDGER + PAYMENT_FIELDS * MAX_PAYMENTS

# What a bot may read besides its own hand. Only the seat to move holds the required card.
PUBLIC_FIELDS = (
    slice(RULES, CHAIN + 1),
    slice(ACTIVE, PASSED + 1),
    slice(FROZEN, FROZEN + 1),
    slice(PLAYED, PLAYED + MAX_SEATS),
)


def seat_count(flags: int) -> int:
    if flags & TWO_PLAYERS:
        return 2
    return 3 if flags & THREE_PLAYERS else MAX_SEATS


def cards_left(s: State, seat: int) -> int:
    """Counted from what the seat has played, so that it reads no hidden card."""
    return HAND_SIZE - s[PLAYED + seat].bit_count()


def next_seat(seats: int, after: int) -> int:
    """The first of `seats` in turn order after the given one."""
    later = (seats | seats << MAX_SEATS) >> (after + 1)
    return (after + (later & -later).bit_length()) % MAX_SEATS
