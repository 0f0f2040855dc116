import datetime

from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Phase(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    PHASE_UNSPECIFIED: _ClassVar[Phase]
    PHASE_WAITING: _ClassVar[Phase]
    PHASE_PLAYING: _ClassVar[Phase]
    PHASE_DEAL_OVER: _ClassVar[Phase]
PHASE_UNSPECIFIED: Phase
PHASE_WAITING: Phase
PHASE_PLAYING: Phase
PHASE_DEAL_OVER: Phase

class Combination(_message.Message):
    __slots__ = ("cards", "kind", "name")
    CARDS_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    cards: _containers.RepeatedScalarFieldContainer[str]
    kind: str
    name: str
    def __init__(self, cards: _Optional[_Iterable[str]] = ..., kind: _Optional[str] = ..., name: _Optional[str] = ...) -> None: ...

class Pass(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Move(_message.Message):
    __slots__ = ("play",)
    PLAY_FIELD_NUMBER: _ClassVar[int]
    PASS_FIELD_NUMBER: _ClassVar[int]
    play: Combination
    def __init__(self, play: _Optional[_Union[Combination, _Mapping]] = ..., **kwargs) -> None: ...

class PastMove(_message.Message):
    __slots__ = ("seat", "move")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    seat: int
    move: Move
    def __init__(self, seat: _Optional[int] = ..., move: _Optional[_Union[Move, _Mapping]] = ...) -> None: ...

class DealView(_message.Message):
    __slots__ = ("number", "hand", "groups", "legal_moves", "turn", "table", "owner", "chain", "counts", "passed", "frozen", "places", "net", "coins", "opener", "lowest_opens", "history", "place_names")
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    HAND_FIELD_NUMBER: _ClassVar[int]
    GROUPS_FIELD_NUMBER: _ClassVar[int]
    LEGAL_MOVES_FIELD_NUMBER: _ClassVar[int]
    TURN_FIELD_NUMBER: _ClassVar[int]
    TABLE_FIELD_NUMBER: _ClassVar[int]
    OWNER_FIELD_NUMBER: _ClassVar[int]
    CHAIN_FIELD_NUMBER: _ClassVar[int]
    COUNTS_FIELD_NUMBER: _ClassVar[int]
    PASSED_FIELD_NUMBER: _ClassVar[int]
    FROZEN_FIELD_NUMBER: _ClassVar[int]
    PLACES_FIELD_NUMBER: _ClassVar[int]
    NET_FIELD_NUMBER: _ClassVar[int]
    COINS_FIELD_NUMBER: _ClassVar[int]
    OPENER_FIELD_NUMBER: _ClassVar[int]
    LOWEST_OPENS_FIELD_NUMBER: _ClassVar[int]
    HISTORY_FIELD_NUMBER: _ClassVar[int]
    PLACE_NAMES_FIELD_NUMBER: _ClassVar[int]
    number: int
    hand: _containers.RepeatedScalarFieldContainer[str]
    groups: _containers.RepeatedCompositeFieldContainer[Combination]
    legal_moves: _containers.RepeatedCompositeFieldContainer[Move]
    turn: int
    table: Combination
    owner: int
    chain: int
    counts: _containers.RepeatedScalarFieldContainer[int]
    passed: _containers.RepeatedScalarFieldContainer[bool]
    frozen: _containers.RepeatedScalarFieldContainer[bool]
    places: _containers.RepeatedScalarFieldContainer[int]
    net: _containers.RepeatedScalarFieldContainer[int]
    coins: _containers.RepeatedScalarFieldContainer[int]
    opener: int
    lowest_opens: bool
    history: _containers.RepeatedCompositeFieldContainer[PastMove]
    place_names: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, number: _Optional[int] = ..., hand: _Optional[_Iterable[str]] = ..., groups: _Optional[_Iterable[_Union[Combination, _Mapping]]] = ..., legal_moves: _Optional[_Iterable[_Union[Move, _Mapping]]] = ..., turn: _Optional[int] = ..., table: _Optional[_Union[Combination, _Mapping]] = ..., owner: _Optional[int] = ..., chain: _Optional[int] = ..., counts: _Optional[_Iterable[int]] = ..., passed: _Optional[_Iterable[bool]] = ..., frozen: _Optional[_Iterable[bool]] = ..., places: _Optional[_Iterable[int]] = ..., net: _Optional[_Iterable[int]] = ..., coins: _Optional[_Iterable[int]] = ..., opener: _Optional[int] = ..., lowest_opens: bool = ..., history: _Optional[_Iterable[_Union[PastMove, _Mapping]]] = ..., place_names: _Optional[_Iterable[str]] = ...) -> None: ...

class Player(_message.Message):
    __slots__ = ("bot", "name", "vacant", "away", "ready", "wants_redeal", "display_name", "id", "connected", "stepped_out", "recognised_as", "could_be", "profile_id", "is_bot")
    BOT_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    VACANT_FIELD_NUMBER: _ClassVar[int]
    AWAY_FIELD_NUMBER: _ClassVar[int]
    READY_FIELD_NUMBER: _ClassVar[int]
    WANTS_REDEAL_FIELD_NUMBER: _ClassVar[int]
    DISPLAY_NAME_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    CONNECTED_FIELD_NUMBER: _ClassVar[int]
    STEPPED_OUT_FIELD_NUMBER: _ClassVar[int]
    RECOGNISED_AS_FIELD_NUMBER: _ClassVar[int]
    COULD_BE_FIELD_NUMBER: _ClassVar[int]
    PROFILE_ID_FIELD_NUMBER: _ClassVar[int]
    IS_BOT_FIELD_NUMBER: _ClassVar[int]
    bot: str
    name: str
    vacant: bool
    away: bool
    ready: bool
    wants_redeal: bool
    display_name: str
    id: int
    connected: bool
    stepped_out: bool
    recognised_as: int
    could_be: _containers.RepeatedScalarFieldContainer[int]
    profile_id: str
    is_bot: bool
    def __init__(self, bot: _Optional[str] = ..., name: _Optional[str] = ..., vacant: bool = ..., away: bool = ..., ready: bool = ..., wants_redeal: bool = ..., display_name: _Optional[str] = ..., id: _Optional[int] = ..., connected: bool = ..., stepped_out: bool = ..., recognised_as: _Optional[int] = ..., could_be: _Optional[_Iterable[int]] = ..., profile_id: _Optional[str] = ..., is_bot: bool = ...) -> None: ...

class Allowed(_message.Message):
    __slots__ = ("play", "hints", "redeal", "next_deal", "rematch", "set_level", "talk", "start", "manage", "leave", "come_back", "review", "record", "interrupt")
    PLAY_FIELD_NUMBER: _ClassVar[int]
    HINTS_FIELD_NUMBER: _ClassVar[int]
    REDEAL_FIELD_NUMBER: _ClassVar[int]
    NEXT_DEAL_FIELD_NUMBER: _ClassVar[int]
    REMATCH_FIELD_NUMBER: _ClassVar[int]
    SET_LEVEL_FIELD_NUMBER: _ClassVar[int]
    TALK_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    MANAGE_FIELD_NUMBER: _ClassVar[int]
    LEAVE_FIELD_NUMBER: _ClassVar[int]
    COME_BACK_FIELD_NUMBER: _ClassVar[int]
    REVIEW_FIELD_NUMBER: _ClassVar[int]
    RECORD_FIELD_NUMBER: _ClassVar[int]
    INTERRUPT_FIELD_NUMBER: _ClassVar[int]
    play: bool
    hints: bool
    redeal: bool
    next_deal: bool
    rematch: bool
    set_level: bool
    talk: bool
    start: bool
    manage: bool
    leave: bool
    come_back: bool
    review: bool
    record: bool
    interrupt: bool
    def __init__(self, play: bool = ..., hints: bool = ..., redeal: bool = ..., next_deal: bool = ..., rematch: bool = ..., set_level: bool = ..., talk: bool = ..., start: bool = ..., manage: bool = ..., leave: bool = ..., come_back: bool = ..., review: bool = ..., record: bool = ..., interrupt: bool = ...) -> None: ...

class Hosting(_message.Message):
    __slots__ = ("host", "paused", "hints", "admits_latecomers", "latecomers", "deals", "deals_finished", "match_over", "closed", "current_deal", "removed")
    HOST_FIELD_NUMBER: _ClassVar[int]
    PAUSED_FIELD_NUMBER: _ClassVar[int]
    HINTS_FIELD_NUMBER: _ClassVar[int]
    ADMITS_LATECOMERS_FIELD_NUMBER: _ClassVar[int]
    LATECOMERS_FIELD_NUMBER: _ClassVar[int]
    DEALS_FIELD_NUMBER: _ClassVar[int]
    DEALS_FINISHED_FIELD_NUMBER: _ClassVar[int]
    MATCH_OVER_FIELD_NUMBER: _ClassVar[int]
    CLOSED_FIELD_NUMBER: _ClassVar[int]
    CURRENT_DEAL_FIELD_NUMBER: _ClassVar[int]
    REMOVED_FIELD_NUMBER: _ClassVar[int]
    host: int
    paused: bool
    hints: bool
    admits_latecomers: bool
    latecomers: _containers.RepeatedCompositeFieldContainer[Player]
    deals: int
    deals_finished: int
    match_over: bool
    closed: bool
    current_deal: int
    removed: _containers.RepeatedCompositeFieldContainer[Player]
    def __init__(self, host: _Optional[int] = ..., paused: bool = ..., hints: bool = ..., admits_latecomers: bool = ..., latecomers: _Optional[_Iterable[_Union[Player, _Mapping]]] = ..., deals: _Optional[int] = ..., deals_finished: _Optional[int] = ..., match_over: bool = ..., closed: bool = ..., current_deal: _Optional[int] = ..., removed: _Optional[_Iterable[_Union[Player, _Mapping]]] = ...) -> None: ...

class Wait(_message.Message):
    __slots__ = ("reason", "seats", "text")
    REASON_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    reason: str
    seats: _containers.RepeatedScalarFieldContainer[int]
    text: str
    def __init__(self, reason: _Optional[str] = ..., seats: _Optional[_Iterable[int]] = ..., text: _Optional[str] = ...) -> None: ...

class View(_message.Message):
    __slots__ = ("table_id", "sequence", "seat", "phase", "turn_id", "deal", "players", "rules", "arranged", "deadline", "seconds_left", "allowed", "hosting", "player_id", "turn_seconds", "level", "wait", "last_deal_played", "state", "kind")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    PHASE_FIELD_NUMBER: _ClassVar[int]
    TURN_ID_FIELD_NUMBER: _ClassVar[int]
    DEAL_FIELD_NUMBER: _ClassVar[int]
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    ARRANGED_FIELD_NUMBER: _ClassVar[int]
    DEADLINE_FIELD_NUMBER: _ClassVar[int]
    SECONDS_LEFT_FIELD_NUMBER: _ClassVar[int]
    ALLOWED_FIELD_NUMBER: _ClassVar[int]
    HOSTING_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    TURN_SECONDS_FIELD_NUMBER: _ClassVar[int]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    WAIT_FIELD_NUMBER: _ClassVar[int]
    LAST_DEAL_PLAYED_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    sequence: int
    seat: int
    phase: Phase
    turn_id: int
    deal: DealView
    players: _containers.RepeatedCompositeFieldContainer[Player]
    rules: _containers.RepeatedScalarFieldContainer[str]
    arranged: bool
    deadline: _timestamp_pb2.Timestamp
    seconds_left: float
    allowed: Allowed
    hosting: Hosting
    player_id: int
    turn_seconds: float
    level: str
    wait: Wait
    last_deal_played: int
    state: str
    kind: str
    def __init__(self, table_id: _Optional[str] = ..., sequence: _Optional[int] = ..., seat: _Optional[int] = ..., phase: _Optional[_Union[Phase, str]] = ..., turn_id: _Optional[int] = ..., deal: _Optional[_Union[DealView, _Mapping]] = ..., players: _Optional[_Iterable[_Union[Player, _Mapping]]] = ..., rules: _Optional[_Iterable[str]] = ..., arranged: bool = ..., deadline: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., seconds_left: _Optional[float] = ..., allowed: _Optional[_Union[Allowed, _Mapping]] = ..., hosting: _Optional[_Union[Hosting, _Mapping]] = ..., player_id: _Optional[int] = ..., turn_seconds: _Optional[float] = ..., level: _Optional[str] = ..., wait: _Optional[_Union[Wait, _Mapping]] = ..., last_deal_played: _Optional[int] = ..., state: _Optional[str] = ..., kind: _Optional[str] = ...) -> None: ...
