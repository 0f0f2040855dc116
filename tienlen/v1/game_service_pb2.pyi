from tienlen.v1 import events_pb2 as _events_pb2
from tienlen.v1 import guide_pb2 as _guide_pb2
from tienlen.v1 import profile_pb2 as _profile_pb2
from tienlen.v1 import review_pb2 as _review_pb2
from tienlen.v1 import standings_pb2 as _standings_pb2
from tienlen.v1 import study_pb2 as _study_pb2
from tienlen.v1 import view_pb2 as _view_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Position(_message.Message):
    __slots__ = ("rules", "seed", "script", "at_deal", "at_move")
    RULES_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    SCRIPT_FIELD_NUMBER: _ClassVar[int]
    AT_DEAL_FIELD_NUMBER: _ClassVar[int]
    AT_MOVE_FIELD_NUMBER: _ClassVar[int]
    rules: _containers.RepeatedScalarFieldContainer[str]
    seed: str
    script: str
    at_deal: int
    at_move: int
    def __init__(self, rules: _Optional[_Iterable[str]] = ..., seed: _Optional[str] = ..., script: _Optional[str] = ..., at_deal: _Optional[int] = ..., at_move: _Optional[int] = ...) -> None: ...

class CreateTableRequest(_message.Message):
    __slots__ = ("request_id", "name", "start", "humans", "seats", "level", "seat", "spectate", "public", "turn_seconds", "hosted", "deals", "hints", "admits_latecomers", "device_id", "rated", "daily")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    HUMANS_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    SPECTATE_FIELD_NUMBER: _ClassVar[int]
    PUBLIC_FIELD_NUMBER: _ClassVar[int]
    TURN_SECONDS_FIELD_NUMBER: _ClassVar[int]
    HOSTED_FIELD_NUMBER: _ClassVar[int]
    DEALS_FIELD_NUMBER: _ClassVar[int]
    HINTS_FIELD_NUMBER: _ClassVar[int]
    ADMITS_LATECOMERS_FIELD_NUMBER: _ClassVar[int]
    DEVICE_ID_FIELD_NUMBER: _ClassVar[int]
    RATED_FIELD_NUMBER: _ClassVar[int]
    DAILY_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    name: str
    start: Position
    humans: int
    seats: _containers.RepeatedScalarFieldContainer[str]
    level: str
    seat: int
    spectate: bool
    public: bool
    turn_seconds: float
    hosted: bool
    deals: int
    hints: bool
    admits_latecomers: bool
    device_id: str
    rated: bool
    daily: bool
    def __init__(self, request_id: _Optional[str] = ..., name: _Optional[str] = ..., start: _Optional[_Union[Position, _Mapping]] = ..., humans: _Optional[int] = ..., seats: _Optional[_Iterable[str]] = ..., level: _Optional[str] = ..., seat: _Optional[int] = ..., spectate: bool = ..., public: bool = ..., turn_seconds: _Optional[float] = ..., hosted: bool = ..., deals: _Optional[int] = ..., hints: bool = ..., admits_latecomers: bool = ..., device_id: _Optional[str] = ..., rated: bool = ..., daily: bool = ...) -> None: ...

class CreateTableResponse(_message.Message):
    __slots__ = ("events", "view", "token")
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    VIEW_FIELD_NUMBER: _ClassVar[int]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    events: _containers.RepeatedCompositeFieldContainer[_events_pb2.Event]
    view: _view_pb2.View
    token: str
    def __init__(self, events: _Optional[_Iterable[_Union[_events_pb2.Event, _Mapping]]] = ..., view: _Optional[_Union[_view_pb2.View, _Mapping]] = ..., token: _Optional[str] = ...) -> None: ...

