import datetime

from google.protobuf import timestamp_pb2 as _timestamp_pb2
from tienlen.v1 import study_pb2 as _study_pb2
from tienlen.v1 import view_pb2 as _view_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Rating(_message.Message):
    __slots__ = ("points", "margin", "provisional", "text")
    POINTS_FIELD_NUMBER: _ClassVar[int]
    MARGIN_FIELD_NUMBER: _ClassVar[int]
    PROVISIONAL_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    points: int
    margin: int
    provisional: bool
    text: str
    def __init__(self, points: _Optional[int] = ..., margin: _Optional[int] = ..., provisional: bool = ..., text: _Optional[str] = ...) -> None: ...

class Profile(_message.Message):
    __slots__ = ("id", "name", "is_bot", "deals", "rated_deals", "rating")
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    IS_BOT_FIELD_NUMBER: _ClassVar[int]
    DEALS_FIELD_NUMBER: _ClassVar[int]
    RATED_DEALS_FIELD_NUMBER: _ClassVar[int]
    RATING_FIELD_NUMBER: _ClassVar[int]
    id: str
    name: str
    is_bot: bool
    deals: int
    rated_deals: int
    rating: Rating
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., is_bot: bool = ..., deals: _Optional[int] = ..., rated_deals: _Optional[int] = ..., rating: _Optional[_Union[Rating, _Mapping]] = ...) -> None: ...

class GetClubRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class GetClubResponse(_message.Message):
    __slots__ = ("members_only", "rules", "history_days", "marks", "grpc_port", "http_port")
    MEMBERS_ONLY_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    HISTORY_DAYS_FIELD_NUMBER: _ClassVar[int]
    MARKS_FIELD_NUMBER: _ClassVar[int]
    GRPC_PORT_FIELD_NUMBER: _ClassVar[int]
    HTTP_PORT_FIELD_NUMBER: _ClassVar[int]
    members_only: bool
    rules: _containers.RepeatedScalarFieldContainer[str]
    history_days: float
    marks: _containers.RepeatedCompositeFieldContainer[Mark]
    grpc_port: int
    http_port: int
    def __init__(self, members_only: bool = ..., rules: _Optional[_Iterable[str]] = ..., history_days: _Optional[float] = ..., marks: _Optional[_Iterable[_Union[Mark, _Mapping]]] = ..., grpc_port: _Optional[int] = ..., http_port: _Optional[int] = ...) -> None: ...

class Mark(_message.Message):
    __slots__ = ("level", "points", "name")
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    level: str
    points: int
    name: str
    def __init__(self, level: _Optional[str] = ..., points: _Optional[int] = ..., name: _Optional[str] = ...) -> None: ...

class CreateProfileRequest(_message.Message):
    __slots__ = ("request_id", "name", "device_name", "is_bot", "invitation")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    DEVICE_NAME_FIELD_NUMBER: _ClassVar[int]
    IS_BOT_FIELD_NUMBER: _ClassVar[int]
    INVITATION_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    name: str
    device_name: str
    is_bot: bool
    invitation: str
    def __init__(self, request_id: _Optional[str] = ..., name: _Optional[str] = ..., device_name: _Optional[str] = ..., is_bot: bool = ..., invitation: _Optional[str] = ...) -> None: ...

class CreateProfileResponse(_message.Message):
    __slots__ = ("profile", "secret")
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    SECRET_FIELD_NUMBER: _ClassVar[int]
    profile: Profile
    secret: str
    def __init__(self, profile: _Optional[_Union[Profile, _Mapping]] = ..., secret: _Optional[str] = ...) -> None: ...

class GetProfileRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Device(_message.Message):
    __slots__ = ("id", "name", "added", "last_seen", "current")
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    ADDED_FIELD_NUMBER: _ClassVar[int]
    LAST_SEEN_FIELD_NUMBER: _ClassVar[int]
    CURRENT_FIELD_NUMBER: _ClassVar[int]
    id: str
    name: str
    added: _timestamp_pb2.Timestamp
    last_seen: _timestamp_pb2.Timestamp
    current: bool
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., added: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., last_seen: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., current: bool = ...) -> None: ...

class GetProfileResponse(_message.Message):
    __slots__ = ("profile", "devices", "has_recovery")
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    DEVICES_FIELD_NUMBER: _ClassVar[int]
    HAS_RECOVERY_FIELD_NUMBER: _ClassVar[int]
    profile: Profile
    devices: _containers.RepeatedCompositeFieldContainer[Device]
    has_recovery: bool
    def __init__(self, profile: _Optional[_Union[Profile, _Mapping]] = ..., devices: _Optional[_Iterable[_Union[Device, _Mapping]]] = ..., has_recovery: bool = ...) -> None: ...

