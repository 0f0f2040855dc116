from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Cards(_message.Message):
    __slots__ = ("cards",)
    CARDS_FIELD_NUMBER: _ClassVar[int]
    cards: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, cards: _Optional[_Iterable[str]] = ...) -> None: ...

class Event(_message.Message):
    __slots__ = ("sequence", "deal", "play", "round", "payment", "finish", "frozen", "instant_win", "refill", "deal_end", "redeal", "unknown_leftovers", "join", "leave", "away", "back", "ready", "vote", "level", "step_out", "connection", "host", "removed", "latecomer", "start", "pause", "hints", "admission", "length", "match_end", "rematch", "closure", "recognition", "pardon", "text", "banner", "names", "own_seat")
    SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    DEAL_FIELD_NUMBER: _ClassVar[int]
    PLAY_FIELD_NUMBER: _ClassVar[int]
    PASS_FIELD_NUMBER: _ClassVar[int]
    ROUND_FIELD_NUMBER: _ClassVar[int]
    PAYMENT_FIELD_NUMBER: _ClassVar[int]
    FINISH_FIELD_NUMBER: _ClassVar[int]
    FROZEN_FIELD_NUMBER: _ClassVar[int]
    INSTANT_WIN_FIELD_NUMBER: _ClassVar[int]
    REFILL_FIELD_NUMBER: _ClassVar[int]
    DEAL_END_FIELD_NUMBER: _ClassVar[int]
    REDEAL_FIELD_NUMBER: _ClassVar[int]
    UNKNOWN_LEFTOVERS_FIELD_NUMBER: _ClassVar[int]
    JOIN_FIELD_NUMBER: _ClassVar[int]
    LEAVE_FIELD_NUMBER: _ClassVar[int]
    AWAY_FIELD_NUMBER: _ClassVar[int]
    BACK_FIELD_NUMBER: _ClassVar[int]
    READY_FIELD_NUMBER: _ClassVar[int]
    VOTE_FIELD_NUMBER: _ClassVar[int]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    STEP_OUT_FIELD_NUMBER: _ClassVar[int]
    CONNECTION_FIELD_NUMBER: _ClassVar[int]
    HOST_FIELD_NUMBER: _ClassVar[int]
    REMOVED_FIELD_NUMBER: _ClassVar[int]
    LATECOMER_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    PAUSE_FIELD_NUMBER: _ClassVar[int]
    HINTS_FIELD_NUMBER: _ClassVar[int]
    ADMISSION_FIELD_NUMBER: _ClassVar[int]
    LENGTH_FIELD_NUMBER: _ClassVar[int]
    MATCH_END_FIELD_NUMBER: _ClassVar[int]
    REMATCH_FIELD_NUMBER: _ClassVar[int]
    CLOSURE_FIELD_NUMBER: _ClassVar[int]
    RECOGNITION_FIELD_NUMBER: _ClassVar[int]
    PARDON_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    BANNER_FIELD_NUMBER: _ClassVar[int]
    NAMES_FIELD_NUMBER: _ClassVar[int]
    OWN_SEAT_FIELD_NUMBER: _ClassVar[int]
    sequence: int
    deal: DealEvent
    play: PlayEvent
    round: RoundEvent
    payment: PaymentEvent
    finish: FinishEvent
    frozen: FrozenEvent
    instant_win: InstantWinEvent
    refill: RefillEvent
    deal_end: DealEndEvent
    redeal: RedealEvent
    unknown_leftovers: UnknownLeftoversEvent
    join: JoinEvent
    leave: LeaveEvent
    away: AwayEvent
    back: BackEvent
    ready: ReadyEvent
    vote: VoteEvent
    level: LevelEvent
    step_out: StepOutEvent
    connection: ConnectionEvent
    host: HostEvent
    removed: RemovedEvent
    latecomer: LatecomerEvent
    start: StartEvent
    pause: PauseEvent
    hints: HintsEvent
    admission: AdmissionEvent
    length: LengthEvent
    match_end: MatchEndEvent
    rematch: RematchEvent
    closure: ClosureEvent
    recognition: RecognitionEvent
    pardon: PardonEvent
    text: str
    banner: str
    names: _containers.RepeatedScalarFieldContainer[str]
    own_seat: int
    def __init__(self, sequence: _Optional[int] = ..., deal: _Optional[_Union[DealEvent, _Mapping]] = ..., play: _Optional[_Union[PlayEvent, _Mapping]] = ..., round: _Optional[_Union[RoundEvent, _Mapping]] = ..., payment: _Optional[_Union[PaymentEvent, _Mapping]] = ..., finish: _Optional[_Union[FinishEvent, _Mapping]] = ..., frozen: _Optional[_Union[FrozenEvent, _Mapping]] = ..., instant_win: _Optional[_Union[InstantWinEvent, _Mapping]] = ..., refill: _Optional[_Union[RefillEvent, _Mapping]] = ..., deal_end: _Optional[_Union[DealEndEvent, _Mapping]] = ..., redeal: _Optional[_Union[RedealEvent, _Mapping]] = ..., unknown_leftovers: _Optional[_Union[UnknownLeftoversEvent, _Mapping]] = ..., join: _Optional[_Union[JoinEvent, _Mapping]] = ..., leave: _Optional[_Union[LeaveEvent, _Mapping]] = ..., away: _Optional[_Union[AwayEvent, _Mapping]] = ..., back: _Optional[_Union[BackEvent, _Mapping]] = ..., ready: _Optional[_Union[ReadyEvent, _Mapping]] = ..., vote: _Optional[_Union[VoteEvent, _Mapping]] = ..., level: _Optional[_Union[LevelEvent, _Mapping]] = ..., step_out: _Optional[_Union[StepOutEvent, _Mapping]] = ..., connection: _Optional[_Union[ConnectionEvent, _Mapping]] = ..., host: _Optional[_Union[HostEvent, _Mapping]] = ..., removed: _Optional[_Union[RemovedEvent, _Mapping]] = ..., latecomer: _Optional[_Union[LatecomerEvent, _Mapping]] = ..., start: _Optional[_Union[StartEvent, _Mapping]] = ..., pause: _Optional[_Union[PauseEvent, _Mapping]] = ..., hints: _Optional[_Union[HintsEvent, _Mapping]] = ..., admission: _Optional[_Union[AdmissionEvent, _Mapping]] = ..., length: _Optional[_Union[LengthEvent, _Mapping]] = ..., match_end: _Optional[_Union[MatchEndEvent, _Mapping]] = ..., rematch: _Optional[_Union[RematchEvent, _Mapping]] = ..., closure: _Optional[_Union[ClosureEvent, _Mapping]] = ..., recognition: _Optional[_Union[RecognitionEvent, _Mapping]] = ..., pardon: _Optional[_Union[PardonEvent, _Mapping]] = ..., text: _Optional[str] = ..., banner: _Optional[str] = ..., names: _Optional[_Iterable[str]] = ..., own_seat: _Optional[int] = ..., **kwargs) -> None: ...

