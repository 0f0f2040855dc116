"""Events on the wire. A message has the same fields as the event that it carries."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import fields, replace
from functools import lru_cache
from typing import Any

from tienlen import events
from tienlen.cards import Card, Cards
from tienlen.events import Event
from tienlen.move import Kind
from tienlen.v1 import events_pb2
from tienlen.v1.game_service_pb2 import WatchEventsResponse
from tienlen_service.notices import Notice

_TYPES = {
    kind.type: kind
    for kind in (*Event.__subclasses__(), *Notice.__subclasses__())
    if kind is not Notice
}


def read_cards(cards: Iterable[str]) -> Cards:
    return tuple(map(Card, cards))


# By a field's annotation, for those that a message does not already hold in the right type.
_READERS: dict[object, Callable[[Any], object]] = {
    "Cards": read_cards,
    "tuple[Cards, ...]": lambda hands: tuple(read_cards(hand.cards) for hand in hands),
    "tuple[int, ...]": tuple,
    "tuple[BillItem, ...]": lambda items: tuple(
        events.BillItem(read_cards(item.cards), item.coins) for item in items
    ),
    "Kind": Kind,
    "Reason": events.Reason,
    "WinningHand": events.WinningHand,
}


def pack(told: Iterable[Event]) -> bytes:
    """The events as the first field of a reply, without their sequence numbers.

    Protobuf reads joined messages as one, so packs may be joined, and each event's is cached.
    """
    return b"".join(map(_packed, told))


def unpack(packed: bytes) -> list[Event]:
    return read_events(WatchEventsResponse.FromString(packed).events)


def add_events(reply: Any, told: Iterable[Event], after: int) -> None:
    """Fills a reply's `events` with those that follow sequence number `after`."""
    reply.MergeFromString(pack(told))
    for sequence, message in enumerate(reply.events, after + 1):
        message.sequence = sequence


def read_events(messages: Iterable[events_pb2.Event]) -> list[Event]:
    """Skips the types that only a newer release knows."""
    told = []
    for message in messages:
        if kind := _TYPES.get(message.WhichOneof("type") or ""):
            body = getattr(message, kind.type)
            values = (_READERS.get(f.type, _as_it_is)(getattr(body, f.name)) for f in fields(kind))
            told.append(_completed(kind(*values)))
    return told


def _completed(event: Event) -> Event:
    """Version 1.0 gave no payer's place. Its prices were fixed, so the amount shows third place."""
    match event:
        case events.Payment(reason=events.Reason.PLACE, place=0, coins=10):
            return replace(event, place=3)
    return event


def _as_it_is(value: object) -> object:
    return value


@lru_cache(maxsize=4096)
def _packed(event: Event) -> bytes:
    body: dict[str, Any] = dict(vars(event))
    if "hands" in body:
        body["hands"] = [events_pb2.Cards(cards=hand) for hand in body["hands"]]
    if "items" in body:
        body["items"] = [vars(item) for item in body["items"]]
    one: dict[str, Any] = {event.type: body}
    return WatchEventsResponse(events=[events_pb2.Event(**one)]).SerializeToString()