class RenameProfileRequest(_message.Message):
    __slots__ = ("name",)
    NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    def __init__(self, name: _Optional[str] = ...) -> None: ...

class RenameProfileResponse(_message.Message):
    __slots__ = ("profile",)
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    profile: Profile
    def __init__(self, profile: _Optional[_Union[Profile, _Mapping]] = ...) -> None: ...

class CreateCodeRequest(_message.Message):
    __slots__ = ("recovery", "page_url")
    RECOVERY_FIELD_NUMBER: _ClassVar[int]
    PAGE_URL_FIELD_NUMBER: _ClassVar[int]
    recovery: bool
    page_url: str
    def __init__(self, recovery: bool = ..., page_url: _Optional[str] = ...) -> None: ...

class CreateCodeResponse(_message.Message):
    __slots__ = ("code", "link", "qr_rows", "expires")
    CODE_FIELD_NUMBER: _ClassVar[int]
    LINK_FIELD_NUMBER: _ClassVar[int]
    QR_ROWS_FIELD_NUMBER: _ClassVar[int]
    EXPIRES_FIELD_NUMBER: _ClassVar[int]
    code: str
    link: str
    qr_rows: _containers.RepeatedScalarFieldContainer[str]
    expires: _timestamp_pb2.Timestamp
    def __init__(self, code: _Optional[str] = ..., link: _Optional[str] = ..., qr_rows: _Optional[_Iterable[str]] = ..., expires: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class CheckCodeRequest(_message.Message):
    __slots__ = ("code",)
    CODE_FIELD_NUMBER: _ClassVar[int]
    code: str
    def __init__(self, code: _Optional[str] = ...) -> None: ...

class CheckCodeResponse(_message.Message):
    __slots__ = ("profile", "current", "current_would_be_lost")
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    CURRENT_FIELD_NUMBER: _ClassVar[int]
    CURRENT_WOULD_BE_LOST_FIELD_NUMBER: _ClassVar[int]
    profile: Profile
    current: Profile
    current_would_be_lost: bool
    def __init__(self, profile: _Optional[_Union[Profile, _Mapping]] = ..., current: _Optional[_Union[Profile, _Mapping]] = ..., current_would_be_lost: bool = ...) -> None: ...

class AdoptProfileRequest(_message.Message):
    __slots__ = ("request_id", "code", "device_name", "replaces")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    CODE_FIELD_NUMBER: _ClassVar[int]
    DEVICE_NAME_FIELD_NUMBER: _ClassVar[int]
    REPLACES_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    code: str
    device_name: str
    replaces: str
    def __init__(self, request_id: _Optional[str] = ..., code: _Optional[str] = ..., device_name: _Optional[str] = ..., replaces: _Optional[str] = ...) -> None: ...

class AdoptProfileResponse(_message.Message):
    __slots__ = ("profile", "secret")
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    SECRET_FIELD_NUMBER: _ClassVar[int]
    profile: Profile
    secret: str
    def __init__(self, profile: _Optional[_Union[Profile, _Mapping]] = ..., secret: _Optional[str] = ...) -> None: ...

class SignOutRequest(_message.Message):
    __slots__ = ("device_id",)
    DEVICE_ID_FIELD_NUMBER: _ClassVar[int]
    device_id: str
    def __init__(self, device_id: _Optional[str] = ...) -> None: ...

class SignOutResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ExportProfileRequest(_message.Message):
    __slots__ = ("page_token",)
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_token: str
    def __init__(self, page_token: _Optional[str] = ...) -> None: ...

class ExportProfileResponse(_message.Message):
    __slots__ = ("text", "next_page_token")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    text: str
    next_page_token: str
    def __init__(self, text: _Optional[str] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class DeleteProfileRequest(_message.Message):
    __slots__ = ("profile_id",)
    PROFILE_ID_FIELD_NUMBER: _ClassVar[int]
    profile_id: str
    def __init__(self, profile_id: _Optional[str] = ...) -> None: ...

class DeleteProfileResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ListSeatsRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ListSeatsResponse(_message.Message):
    __slots__ = ("views", "changed")
    VIEWS_FIELD_NUMBER: _ClassVar[int]
    CHANGED_FIELD_NUMBER: _ClassVar[int]
    views: _containers.RepeatedCompositeFieldContainer[_view_pb2.View]
    changed: _containers.RepeatedCompositeFieldContainer[_timestamp_pb2.Timestamp]
    def __init__(self, views: _Optional[_Iterable[_Union[_view_pb2.View, _Mapping]]] = ..., changed: _Optional[_Iterable[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]]] = ...) -> None: ...

class ClaimSeatRequest(_message.Message):
    __slots__ = ("table_id",)
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    def __init__(self, table_id: _Optional[str] = ...) -> None: ...

class ClaimSeatResponse(_message.Message):
    __slots__ = ("token",)
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    token: str
    def __init__(self, token: _Optional[str] = ...) -> None: ...

class ListDealsRequest(_message.Message):
    __slots__ = ("page_size", "page_token", "records")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    RECORDS_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    records: bool
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., records: bool = ...) -> None: ...

