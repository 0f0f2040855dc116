import datetime

from google.protobuf import timestamp_pb2 as _timestamp_pb2
from tienlen.v1 import events_pb2 as _events_pb2
from tienlen.v1 import view_pb2 as _view_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class DealSource(_message.Message):
    __slots__ = ("past_deal_id", "share_key", "table_id", "record", "deal_number", "seat")
    PAST_DEAL_ID_FIELD_NUMBER: _ClassVar[int]
    SHARE_KEY_FIELD_NUMBER: _ClassVar[int]
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    RECORD_FIELD_NUMBER: _ClassVar[int]
    DEAL_NUMBER_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    past_deal_id: int
    share_key: str
    table_id: str
    record: str
    deal_number: int
    seat: int
    def __init__(self, past_deal_id: _Optional[int] = ..., share_key: _Optional[str] = ..., table_id: _Optional[str] = ..., record: _Optional[str] = ..., deal_number: _Optional[int] = ..., seat: _Optional[int] = ...) -> None: ...

class DealMove(_message.Message):
    __slots__ = ("deal", "move_number")
    DEAL_FIELD_NUMBER: _ClassVar[int]
    MOVE_NUMBER_FIELD_NUMBER: _ClassVar[int]
    deal: DealSource
    move_number: int
    def __init__(self, deal: _Optional[_Union[DealSource, _Mapping]] = ..., move_number: _Optional[int] = ...) -> None: ...

class Step(_message.Message):
    __slots__ = ("events", "deal", "hands")
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    DEAL_FIELD_NUMBER: _ClassVar[int]
    HANDS_FIELD_NUMBER: _ClassVar[int]
    events: _containers.RepeatedCompositeFieldContainer[_events_pb2.Event]
    deal: _view_pb2.DealView
    hands: _containers.RepeatedCompositeFieldContainer[_events_pb2.Cards]
    def __init__(self, events: _Optional[_Iterable[_Union[_events_pb2.Event, _Mapping]]] = ..., deal: _Optional[_Union[_view_pb2.DealView, _Mapping]] = ..., hands: _Optional[_Iterable[_Union[_events_pb2.Cards, _Mapping]]] = ...) -> None: ...

class Replay(_message.Message):
    __slots__ = ("seat", "players", "rules", "steps", "record", "rules_text")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    RECORD_FIELD_NUMBER: _ClassVar[int]
    RULES_TEXT_FIELD_NUMBER: _ClassVar[int]
    seat: int
    players: _containers.RepeatedCompositeFieldContainer[_view_pb2.Player]
    rules: _containers.RepeatedScalarFieldContainer[str]
    steps: _containers.RepeatedCompositeFieldContainer[Step]
    record: str
    rules_text: str
    def __init__(self, seat: _Optional[int] = ..., players: _Optional[_Iterable[_Union[_view_pb2.Player, _Mapping]]] = ..., rules: _Optional[_Iterable[str]] = ..., steps: _Optional[_Iterable[_Union[Step, _Mapping]]] = ..., record: _Optional[str] = ..., rules_text: _Optional[str] = ...) -> None: ...

class GetDealRequest(_message.Message):
    __slots__ = ("deal",)
    DEAL_FIELD_NUMBER: _ClassVar[int]
    deal: DealSource
    def __init__(self, deal: _Optional[_Union[DealSource, _Mapping]] = ...) -> None: ...

