from tienlen.v1 import view_pb2 as _view_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class MoveValue(_message.Message):
    __slots__ = ("move", "coins", "ci95")
    MOVE_FIELD_NUMBER: _ClassVar[int]
    COINS_FIELD_NUMBER: _ClassVar[int]
    CI95_FIELD_NUMBER: _ClassVar[int]
    move: _view_pb2.Move
    coins: float
    ci95: float
    def __init__(self, move: _Optional[_Union[_view_pb2.Move, _Mapping]] = ..., coins: _Optional[float] = ..., ci95: _Optional[float] = ...) -> None: ...

class Figure(_message.Message):
    __slots__ = ("what", "played", "best")
    WHAT_FIELD_NUMBER: _ClassVar[int]
    PLAYED_FIELD_NUMBER: _ClassVar[int]
    BEST_FIELD_NUMBER: _ClassVar[int]
    what: str
    played: float
    best: float
    def __init__(self, what: _Optional[str] = ..., played: _Optional[float] = ..., best: _Optional[float] = ...) -> None: ...

class Explanation(_message.Message):
    __slots__ = ("code", "message", "cards", "seat", "figures", "details")
    CODE_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    CARDS_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    FIGURES_FIELD_NUMBER: _ClassVar[int]
    DETAILS_FIELD_NUMBER: _ClassVar[int]
    code: str
    message: str
    cards: _containers.RepeatedScalarFieldContainer[str]
    seat: int
    figures: _containers.RepeatedCompositeFieldContainer[Figure]
    details: str
    def __init__(self, code: _Optional[str] = ..., message: _Optional[str] = ..., cards: _Optional[_Iterable[str]] = ..., seat: _Optional[int] = ..., figures: _Optional[_Iterable[_Union[Figure, _Mapping]]] = ..., details: _Optional[str] = ...) -> None: ...

class Verdict(_message.Message):
    __slots__ = ("move_number", "position", "played", "best", "loss", "loss_ci95", "mistake", "repeat_of")
    MOVE_NUMBER_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    PLAYED_FIELD_NUMBER: _ClassVar[int]
    BEST_FIELD_NUMBER: _ClassVar[int]
    LOSS_FIELD_NUMBER: _ClassVar[int]
    LOSS_CI95_FIELD_NUMBER: _ClassVar[int]
    MISTAKE_FIELD_NUMBER: _ClassVar[int]
    REPEAT_OF_FIELD_NUMBER: _ClassVar[int]
    move_number: int
    position: _view_pb2.DealView
    played: MoveValue
    best: MoveValue
    loss: float
    loss_ci95: float
    mistake: Explanation
    repeat_of: int
    def __init__(self, move_number: _Optional[int] = ..., position: _Optional[_Union[_view_pb2.DealView, _Mapping]] = ..., played: _Optional[_Union[MoveValue, _Mapping]] = ..., best: _Optional[_Union[MoveValue, _Mapping]] = ..., loss: _Optional[float] = ..., loss_ci95: _Optional[float] = ..., mistake: _Optional[_Union[Explanation, _Mapping]] = ..., repeat_of: _Optional[int] = ...) -> None: ...

class RememberedPosition(_message.Message):
    __slots__ = ("rules", "hand", "counts", "beat", "by", "passed", "gone")
    RULES_FIELD_NUMBER: _ClassVar[int]
    HAND_FIELD_NUMBER: _ClassVar[int]
    COUNTS_FIELD_NUMBER: _ClassVar[int]
    BEAT_FIELD_NUMBER: _ClassVar[int]
    BY_FIELD_NUMBER: _ClassVar[int]
    PASSED_FIELD_NUMBER: _ClassVar[int]
    GONE_FIELD_NUMBER: _ClassVar[int]
    rules: _containers.RepeatedScalarFieldContainer[str]
    hand: _containers.RepeatedScalarFieldContainer[str]
    counts: _containers.RepeatedScalarFieldContainer[int]
    beat: _containers.RepeatedScalarFieldContainer[str]
    by: int
    passed: _containers.RepeatedScalarFieldContainer[int]
    gone: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, rules: _Optional[_Iterable[str]] = ..., hand: _Optional[_Iterable[str]] = ..., counts: _Optional[_Iterable[int]] = ..., beat: _Optional[_Iterable[str]] = ..., by: _Optional[int] = ..., passed: _Optional[_Iterable[int]] = ..., gone: _Optional[_Iterable[str]] = ...) -> None: ...
