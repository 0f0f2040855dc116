from tienlen.v1 import study_pb2 as _study_pb2
from tienlen.v1 import view_pb2 as _view_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class CheckMoveRequest(_message.Message):
    __slots__ = ("table_id", "move", "at")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    AT_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    move: _view_pb2.Move
    at: _study_pb2.DealMove
    def __init__(self, table_id: _Optional[str] = ..., move: _Optional[_Union[_view_pb2.Move, _Mapping]] = ..., at: _Optional[_Union[_study_pb2.DealMove, _Mapping]] = ...) -> None: ...

class CheckMoveResponse(_message.Message):
    __slots__ = ("legal", "reason", "message", "name", "turn_id")
    LEGAL_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    TURN_ID_FIELD_NUMBER: _ClassVar[int]
    legal: bool
    reason: str
    message: str
    name: str
    turn_id: int
    def __init__(self, legal: bool = ..., reason: _Optional[str] = ..., message: _Optional[str] = ..., name: _Optional[str] = ..., turn_id: _Optional[int] = ...) -> None: ...

class GetRulesRequest(_message.Message):
    __slots__ = ("rules",)
    RULES_FIELD_NUMBER: _ClassVar[int]
    rules: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, rules: _Optional[_Iterable[str]] = ...) -> None: ...

class GetRulesResponse(_message.Message):
    __slots__ = ("rules", "seats", "topics", "house_rules", "prices", "tips", "presets", "lessons")
    RULES_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    TOPICS_FIELD_NUMBER: _ClassVar[int]
    HOUSE_RULES_FIELD_NUMBER: _ClassVar[int]
    PRICES_FIELD_NUMBER: _ClassVar[int]
    TIPS_FIELD_NUMBER: _ClassVar[int]
    PRESETS_FIELD_NUMBER: _ClassVar[int]
    LESSONS_FIELD_NUMBER: _ClassVar[int]
    rules: _containers.RepeatedScalarFieldContainer[str]
    seats: int
    topics: _containers.RepeatedCompositeFieldContainer[Topic]
    house_rules: _containers.RepeatedCompositeFieldContainer[HouseRule]
    prices: _containers.RepeatedCompositeFieldContainer[Price]
    tips: _containers.RepeatedScalarFieldContainer[str]
    presets: _containers.RepeatedCompositeFieldContainer[Preset]
    lessons: _containers.RepeatedCompositeFieldContainer[Lesson]
    def __init__(self, rules: _Optional[_Iterable[str]] = ..., seats: _Optional[int] = ..., topics: _Optional[_Iterable[_Union[Topic, _Mapping]]] = ..., house_rules: _Optional[_Iterable[_Union[HouseRule, _Mapping]]] = ..., prices: _Optional[_Iterable[_Union[Price, _Mapping]]] = ..., tips: _Optional[_Iterable[str]] = ..., presets: _Optional[_Iterable[_Union[Preset, _Mapping]]] = ..., lessons: _Optional[_Iterable[_Union[Lesson, _Mapping]]] = ...) -> None: ...

class Lesson(_message.Message):
    __slots__ = ("title", "examples")
    TITLE_FIELD_NUMBER: _ClassVar[int]
    EXAMPLES_FIELD_NUMBER: _ClassVar[int]
    title: str
    examples: _containers.RepeatedCompositeFieldContainer[Example]
    def __init__(self, title: _Optional[str] = ..., examples: _Optional[_Iterable[_Union[Example, _Mapping]]] = ...) -> None: ...

class Example(_message.Message):
    __slots__ = ("cards", "text", "table", "refused")
    CARDS_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    TABLE_FIELD_NUMBER: _ClassVar[int]
    REFUSED_FIELD_NUMBER: _ClassVar[int]
    cards: _containers.RepeatedScalarFieldContainer[str]
    text: str
    table: _containers.RepeatedScalarFieldContainer[str]
    refused: bool
    def __init__(self, cards: _Optional[_Iterable[str]] = ..., text: _Optional[str] = ..., table: _Optional[_Iterable[str]] = ..., refused: bool = ...) -> None: ...