class DealEvent(_message.Message):
    __slots__ = ("number", "opener", "hands", "ordinal")
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    OPENER_FIELD_NUMBER: _ClassVar[int]
    HANDS_FIELD_NUMBER: _ClassVar[int]
    ORDINAL_FIELD_NUMBER: _ClassVar[int]
    number: int
    opener: int
    hands: _containers.RepeatedCompositeFieldContainer[Cards]
    ordinal: int
    def __init__(self, number: _Optional[int] = ..., opener: _Optional[int] = ..., hands: _Optional[_Iterable[_Union[Cards, _Mapping]]] = ..., ordinal: _Optional[int] = ...) -> None: ...

class PlayEvent(_message.Message):
    __slots__ = ("seat", "cards", "kind", "name", "chops")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    CARDS_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    CHOPS_FIELD_NUMBER: _ClassVar[int]
    seat: int
    cards: _containers.RepeatedScalarFieldContainer[str]
    kind: str
    name: str
    chops: bool
    def __init__(self, seat: _Optional[int] = ..., cards: _Optional[_Iterable[str]] = ..., kind: _Optional[str] = ..., name: _Optional[str] = ..., chops: bool = ...) -> None: ...

class PassEvent(_message.Message):
    __slots__ = ("seat",)
    SEAT_FIELD_NUMBER: _ClassVar[int]
    seat: int
    def __init__(self, seat: _Optional[int] = ...) -> None: ...

class RoundEvent(_message.Message):
    __slots__ = ("leader",)
    LEADER_FIELD_NUMBER: _ClassVar[int]
    leader: int
    def __init__(self, leader: _Optional[int] = ...) -> None: ...

