"""What happens in a game, as frozen values. Screens, JSON, gRPC and statistics all read these."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import ClassVar, Literal

from tienlen.cards import Cards
from tienlen.move import Kind


class Reason(StrEnum):
    CHOP = "chop"
    PLACE = "place"
    FROZEN = "frozen"
    LEFTOVERS = "leftovers"
    INSTANT_WIN = "instant_win"
    REFUND = "refund"
    CARDS = "cards"
    THREE_SPADES = "three_spades"
    LIABILITY = "liability"


class WinningHand(StrEnum):
    FOUR_TWOS = "four_twos"
    DRAGON = "dragon"
    SIX_PAIRS = "six_pairs"
    FIVE_PAIR_RUN = "five_pair_run"
    ONE_COLOUR = "one_colour"
    FOUR_TRIPLES = "four_triples"
    FOUR_THREES = "four_threes"


@dataclass(frozen=True)
class BillItem:
    """A 2, a bomb or the 3♠ that the payer played or was left with, and its price."""

    cards: Cards
    coins: int


@dataclass(frozen=True)
class Event:
    """Has the `type` and the fields that `--json` prints. `GameEvent` lists the subclasses."""

    type: ClassVar[str]


@dataclass(frozen=True)
class Dealt(Event):
    type: ClassVar[Literal["deal"]] = "deal"
    number: int
    opener: int
    hands: tuple[Cards, ...]


@dataclass(frozen=True)
class MatchDealt(Dealt):
    """A deal at a hosted table, where people count the deals of the match and not all of them."""

    ordinal: int


@dataclass(frozen=True)
class Play(Event):
    type: ClassVar[Literal["play"]] = "play"
    seat: int
    cards: Cards
    kind: Kind
    chops: bool = False  # whatever the chop's price, which may be nothing


@dataclass(frozen=True)
class Pass(Event):
    type: ClassVar[Literal["pass"]] = "pass"
    seat: int


@dataclass(frozen=True)
class Round(Event):
    type: ClassVar[Literal["round"]] = "round"
    leader: int


@dataclass(frozen=True)
class Payment(Event):
    type: ClassVar[Literal["payment"]] = "payment"
    payer: int
    payee: int
    coins: int
    reason: Reason
    cards: Cards  # those that were priced
    carried: int  # the part of the coins that comes from earlier chops in the chain
    # Events that version 1.0 stored or sent lack these two.
    place: int = 0  # the payer's place; 0 for a chop or a refund
    items: tuple[BillItem, ...] = ()  # if there are any, they add up to `coins - carried`


@dataclass(frozen=True)
class Finish(Event):
    type: ClassVar[Literal["finish"]] = "finish"
    seat: int
    place: int


@dataclass(frozen=True)
class Frozen(Event):
    type: ClassVar[Literal["frozen"]] = "frozen"
    seat: int


@dataclass(frozen=True)
class InstantWin(Event):
    type: ClassVar[Literal["instant_win"]] = "instant_win"
    seat: int
    kind: WinningHand


@dataclass(frozen=True)
class UnknownLeftovers(Event):
    """A seat may owe more, for cards that nobody saw. The coins leave that out."""

    type: ClassVar[Literal["unknown_leftovers"]] = "unknown_leftovers"
    seat: int


@dataclass(frozen=True)
class Refill(Event):
    type: ClassVar[Literal["refill"]] = "refill"
    seat: int
    coins: int


@dataclass(frozen=True)
class DealEnd(Event):
    type: ClassVar[Literal["deal_end"]] = "deal_end"
    places: tuple[int, ...]
    net: tuple[int, ...]
    coins: tuple[int, ...]
    hands: tuple[Cards, ...]


@dataclass(frozen=True)
class Redeal(Event):
    type: ClassVar[Literal["redeal"]] = "redeal"


# A type checker narrows this union by `type`, as well as by `isinstance` and `match`.
GameEvent = (
    Dealt
    | Play
    | Pass
    | Round
    | Payment
    | Finish
    | Frozen
    | InstantWin
    | UnknownLeftovers
    | Refill
    | DealEnd
    | Redeal
)


def seen_by(event: GameEvent, seat: int | None) -> GameEvent:
    """What of an event a seat, or a spectator (None), may see."""
    if isinstance(event, Dealt):
        hands = tuple(hand if at == seat else () for at, hand in enumerate(event.hands))
        return replace(event, hands=hands)
    return event


def as_json(event: GameEvent) -> dict[str, object]:
    """The event as `json.dumps` takes it."""
    fields = {"type": event.type, **vars(event)}
    if isinstance(event, Payment):
        fields["items"] = [dict(vars(item)) for item in event.items]
    return fields
