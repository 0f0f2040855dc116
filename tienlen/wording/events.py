"""Events in words. `names` has a name for each seat, and `me` is the reader's seat, if any."""

from __future__ import annotations

from collections.abc import Sequence

from tienlen import events
from tienlen.cards import with_symbols
from tienlen.events import GameEvent, Payment, Reason
from tienlen.move import Move
from tienlen.wording import labels
from tienlen.wording.language import tr, tr_noop, trn
from tienlen.wording.numbers import amount, signed

_REASONS = {
    Reason.CHOP: tr_noop("{cards} chopped"),
    Reason.PLACE: tr_noop("last place"),
    Reason.FROZEN: tr_noop("fine for being frozen"),
    Reason.LEFTOVERS: tr_noop("{cards} left in hand"),
    Reason.INSTANT_WIN: tr_noop("instant win"),
    Reason.REFUND: tr_noop("the last chop is handed back"),
    Reason.THREE_SPADES: tr_noop("{cards} left in hand"),
    Reason.LIABILITY: tr_noop("paying for the table (đền)"),
}
_PLACES_BEFORE_LAST = {2: tr_noop("second place"), 3: tr_noop("third place")}


def event_text(event: GameEvent, names: Sequence[str], me: int | None) -> str:
    """One line that says all of an event, for a log or a screen reader."""
    match event:
        case events.MatchDealt():
            return deal_title(event.ordinal)
        case events.Dealt():
            return deal_title(event.number)
        case events.Round() if event.leader == me:
            return tr("new round: you lead")
        case events.Round():
            return tr("new round: {name} leads", name=names[event.leader])
        case events.Payment():
            return f"{who_pays(event, names, me)} {why_paid(event, len(names))}"
        case events.DealEnd():
            order = sorted(range(len(names)), key=event.places.__getitem__)
            results = (
                f"{labels.place_name(event.places[seat])} {names[seat]} {signed(event.net[seat])}"
                for seat in order
            )
            return _labelled(tr("Result"), ", ".join(results))
        case events.Redeal():
            return tr("Redeal: this deal is abandoned.")
    return _labelled(names[event.seat], ", ".join(filter(None, [banner(event), action(event)])))


def deal_title(count: int, length: int = 0) -> str:
    """`length` is that of the match, if it has a set end."""
    number = f"{count}/{length}" if length else count
    return tr("Deal {number}", number=number)


def action(event: GameEvent) -> str:
    """What one seat did, or what happened to it, to be shown beside its name."""
    match event:
        case events.Play():
            return f"{with_symbols(event.cards)} ({labels.kind_name(Move(event.cards))})"
        case events.Pass():
            return tr("pass")
        case events.Finish():
            return tr("out, {place}", place=labels.place_name(event.place))
        case events.Frozen():
            return tr("no card played")
        case events.UnknownLeftovers():
            return tr("leftovers unknown")
        case events.InstantWin():
            return labels.winning_hand_name(event.kind)
        case events.Refill():
            return tr("out of coins: back to {coins}", coins=amount(event.coins))
    return ""


def banner(event: GameEvent) -> str:
    """The word that a table shouts at a chop, a freeze or an instant win. Otherwise empty."""
    match event:
        case events.Play(chops=True):
            return tr("CHOP")
        case events.Frozen():
            return tr("FROZEN")
        case events.InstantWin():
            return tr("INSTANT WIN")
    return ""


def who_pays(payment: Payment, names: Sequence[str], me: int | None) -> str:
    """Ends in a colon, which `why_paid` follows."""
    who = {"payer": names[payment.payer], "payee": names[payment.payee]}
    if payment.payer == me:
        return tr("You pay {payee} {coins}:", **who, coins=amount(payment.coins))
    if payment.payee == me:
        return tr("{payer} pays you {coins}:", **who, coins=amount(payment.coins))
    return tr("{payer} pays {payee} {coins}:", **who, coins=amount(payment.coins))


def why_paid(payment: Payment, seats: int) -> str:
    if payment.reason == Reason.CARDS and not payment.cards:
        why = tr("the cards left in hand")  # of an unknown hand
    elif payment.reason == Reason.CARDS:
        count = len(payment.cards)
        each = amount(payment.coins / max(count, 1))
        why = trn(
            "{count} card left, at {each}", "{count} cards left, at {each} each", count, each=each
        )
    elif payment.reason == Reason.THREE_SPADES and not payment.items:
        why = tr("the winner went out on {cards}", cards=with_symbols(payment.cards))
    elif payment.reason == Reason.PLACE and 0 < payment.place < seats:
        why = tr(_PLACES_BEFORE_LAST[payment.place])
    elif payment.reason in _REASONS:
        why = tr(_REASONS[payment.reason], cards=_bill(payment))
    else:  # only a newer server knows it
        why = payment.reason
    if payment.carried:
        why += tr(", with {coins} from the chop before", coins=amount(payment.carried))
    return why


def _bill(payment: Payment) -> str:
    """The cards paid for, each 2 or bomb with its price unless that is the whole payment."""
    if len(payment.items) + bool(payment.carried and payment.items) < 2:
        return with_symbols(payment.cards)
    return " + ".join(f"{with_symbols(i.cards)} ({amount(i.coins)})" for i in payment.items)


def _labelled(label: str, text: str) -> str:
    return tr("{label}: {text}", label=label, text=text)
