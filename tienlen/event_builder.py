"""Reads the events of a move, or of a deal's opening, off the state that it left."""

from __future__ import annotations

from functools import lru_cache

from tienlen import events
from tienlen.cards import Cards, cards_of
from tienlen.core import state
from tienlen.core.prices import instant_win
from tienlen.core.scoring import refilled
from tienlen.core.state import HAND, NOBODY, PAYMENTS, TABLE, TURN, State
from tienlen.deal_setup import Setup
from tienlen.events import Event, Payment, Reason
from tienlen.move import move_of

_REASONS = tuple(Reason)
_WINNING_HANDS = tuple(events.WinningHand)
_PAID_AT_ONCE = (Reason.REFUND, Reason.CHOP)
_ROUNDS = tuple(map(events.Round, range(state.MAX_SEATS)))


def opening_events(setup: Setup, opener: int, s: State) -> list[Event]:
    told: list[Event] = [events.Dealt(setup.number, opener, _hands(setup, s))]
    if s[TURN] == NOBODY:
        winner = s[state.WINNER]
        kind = _WINNING_HANDS[instant_win(s[HAND + winner]) - 1]
        told += [events.InstantWin(winner, kind), *_payments(s), *_closing(setup, s)]
    return told


def move_events(setup: Setup, s: State, seat: int, cards: int) -> list[Event]:
    told = [_move_event(seat, cards)]
    if s[PAYMENTS] or not s[HAND + seat]:
        payments = _payments(s)
        told += [payment for payment in payments if payment.reason in _PAID_AT_ONCE]
        if not s[HAND + seat]:
            told += _going_out(setup, s, seat)
        if s[TURN] == NOBODY:
            told += [payment for payment in payments if payment.reason not in _PAID_AT_ONCE]
            told += _closing(setup, s)
    if not s[TABLE]:
        told.append(_ROUNDS[s[TURN]])
    return told


def by_seat(setup: Setup, s: State, field: int) -> tuple[int, ...]:
    return tuple(s[field : field + len(setup.hands)])


def balances(setup: Setup, s: State) -> tuple[int, ...]:
    """Each seat's coins now, refills included once the deal is over."""
    coins = _before_refill(setup, s)
    return tuple(map(refilled, coins) if s[TURN] == NOBODY else coins)


@lru_cache(maxsize=1 << 15)
def _move_event(seat: int, cards: int) -> Event:
    move = move_of(cards)
    return events.Play(seat, move.cards, move.kind) if cards else events.Pass(seat)


def _going_out(setup: Setup, s: State, seat: int) -> list[Event]:
    told: list[Event] = [events.Finish(seat, s[state.PLACE + seat])]
    if seat == s[state.WINNER]:
        seats = range(len(setup.hands))
        told += [events.Frozen(other) for other in seats if s[state.FROZEN] >> other & 1]
    return told


def _payments(s: State) -> list[Payment]:
    payments = []
    for index in range(s[PAYMENTS]):
        at = state.LEDGER + index * state.PAYMENT_FIELDS
        payer, payee, coins, reason, cards, carried = s[at : at + state.PAYMENT_FIELDS]
        payments.append(Payment(payer, payee, coins, _REASONS[reason], cards_of(cards), carried))
    return payments


def _closing(setup: Setup, s: State) -> list[Event]:
    before, coins = _before_refill(setup, s), balances(setup, s)
    refills = [events.Refill(seat, now) for seat, now in enumerate(coins) if now != before[seat]]
    places, net = by_seat(setup, s, state.PLACE), by_seat(setup, s, state.NET)
    return [*refills, events.DealEnd(places, net, coins, _hands(setup, s))]


def _before_refill(setup: Setup, s: State) -> list[int]:
    return [coins + s[state.NET + seat] for seat, coins in enumerate(setup.coins)]


def _hands(setup: Setup, s: State) -> tuple[Cards, ...]:
    return tuple(map(cards_of, by_seat(setup, s, HAND)))
