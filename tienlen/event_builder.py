"""Reads the events of a move, or of a deal's opening, off the state that it left."""

from __future__ import annotations

from functools import lru_cache

from tienlen import events
from tienlen.cards import Cards, cards_of
from tienlen.core import instant_wins, scoring, state
from tienlen.core.bits import DECK, TWOS, lowest
from tienlen.core.combinations import PAIRS, is_chop, kind_of
from tienlen.core.prices import chop_price, dearest_bombs
from tienlen.core.state import HAND, NOBODY, PAYMENTS, TABLE, TURN, State
from tienlen.deal_setup import Setup
from tienlen.events import BillItem, GameEvent, Payment, Reason, WinningHand
from tienlen.move import move_of
from tienlen.unknown_hands import UNSEEN, seats_with_unknown_leftovers

_REASONS = {getattr(scoring, f"FOR_{reason.name}"): reason for reason in Reason}
_WINNING_HANDS = {getattr(instant_wins, kind.name): kind for kind in WinningHand}
_PAID_AT_ONCE = (Reason.REFUND, Reason.CHOP)
_ROUNDS = tuple(map(events.Round, range(state.MAX_SEATS)))


def opening_events(setup: Setup, opener: int, s: State) -> list[GameEvent]:
    found: list[GameEvent] = [events.Dealt(setup.number, opener, hands(setup, s))]
    if s[TURN] == NOBODY:
        winner = s[state.WINNER]
        hand = s[HAND + winner]
        kind = _WINNING_HANDS[instant_wins.instant_win(hand, s[state.RULES], s[state.LOWEST_OPENS])]
        found += [events.InstantWin(winner, kind), *_payments(s), *_closing(setup, s)]
    return found


def move_events(setup: Setup, s: State, seat: int, cards: int, is_answer: bool) -> list[GameEvent]:
    found = [_move_event(seat, cards, is_answer)]
    if s[PAYMENTS] or not s[HAND + seat]:
        payments = _payments(s)
        found += [payment for payment in payments if payment.reason in _PAID_AT_ONCE]
        if not s[HAND + seat]:
            found += _going_out(setup, s, seat)
        if s[TURN] == NOBODY:
            found += [payment for payment in payments if payment.reason not in _PAID_AT_ONCE]
            if setup.unknown:
                found += map(events.UnknownLeftovers, seats_with_unknown_leftovers(setup, s))
            found += _closing(setup, s)
    if not s[TABLE]:
        found.append(_ROUNDS[s[TURN]])
    return found


def by_seat(setup: Setup, s: State, field: int) -> tuple[int, ...]:
    return tuple(s[field : field + len(setup.hands)])


def balances(setup: Setup, s: State) -> tuple[int, ...]:
    """Each seat's coins now, refills included once the deal is over."""
    coins = _before_refill(setup, s)
    if s[TURN] == NOBODY:
        coins = [scoring.refilled(s, balance) for balance in coins]
    return tuple(coins)


@lru_cache(maxsize=1 << 15)
def _move_event(seat: int, cards: int, is_answer: bool) -> GameEvent:
    move, chops = move_of(cards), is_chop(cards, is_answer)  # any legal bomb on a play is a chop
    return events.Play(seat, move.cards, move.kind, chops) if cards else events.Pass(seat)


def _going_out(setup: Setup, s: State, seat: int) -> list[GameEvent]:
    found: list[GameEvent] = [events.Finish(seat, s[state.PLACE + seat])]
    if seat == s[state.WINNER]:
        seats = range(len(setup.hands))
        found += [events.Frozen(other) for other in seats if s[state.FROZEN] >> other & 1]
    return found


def _payments(s: State) -> list[Payment]:
    payments = []
    for index in range(s[PAYMENTS]):
        at = state.LEDGER + index * state.PAYMENT_FIELDS
        payer, payee, coins, number, cards, carried = s[at : at + state.PAYMENT_FIELDS]
        reason = _REASONS[number]
        place = 0 if reason in _PAID_AT_ONCE else s[state.PLACE + payer]
        items = _bill(s, reason, cards)
        if reason == Reason.THREE_SPADES and cards & s[HAND + payer]:
            items = (BillItem(cards_of(cards), coins),)
        priced = () if cards & UNSEEN else cards_of(cards)
        payments.append(Payment(payer, payee, coins, reason, priced, carried, place, items))
    return payments


def _bill(s: State, reason: Reason, cards: int) -> tuple[BillItem, ...]:
    """Each bomb and each 2 that a chop or leftovers are paid for, lowest first."""
    if reason == Reason.CHOP:
        parts = [cards] if cards.bit_count() > 2 else _split(cards, 1)
    elif reason == Reason.LEFTOVERS:
        _, run, others = dearest_bombs(s, cards)
        bombs = [others] if kind_of(others) == PAIRS else _split(others, 4)
        parts = sorted(filter(None, [run, *bombs])) + _split(cards & TWOS, 1)
    else:
        return ()
    return tuple(BillItem(cards_of(part), chop_price(s, part)) for part in parts)


def _split(cards: int, size: int) -> list[int]:
    """The cards in groups of `size`, lowest first."""
    parts = []
    while cards:
        parts.append(lowest(cards, size))
        cards ^= parts[-1]
    return parts


def _closing(setup: Setup, s: State) -> list[GameEvent]:
    before, coins = _before_refill(setup, s), balances(setup, s)
    refills = [events.Refill(seat, now) for seat, now in enumerate(coins) if now != before[seat]]
    places, net = by_seat(setup, s, state.PLACE), by_seat(setup, s, state.NET)
    return [*refills, events.DealEnd(places, net, coins, hands(setup, s))]


def _before_refill(setup: Setup, s: State) -> list[int]:
    return [coins + s[state.NET + seat] for seat, coins in enumerate(setup.coins)]


def hands(setup: Setup, s: State) -> tuple[Cards, ...]:
    return tuple([cards_of(hand & DECK) for hand in by_seat(setup, s, HAND)])
