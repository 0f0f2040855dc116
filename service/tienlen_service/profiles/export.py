"""All that the server holds on a profile, as JSON objects, but for the hashes of secrets."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import UTC, datetime

from tienlen.rating import Rating
from tienlen_service.profiles.records import record_of
from tienlen_service.stores import codes, days, devices, profiles, ratings, seats, study
from tienlen_service.stores.database import Database
from tienlen_service.stores.history import OwnDeal

Facts = dict[str, object]


def profile_facts(db: Database, profile_id: str) -> list[Facts]:
    """All but the deals."""
    return list(_profile_facts(db, profile_id))


def deal_facts(own: OwnDeal) -> Facts:
    result = own.outcome.results[-1]
    return {
        "type": "deal",
        "id": own.number,
        "finished": timestamp(own.deal.finished),
        "kind": own.deal.kind,
        "seat": own.seat,
        "place": result.place,
        "net": result.net,
        "rating_change": own.rating_change,
        "record": record_of(own),
    }


def summary(profile: profiles.Profile) -> Facts:
    return {
        "id": profile.id,
        "name": profile.name,
        "is_bot": bool(profile.is_bot),
        "banned": bool(profile.banned),
        "created": timestamp(profile.created),
        "last_seen": timestamp(profile.seen),
        "deals": profile.deals,
        "rated_deals": profile.rated_deals,
        "rated_net": profile.rated_net,
        "rating": profile.rating.shown if profile.rated_deals else None,
    }


def timestamp(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%dT%H:%M:%SZ}"


def _profile_facts(db: Database, profile_id: str) -> Iterator[Facts]:
    own = summary(profile := profiles.get(db, profile_id))
    yield {
        "type": "profile",
        "format": 1,
        **own,
        "has_recovery": codes.has_recovery(db, profile_id),
    }
    for device in devices.of_profile(db, profile_id):
        times = {"added": timestamp(device.added), "last_seen": timestamp(device.seen)}
        yield {"type": "device", "id": device.id, "name": device.name, **times}
    for seat in seats.of_profile(db, profile_id):
        yield {"type": "table", "id": seat.table_id, "seated": bool(seat.listed)}
    for day, rating in ratings.by_day(db, profile_id):
        yield {"type": "rating", "day": day, **_rating(rating)}
    for day, nets in days.attempts_of(db, profile_id):
        yield {"type": "daily", "day": day, "nets": nets}
    everything = profile_id, 0, profile.deals
    for number, (release, mistakes, split) in study.reviews_between(db, *everything).items():
        found = {"mistakes": [one._asdict() for one in mistakes], "split": split._asdict()}
        yield {"type": "review", "deal": number, "release": release, **found}
    for number in sorted(study.shared_between(db, *everything)):
        yield {"type": "share", "deal": number}
    for drill in study.all_drills(db, profile_id):
        yield {"type": "drill", **drill._asdict(), "due": drill.due and timestamp(drill.due)}


def _rating(rating: Rating) -> Facts:
    return {"points": rating.shown, "margin": rating.margin, "provisional": rating.is_provisional}
