"""Identifies the caller, and refuses one who is banned, signed out or not a member."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from tienlen.wording.language import tr
from tienlen_service.callers import (
    DEVICE_TOKEN_PREFIX,
    MEMBERS_ONLY,
    SIGNED_OUT,
    Caller,
    Login,
    current_caller,
    no_such_profile,
)
from tienlen_service.refusals import Refusal
from tienlen_service.settings import DAY_SECONDS
from tienlen_service.stores import devices, profiles
from tienlen_service.stores.errors import StorageError
from tienlen_service.stores.store import Store
from tienlen_service.tables.hub import Hub

CHECK_SECONDS = 0.5
_CACHE_SECONDS = 3600
_MOST_CACHED = 50_000

# Anyone may make these, even on a members-only server, and a dead secret is then ignored.
_OPEN_CALLS = frozenset({"GetClub", "CreateProfile", "CheckCode", "AdoptProfile"})
_CALLS_OF_THE_BANNED = frozenset({"GetClub", "ExportProfile", "DeleteProfile"})


class Gate:
    """Caches logins, since every move needs one.

    A revocation on any server starts a new epoch, which empties the cache and has each open stream
    checked again.
    """

    def __init__(self, hub: Hub, store: Store) -> None:
        self._hub, self._store = hub, store
        self._logins: dict[tuple[str, bool], Login] = {}
        self._epoch, self._epoch_began, self._last_revocation = 0, hub.clock(), ""
        self._streams: dict[Caller, Callable[[], None]] = {}

    async def admit(self, call: str, request: Any, token: str | None, secret: str) -> Caller:
        caller = await self._identified(token, secret)
        is_open = call in _OPEN_CALLS or (call == "GetDeal" and request.deal.HasField("share_key"))
        logins = list(filter(None, (caller.device, caller.seat)))
        if any(login.is_banned for login in logins) and call not in _CALLS_OF_THE_BANNED:
            raise banned()
        if secret and not (caller.device or is_open):
            raise no_such_profile()
        if self._hub.club.members_only and not (logins or is_open):
            raise Refusal("profile_needed", tr(MEMBERS_ONLY), cause="members_only")
        return caller

    @contextmanager
    def streaming(self, wake: Callable[[], None]) -> Iterator[None]:
        """If the caller's logins end during the block, sets `caller.ended` and calls `wake`."""
        caller = current_caller.get()
        if caller.device or caller.seat:
            self._streams[caller] = wake
        try:
            yield
        finally:
            self._streams.pop(caller, None)

    async def check(self) -> None:
        """Notices revocations. It runs on a timer, and at once after a call that makes one."""
        latest, now = await self._store.query(profiles.last_revocation), self._hub.clock()
        is_stale = now > self._epoch_began + _CACHE_SECONDS or len(self._logins) > _MOST_CACHED
        if latest != self._last_revocation or is_stale:
            self._last_revocation, self._epoch_began, self._logins = latest, now, {}
            self._epoch += 1
        for caller in [one for one in self._streams if one.checked_at != self._epoch]:
            fresh = await self._identified(caller.token, caller.secret)
            caller.checked_at = fresh.checked_at
            if any(login and login.is_banned for login in (fresh.device, fresh.seat)):
                caller.ended = banned()
            elif caller.device and not fresh.device:
                caller.ended = no_such_profile()
            elif caller.seat and not fresh.seat:
                caller.ended = Refusal("bad_token", SIGNED_OUT, cause="signed_out")
            if caller.ended and caller in self._streams:
                self._streams[caller]()

    async def _identified(self, token: str | None, secret: str) -> Caller:
        caller = Caller(secret, token, checked_at=self._epoch)
        if secret:
            caller.device = await self._login(secret, is_token=False)
        if token and token.startswith(DEVICE_TOKEN_PREFIX):
            caller.seat = await self._login(token, is_token=True)
        return caller

    async def _login(self, secret: str, is_token: bool) -> Login | None:
        cache = self._logins  # a revocation during the query replaces it, and so drops this login
        if login := cache.get((secret, is_token)):
            return login
        found = await self._store.query(devices.by_token if is_token else devices.by_secret, secret)
        if found is None:
            return None
        (login, seen), now = found, self._hub.clock()
        cache[secret, is_token] = login
        if seen < now - DAY_SECONDS / 2:
            with suppress(StorageError):  # a full disk can still be read
                await self._store.transact(devices.mark_seen, login, now)
        return login


def banned() -> Refusal:
    return Refusal("banned", tr("the operator has banned this profile"))
