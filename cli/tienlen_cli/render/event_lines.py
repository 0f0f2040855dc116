"""Tells events as lines: the moves, each payment with its reason, and the result of a deal."""

from __future__ import annotations

from tienlen import events
from tienlen.core.scoring import THIRD_PLACE_COINS
from tienlen.events import Event, Payment, Reason, WinningHand
from tienlen.move import Move
from tienlen.wording.language import later, tr, trn
from tienlen_cli.render import labels
from tienlen_cli.render.cards import in_text
from tienlen_cli.render.text import (
    GLUE,
    Line,
    Span,
    cells,
    joined,
    padded,
    paragraph,
    ruled,
    styled,
    width_of,
    wrap,
)
from tienlen_cli.tables import Scene

_WINNING_HANDS = {
    WinningHand.FOUR_TWOS: later("four 2s"),
    WinningHand.DRAGON: later("a dragon, 3 to A"),
    WinningHand.SIX_PAIRS: later("six pairs"),
    WinningHand.FIVE_PAIR_RUN: later("five pairs in a row"),
}
_REASONS = {
    Reason.CHOP: later("{cards} chopped"),
    Reason.PLACE: later("last place"),
    Reason.FROZEN: later("fine for being frozen"),
    Reason.LEFTOVERS: later("{cards} left in hand"),
    Reason.INSTANT_WIN: later("instant win"),
    Reason.REFUND: later("the last chop is handed back"),
}


def tell(event: Event, scene: Scene, width: int) -> list[Line]:
    names = labels.seat_names(scene.players, scene.seat)
    column = max(map(cells, names)) + 2

    def about(seat: int, line: Line) -> list[Line]:
        name = Span(padded(names[seat], column), "accent bold" if seat == scene.seat else "bold")
        return wrap([name, *line], width, column)

    match event:
        case events.Dealt():
            return [[], styled(tr("Deal {number}", number=event.number), "bold")]
        case events.Play():
            kind = labels.kind_name(Move(event.cards)).replace(" ", GLUE)
            label = styled(kind, "dim") if len(event.cards) > 1 else []
            return about(event.seat, joined([in_text(event.cards), label], "  "))
        case events.Pass():
            return about(event.seat, styled(tr("pass"), "dim"))
        case events.Round():
            if event.leader == scene.seat:
                return paragraph("· " + tr("new round: you lead"), width, "dim")
            text = tr("new round: {name} leads", name=names[event.leader])
            return paragraph("· " + text, width, "dim")
        case events.Payment():
            return wrap(_payment(event, names, scene.seat), width, 2)
        case events.Finish():
            text = tr("out, {place}", place=labels.place_name(event.place))
            return about(event.seat, styled(text, "gain bold"))
        case events.Frozen():
            return about(event.seat, _banner(tr("FROZEN")) + styled(tr("no card played")))
        case events.InstantWin():
            hand = styled(tr(_WINNING_HANDS[event.kind]))
            return about(event.seat, _banner(tr("INSTANT WIN")) + hand)
        case events.Refill():
            text = tr("out of coins: back to {coins}", coins=labels.amount(event.coins))
            return about(event.seat, styled(text, "warning"))
        case events.DealEnd():
            return _result(event, names, scene.seat, width)
        case events.Redeal():
            return paragraph(tr("Redeal: this deal is abandoned."), width, "warning")
    return []


def news(before: Scene, after: Scene) -> list[str]:
    """What has changed among the other people at the table."""
    me = after.seat
    names = labels.seat_names(after.players, me)
    told = []
    for seat, (was, now) in enumerate(zip(before.players, after.players, strict=True)):
        name = names[seat]
        if seat == me:
            if now.away and not was.away:
                told.append(tr("Your time ran out. A bot stands in until you play again."))
        elif was.vacant and not now.vacant:
            told.append(tr("{name} has joined.", name=name))
        elif now.vacant and not was.vacant:
            told.append(tr("{name} has left.", name=labels.seat_names(before.players, me)[seat]))
        elif now.away and not was.away:
            told.append(tr("{name} is away: a bot stands in.", name=name))
        elif was.away and not now.away:
            told.append(tr("{name} is back.", name=name))
        elif now.wants_redeal and not was.wants_redeal:
            told.append(tr("{name} asks for a redeal.", name=name))
            if me is not None and not after.players[me].wants_redeal:
                told[-1] += " " + tr("To agree, say redeal.")
    return told


def _banner(text: str) -> Line:
    return [Span(f"*{GLUE}{text}{GLUE}*", "banner"), Span(" ")]


def _payment(payment: Payment, names: list[str], me: int | None) -> Line:
    who = {"payer": names[payment.payer], "payee": names[payment.payee], "coins": payment.coins}
    if payment.payer == me:
        paid = styled(tr("You pay {payee} {coins}:", **who), "loss")
    elif payment.payee == me:
        paid = styled(tr("{payer} pays you {coins}:", **who), "gain")
    else:
        paid = styled(tr("{payer} pays {payee} {coins}:", **who))
    if payment.reason == Reason.CARDS:
        why = trn("{count} card left", "{count} cards left", len(payment.cards))
    elif payment.reason == Reason.PLACE and payment.coins == THIRD_PLACE_COINS:
        why = tr("third place")
    else:
        why = tr(_REASONS[payment.reason], cards=labels.together(payment.cards))
    if payment.carried:
        why += tr(", with {coins} from the chop before", coins=payment.carried)
    banner = _banner(tr("CHOP")) if payment.reason == Reason.CHOP else []
    return banner + paid + styled(" " + why)


def _result(end: events.DealEnd, names: list[str], me: int | None, width: int) -> list[Line]:
    order = sorted(range(len(names)), key=end.places.__getitem__)
    places = [labels.place_name(place) for place in end.places]
    coins = list(map(labels.amount, end.coins))
    lines = [ruled(tr("Result"), width, "bold")]
    for seat in order:
        net = end.net[seat]
        row = [
            Span(padded(places[seat], max(map(cells, places)) + 2)),
            Span(padded(names[seat], max(map(cells, names))), "accent bold" if seat == me else ""),
            Span(labels.signed(net).rjust(6), "gain" if net > 0 else "loss" if net else ""),
            Span(coins[seat].rjust(max(map(len, coins)) + 2), "dim"),
        ]
        left = in_text(end.hands[seat])
        if width_of(row + left) + 2 <= width:
            lines.append(joined([row, left], "  "))
        else:
            lines += [row, *(wrap([Span("     "), *left], width, 5) if left else [])]
    return lines
