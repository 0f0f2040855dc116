"""The limit on each client's calls: a token bucket for each address."""

from __future__ import annotations

import ipaddress
import time
from functools import lru_cache

from tienlen_service.refusals import Refusal
from tienlen_service.settings import BURST_SECONDS, DEFAULT_RATE, ip_of

_THIS_MACHINE = "loopback"
_UNKNOWN = "unknown"


class RateLimit:
    def __init__(self, rate: float | None) -> None:
        self._exempt = _THIS_MACHINE if rate is None else None
        self._rate = rate or DEFAULT_RATE
        self._full_at: dict[str, float] = {}  # when each client's bucket will be full again

    def charge(self, address: str, cost: float) -> None:
        client = client_of(address)
        if client == self._exempt:
            return
        now = time.monotonic()
        seconds = min(cost / self._rate, BURST_SECONDS)  # so that any one call can be made
        backlog = max(self._full_at.get(client, now) - now, 0) + seconds
        if backlog > BURST_SECONDS:
            message = f"too many calls: a client may make {self._rate:g} a second"
            raise Refusal("rate_limited", message, backlog - BURST_SECONDS, limit=f"{self._rate:g}")
        self._full_at[client] = now + backlog

    async def forget_idle(self) -> None:
        now = time.monotonic()
        self._full_at = {client: at for client, at in self._full_at.items() if at > now}


@lru_cache(maxsize=8192)
def client_of(address: str) -> str:
    """Whose bucket an IP address draws on. One IPv6 household has a whole /64.

    Addresses that cannot be parsed share one bucket, which is never exempt.
    """
    ip = ip_of(address.partition("%")[0])
    if ip is None:
        return _UNKNOWN
    if ip.is_loopback:
        return _THIS_MACHINE
    return str(ip if ip.version == 4 else ipaddress.ip_network((ip, 64), False))
