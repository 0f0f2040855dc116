"""Which proxies are believed, and warnings about one that is set up wrongly."""

from __future__ import annotations

import math
import time
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from typing import Any

from starlette.types import Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from tienlen_service.logs import log
from tienlen_service.settings import Settings, is_loopback

_REPEAT_SECONDS = 3600
_WARNINGS = {
    "no_forwarded_address": "a trusted proxy sent no X-Forwarded-For, so its clients are not"
    " limited one by one, and each can name any address: have the proxy set that header",
    "untrusted_proxy": "a proxy on this machine sent X-Forwarded-For, which is ignored, so its"
    " clients are not limited one by one: see --trusted-proxy",
}


def _trusted_networks(settings: Settings) -> list[IPv4Network | IPv6Network]:
    """A server that listens on `::` sees an IPv4 proxy at an IPv4-mapped address."""
    networks = [ip_network(one) for one in settings.trusted_proxies]
    return networks + [
        IPv6Network(f"::ffff:{one.network_address}/{96 + one.prefixlen}")
        for one in networks
        if one.version == 4
    ]


class BehindProxies:
    """Gives a request the client and the scheme that a trusted proxy names."""

    def __init__(self, app: Any, settings: Settings) -> None:
        self._trusted = _trusted_networks(settings)
        self._app: Any = ProxyHeadersMiddleware(app, [str(one) for one in self._trusted])
        self._warned_at: dict[str, float] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Only calls are checked, since a health check may come straight from the proxy's machine.
        if scope["method"] == "POST" and scope["client"]:
            peer = scope["client"][0]
            if fault := self._fault(peer, dict(scope["headers"])):
                self._warn(fault, peer)
        await self._app(scope, receive, send)

    def _fault(self, peer: str, headers: dict[bytes, bytes]) -> str | None:
        is_forwarded = bool(headers.get(b"x-forwarded-for"))
        if not any(ip_address(peer) in network for network in self._trusted):
            return "untrusted_proxy" if is_forwarded and is_loopback(peer) else None
        return None if is_forwarded else "no_forwarded_address"

    def _warn(self, event: str, proxy: str) -> None:
        if time.monotonic() > self._warned_at.get(event, -math.inf) + _REPEAT_SECONDS:
            self._warned_at[event] = time.monotonic()
            log("warning", event, proxy=proxy, message=_WARNINGS[event])