class PaymentEvent(_message.Message):
    __slots__ = ("payer", "payee", "coins", "reason", "cards", "carried", "place", "items", "why")
    PAYER_FIELD_NUMBER: _ClassVar[int]
    PAYEE_FIELD_NUMBER: _ClassVar[int]
    COINS_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    CARDS_FIELD_NUMBER: _ClassVar[int]
    CARRIED_FIELD_NUMBER: _ClassVar[int]
    PLACE_FIELD_NUMBER: _ClassVar[int]
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    WHY_FIELD_NUMBER: _ClassVar[int]
    payer: int
    payee: int
    coins: int
    reason: str
    cards: _containers.RepeatedScalarFieldContainer[str]
    carried: int
    place: int
    items: _containers.RepeatedCompositeFieldContainer[BillItem]
    why: str
    def __init__(self, payer: _Optional[int] = ..., payee: _Optional[int] = ..., coins: _Optional[int] = ..., reason: _Optional[str] = ..., cards: _Optional[_Iterable[str]] = ..., carried: _Optional[int] = ..., place: _Optional[int] = ..., items: _Optional[_Iterable[_Union[BillItem, _Mapping]]] = ..., why: _Optional[str] = ...) -> None: ...

class BillItem(_message.Message):
    __slots__ = ("cards", "coins")
    CARDS_FIELD_NUMBER: _ClassVar[int]
    COINS_FIELD_NUMBER: _ClassVar[int]
    cards: _containers.RepeatedScalarFieldContainer[str]
    coins: int
    def __init__(self, cards: _Optional[_Iterable[str]] = ..., coins: _Optional[int] = ...) -> None: ...

class UnknownLeftoversEvent(_message.Message):
    __slots__ = ("seat",)
    SEAT_FIELD_NUMBER: _ClassVar[int]
    seat: int
    def __init__(self, seat: _Optional[int] = ...) -> None: ...

class FinishEvent(_message.Message):
    __slots__ = ("seat", "place")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    PLACE_FIELD_NUMBER: _ClassVar[int]
    seat: int
    place: int
    def __init__(self, seat: _Optional[int] = ..., place: _Optional[int] = ...) -> None: ...

class FrozenEvent(_message.Message):
    __slots__ = ("seat",)
    SEAT_FIELD_NUMBER: _ClassVar[int]
    seat: int
    def __init__(self, seat: _Optional[int] = ...) -> None: ...

class InstantWinEvent(_message.Message):
    __slots__ = ("seat", "kind", "name")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    seat: int
    kind: str
    name: str
    def __init__(self, seat: _Optional[int] = ..., kind: _Optional[str] = ..., name: _Optional[str] = ...) -> None: ...

class RefillEvent(_message.Message):
    __slots__ = ("seat", "coins")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    COINS_FIELD_NUMBER: _ClassVar[int]
    seat: int
    coins: int
    def __init__(self, seat: _Optional[int] = ..., coins: _Optional[int] = ...) -> None: ...

class DealEndEvent(_message.Message):
    __slots__ = ("places", "net", "coins", "hands")
    PLACES_FIELD_NUMBER: _ClassVar[int]
    NET_FIELD_NUMBER: _ClassVar[int]
    COINS_FIELD_NUMBER: _ClassVar[int]
    HANDS_FIELD_NUMBER: _ClassVar[int]
    places: _containers.RepeatedScalarFieldContainer[int]
    net: _containers.RepeatedScalarFieldContainer[int]
    coins: _containers.RepeatedScalarFieldContainer[int]
    hands: _containers.RepeatedCompositeFieldContainer[Cards]
    def __init__(self, places: _Optional[_Iterable[int]] = ..., net: _Optional[_Iterable[int]] = ..., coins: _Optional[_Iterable[int]] = ..., hands: _Optional[_Iterable[_Union[Cards, _Mapping]]] = ...) -> None: ...

