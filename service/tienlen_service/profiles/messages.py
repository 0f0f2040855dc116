"""Profiles and ratings as messages."""

from __future__ import annotations

from google.protobuf.timestamp_pb2 import Timestamp

from tienlen.rating import Rating
from tienlen.v1 import profile_pb2 as pb
from tienlen.wording.names import translated
from tienlen.wording.rating import rating_text
from tienlen_service.stores.profiles import Profile
from tienlen_service.wire import words


def write_profile(profile: Profile) -> pb.Profile:
    return pb.Profile(
        id=profile.id,
        name=translated(profile.name),
        is_bot=bool(profile.is_bot),
        deals=profile.deals,
        rated_deals=profile.rated_deals,
        rating=write_rating(profile.rating) if profile.rated_deals else None,
    )


def write_rating(rating: Rating) -> pb.Rating:
    text = rating_text(rating) if words.wanted.get() else ""
    return pb.Rating(
        points=rating.shown, margin=rating.margin, provisional=rating.is_provisional, text=text
    )


def write_time(seconds: float) -> Timestamp:
    return Timestamp(seconds=int(seconds))
