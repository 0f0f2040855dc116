"""Tells events as lines: the moves, each payment with its reason, and the result of a deal."""

from __future__ import annotations

from tienlen import events
from tienlen.events import Event, Payment
from tienlen.move import Move
from tienlen.wording import labels
from tienlen.wording.events import action, banner, event_text, who_pays, why_paid
from tienlen.wording.language import tr
from tienlen.wording.numbers import amount, signed
from tienlen_cli.render.cards import in_text
from tienlen_cli.render.names import seat_names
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


def tell(event: Event, scene: Scene, width: int) -> list[Line]:
    names = seat_names(scene.players, scene.seat)
    column = max(map(cells, names)) + 2

    def about(seat: int, line: Line) -> list[Line]:
        name = Span(padded(names[seat], column), "accent bold" if seat == scene.seat else "bold")
        return wrap([name, *line], width, column)

    match event:
        case events.Dealt():
            return [[], styled(event_text(event, names, scene.seat), "bold")]
        case events.Play():
            kind = labels.kind_name(Move(event.cards)).replace(" ", GLUE)
            label = styled(kind, "dim") if len(event.cards) > 1 else []
            return about(event.seat, joined([in_text(event.cards), label], "  "))
        case events.Pass():
            return about(event.seat, styled(action(event), "dim"))
        case events.Round():
            return paragraph("· " + event_text(event, names, scene.seat), width, "dim")
        case events.Payment():
            return wrap(_payment(event, names, scene.seat), width, 2)
        case events.Finish():
            return about(event.seat, styled(action(event), "gain bold"))
        case events.Frozen() | events.InstantWin():
            return about(event.seat, _banner(event) + styled(action(event)))
        case events.Refill():
            return about(event.seat, styled(action(event), "warning"))
        case events.DealEnd():
            return _result(event, names, scene.seat, width)
        case events.Redeal():
            return paragraph(event_text(event, names, scene.seat), width, "warning")
    return []


def news(before: Scene, after: Scene) -> list[str]:
    """What has changed among the other people at the table."""
    me = after.seat
    names = seat_names(after.players, me)
    told = []
    for seat, (was, now) in enumerate(zip(before.players, after.players, strict=True)):
        name = names[seat]
        if seat == me:
            if now.away and not was.away:
                told.append(tr("Your time ran out. A bot stands in until you play again."))
        elif was.vacant and not now.vacant:
            told.append(tr("{name} has joined.", name=name))
        elif now.vacant and not was.vacant:
            told.append(tr("{name} has left.", name=seat_names(before.players, me)[seat]))
        elif now.away and not was.away:
            told.append(tr("{name} is away: a bot stands in.", name=name))
        elif was.away and not now.away:
            told.append(tr("{name} is back.", name=name))
        elif now.wants_redeal and not was.wants_redeal:
            told.append(tr("{name} asks for a redeal.", name=name))
            if me is not None and not after.players[me].wants_redeal:
                told[-1] += " " + tr("To agree, say redeal.")
    return told


def _banner(event: Event) -> Line:
    text = banner(event)
    return [Span(f"*{GLUE}{text}{GLUE}*", "banner"), Span(" ")] if text else []


def _payment(payment: Payment, names: list[str], me: int | None) -> Line:
    style = "loss" if payment.payer == me else "gain" if payment.payee == me else ""
    paid = styled(who_pays(payment, names, me), style)
    return _banner(payment) + paid + styled(" " + why_paid(payment))


def _result(end: events.DealEnd, names: list[str], me: int | None, width: int) -> list[Line]:
    order = sorted(range(len(names)), key=end.places.__getitem__)
    places = [labels.place_name(place) for place in end.places]
    coins = list(map(amount, end.coins))
    lines = [ruled(tr("Result"), width, "bold")]
    for seat in order:
        net = end.net[seat]
        row = [
            Span(padded(places[seat], max(map(cells, places)) + 2)),
            Span(padded(names[seat], max(map(cells, names))), "accent bold" if seat == me else ""),
            Span(signed(net).rjust(6), "gain" if net > 0 else "loss" if net else ""),
            Span(coins[seat].rjust(max(map(len, coins)) + 2), "dim"),
        ]
        left = in_text(end.hands[seat])
        if width_of(row + left) + 2 <= width:
            lines.append(joined([row, left], "  "))
        else:
            lines += [row, *(wrap([Span("     "), *left], width, 5) if left else [])]
    return lines
