"""Who pays whom: chops as they happen, and the rest when the deal ends."""

from tienlen.core.bits import THREE_OF_SPADES
from tienlen.core.liability import liable_seat
from tienlen.core.prices import chop_price, leftovers
from tienlen.core.state import (
    CHAIN,
    CHAIN_PAYER,
    CHAIN_REFUND,
    COUNT_CARDS,
    ENDS_AT_FIRST_OUT,
    FROZEN,
    HAND,
    LEDGER,
    LEFTOVERS_TO_THIRD,
    NET,
    NOBODY,
    OWNER,
    PAYMENT_FIELDS,
    PAYMENTS,
    PLACE,
    PRICE_CARD,
    PRICE_FROZEN,
    PRICE_FROZEN_CARD,
    PRICE_INSTANT_WIN,
    PRICE_LAST,
    PRICE_LEFT_WITH_THREE_SPADES,
    PRICE_OUT_ON_THREE_SPADES,
    PRICE_THIRD,
    RULES,
    STARTING_COINS,
    TABLE,
    WINNER,
    WINNER_TAKES_ALL,
    WINNING_PLAY,
    RulesRow,
    State,
    cards_left,
    seat_count,
)

# Why a payment is made. `events.Reason` finds these by name.
FOR_CHOP = 0
FOR_PLACE = 1
FOR_FROZEN = 2
FOR_LEFTOVERS = 3
FOR_INSTANT_WIN = 4
FOR_REFUND = 5
FOR_CARDS = 6
FOR_THREE_SPADES = 7
FOR_LIABILITY = 8


def settle_chop(s: State, chopper: int) -> None:
    victim, carried = s[OWNER], s[CHAIN]
    if s[RULES] & CHAIN_REFUND:
        _pay(s, victim, s[CHAIN_PAYER], carried, FOR_REFUND, 0, 0)
    s[CHAIN] = chop_price(s, s[TABLE]) + carried
    s[CHAIN_PAYER] = victim
    _pay(s, victim, chopper, s[CHAIN], FOR_CHOP, s[TABLE], carried)


def settle_instant_win(s: State) -> None:
    for seat in range(seat_count(s[RULES])):
        if seat != s[WINNER]:
            _pay(s, seat, s[WINNER], s[PRICE_INSTANT_WIN], FOR_INSTANT_WIN, 0, 0)


def settle_deal(s: State) -> None:
    """Makes the closing payments, once every seat has its place."""
    seats, winner, first = seat_count(s[RULES]), s[WINNER], s[PAYMENTS]
    for seat in range(seats):
        frozen = s[FROZEN] >> seat & 1
        if seat == winner:
            continue
        if s[RULES] & COUNT_CARDS:
            rate = s[PRICE_FROZEN_CARD] if frozen else s[PRICE_CARD]
            _pay(s, seat, winner, rate * cards_left(s, seat), FOR_CARDS, s[HAND + seat], 0)
        elif s[RULES] & WINNER_TAKES_ALL or s[PLACE + seat] == seats:
            _pay(s, seat, winner, s[PRICE_LAST], FOR_PLACE, 0, 0)
            _pay(s, seat, winner, frozen * s[PRICE_FROZEN], FOR_FROZEN, 0, 0)
        elif s[PLACE + seat] == 3:
            _pay(s, seat, _seat_placed(s, 2), s[PRICE_THIRD], FOR_PLACE, 0, 0)
        if pays_leftovers(s, seat):
            _pay_leftovers(s, seat)
        if s[WINNING_PLAY] == THREE_OF_SPADES:
            coins = s[PRICE_OUT_ON_THREE_SPADES]
            _pay(s, seat, winner, coins, FOR_THREE_SPADES, THREE_OF_SPADES, 0)
    liable = liable_seat(s)
    for seat in range(seats):
        if liable != NOBODY and seat != liable:
            _pay(s, liable, seat, _paid_to_winner(s, seat, first), FOR_LIABILITY, 0, 0)


def pays_leftovers(s: State, seat: int) -> bool:
    """Whether the leftovers of a seat that did not win are counted, once it has its place."""
    return s[RULES] & ENDS_AT_FIRST_OUT != 0 or s[PLACE + seat] == seat_count(s[RULES])


def leftovers_payee(s: State, seat: int) -> int:
    frozen = s[FROZEN] >> seat & 1
    if s[RULES] & LEFTOVERS_TO_THIRD and not s[RULES] & ENDS_AT_FIRST_OUT and not frozen:
        return _seat_placed(s, s[PLACE + seat] - 1)
    return s[WINNER]


def refilled(rules: RulesRow, balance: int) -> int:
    """A seat's coins once a deal has ended with this balance."""
    return balance if balance > 0 else rules[STARTING_COINS]


def _seat_placed(s: State, place: int) -> int:
    seat = 0
    while s[PLACE + seat] != place:
        seat += 1
    return seat


def _paid_to_winner(s: State, seat: int, first: int) -> int:
    """What a seat has paid the winner, in the ledger's entries from `first` on."""
    coins = 0
    for payment in range(first, s[PAYMENTS]):
        at = LEDGER + PAYMENT_FIELDS * payment
        if s[at] == seat and s[at + 1] == s[WINNER]:
            coins += s[at + 2]
    return coins


def _pay_leftovers(s: State, seat: int) -> None:
    payee = leftovers_payee(s, seat)
    coins, cards = leftovers(s, s[HAND + seat])
    _pay(s, seat, payee, coins, FOR_LEFTOVERS, cards, 0)
    if s[HAND + seat] & THREE_OF_SPADES:
        coins = s[PRICE_LEFT_WITH_THREE_SPADES]
        _pay(s, seat, payee, coins, FOR_THREE_SPADES, THREE_OF_SPADES, 0)


def _pay(
    s: State, payer: int, payee: int, coins: int, reason: int, cards: int, carried: int
) -> None:
    """Moves the coins and enters them in the ledger. A payment of nothing is not made."""
    if not coins:
        return
    s[NET + payer] -= coins
    s[NET + payee] += coins
    at = LEDGER + PAYMENT_FIELDS * s[PAYMENTS]
    s[PAYMENTS] += 1
    s[at] = payer
    s[at + 1] = payee
    s[at + 2] = coins
    s[at + 3] = reason
    s[at + 4] = cards
    s[at + 5] = carried
