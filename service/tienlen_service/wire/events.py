"""Events on the wire. A message has the same fields as the event that it carries."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import Field, fields, replace
from enum import StrEnum
from functools import lru_cache, partial
from typing import Any

from tienlen import events
from tienlen.cards import Card, Cards
from tienlen.events import Event
from tienlen.move import Kind
from tienlen.v1 import events_pb2
from tienlen.v1.game_service_pb2 import WatchEventsResponse
from tienlen.wording.text import plain_text
from tienlen_service.notices import Notice

_TYPES = {
    kind.type: kind
    for kind in (*Event.__subclasses__(), *Notice.__subclasses__())
    if kind is not Notice
}


def read_cards(cards: Iterable[str]) -> Cards:
    return tuple(map(Card, cards))


def _read_code(known: type[StrEnum], code: str) -> str:
    """A code that only a newer release knows stays plain text."""
    try:
        return known(code)
    except ValueError:
        return plain_text(code)


# By a field's annotation, for those that a message does not already hold in the right type.
_READERS: dict[object, Callable[[Any], object]] = {
    "Cards": read_cards,
    "tuple[Cards, ...]": lambda hands: tuple(read_cards(hand.cards) for hand in hands),
    "tuple[int, ...]": tuple,
    "tuple[BillItem, ...]": lambda items: tuple(
        events.BillItem(read_cards(item.cards), item.coins) for item in items
    ),
    "str": plain_text,
    "Kind": partial(_read_code, Kind),
    "Reason": partial(_read_code, events.Reason),
    "WinningHand": partial(_read_code, events.WinningHand),
}


def pack(happened: Iterable[Event]) -> bytes:
    """The events as the first field of a reply, without their sequence numbers.

    Protobuf reads joined messages as one, so packs may be joined, and each event's is cached.
    """
    return b"".join(map(_packed, happened))


def unpack(packed: bytes) -> list[Event]:
    return read_events(WatchEventsResponse.FromString(packed).events)


def add_events(reply: Any, happened: Iterable[Event], after: int) -> None:
    """Fills a reply's `events` with those that follow sequence number `after`."""
    reply.MergeFromString(pack(happened))
    for sequence, message in enumerate(reply.events, after + 1):
        message.sequence = sequence


def read_events(messages: Iterable[events_pb2.Event]) -> list[Event]:
    """Skips the types that only a newer release knows."""
    events_read = []
    for message in messages:
        if kind := _TYPES.get(message.WhichOneof("type") or ""):
            body = getattr(message, kind.type)
            events_read.append(_completed(kind(*(_read_field(body, f) for f in fields(kind)))))
    return events_read


def _read_field(body: Any, field: Field[Any]) -> object:
    value = getattr(body, field.name)
    if field.type == "int | None" and not body.HasField(field.name):
        return None
    return _READERS[field.type](value) if field.type in _READERS else value


def _completed(event: Event) -> Event:
    """Version 1.0 gave no payer's place. Its prices were fixed, so the amount shows third place."""
    match event:
        case events.Payment(reason=events.Reason.PLACE, place=0, coins=10):
            return replace(event, place=3)
    return event


@lru_cache(maxsize=4096)
def _packed(event: Event) -> bytes:
    body: dict[str, Any] = dict(vars(event))
    if "hands" in body:
        body["hands"] = [events_pb2.Cards(cards=hand) for hand in body["hands"]]
    if "items" in body:
        body["items"] = [vars(item) for item in body["items"]]
    one: dict[str, Any] = {event.type: body}
    return WatchEventsResponse(events=[events_pb2.Event(**one)]).SerializeToString()