class RedealEvent(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class JoinEvent(_message.Message):
    __slots__ = ("seat", "name", "coins")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    COINS_FIELD_NUMBER: _ClassVar[int]
    seat: int
    name: str
    coins: int
    def __init__(self, seat: _Optional[int] = ..., name: _Optional[str] = ..., coins: _Optional[int] = ...) -> None: ...

class LeaveEvent(_message.Message):
    __slots__ = ("seat", "name")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    seat: int
    name: str
    def __init__(self, seat: _Optional[int] = ..., name: _Optional[str] = ...) -> None: ...

class AwayEvent(_message.Message):
    __slots__ = ("seat",)
    SEAT_FIELD_NUMBER: _ClassVar[int]
    seat: int
    def __init__(self, seat: _Optional[int] = ...) -> None: ...

class BackEvent(_message.Message):
    __slots__ = ("seat",)
    SEAT_FIELD_NUMBER: _ClassVar[int]
    seat: int
    def __init__(self, seat: _Optional[int] = ...) -> None: ...

class ReadyEvent(_message.Message):
    __slots__ = ("seat",)
    SEAT_FIELD_NUMBER: _ClassVar[int]
    seat: int
    def __init__(self, seat: _Optional[int] = ...) -> None: ...

class VoteEvent(_message.Message):
    __slots__ = ("seat", "wants_redeal")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    WANTS_REDEAL_FIELD_NUMBER: _ClassVar[int]
    seat: int
    wants_redeal: bool
    def __init__(self, seat: _Optional[int] = ..., wants_redeal: bool = ...) -> None: ...

class LevelEvent(_message.Message):
    __slots__ = ("seat", "level")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    seat: int
    level: str
    def __init__(self, seat: _Optional[int] = ..., level: _Optional[str] = ...) -> None: ...

class StepOutEvent(_message.Message):
    __slots__ = ("seat",)
    SEAT_FIELD_NUMBER: _ClassVar[int]
    seat: int
    def __init__(self, seat: _Optional[int] = ...) -> None: ...

class ConnectionEvent(_message.Message):
    __slots__ = ("seat", "connected")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    CONNECTED_FIELD_NUMBER: _ClassVar[int]
    seat: int
    connected: bool
    def __init__(self, seat: _Optional[int] = ..., connected: bool = ...) -> None: ...

class HostEvent(_message.Message):
    __slots__ = ("seat",)
    SEAT_FIELD_NUMBER: _ClassVar[int]
    seat: int
    def __init__(self, seat: _Optional[int] = ...) -> None: ...

class RemovedEvent(_message.Message):
    __slots__ = ("seat", "name")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    seat: int
    name: str
    def __init__(self, seat: _Optional[int] = ..., name: _Optional[str] = ...) -> None: ...

class LatecomerEvent(_message.Message):
    __slots__ = ("name", "waiting")
    NAME_FIELD_NUMBER: _ClassVar[int]
    WAITING_FIELD_NUMBER: _ClassVar[int]
    name: str
    waiting: bool
    def __init__(self, name: _Optional[str] = ..., waiting: bool = ...) -> None: ...

class StartEvent(_message.Message):
    __slots__ = ("seat",)
    SEAT_FIELD_NUMBER: _ClassVar[int]
    seat: int
    def __init__(self, seat: _Optional[int] = ...) -> None: ...

class PauseEvent(_message.Message):
    __slots__ = ("seat", "paused")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    PAUSED_FIELD_NUMBER: _ClassVar[int]
    seat: int
    paused: bool
    def __init__(self, seat: _Optional[int] = ..., paused: bool = ...) -> None: ...

class HintsEvent(_message.Message):
    __slots__ = ("seat", "allowed")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    ALLOWED_FIELD_NUMBER: _ClassVar[int]
    seat: int
    allowed: bool
    def __init__(self, seat: _Optional[int] = ..., allowed: bool = ...) -> None: ...

class AdmissionEvent(_message.Message):
    __slots__ = ("seat", "allowed")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    ALLOWED_FIELD_NUMBER: _ClassVar[int]
    seat: int
    allowed: bool
    def __init__(self, seat: _Optional[int] = ..., allowed: bool = ...) -> None: ...

class LengthEvent(_message.Message):
    __slots__ = ("seat", "deals")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    DEALS_FIELD_NUMBER: _ClassVar[int]
    seat: int
    deals: int
    def __init__(self, seat: _Optional[int] = ..., deals: _Optional[int] = ...) -> None: ...

class MatchEndEvent(_message.Message):
    __slots__ = ("deals",)
    DEALS_FIELD_NUMBER: _ClassVar[int]
    deals: int
    def __init__(self, deals: _Optional[int] = ...) -> None: ...

class RematchEvent(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ClosureEvent(_message.Message):
    __slots__ = ("seat", "closed")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    CLOSED_FIELD_NUMBER: _ClassVar[int]
    seat: int
    closed: bool
    def __init__(self, seat: _Optional[int] = ..., closed: bool = ...) -> None: ...

class RecognitionEvent(_message.Message):
    __slots__ = ("seat", "name", "stands")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    STANDS_FIELD_NUMBER: _ClassVar[int]
    seat: int
    name: str
    stands: bool
    def __init__(self, seat: _Optional[int] = ..., name: _Optional[str] = ..., stands: bool = ...) -> None: ...

class PardonEvent(_message.Message):
    __slots__ = ("name",)
    NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    def __init__(self, name: _Optional[str] = ...) -> None: ...