class PastDeal(_message.Message):
    __slots__ = ("id", "finished", "kind", "rules", "seat", "names", "bots", "place", "net", "rating_change", "record", "text", "is_bot", "review", "shared")
    ID_FIELD_NUMBER: _ClassVar[int]
    FINISHED_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    NAMES_FIELD_NUMBER: _ClassVar[int]
    BOTS_FIELD_NUMBER: _ClassVar[int]
    PLACE_FIELD_NUMBER: _ClassVar[int]
    NET_FIELD_NUMBER: _ClassVar[int]
    RATING_CHANGE_FIELD_NUMBER: _ClassVar[int]
    RECORD_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    IS_BOT_FIELD_NUMBER: _ClassVar[int]
    REVIEW_FIELD_NUMBER: _ClassVar[int]
    SHARED_FIELD_NUMBER: _ClassVar[int]
    id: int
    finished: _timestamp_pb2.Timestamp
    kind: str
    rules: _containers.RepeatedScalarFieldContainer[str]
    seat: int
    names: _containers.RepeatedScalarFieldContainer[str]
    bots: _containers.RepeatedScalarFieldContainer[str]
    place: int
    net: int
    rating_change: int
    record: str
    text: str
    is_bot: _containers.RepeatedScalarFieldContainer[bool]
    review: _study_pb2.ReviewSummary
    shared: bool
    def __init__(self, id: _Optional[int] = ..., finished: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., kind: _Optional[str] = ..., rules: _Optional[_Iterable[str]] = ..., seat: _Optional[int] = ..., names: _Optional[_Iterable[str]] = ..., bots: _Optional[_Iterable[str]] = ..., place: _Optional[int] = ..., net: _Optional[int] = ..., rating_change: _Optional[int] = ..., record: _Optional[str] = ..., text: _Optional[str] = ..., is_bot: _Optional[_Iterable[bool]] = ..., review: _Optional[_Union[_study_pb2.ReviewSummary, _Mapping]] = ..., shared: bool = ...) -> None: ...

