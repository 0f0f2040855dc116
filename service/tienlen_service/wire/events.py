"""Events on the wire. `notices` has those that a table adds to the game's own."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from enum import StrEnum
from functools import lru_cache
from typing import Any, TypeVar, cast

from tienlen import events
from tienlen.cards import Card, Cards
from tienlen.events import GameEvent, MatchDealt
from tienlen.move import Kind
from tienlen.notices import Notice, TableEvent
from tienlen.v1 import events_pb2 as pb
from tienlen.v1.game_service_pb2 import WatchEventsResponse
from tienlen.wording.text import plain_text
from tienlen_service.wire.notices import read_notice, write_notice

Code = TypeVar("Code", bound=StrEnum)


def read_cards(cards: Iterable[str]) -> Cards:
    return tuple(map(Card, cards))


def pack(happened: Iterable[TableEvent]) -> bytes:
    """Serialises the events, without sequence numbers, as field 1, which is every reply's `events`.

    Protobuf reads joined messages as one, so two results may be joined. Each event is cached.
    """
    return b"".join(map(_packed, happened))


def unpack(packed: bytes) -> list[TableEvent]:
    return read_events(WatchEventsResponse.FromString(packed).events)


def add_events(reply: Any, happened: Iterable[TableEvent], after: int) -> None:
    """Fills a reply's `events` with those that follow sequence number `after`."""
    reply.MergeFromString(pack(happened))
    for sequence, message in enumerate(reply.events, after + 1):
        message.sequence = sequence


def read_events(messages: Iterable[pb.Event]) -> list[TableEvent]:
    """Skips the types that only a newer release knows."""
    return [event for event, _ in read_with_messages(messages)]


def read_with_messages(messages: Iterable[pb.Event]) -> list[tuple[TableEvent, pb.Event]]:
    """As `read_events`, with each event beside its message."""
    found: list[tuple[TableEvent, pb.Event]] = []
    last_play = None
    for message in messages:
        event = _read_game_event(message) or read_notice(message)
        if isinstance(event, events.Play):
            last_play = len(found), event, message
        elif last_play and isinstance(event, events.Payment) and event.reason == events.Reason.CHOP:
            # Before version 1.2, only its payment showed that a play was a chop.
            at, play, its_message = last_play
            found[at] = replace(play, chops=True), its_message
        if event:
            found.append((event, message))
    return found


@lru_cache(maxsize=4096)
def _packed(event: TableEvent) -> bytes:
    message = write_notice(event) if isinstance(event, Notice) else write_game_event(event)
    return WatchEventsResponse(events=[message]).SerializeToString()


def write_game_event(event: GameEvent) -> pb.Event:
    match event:
        case events.Dealt(number, opener, hands):
            dealt = pb.DealEvent(number=number, opener=opener, hands=_write_hands(hands))
            dealt.ordinal = event.ordinal if isinstance(event, MatchDealt) else 0
            return pb.Event(deal=dealt)
        case events.Play(seat, cards, kind, chops):
            return pb.Event(play=pb.PlayEvent(seat=seat, cards=cards, kind=kind, chops=chops))
        case events.Pass(seat):
            keyword: dict[str, Any] = {"pass": pb.PassEvent(seat=seat)}
            return pb.Event(**keyword)
        case events.Round(leader):
            return pb.Event(round=pb.RoundEvent(leader=leader))
        case events.Payment():
            return pb.Event(payment=_write_payment(event))
        case events.Finish(seat, place):
            return pb.Event(finish=pb.FinishEvent(seat=seat, place=place))
        case events.Frozen(seat):
            return pb.Event(frozen=pb.FrozenEvent(seat=seat))
        case events.InstantWin(seat, hand):
            return pb.Event(instant_win=pb.InstantWinEvent(seat=seat, kind=hand))
        case events.UnknownLeftovers(seat):
            return pb.Event(unknown_leftovers=pb.UnknownLeftoversEvent(seat=seat))
        case events.Refill(seat, coins):
            return pb.Event(refill=pb.RefillEvent(seat=seat, coins=coins))
        case events.DealEnd(places, net, balances, hands):
            end = pb.DealEndEvent(places=places, net=net, coins=balances, hands=_write_hands(hands))
            return pb.Event(deal_end=end)
        case events.Redeal():
            return pb.Event(redeal=pb.RedealEvent())


def _read_game_event(message: pb.Event) -> GameEvent | None:
    match message.WhichOneof("type"):
        case "deal":
            deal = message.deal
            facts = deal.number, deal.opener, _read_hands(deal.hands)
            return MatchDealt(*facts, deal.ordinal) if deal.ordinal else events.Dealt(*facts)
        case "play":
            play, kind = message.play, _read_code(Kind, message.play.kind)
            return events.Play(play.seat, read_cards(play.cards), kind, play.chops)
        case "pass":
            return events.Pass(getattr(message, "pass").seat)
        case "round":
            return events.Round(message.round.leader)
        case "payment":
            return _read_payment(message.payment)
        case "finish":
            return events.Finish(message.finish.seat, message.finish.place)
        case "frozen":
            return events.Frozen(message.frozen.seat)
        case "instant_win":
            win = message.instant_win
            return events.InstantWin(win.seat, _read_code(events.WinningHand, win.kind))
        case "unknown_leftovers":
            return events.UnknownLeftovers(message.unknown_leftovers.seat)
        case "refill":
            return events.Refill(message.refill.seat, message.refill.coins)
        case "deal_end":
            end, hands = message.deal_end, _read_hands(message.deal_end.hands)
            return events.DealEnd(tuple(end.places), tuple(end.net), tuple(end.coins), hands)
        case "redeal":
            return events.Redeal()
    return None


def _write_payment(payment: events.Payment) -> pb.PaymentEvent:
    return pb.PaymentEvent(
        payer=payment.payer,
        payee=payment.payee,
        coins=payment.coins,
        reason=payment.reason,
        cards=payment.cards,
        carried=payment.carried,
        place=payment.place,
        items=[pb.BillItem(cards=item.cards, coins=item.coins) for item in payment.items],
    )


def _read_payment(message: pb.PaymentEvent) -> events.Payment:
    # Version 1.0 gave no payer's place. Its prices were fixed, so the amount shows third place.
    is_third = message.reason == events.Reason.PLACE and message.coins == 10
    return events.Payment(
        payer=message.payer,
        payee=message.payee,
        coins=message.coins,
        reason=_read_code(events.Reason, message.reason),
        cards=read_cards(message.cards),
        carried=message.carried,
        place=message.place or (3 if is_third else 0),
        items=tuple(events.BillItem(read_cards(one.cards), one.coins) for one in message.items),
    )


def _write_hands(hands: Iterable[Cards]) -> list[pb.Cards]:
    return [pb.Cards(cards=hand) for hand in hands]


def _read_hands(hands: Iterable[pb.Cards]) -> tuple[Cards, ...]:
    return tuple(read_cards(hand.cards) for hand in hands)


def _read_code(known: type[Code], code: str) -> Code:
    """A code that only a newer release knows stays plain text."""
    try:
        return known(code)
    except ValueError:
        return cast(Code, plain_text(code))