class ListTablesRequest(_message.Message):
    __slots__ = ("page_size", "page_token", "include_full", "knows_newer_rules", "known_rules", "include_rated")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    INCLUDE_FULL_FIELD_NUMBER: _ClassVar[int]
    KNOWS_NEWER_RULES_FIELD_NUMBER: _ClassVar[int]
    KNOWN_RULES_FIELD_NUMBER: _ClassVar[int]
    INCLUDE_RATED_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    include_full: bool
    knows_newer_rules: bool
    known_rules: _containers.RepeatedScalarFieldContainer[str]
    include_rated: bool
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., include_full: bool = ..., knows_newer_rules: bool = ..., known_rules: _Optional[_Iterable[str]] = ..., include_rated: bool = ...) -> None: ...

class TableSummary(_message.Message):
    __slots__ = ("table_id", "phase", "players", "rules", "arranged", "hosting", "state", "level", "turn_seconds", "kind")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    PHASE_FIELD_NUMBER: _ClassVar[int]
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    ARRANGED_FIELD_NUMBER: _ClassVar[int]
    HOSTING_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    TURN_SECONDS_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    phase: _view_pb2.Phase
    players: _containers.RepeatedCompositeFieldContainer[_view_pb2.Player]
    rules: _containers.RepeatedScalarFieldContainer[str]
    arranged: bool
    hosting: _view_pb2.Hosting
    state: str
    level: str
    turn_seconds: float
    kind: str
    def __init__(self, table_id: _Optional[str] = ..., phase: _Optional[_Union[_view_pb2.Phase, str]] = ..., players: _Optional[_Iterable[_Union[_view_pb2.Player, _Mapping]]] = ..., rules: _Optional[_Iterable[str]] = ..., arranged: bool = ..., hosting: _Optional[_Union[_view_pb2.Hosting, _Mapping]] = ..., state: _Optional[str] = ..., level: _Optional[str] = ..., turn_seconds: _Optional[float] = ..., kind: _Optional[str] = ...) -> None: ...

