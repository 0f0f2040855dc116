"""Deletes the profiles, deals and codes that have expired."""

from __future__ import annotations

from tienlen_service.logs import log
from tienlen_service.profiles.deletion import delete_profile
from tienlen_service.settings import DAY_SECONDS, Limits
from tienlen_service.stores import codes, days, history, profiles
from tienlen_service.stores.store import Store
from tienlen_service.tables.hub import Hub

_DEALS_AT_ONCE = 5000


def pause(limits: Limits) -> float:
    """The seconds between two runs of `expire`."""
    return min(min(limits.history_days, limits.profile_days) * DAY_SECONDS / 2, 3600)


async def expire(hub: Hub, store: Store, limits: Limits) -> None:
    now = hub.clock()
    kept_since = now - limits.history_days * DAY_SECONDS
    await store.transact(codes.expire, now)
    await store.transact(days.expire, kept_since)
    while old := await store.query(history.finished_before, kept_since, _DEALS_AT_ONCE):
        await store.delete_each("DELETE FROM tienlen_past_deals WHERE id = ?", old)
    # A profile's last use is written only twice a day, so each is kept for at least a day.
    spans = max(limits.profile_days, 1), max(limits.expire_days, 1)
    unused = await store.query(profiles.unused, *(now - span * DAY_SECONDS for span in spans))
    for profile_id in unused:
        await delete_profile(hub, store, profile_id)
    if unused:
        log("info", "profiles_expired", count=len(unused))
