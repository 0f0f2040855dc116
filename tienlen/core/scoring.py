"""Who pays whom: chops as they happen, and the rest when the deal ends."""

from tienlen.core.prices import chop_price, leftovers
from tienlen.core.state import (
    CHAIN,
    CHAIN_PAYER,
    CHAIN_REFUND,
    COUNT_CARDS,
    FROZEN,
    HAND,
    LEDGER,
    NET,
    OWNER,
    PAYMENT_FIELDS,
    PAYMENTS,
    PLACE,
    RULES,
    TABLE,
    WINNER,
    State,
    cards_left,
    seat_count,
)

STARTING_COINS = 1000
LAST_PLACE_COINS = 20
THIRD_PLACE_COINS = 10
FROZEN_FINE = 20
INSTANT_WIN_COINS = 30
COINS_A_CARD = 2
COINS_A_FROZEN_CARD = 4

FOR_CHOP = 0
FOR_PLACE = 1
FOR_FROZEN = 2
FOR_LEFTOVERS = 3
FOR_INSTANT_WIN = 4
FOR_REFUND = 5
FOR_CARDS = 6


def settle_chop(s: State, chopper: int) -> None:
    victim, carried = s[OWNER], s[CHAIN]
    if carried and s[RULES] & CHAIN_REFUND:
        _pay(s, victim, s[CHAIN_PAYER], carried, FOR_REFUND, 0, 0)
    s[CHAIN] = chop_price(s[TABLE]) + carried
    s[CHAIN_PAYER] = victim
    _pay(s, victim, chopper, s[CHAIN], FOR_CHOP, s[TABLE], carried)


def settle_instant_win(s: State) -> None:
    for seat in range(seat_count(s[RULES])):
        if seat != s[WINNER]:
            _pay(s, seat, s[WINNER], INSTANT_WIN_COINS, FOR_INSTANT_WIN, 0, 0)


def settle_deal(s: State) -> None:
    """Makes the closing payments, once every seat has its place."""
    seats, winner = seat_count(s[RULES]), s[WINNER]
    for seat in range(seats):
        frozen = s[FROZEN] >> seat & 1
        if seat == winner:
            continue
        if s[RULES] & COUNT_CARDS:
            rate = COINS_A_FROZEN_CARD if frozen else COINS_A_CARD
            _pay(s, seat, winner, rate * cards_left(s, seat), FOR_CARDS, s[HAND + seat], 0)
            _pay_leftovers(s, seat)
        elif s[PLACE + seat] == seats:
            _pay(s, seat, winner, LAST_PLACE_COINS, FOR_PLACE, 0, 0)
            if frozen:
                _pay(s, seat, winner, FROZEN_FINE, FOR_FROZEN, 0, 0)
            _pay_leftovers(s, seat)
        elif s[PLACE + seat] == 3:
            _pay(s, seat, _second(s), THIRD_PLACE_COINS, FOR_PLACE, 0, 0)


def refilled(balance: int) -> int:
    """A seat's coins once a deal has ended with this balance."""
    return balance if balance > 0 else STARTING_COINS


def _second(s: State) -> int:
    seat = 0
    while s[PLACE + seat] != 2:
        seat += 1
    return seat


def _pay_leftovers(s: State, seat: int) -> None:
    coins, cards = leftovers(s[HAND + seat])
    if coins:
        _pay(s, seat, s[WINNER], coins, FOR_LEFTOVERS, cards, 0)


def _pay(
    s: State, payer: int, payee: int, coins: int, reason: int, cards: int, carried: int
) -> None:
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
