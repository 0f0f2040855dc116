"""Splits a batch of events into moves, so that the table can be drawn after each."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple, TypeVar

from tienlen import events
from tienlen.events import Event
from tienlen.move import PASS, Move
from tienlen.view import View
from tienlen_cli.tables import Scene

_Value = TypeVar("_Value")


class Beat(NamedTuple):
    events: list[Event]  # a move or a dealing, then what it caused
    scene: Scene  # the table after them

    @property
    def mover(self) -> int | None:
        first = self.events[0]
        return first.seat if isinstance(first, events.Play | events.Pass) else None


def beats(batch: list[Event], before: View | None, after: Scene) -> list[Beat]:
    """A server sends several moves with only the last scene; the others are read off the events."""
    found: list[Beat] = []
    for event in batch:
        if not found or isinstance(event, events.Play | events.Pass | events.Dealt):
            found.append(Beat([], after))
        found[-1].events.append(event)
    view = before or after.view
    for at, beat in enumerate(found[:-1] if view else []):
        assert view
        for event in beat.events:
            view = _following(view, event, first=before is None)
        view = replace(view, turn=found[at + 1].mover)
        found[at] = beat._replace(scene=replace(after, view=view))
    return found


def _following(view: View, event: Event, first: bool) -> View:
    nobody, zeros = (False,) * len(view.counts), (0,) * len(view.counts)
    match event:
        case events.Dealt():
            hand = () if view.seat is None else event.hands[view.seat]
            coins = tuple(c - n * first for c, n in zip(view.coins, view.net, strict=True))
            view = replace(view, number=event.number, hand=hand, history=(), coins=coins, net=zeros)
            view = replace(view, counts=(13,) * len(zeros), frozen=nobody, places=zeros)
            return replace(view, table=None, owner=None, passed=nobody)
        case events.Round():
            return replace(view, table=None, owner=None, passed=nobody)
        case events.Play(seat=seat, cards=cards):
            return replace(
                view,
                hand=tuple(card for card in view.hand if card not in cards),
                history=(*view.history, (seat, Move(cards))),
                table=Move(cards),
                owner=seat,
                counts=_with(view.counts, seat, view.counts[seat] - len(cards)),
                passed=_with(view.passed, seat, False),
            )
        case events.Pass(seat=seat):
            history = (*view.history, (seat, PASS))
            return replace(view, history=history, passed=_with(view.passed, seat, True))
        case events.Payment(payer=payer, payee=payee, coins=paid):
            coins = _with(view.coins, payer, view.coins[payer] - paid)
            return replace(view, coins=_with(coins, payee, coins[payee] + paid))
        case events.Finish(seat=seat, place=place):
            return replace(view, places=_with(view.places, seat, place))
        case events.Frozen(seat=seat):
            return replace(view, frozen=_with(view.frozen, seat, True))
        case events.DealEnd():
            return replace(view, coins=event.coins, places=event.places)
    return view


def _with(values: tuple[_Value, ...], seat: int, value: _Value) -> tuple[_Value, ...]:
    return (*values[:seat], value, *values[seat + 1 :])