class ListDealsResponse(_message.Message):
    __slots__ = ("deals", "next_page_token")
    DEALS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    deals: _containers.RepeatedCompositeFieldContainer[PastDeal]
    next_page_token: str
    def __init__(self, deals: _Optional[_Iterable[_Union[PastDeal, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class GetStatisticsRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Tally(_message.Message):
    __slots__ = ("deals", "net", "places", "chops", "chopped", "freezes", "frozen", "instant_wins", "level", "level_name")
    DEALS_FIELD_NUMBER: _ClassVar[int]
    NET_FIELD_NUMBER: _ClassVar[int]
    PLACES_FIELD_NUMBER: _ClassVar[int]
    CHOPS_FIELD_NUMBER: _ClassVar[int]
    CHOPPED_FIELD_NUMBER: _ClassVar[int]
    FREEZES_FIELD_NUMBER: _ClassVar[int]
    FROZEN_FIELD_NUMBER: _ClassVar[int]
    INSTANT_WINS_FIELD_NUMBER: _ClassVar[int]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    LEVEL_NAME_FIELD_NUMBER: _ClassVar[int]
    deals: int
    net: int
    places: _containers.RepeatedScalarFieldContainer[int]
    chops: int
    chopped: int
    freezes: int
    frozen: int
    instant_wins: int
    level: str
    level_name: str
    def __init__(self, deals: _Optional[int] = ..., net: _Optional[int] = ..., places: _Optional[_Iterable[int]] = ..., chops: _Optional[int] = ..., chopped: _Optional[int] = ..., freezes: _Optional[int] = ..., frozen: _Optional[int] = ..., instant_wins: _Optional[int] = ..., level: _Optional[str] = ..., level_name: _Optional[str] = ...) -> None: ...

class DayRating(_message.Message):
    __slots__ = ("day", "rating")
    DAY_FIELD_NUMBER: _ClassVar[int]
    RATING_FIELD_NUMBER: _ClassVar[int]
    day: str
    rating: Rating
    def __init__(self, day: _Optional[str] = ..., rating: _Optional[_Union[Rating, _Mapping]] = ...) -> None: ...

class GetStatisticsResponse(_message.Message):
    __slots__ = ("total", "levels", "winnings", "ratings")
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    LEVELS_FIELD_NUMBER: _ClassVar[int]
    WINNINGS_FIELD_NUMBER: _ClassVar[int]
    RATINGS_FIELD_NUMBER: _ClassVar[int]
    total: Tally
    levels: _containers.RepeatedCompositeFieldContainer[Tally]
    winnings: _containers.RepeatedScalarFieldContainer[int]
    ratings: _containers.RepeatedCompositeFieldContainer[DayRating]
    def __init__(self, total: _Optional[_Union[Tally, _Mapping]] = ..., levels: _Optional[_Iterable[_Union[Tally, _Mapping]]] = ..., winnings: _Optional[_Iterable[int]] = ..., ratings: _Optional[_Iterable[_Union[DayRating, _Mapping]]] = ...) -> None: ...

class GetRankingRequest(_message.Message):
    __slots__ = ("since", "page_size", "page_token")
    SINCE_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    since: str
    page_size: int
    page_token: str
    def __init__(self, since: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class Ranked(_message.Message):
    __slots__ = ("rank", "profile", "deals", "coins_per_deal")
    RANK_FIELD_NUMBER: _ClassVar[int]
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    DEALS_FIELD_NUMBER: _ClassVar[int]
    COINS_PER_DEAL_FIELD_NUMBER: _ClassVar[int]
    rank: int
    profile: Profile
    deals: int
    coins_per_deal: float
    def __init__(self, rank: _Optional[int] = ..., profile: _Optional[_Union[Profile, _Mapping]] = ..., deals: _Optional[int] = ..., coins_per_deal: _Optional[float] = ...) -> None: ...

class GetRankingResponse(_message.Message):
    __slots__ = ("ranking", "next_page_token", "own")
    RANKING_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    OWN_FIELD_NUMBER: _ClassVar[int]
    ranking: _containers.RepeatedCompositeFieldContainer[Ranked]
    next_page_token: str
    own: Ranked
    def __init__(self, ranking: _Optional[_Iterable[_Union[Ranked, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., own: _Optional[_Union[Ranked, _Mapping]] = ...) -> None: ...

class GetDailyRequest(_message.Message):
    __slots__ = ("day",)
    DAY_FIELD_NUMBER: _ClassVar[int]
    day: str
    def __init__(self, day: _Optional[str] = ...) -> None: ...

class DailyResult(_message.Message):
    __slots__ = ("rank", "profile", "net", "nets")
    RANK_FIELD_NUMBER: _ClassVar[int]
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    NET_FIELD_NUMBER: _ClassVar[int]
    NETS_FIELD_NUMBER: _ClassVar[int]
    rank: int
    profile: Profile
    net: int
    nets: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, rank: _Optional[int] = ..., profile: _Optional[_Union[Profile, _Mapping]] = ..., net: _Optional[int] = ..., nets: _Optional[_Iterable[int]] = ...) -> None: ...

class GetDailyResponse(_message.Message):
    __slots__ = ("day", "ends", "deals", "own_nets", "table_id", "results", "expert_nets", "expert_pending", "share_text")
    DAY_FIELD_NUMBER: _ClassVar[int]
    ENDS_FIELD_NUMBER: _ClassVar[int]
    DEALS_FIELD_NUMBER: _ClassVar[int]
    OWN_NETS_FIELD_NUMBER: _ClassVar[int]
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    EXPERT_NETS_FIELD_NUMBER: _ClassVar[int]
    EXPERT_PENDING_FIELD_NUMBER: _ClassVar[int]
    SHARE_TEXT_FIELD_NUMBER: _ClassVar[int]
    day: str
    ends: _timestamp_pb2.Timestamp
    deals: int
    own_nets: _containers.RepeatedScalarFieldContainer[int]
    table_id: str
    results: _containers.RepeatedCompositeFieldContainer[DailyResult]
    expert_nets: _containers.RepeatedScalarFieldContainer[int]
    expert_pending: bool
    share_text: str
    def __init__(self, day: _Optional[str] = ..., ends: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., deals: _Optional[int] = ..., own_nets: _Optional[_Iterable[int]] = ..., table_id: _Optional[str] = ..., results: _Optional[_Iterable[_Union[DailyResult, _Mapping]]] = ..., expert_nets: _Optional[_Iterable[int]] = ..., expert_pending: bool = ..., share_text: _Optional[str] = ...) -> None: ...
