"""Why a move was legal and why a coin was paid, in words. The engine has decided both."""

from __future__ import annotations

from tienlen.cards import with_symbols
from tienlen.events import Payment, Reason, WinningHand
from tienlen.move import Kind, Move
from tienlen.view import View

PLACES = ("", "1st", "2nd", "3rd", "4th")
WINNING_HANDS = {
    WinningHand.FOUR_TWOS: "four 2s",
    WinningHand.DRAGON: "a dragon, every rank from 3 to A",
    WinningHand.SIX_PAIRS: "six pairs",
    WinningHand.FIVE_PAIR_RUN: "five consecutive pairs",
    WinningHand.ONE_COLOUR: "thirteen cards of one colour",
    WinningHand.FOUR_TRIPLES: "four triples",
    WinningHand.FOUR_THREES: "four 3s",
}
_PAIR_COUNTS = {6: "three", 8: "four", 10: "five", 12: "six"}


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def shown(move: Move) -> str:
    return with_symbols(move.cards) or "pass"


def named(move: Move) -> str:
    if move.kind == Kind.STRAIGHT:
        return f"straight of {len(move.cards)}"
    return f"{_PAIR_COUNTS[len(move.cards)]} pairs" if move.kind == Kind.PAIRS else str(move.kind)


def why_legal(view: View, move: Move, chops: bool) -> str:
    if view.table is None:
        return f"{named(move)}, led"
    has_passed = view.seat is not None and view.passed[view.seat]
    if move.kind == Kind.PASS:
        plays = len(view.legal_moves()) - 1
        choice = f"had {counted(plays, 'play')}" if plays else "had no play"
        return f"asked again in case of four pairs; {choice}" if has_passed else choice
    if chops:
        late = " after passing (four-pairs-anytime)" if has_passed else ""
        return f"{named(move)}, chops {shown(view.table)}{late}"
    top, beaten = move.cards[-1:], view.table.cards[-1:]
    by_suit = " by suit" if top[0].rank == beaten[0].rank else ""
    return f"{named(move)}, {with_symbols(top)} beats {with_symbols(beaten)}{by_suit}"


def why_paid(payment: Payment, places: tuple[int, ...]) -> str:
    match payment.reason:
        case Reason.CHOP:
            chain = f" + the previous chop ({payment.carried})" if payment.carried else ""
            return f"chop of {_prices(payment)}{chain}"
        case Reason.REFUND:
            return "refund of the previous chop (chain-refund)"
        case Reason.PLACE:
            payer = places[payment.payer]
            place = "last" if payer == len(places) else PLACES[payer]
            return f"{place} place pays {PLACES[places[payment.payee]]}"
        case Reason.FROZEN:
            return "fine for being frozen"
        case Reason.LEFTOVERS:
            return f"leftovers, {_prices(payment)}"
        case Reason.CARDS:
            left = len(payment.cards)
            return f"{counted(left, 'card')} left at {payment.coins // left} each (count-cards)"
        case Reason.INSTANT_WIN:
            return "instant win"
        case Reason.THREE_SPADES:
            return "the price of 3♠"


def _prices(payment: Payment) -> str:
    return " + ".join(f"{with_symbols(item.cards)} ({item.coins})" for item in payment.items)
