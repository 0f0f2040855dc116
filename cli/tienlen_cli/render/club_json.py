"""What a server remembers, as the objects of `--json`."""

from __future__ import annotations

from google.protobuf.timestamp_pb2 import Timestamp

from tienlen.v1 import profile_pb2 as pb
from tienlen_service.wire import optional

Json = dict[str, object]


def profile_json(profile: pb.Profile) -> Json:
    counts = {"deals": profile.deals, "rated_deals": profile.rated_deals}
    return _identity(profile) | counts | rating_json(profile)


def rating_json(profile: pb.Profile) -> Json:
    rating = profile.rating
    fields = {"rating": rating.points, "margin": rating.margin, "provisional": rating.provisional}
    return dict(fields) if profile.HasField("rating") else dict.fromkeys(fields)


def ranked_json(one: pb.Ranked) -> Json:
    figures = {"rank": one.rank, "deals": one.deals, "coins_per_deal": one.coins_per_deal}
    return _identity(one.profile) | rating_json(one.profile) | figures


def daily_json(day: pb.GetDailyResponse) -> Json:
    ranking = [
        _identity(one.profile) | {"rank": one.rank, "net": one.net, "nets": list(one.nets)}
        for one in day.results
    ]
    return {"day": day.day, "ranking": ranking, "expert": list(day.expert_nets)}


def device_json(device: pb.Device) -> Json:
    times = {"added": _time(device.added), "last_seen": _time(device.last_seen)}
    return {"id": device.id, "name": device.name, "current": device.current, **times}


def seats_json(seats: pb.ListSeatsResponse) -> list[Json]:
    return [
        {"table": view.table_id, "kind": view.kind, "changed": _time(changed)}
        for view, changed in zip(seats.views, seats.changed, strict=True)
    ]


def past_deal_json(deal: pb.PastDeal) -> Json:
    return {
        "id": deal.id,
        "finished": _time(deal.finished),
        "kind": deal.kind,
        "rules": list(deal.rules),
        "seat": deal.seat,
        "names": list(deal.names),
        "bots": [bot or None for bot in deal.bots],
        "is_bot": list(deal.is_bot),
        "place": deal.place,
        "net": deal.net,
        "rating_change": optional(deal, "rating_change"),
    }


def _identity(profile: pb.Profile) -> Json:
    return {"id": profile.id, "name": profile.name, "is_bot": profile.is_bot}


def _time(when: Timestamp) -> str:
    return Timestamp(seconds=when.seconds).ToJsonString()
