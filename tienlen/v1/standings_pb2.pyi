from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable
from typing import ClassVar as _ClassVar, Optional as _Optional

DESCRIPTOR: _descriptor.FileDescriptor

class Standing(_message.Message):
    __slots__ = ("rank", "seat", "name", "bot", "net", "coins", "places", "chops", "chopped", "running_net", "seated", "text", "inherited", "refills", "balance_text")
    RANK_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    BOT_FIELD_NUMBER: _ClassVar[int]
    NET_FIELD_NUMBER: _ClassVar[int]
    COINS_FIELD_NUMBER: _ClassVar[int]
    PLACES_FIELD_NUMBER: _ClassVar[int]
    CHOPS_FIELD_NUMBER: _ClassVar[int]
    CHOPPED_FIELD_NUMBER: _ClassVar[int]
    RUNNING_NET_FIELD_NUMBER: _ClassVar[int]
    SEATED_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    INHERITED_FIELD_NUMBER: _ClassVar[int]
    REFILLS_FIELD_NUMBER: _ClassVar[int]
    BALANCE_TEXT_FIELD_NUMBER: _ClassVar[int]
    rank: int
    seat: int
    name: str
    bot: str
    net: int
    coins: int
    places: _containers.RepeatedScalarFieldContainer[int]
    chops: int
    chopped: int
    running_net: _containers.RepeatedScalarFieldContainer[int]
    seated: bool
    text: str
    inherited: int
    refills: int
    balance_text: str
    def __init__(self, rank: _Optional[int] = ..., seat: _Optional[int] = ..., name: _Optional[str] = ..., bot: _Optional[str] = ..., net: _Optional[int] = ..., coins: _Optional[int] = ..., places: _Optional[_Iterable[int]] = ..., chops: _Optional[int] = ..., chopped: _Optional[int] = ..., running_net: _Optional[_Iterable[int]] = ..., seated: bool = ..., text: _Optional[str] = ..., inherited: _Optional[int] = ..., refills: _Optional[int] = ..., balance_text: _Optional[str] = ...) -> None: ...
