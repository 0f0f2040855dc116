"""Tells events as lines: the moves, each payment with its reason, and the result of a deal."""

from __future__ import annotations

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from tienlen import events
from tienlen.events import GameEvent, Payment
from tienlen.move import Move
from tienlen.wording import labels
from tienlen.wording.events import action, banner, event_text, who_pays, why_paid
from tienlen.wording.language import tr
from tienlen.wording.numbers import amount, signed
from tienlen_cli.render.cards import in_text
from tienlen_cli.render.names import screen_names
from tienlen_cli.render.text import columns, glued, joined, padded, paragraph, ruled, styled, wrap
from tienlen_cli.tables import Named


def tell(named: Named[GameEvent], width: int) -> list[Text]:
    event, me = named.event, named.own_seat
    names = screen_names(named.names, me)
    column = max(map(cell_len, names)) + 2

    def about(seat: int, line: Text) -> list[Text]:
        name = styled(names[seat], "accent bold" if seat == me else "bold")
        return wrap(padded(name, column) + line, width, column)

    match event:
        case events.Dealt():
            return [Text(), styled(event_text(event, names, me), "bold")]
        case events.Play():
            kind = glued(labels.kind_name(Move(event.cards)))
            label = styled(kind, "dim") if len(event.cards) > 1 else Text()
            shout = _banner(banner(event)) if event.chops else Text()
            return about(event.seat, joined([in_text(event.cards), label, shout], "  "))
        case events.Pass():
            return about(event.seat, styled(action(event), "dim"))
        case events.Round():
            return paragraph("· " + event_text(event, names, me), width, "dim")
        case events.Payment():
            return wrap(_payment(event, names, me), width, 2)
        case events.Finish():
            return about(event.seat, styled(action(event), "gain bold"))
        case events.Frozen() | events.InstantWin():
            return about(event.seat, _banner(banner(event)) + styled(" " + action(event)))
        case events.Refill():
            return about(event.seat, styled(action(event), "warning"))
        case events.DealEnd():
            return _result(event, names, me, width)
        case events.Redeal():
            return paragraph(event_text(event, names, me), width, "warning")
    return []


def _banner(text: str) -> Text:
    return styled(glued(f"* {text} *"), "banner")


def _payment(payment: Payment, names: list[str], me: int | None) -> Text:
    style = "loss" if payment.payer == me else "gain" if payment.payee == me else ""
    paid = styled(who_pays(payment, names, me), style)
    return paid + styled(" " + why_paid(payment, len(names)))


def _result(end: events.DealEnd, names: list[str], me: int | None, width: int) -> list[Text]:
    order = sorted(range(len(names)), key=end.places.__getitem__)
    rows = [
        (
            styled(labels.place_name(end.places[seat])),
            seat_label(names, seat, me),
            gain(end.net[seat]),
            styled(amount(end.coins[seat]), "dim"),
        )
        for seat in order
    ]
    lines = [ruled(tr("Result"), width, "bold")]
    hands = [in_text(end.hands[seat]) for seat in order]
    drawn = columns(rows, width, "<<>>")
    if len(drawn) > len(rows):  # the rows have wrapped, so leave the balances out
        drawn = [joined(row[:3]) for row in rows]
    for row, hand in zip(drawn, hands, strict=True):
        if row.cell_len + hand.cell_len + 2 <= width:
            lines.append(joined([row, hand], "  "))
        else:
            lines += [*wrap(row, width), *(wrap(Text(" " * 5) + hand, width, 5) if hand else [])]
    return lines


def seat_label(names: Sequence[str], seat: int, me: int | None) -> Text:
    return styled(glued(names[seat]), "accent bold" if seat == me else "")


def gain(coins: int) -> Text:
    """Coins won or lost, with their sign and their colour."""
    return styled(signed(coins), "gain" if coins > 0 else "loss" if coins else "")