class GetDealResponse(_message.Message):
    __slots__ = ("replay", "deal_numbers", "past_deal_id", "shared", "finished")
    REPLAY_FIELD_NUMBER: _ClassVar[int]
    DEAL_NUMBERS_FIELD_NUMBER: _ClassVar[int]
    PAST_DEAL_ID_FIELD_NUMBER: _ClassVar[int]
    SHARED_FIELD_NUMBER: _ClassVar[int]
    FINISHED_FIELD_NUMBER: _ClassVar[int]
    replay: Replay
    deal_numbers: _containers.RepeatedScalarFieldContainer[int]
    past_deal_id: int
    shared: bool
    finished: _timestamp_pb2.Timestamp
    def __init__(self, replay: _Optional[_Union[Replay, _Mapping]] = ..., deal_numbers: _Optional[_Iterable[int]] = ..., past_deal_id: _Optional[int] = ..., shared: bool = ..., finished: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class ReviewSummary(_message.Message):
    __slots__ = ("mistakes", "coins_lost", "text")
    MISTAKES_FIELD_NUMBER: _ClassVar[int]
    COINS_LOST_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    mistakes: int
    coins_lost: float
    text: str
    def __init__(self, mistakes: _Optional[int] = ..., coins_lost: _Optional[float] = ..., text: _Optional[str] = ...) -> None: ...

class AskTutorRequest(_message.Message):
    __slots__ = ("table_id", "move")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    move: _view_pb2.Move
    def __init__(self, table_id: _Optional[str] = ..., move: _Optional[_Union[_view_pb2.Move, _Mapping]] = ...) -> None: ...

class AskTutorResponse(_message.Message):
    __slots__ = ("warning", "turn_id")
    WARNING_FIELD_NUMBER: _ClassVar[int]
    TURN_ID_FIELD_NUMBER: _ClassVar[int]
    warning: str
    turn_id: int
    def __init__(self, warning: _Optional[str] = ..., turn_id: _Optional[int] = ...) -> None: ...

class Marking(_message.Message):
    __slots__ = ("correct", "best", "headline", "explanation", "plan")
    CORRECT_FIELD_NUMBER: _ClassVar[int]
    BEST_FIELD_NUMBER: _ClassVar[int]
    HEADLINE_FIELD_NUMBER: _ClassVar[int]
    EXPLANATION_FIELD_NUMBER: _ClassVar[int]
    PLAN_FIELD_NUMBER: _ClassVar[int]
    correct: bool
    best: _view_pb2.Move
    headline: str
    explanation: str
    plan: str
    def __init__(self, correct: bool = ..., best: _Optional[_Union[_view_pb2.Move, _Mapping]] = ..., headline: _Optional[str] = ..., explanation: _Optional[str] = ..., plan: _Optional[str] = ...) -> None: ...

class ShareDealRequest(_message.Message):
    __slots__ = ("past_deal_id", "move_number", "page_url")
    PAST_DEAL_ID_FIELD_NUMBER: _ClassVar[int]
    MOVE_NUMBER_FIELD_NUMBER: _ClassVar[int]
    PAGE_URL_FIELD_NUMBER: _ClassVar[int]
    past_deal_id: int
    move_number: int
    page_url: str
    def __init__(self, past_deal_id: _Optional[int] = ..., move_number: _Optional[int] = ..., page_url: _Optional[str] = ...) -> None: ...

class ShareDealResponse(_message.Message):
    __slots__ = ("share_key", "link", "qr_rows")
    SHARE_KEY_FIELD_NUMBER: _ClassVar[int]
    LINK_FIELD_NUMBER: _ClassVar[int]
    QR_ROWS_FIELD_NUMBER: _ClassVar[int]
    share_key: str
    link: str
    qr_rows: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, share_key: _Optional[str] = ..., link: _Optional[str] = ..., qr_rows: _Optional[_Iterable[str]] = ...) -> None: ...

class WithdrawShareRequest(_message.Message):
    __slots__ = ("past_deal_id",)
    PAST_DEAL_ID_FIELD_NUMBER: _ClassVar[int]
    past_deal_id: int
    def __init__(self, past_deal_id: _Optional[int] = ...) -> None: ...

class WithdrawShareResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Theme(_message.Message):
    __slots__ = ("name", "title")
    NAME_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    name: str
    title: str
    def __init__(self, name: _Optional[str] = ..., title: _Optional[str] = ...) -> None: ...

class GetDrillsRequest(_message.Message):
    __slots__ = ("prepare", "rules")
    PREPARE_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    prepare: bool
    rules: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, prepare: bool = ..., rules: _Optional[_Iterable[str]] = ...) -> None: ...

class GetDrillsResponse(_message.Message):
    __slots__ = ("due", "waiting", "next_due", "themes")
    DUE_FIELD_NUMBER: _ClassVar[int]
    WAITING_FIELD_NUMBER: _ClassVar[int]
    NEXT_DUE_FIELD_NUMBER: _ClassVar[int]
    THEMES_FIELD_NUMBER: _ClassVar[int]
    due: int
    waiting: int
    next_due: _timestamp_pb2.Timestamp
    themes: _containers.RepeatedCompositeFieldContainer[Theme]
    def __init__(self, due: _Optional[int] = ..., waiting: _Optional[int] = ..., next_due: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., themes: _Optional[_Iterable[_Union[Theme, _Mapping]]] = ...) -> None: ...

class NextDrillRequest(_message.Message):
    __slots__ = ("theme", "skip_ids", "rules")
    THEME_FIELD_NUMBER: _ClassVar[int]
    SKIP_IDS_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    theme: str
    skip_ids: _containers.RepeatedScalarFieldContainer[str]
    rules: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, theme: _Optional[str] = ..., skip_ids: _Optional[_Iterable[str]] = ..., rules: _Optional[_Iterable[str]] = ...) -> None: ...

