"""The layout of a deal in progress: one flat row of integers, indexed by the names below."""

from collections.abc import Sequence

from tienlen.core.bits import HAND_SIZE
from tienlen.core.layout import Layout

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
FOLLOW_SUIT = 1 << 13
BOMBS_ANYTIME = 1 << 14
FROZEN_PAYS_ALL = 1 << 15
FEEDER_PAYS_ALL = 1 << 16
ENDS_AT_FIRST_OUT = COUNT_CARDS | WINNER_TAKES_ALL
LATE_CHOPS = FOUR_PAIRS_ANYTIME | BOMBS_ANYTIME
LIABILITY = FROZEN_PAYS_ALL | FEEDER_PAYS_ALL

_state = Layout()

# The rules come first: the house rules, then the prices.
RULES = _state.field()
PRICE_BLACK_TWO = _state.field()
PRICE_RED_TWO = _state.field()
PRICE_THREE_PAIRS = _state.field()
PRICE_QUAD = _state.field()
PRICE_FOUR_PAIRS = _state.field()
PRICE_LAST = _state.field()
PRICE_THIRD = _state.field()
PRICE_FROZEN = _state.field()
PRICE_INSTANT_WIN = _state.field()
PRICE_CARD = _state.field()
PRICE_FROZEN_CARD = _state.field()
PRICE_OUT_ON_THREE_SPADES = _state.field()
PRICE_LEFT_WITH_THREE_SPADES = _state.field()
STARTING_COINS = _state.field()
RULES_SIZE = _state.size

# A set of seats has one bit a seat. A block of MAX_SEATS has an entry for each: s[PLAYED + seat].
TURN = _state.field()  # NOBODY once the deal is over
TABLE = _state.field()  # the cards to beat; none on a lead
OWNER = _state.field()  # who played them
LOWEST_OPENS = _state.field()  # 1 if the holder of the lowest card opened this deal, else 0
REQUIRED = _state.field()  # the card that the first play must include; the seat to move holds it
CHAIN = _state.field()  # the coins of this round's last chop
ACTIVE = _state.field()  # the seats still in the deal
PASSED = _state.field()  # those out of the round
FROZEN = _state.field()
PLAYED = _state.block(MAX_SEATS)
PUBLIC_SIZE = _state.size  # a bot may read the fields so far, and its own hand

HAND = _state.block(MAX_SEATS)
WAITING = _state.field()  # the seats yet to answer the table
CHAIN_PAYER = _state.field()
WINNER = _state.field()
WINNING_PLAY = _state.field()  # the cards that the winner went out on
PLACE = _state.block(MAX_SEATS)
NET = _state.block(MAX_SEATS)

UNKNOWN = _state.field()  # the seats whose hands nobody wrote down, and which are never liable
FEEDER = _state.field()  # who is liable if the next move wins on a single, or did win
# 1 for the first seat that passed when it could have played its first card, 2 for the next, or 0.
HELD_BACK = _state.block(MAX_SEATS)
HELD_BACK_COUNT = _state.field()

# The payments that the last move caused: their count, then PAYMENT_FIELDS entries for each.
PAYMENT_FIELDS = 6  # payer, payee, coins, reason, cards, carried
# A refund and a chop; three seats that each pay for a place, a fine, leftovers and the 3♠; and a
# liable seat that repays the other two.
MAX_PAYMENTS = 2 + 3 * 4 + 2
PAYMENTS = _state.field()
LEDGER = _state.block(PAYMENT_FIELDS * MAX_PAYMENTS)
STATE_SIZE = _state.size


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