class ListTablesResponse(_message.Message):
    __slots__ = ("tables", "next_page_token")
    TABLES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    tables: _containers.RepeatedCompositeFieldContainer[TableSummary]
    next_page_token: str
    def __init__(self, tables: _Optional[_Iterable[_Union[TableSummary, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class JoinTableRequest(_message.Message):
    __slots__ = ("table_id", "request_id", "name", "seat", "device_id", "keep_place_seconds")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    DEVICE_ID_FIELD_NUMBER: _ClassVar[int]
    KEEP_PLACE_SECONDS_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    request_id: str
    name: str
    seat: int
    device_id: str
    keep_place_seconds: float
    def __init__(self, table_id: _Optional[str] = ..., request_id: _Optional[str] = ..., name: _Optional[str] = ..., seat: _Optional[int] = ..., device_id: _Optional[str] = ..., keep_place_seconds: _Optional[float] = ...) -> None: ...

class JoinTableResponse(_message.Message):
    __slots__ = ("events", "view", "token")
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    VIEW_FIELD_NUMBER: _ClassVar[int]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    events: _containers.RepeatedCompositeFieldContainer[_events_pb2.Event]
    view: _view_pb2.View
    token: str
    def __init__(self, events: _Optional[_Iterable[_Union[_events_pb2.Event, _Mapping]]] = ..., view: _Optional[_Union[_view_pb2.View, _Mapping]] = ..., token: _Optional[str] = ...) -> None: ...

class LeaveTableRequest(_message.Message):
    __slots__ = ("table_id", "give_up")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    GIVE_UP_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    give_up: bool
    def __init__(self, table_id: _Optional[str] = ..., give_up: bool = ...) -> None: ...

class LeaveTableResponse(_message.Message):
    __slots__ = ("events", "view")
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    VIEW_FIELD_NUMBER: _ClassVar[int]
    events: _containers.RepeatedCompositeFieldContainer[_events_pb2.Event]
    view: _view_pb2.View
    def __init__(self, events: _Optional[_Iterable[_Union[_events_pb2.Event, _Mapping]]] = ..., view: _Optional[_Union[_view_pb2.View, _Mapping]] = ...) -> None: ...

class GetViewRequest(_message.Message):
    __slots__ = ("table_id", "after_sequence", "wait_seconds", "view_each_move")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    AFTER_SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    WAIT_SECONDS_FIELD_NUMBER: _ClassVar[int]
    VIEW_EACH_MOVE_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    after_sequence: int
    wait_seconds: float
    view_each_move: bool
    def __init__(self, table_id: _Optional[str] = ..., after_sequence: _Optional[int] = ..., wait_seconds: _Optional[float] = ..., view_each_move: bool = ...) -> None: ...

class GetViewResponse(_message.Message):
    __slots__ = ("events", "view", "move_views")
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    VIEW_FIELD_NUMBER: _ClassVar[int]
    MOVE_VIEWS_FIELD_NUMBER: _ClassVar[int]
    events: _containers.RepeatedCompositeFieldContainer[_events_pb2.Event]
    view: _view_pb2.View
    move_views: _containers.RepeatedCompositeFieldContainer[_view_pb2.View]
    def __init__(self, events: _Optional[_Iterable[_Union[_events_pb2.Event, _Mapping]]] = ..., view: _Optional[_Union[_view_pb2.View, _Mapping]] = ..., move_views: _Optional[_Iterable[_Union[_view_pb2.View, _Mapping]]] = ...) -> None: ...

class WatchEventsRequest(_message.Message):
    __slots__ = ("table_id", "after_sequence", "view_each_move", "talk", "knows_seatless_talk")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    AFTER_SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    VIEW_EACH_MOVE_FIELD_NUMBER: _ClassVar[int]
    TALK_FIELD_NUMBER: _ClassVar[int]
    KNOWS_SEATLESS_TALK_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    after_sequence: int
    view_each_move: bool
    talk: bool
    knows_seatless_talk: bool
    def __init__(self, table_id: _Optional[str] = ..., after_sequence: _Optional[int] = ..., view_each_move: bool = ..., talk: bool = ..., knows_seatless_talk: bool = ...) -> None: ...

class WatchEventsResponse(_message.Message):
    __slots__ = ("events", "view", "move_views", "talk")
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    VIEW_FIELD_NUMBER: _ClassVar[int]
    MOVE_VIEWS_FIELD_NUMBER: _ClassVar[int]
    TALK_FIELD_NUMBER: _ClassVar[int]
    events: _containers.RepeatedCompositeFieldContainer[_events_pb2.Event]
    view: _view_pb2.View
    move_views: _containers.RepeatedCompositeFieldContainer[_view_pb2.View]
    talk: _containers.RepeatedCompositeFieldContainer[Talk]
    def __init__(self, events: _Optional[_Iterable[_Union[_events_pb2.Event, _Mapping]]] = ..., view: _Optional[_Union[_view_pb2.View, _Mapping]] = ..., move_views: _Optional[_Iterable[_Union[_view_pb2.View, _Mapping]]] = ..., talk: _Optional[_Iterable[_Union[Talk, _Mapping]]] = ...) -> None: ...

class PlayRequest(_message.Message):
    __slots__ = ("table_id", "turn_id", "move", "view_each_move")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    TURN_ID_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    VIEW_EACH_MOVE_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    turn_id: int
    move: _view_pb2.Move
    view_each_move: bool
    def __init__(self, table_id: _Optional[str] = ..., turn_id: _Optional[int] = ..., move: _Optional[_Union[_view_pb2.Move, _Mapping]] = ..., view_each_move: bool = ...) -> None: ...

class PlayResponse(_message.Message):
    __slots__ = ("events", "view", "already_made", "move_views")
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    VIEW_FIELD_NUMBER: _ClassVar[int]
    ALREADY_MADE_FIELD_NUMBER: _ClassVar[int]
    MOVE_VIEWS_FIELD_NUMBER: _ClassVar[int]
    events: _containers.RepeatedCompositeFieldContainer[_events_pb2.Event]
    view: _view_pb2.View
    already_made: bool
    move_views: _containers.RepeatedCompositeFieldContainer[_view_pb2.View]
    def __init__(self, events: _Optional[_Iterable[_Union[_events_pb2.Event, _Mapping]]] = ..., view: _Optional[_Union[_view_pb2.View, _Mapping]] = ..., already_made: bool = ..., move_views: _Optional[_Iterable[_Union[_view_pb2.View, _Mapping]]] = ...) -> None: ...

class GetHintsRequest(_message.Message):
    __slots__ = ("table_id", "search")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    SEARCH_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    search: bool
    def __init__(self, table_id: _Optional[str] = ..., search: bool = ...) -> None: ...

class GetHintsResponse(_message.Message):
    __slots__ = ("moves", "turn_id")
    MOVES_FIELD_NUMBER: _ClassVar[int]
    TURN_ID_FIELD_NUMBER: _ClassVar[int]
    moves: _containers.RepeatedCompositeFieldContainer[_view_pb2.Move]
    turn_id: int
    def __init__(self, moves: _Optional[_Iterable[_Union[_view_pb2.Move, _Mapping]]] = ..., turn_id: _Optional[int] = ...) -> None: ...

class RedealRequest(_message.Message):
    __slots__ = ("table_id", "deal_number", "withdraw")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    DEAL_NUMBER_FIELD_NUMBER: _ClassVar[int]
    WITHDRAW_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    deal_number: int
    withdraw: bool
    def __init__(self, table_id: _Optional[str] = ..., deal_number: _Optional[int] = ..., withdraw: bool = ...) -> None: ...

class RedealResponse(_message.Message):
    __slots__ = ("events", "view")
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    VIEW_FIELD_NUMBER: _ClassVar[int]
    events: _containers.RepeatedCompositeFieldContainer[_events_pb2.Event]
    view: _view_pb2.View
    def __init__(self, events: _Optional[_Iterable[_Union[_events_pb2.Event, _Mapping]]] = ..., view: _Optional[_Union[_view_pb2.View, _Mapping]] = ...) -> None: ...

class NextDealRequest(_message.Message):
    __slots__ = ("table_id", "deal_number")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    DEAL_NUMBER_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    deal_number: int
    def __init__(self, table_id: _Optional[str] = ..., deal_number: _Optional[int] = ...) -> None: ...

class NextDealResponse(_message.Message):
    __slots__ = ("events", "view")
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    VIEW_FIELD_NUMBER: _ClassVar[int]
    events: _containers.RepeatedCompositeFieldContainer[_events_pb2.Event]
    view: _view_pb2.View
    def __init__(self, events: _Optional[_Iterable[_Union[_events_pb2.Event, _Mapping]]] = ..., view: _Optional[_Union[_view_pb2.View, _Mapping]] = ...) -> None: ...

class SetLevelRequest(_message.Message):
    __slots__ = ("table_id", "level")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    level: str
    def __init__(self, table_id: _Optional[str] = ..., level: _Optional[str] = ...) -> None: ...

class SetLevelResponse(_message.Message):
    __slots__ = ("events", "view")
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    VIEW_FIELD_NUMBER: _ClassVar[int]
    events: _containers.RepeatedCompositeFieldContainer[_events_pb2.Event]
    view: _view_pb2.View
    def __init__(self, events: _Optional[_Iterable[_Union[_events_pb2.Event, _Mapping]]] = ..., view: _Optional[_Union[_view_pb2.View, _Mapping]] = ...) -> None: ...

class RematchRequest(_message.Message):
    __slots__ = ("table_id", "deal_number")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    DEAL_NUMBER_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    deal_number: int
    def __init__(self, table_id: _Optional[str] = ..., deal_number: _Optional[int] = ...) -> None: ...

class RematchResponse(_message.Message):
    __slots__ = ("events", "view")
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    VIEW_FIELD_NUMBER: _ClassVar[int]
    events: _containers.RepeatedCompositeFieldContainer[_events_pb2.Event]
    view: _view_pb2.View
    def __init__(self, events: _Optional[_Iterable[_Union[_events_pb2.Event, _Mapping]]] = ..., view: _Optional[_Union[_view_pb2.View, _Mapping]] = ...) -> None: ...

class SayRequest(_message.Message):
    __slots__ = ("table_id", "text", "reaction")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    REACTION_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    text: str
    reaction: str
    def __init__(self, table_id: _Optional[str] = ..., text: _Optional[str] = ..., reaction: _Optional[str] = ...) -> None: ...

class SayResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Talk(_message.Message):
    __slots__ = ("seat", "name", "text", "reaction", "reaction_text", "player_id")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    REACTION_FIELD_NUMBER: _ClassVar[int]
    REACTION_TEXT_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    seat: int
    name: str
    text: str
    reaction: str
    reaction_text: str
    player_id: int
    def __init__(self, seat: _Optional[int] = ..., name: _Optional[str] = ..., text: _Optional[str] = ..., reaction: _Optional[str] = ..., reaction_text: _Optional[str] = ..., player_id: _Optional[int] = ...) -> None: ...

class StartMatchRequest(_message.Message):
    __slots__ = ("table_id",)
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    def __init__(self, table_id: _Optional[str] = ...) -> None: ...

class StartMatchResponse(_message.Message):
    __slots__ = ("events", "view")
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    VIEW_FIELD_NUMBER: _ClassVar[int]
    events: _containers.RepeatedCompositeFieldContainer[_events_pb2.Event]
    view: _view_pb2.View
    def __init__(self, events: _Optional[_Iterable[_Union[_events_pb2.Event, _Mapping]]] = ..., view: _Optional[_Union[_view_pb2.View, _Mapping]] = ...) -> None: ...

class UpdateTableRequest(_message.Message):
    __slots__ = ("table_id", "paused", "hints", "admits_latecomers", "deals", "host", "closed", "pardon")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    PAUSED_FIELD_NUMBER: _ClassVar[int]
    HINTS_FIELD_NUMBER: _ClassVar[int]
    ADMITS_LATECOMERS_FIELD_NUMBER: _ClassVar[int]
    DEALS_FIELD_NUMBER: _ClassVar[int]
    HOST_FIELD_NUMBER: _ClassVar[int]
    CLOSED_FIELD_NUMBER: _ClassVar[int]
    PARDON_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    paused: bool
    hints: bool
    admits_latecomers: bool
    deals: int
    host: int
    closed: bool
    pardon: int
    def __init__(self, table_id: _Optional[str] = ..., paused: bool = ..., hints: bool = ..., admits_latecomers: bool = ..., deals: _Optional[int] = ..., host: _Optional[int] = ..., closed: bool = ..., pardon: _Optional[int] = ...) -> None: ...

class UpdateTableResponse(_message.Message):
    __slots__ = ("events", "view")
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    VIEW_FIELD_NUMBER: _ClassVar[int]
    events: _containers.RepeatedCompositeFieldContainer[_events_pb2.Event]
    view: _view_pb2.View
    def __init__(self, events: _Optional[_Iterable[_Union[_events_pb2.Event, _Mapping]]] = ..., view: _Optional[_Union[_view_pb2.View, _Mapping]] = ...) -> None: ...

class RemovePlayerRequest(_message.Message):
    __slots__ = ("table_id", "player_id")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    player_id: int
    def __init__(self, table_id: _Optional[str] = ..., player_id: _Optional[int] = ...) -> None: ...

class RemovePlayerResponse(_message.Message):
    __slots__ = ("events", "view")
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    VIEW_FIELD_NUMBER: _ClassVar[int]
    events: _containers.RepeatedCompositeFieldContainer[_events_pb2.Event]
    view: _view_pb2.View
    def __init__(self, events: _Optional[_Iterable[_Union[_events_pb2.Event, _Mapping]]] = ..., view: _Optional[_Union[_view_pb2.View, _Mapping]] = ...) -> None: ...

class RecognisePlayerRequest(_message.Message):
    __slots__ = ("table_id", "newcomer_id", "player_id")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    NEWCOMER_ID_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    newcomer_id: int
    player_id: int
    def __init__(self, table_id: _Optional[str] = ..., newcomer_id: _Optional[int] = ..., player_id: _Optional[int] = ...) -> None: ...

class RecognisePlayerResponse(_message.Message):
    __slots__ = ("events", "view")
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    VIEW_FIELD_NUMBER: _ClassVar[int]
    events: _containers.RepeatedCompositeFieldContainer[_events_pb2.Event]
    view: _view_pb2.View
    def __init__(self, events: _Optional[_Iterable[_Union[_events_pb2.Event, _Mapping]]] = ..., view: _Optional[_Union[_view_pb2.View, _Mapping]] = ...) -> None: ...

class GetStandingsRequest(_message.Message):
    __slots__ = ("table_id",)
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    def __init__(self, table_id: _Optional[str] = ...) -> None: ...

class GetStandingsResponse(_message.Message):
    __slots__ = ("standings", "deals", "text")
    STANDINGS_FIELD_NUMBER: _ClassVar[int]
    DEALS_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    standings: _containers.RepeatedCompositeFieldContainer[_standings_pb2.Standing]
    deals: int
    text: str
    def __init__(self, standings: _Optional[_Iterable[_Union[_standings_pb2.Standing, _Mapping]]] = ..., deals: _Optional[int] = ..., text: _Optional[str] = ...) -> None: ...

class GetRecordRequest(_message.Message):
    __slots__ = ("table_id", "page_token", "page_size", "deal_number")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    DEAL_NUMBER_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    page_token: str
    page_size: int
    deal_number: int
    def __init__(self, table_id: _Optional[str] = ..., page_token: _Optional[str] = ..., page_size: _Optional[int] = ..., deal_number: _Optional[int] = ...) -> None: ...

class GetRecordResponse(_message.Message):
    __slots__ = ("text", "next_page_token")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    text: str
    next_page_token: str
    def __init__(self, text: _Optional[str] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ReviewDealRequest(_message.Message):
    __slots__ = ("table_id", "deal_number", "seat", "deal")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    DEAL_NUMBER_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    DEAL_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    deal_number: int
    seat: int
    deal: _study_pb2.DealSource
    def __init__(self, table_id: _Optional[str] = ..., deal_number: _Optional[int] = ..., seat: _Optional[int] = ..., deal: _Optional[_Union[_study_pb2.DealSource, _Mapping]] = ...) -> None: ...

class ReviewDealResponse(_message.Message):
    __slots__ = ("deal_number", "seat", "verdicts", "coins_lost", "coins_lost_ci95", "net", "coins_from_cards", "luck", "summary", "brief")
    DEAL_NUMBER_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    VERDICTS_FIELD_NUMBER: _ClassVar[int]
    COINS_LOST_FIELD_NUMBER: _ClassVar[int]
    COINS_LOST_CI95_FIELD_NUMBER: _ClassVar[int]
    NET_FIELD_NUMBER: _ClassVar[int]
    COINS_FROM_CARDS_FIELD_NUMBER: _ClassVar[int]
    LUCK_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    BRIEF_FIELD_NUMBER: _ClassVar[int]
    deal_number: int
    seat: int
    verdicts: _containers.RepeatedCompositeFieldContainer[_review_pb2.Verdict]
    coins_lost: float
    coins_lost_ci95: float
    net: int
    coins_from_cards: float
    luck: float
    summary: str
    brief: _study_pb2.ReviewSummary
    def __init__(self, deal_number: _Optional[int] = ..., seat: _Optional[int] = ..., verdicts: _Optional[_Iterable[_Union[_review_pb2.Verdict, _Mapping]]] = ..., coins_lost: _Optional[float] = ..., coins_lost_ci95: _Optional[float] = ..., net: _Optional[int] = ..., coins_from_cards: _Optional[float] = ..., luck: _Optional[float] = ..., summary: _Optional[str] = ..., brief: _Optional[_Union[_study_pb2.ReviewSummary, _Mapping]] = ...) -> None: ...

class ReplayScriptRequest(_message.Message):
    __slots__ = ("position", "after_sequence")
    POSITION_FIELD_NUMBER: _ClassVar[int]
    AFTER_SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    position: Position
    after_sequence: int
    def __init__(self, position: _Optional[_Union[Position, _Mapping]] = ..., after_sequence: _Optional[int] = ...) -> None: ...

class ReplayScriptResponse(_message.Message):
    __slots__ = ("events", "deal", "sequence")
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    DEAL_FIELD_NUMBER: _ClassVar[int]
    SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    events: _containers.RepeatedCompositeFieldContainer[_events_pb2.Event]
    deal: _view_pb2.DealView
    sequence: int
    def __init__(self, events: _Optional[_Iterable[_Union[_events_pb2.Event, _Mapping]]] = ..., deal: _Optional[_Union[_view_pb2.DealView, _Mapping]] = ..., sequence: _Optional[int] = ...) -> None: ...

class SuggestMoveRequest(_message.Message):
    __slots__ = ("position", "level", "bot_seed")
    POSITION_FIELD_NUMBER: _ClassVar[int]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    BOT_SEED_FIELD_NUMBER: _ClassVar[int]
    position: Position
    level: str
    bot_seed: str
    def __init__(self, position: _Optional[_Union[Position, _Mapping]] = ..., level: _Optional[str] = ..., bot_seed: _Optional[str] = ...) -> None: ...

class Candidate(_message.Message):
    __slots__ = ("move", "score")
    MOVE_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    move: _view_pb2.Move
    score: float
    def __init__(self, move: _Optional[_Union[_view_pb2.Move, _Mapping]] = ..., score: _Optional[float] = ...) -> None: ...

class SuggestMoveResponse(_message.Message):
    __slots__ = ("move", "seat", "candidates", "unit")
    MOVE_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    CANDIDATES_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    move: _view_pb2.Move
    seat: int
    candidates: _containers.RepeatedCompositeFieldContainer[Candidate]
    unit: str
    def __init__(self, move: _Optional[_Union[_view_pb2.Move, _Mapping]] = ..., seat: _Optional[int] = ..., candidates: _Optional[_Iterable[_Union[Candidate, _Mapping]]] = ..., unit: _Optional[str] = ...) -> None: ...

class GetAdviceRequest(_message.Message):
    __slots__ = ("position", "remembered", "table_id", "at", "move")
    POSITION_FIELD_NUMBER: _ClassVar[int]
    REMEMBERED_FIELD_NUMBER: _ClassVar[int]
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    AT_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    position: Position
    remembered: _review_pb2.RememberedPosition
    table_id: str
    at: _study_pb2.DealMove
    move: _view_pb2.Move
    def __init__(self, position: _Optional[_Union[Position, _Mapping]] = ..., remembered: _Optional[_Union[_review_pb2.RememberedPosition, _Mapping]] = ..., table_id: _Optional[str] = ..., at: _Optional[_Union[_study_pb2.DealMove, _Mapping]] = ..., move: _Optional[_Union[_view_pb2.Move, _Mapping]] = ...) -> None: ...

class GetAdviceResponse(_message.Message):
    __slots__ = ("deal", "verdicts", "asked", "message", "plan", "details", "marking")
    DEAL_FIELD_NUMBER: _ClassVar[int]
    VERDICTS_FIELD_NUMBER: _ClassVar[int]
    ASKED_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    PLAN_FIELD_NUMBER: _ClassVar[int]
    DETAILS_FIELD_NUMBER: _ClassVar[int]
    MARKING_FIELD_NUMBER: _ClassVar[int]
    deal: _view_pb2.DealView
    verdicts: _containers.RepeatedCompositeFieldContainer[_review_pb2.Verdict]
    asked: _review_pb2.Verdict
    message: str
    plan: str
    details: str
    marking: _study_pb2.Marking
    def __init__(self, deal: _Optional[_Union[_view_pb2.DealView, _Mapping]] = ..., verdicts: _Optional[_Iterable[_Union[_review_pb2.Verdict, _Mapping]]] = ..., asked: _Optional[_Union[_review_pb2.Verdict, _Mapping]] = ..., message: _Optional[str] = ..., plan: _Optional[str] = ..., details: _Optional[str] = ..., marking: _Optional[_Union[_study_pb2.Marking, _Mapping]] = ...) -> None: ...