class NextDrillResponse(_message.Message):
    __slots__ = ("drill_id", "origin", "origin_text", "replay", "due")
    DRILL_ID_FIELD_NUMBER: _ClassVar[int]
    ORIGIN_FIELD_NUMBER: _ClassVar[int]
    ORIGIN_TEXT_FIELD_NUMBER: _ClassVar[int]
    REPLAY_FIELD_NUMBER: _ClassVar[int]
    DUE_FIELD_NUMBER: _ClassVar[int]
    drill_id: str
    origin: str
    origin_text: str
    replay: Replay
    due: int
    def __init__(self, drill_id: _Optional[str] = ..., origin: _Optional[str] = ..., origin_text: _Optional[str] = ..., replay: _Optional[_Union[Replay, _Mapping]] = ..., due: _Optional[int] = ...) -> None: ...

class AnswerDrillRequest(_message.Message):
    __slots__ = ("drill_id", "move")
    DRILL_ID_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    drill_id: str
    move: _view_pb2.Move
    def __init__(self, drill_id: _Optional[str] = ..., move: _Optional[_Union[_view_pb2.Move, _Mapping]] = ...) -> None: ...

class AnswerDrillResponse(_message.Message):
    __slots__ = ("marking", "theme", "return_text", "due")
    MARKING_FIELD_NUMBER: _ClassVar[int]
    THEME_FIELD_NUMBER: _ClassVar[int]
    RETURN_TEXT_FIELD_NUMBER: _ClassVar[int]
    DUE_FIELD_NUMBER: _ClassVar[int]
    marking: Marking
    theme: Theme
    return_text: str
    due: int
    def __init__(self, marking: _Optional[_Union[Marking, _Mapping]] = ..., theme: _Optional[_Union[Theme, _Mapping]] = ..., return_text: _Optional[str] = ..., due: _Optional[int] = ...) -> None: ...

class GetProgressRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class LossRate(_message.Message):
    __slots__ = ("name", "level", "coins")
    NAME_FIELD_NUMBER: _ClassVar[int]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    COINS_FIELD_NUMBER: _ClassVar[int]
    name: str
    level: str
    coins: float
    def __init__(self, name: _Optional[str] = ..., level: _Optional[str] = ..., coins: _Optional[float] = ...) -> None: ...

class ResultSplit(_message.Message):
    __slots__ = ("cards", "mistakes", "luck", "net", "text")
    CARDS_FIELD_NUMBER: _ClassVar[int]
    MISTAKES_FIELD_NUMBER: _ClassVar[int]
    LUCK_FIELD_NUMBER: _ClassVar[int]
    NET_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    cards: float
    mistakes: float
    luck: float
    net: float
    text: str
    def __init__(self, cards: _Optional[float] = ..., mistakes: _Optional[float] = ..., luck: _Optional[float] = ..., net: _Optional[float] = ..., text: _Optional[str] = ...) -> None: ...

class MistakeKind(_message.Message):
    __slots__ = ("code", "name", "times", "coins", "theme")
    CODE_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    TIMES_FIELD_NUMBER: _ClassVar[int]
    COINS_FIELD_NUMBER: _ClassVar[int]
    THEME_FIELD_NUMBER: _ClassVar[int]
    code: str
    name: str
    times: int
    coins: float
    theme: str
    def __init__(self, code: _Optional[str] = ..., name: _Optional[str] = ..., times: _Optional[int] = ..., coins: _Optional[float] = ..., theme: _Optional[str] = ...) -> None: ...

class GetProgressResponse(_message.Message):
    __slots__ = ("losses", "not_reviewed", "trend", "trend_text", "rates", "split", "kinds")
    LOSSES_FIELD_NUMBER: _ClassVar[int]
    NOT_REVIEWED_FIELD_NUMBER: _ClassVar[int]
    TREND_FIELD_NUMBER: _ClassVar[int]
    TREND_TEXT_FIELD_NUMBER: _ClassVar[int]
    RATES_FIELD_NUMBER: _ClassVar[int]
    SPLIT_FIELD_NUMBER: _ClassVar[int]
    KINDS_FIELD_NUMBER: _ClassVar[int]
    losses: _containers.RepeatedScalarFieldContainer[float]
    not_reviewed: int
    trend: _containers.RepeatedScalarFieldContainer[float]
    trend_text: str
    rates: _containers.RepeatedCompositeFieldContainer[LossRate]
    split: ResultSplit
    kinds: _containers.RepeatedCompositeFieldContainer[MistakeKind]
    def __init__(self, losses: _Optional[_Iterable[float]] = ..., not_reviewed: _Optional[int] = ..., trend: _Optional[_Iterable[float]] = ..., trend_text: _Optional[str] = ..., rates: _Optional[_Iterable[_Union[LossRate, _Mapping]]] = ..., split: _Optional[_Union[ResultSplit, _Mapping]] = ..., kinds: _Optional[_Iterable[_Union[MistakeKind, _Mapping]]] = ...) -> None: ...