class Preset(_message.Message):
    __slots__ = ("name", "title", "vietnamese", "meaning", "house_rules")
    NAME_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    VIETNAMESE_FIELD_NUMBER: _ClassVar[int]
    MEANING_FIELD_NUMBER: _ClassVar[int]
    HOUSE_RULES_FIELD_NUMBER: _ClassVar[int]
    name: str
    title: str
    vietnamese: str
    meaning: str
    house_rules: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, name: _Optional[str] = ..., title: _Optional[str] = ..., vietnamese: _Optional[str] = ..., meaning: _Optional[str] = ..., house_rules: _Optional[_Iterable[str]] = ...) -> None: ...

class Topic(_message.Message):
    __slots__ = ("title", "text")
    TITLE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    title: str
    text: str
    def __init__(self, title: _Optional[str] = ..., text: _Optional[str] = ...) -> None: ...

class HouseRule(_message.Message):
    __slots__ = ("name", "title", "vietnamese", "meaning", "excludes", "in_force")
    NAME_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    VIETNAMESE_FIELD_NUMBER: _ClassVar[int]
    MEANING_FIELD_NUMBER: _ClassVar[int]
    EXCLUDES_FIELD_NUMBER: _ClassVar[int]
    IN_FORCE_FIELD_NUMBER: _ClassVar[int]
    name: str
    title: str
    vietnamese: str
    meaning: str
    excludes: _containers.RepeatedScalarFieldContainer[str]
    in_force: bool
    def __init__(self, name: _Optional[str] = ..., title: _Optional[str] = ..., vietnamese: _Optional[str] = ..., meaning: _Optional[str] = ..., excludes: _Optional[_Iterable[str]] = ..., in_force: bool = ...) -> None: ...

class Price(_message.Message):
    __slots__ = ("name", "title", "vietnamese", "meaning", "coins", "standard", "lowest", "highest", "in_force", "applies")
    NAME_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    VIETNAMESE_FIELD_NUMBER: _ClassVar[int]
    MEANING_FIELD_NUMBER: _ClassVar[int]
    COINS_FIELD_NUMBER: _ClassVar[int]
    STANDARD_FIELD_NUMBER: _ClassVar[int]
    LOWEST_FIELD_NUMBER: _ClassVar[int]
    HIGHEST_FIELD_NUMBER: _ClassVar[int]
    IN_FORCE_FIELD_NUMBER: _ClassVar[int]
    APPLIES_FIELD_NUMBER: _ClassVar[int]
    name: str
    title: str
    vietnamese: str
    meaning: str
    coins: int
    standard: int
    lowest: int
    highest: int
    in_force: bool
    applies: bool
    def __init__(self, name: _Optional[str] = ..., title: _Optional[str] = ..., vietnamese: _Optional[str] = ..., meaning: _Optional[str] = ..., coins: _Optional[int] = ..., standard: _Optional[int] = ..., lowest: _Optional[int] = ..., highest: _Optional[int] = ..., in_force: bool = ..., applies: bool = ...) -> None: ...

class GetInvitationRequest(_message.Message):
    __slots__ = ("table_id", "page_url")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_URL_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    page_url: str
    def __init__(self, table_id: _Optional[str] = ..., page_url: _Optional[str] = ...) -> None: ...

class GetInvitationResponse(_message.Message):
    __slots__ = ("url", "qr_rows", "local_only")
    URL_FIELD_NUMBER: _ClassVar[int]
    QR_ROWS_FIELD_NUMBER: _ClassVar[int]
    LOCAL_ONLY_FIELD_NUMBER: _ClassVar[int]
    url: str
    qr_rows: _containers.RepeatedScalarFieldContainer[str]
    local_only: bool
    def __init__(self, url: _Optional[str] = ..., qr_rows: _Optional[_Iterable[str]] = ..., local_only: bool = ...) -> None: ...
