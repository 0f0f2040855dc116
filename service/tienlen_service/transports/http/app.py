"""The web application: who may ask, and whether a request is a call or a file of the page."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from starlette.middleware.cors import CORSMiddleware
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from tienlen_service.dispatch import PROFILE_HEADER, TOKEN_HEADER, Method
from tienlen_service.settings import Settings, is_loopback, parse_host_name
from tienlen_service.transports.http import connect
from tienlen_service.transports.http.page import PageApp
from tienlen_service.transports.http.refusals import ExplainedRefusals

# What the clients of both protocols send, and read, beyond what browsers always allow.
_REQUEST_HEADERS = (
    *("authorization", "connect-protocol-version", "connect-timeout-ms"),
    *("grpc-timeout", "x-grpc-web", "x-user-agent", PROFILE_HEADER, TOKEN_HEADER),
)
_REPLY_HEADERS = ("grpc-status", "grpc-message", "grpc-status-details-bin")
_PREFLIGHT_SECONDS = 7200  # the longest that Chromium accepts


def web_app(
    methods: list[Method], cookie_name: str, is_healthy: Callable[[], bool], settings: Settings
) -> ASGIApp:
    app = _Router(methods, cookie_name, is_healthy, settings)
    if not settings.allow_origins:
        # No form can send a call's content type, so a browser sends a preflight, which fails.
        return app
    return CORSMiddleware(
        app,
        allow_origins=settings.allow_origins,
        allow_methods=["POST"],
        allow_headers=_REQUEST_HEADERS,
        expose_headers=_REPLY_HEADERS,
        allow_private_network=True,
        max_age=_PREFLIGHT_SECONDS,
    )


class _Router:
    def __init__(
        self,
        methods: list[Method],
        cookie_name: str,
        is_healthy: Callable[[], bool],
        settings: Settings,
    ) -> None:
        calls: Any = connect.ConnectApp(methods, cookie_name, settings.limits.max_message_bytes)
        self._calls = ExplainedRefusals(calls, methods)
        self._page, self._is_healthy = PageApp(), is_healthy
        self._checks_host = is_loopback(settings.host) or bool(settings.allow_hosts)
        self._hosts = {settings.host.lower(), *settings.allow_hosts}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # connectrpc takes a header that is not UTF-8, such as another program's cookie, for a
        # fault of the server. To HTTP, such bytes are Latin-1.
        scope["headers"] = [
            (name, raw.decode("latin-1").encode()) for name, raw in scope["headers"]
        ]
        await self._route(scope)(scope, receive, send)

    def _route(self, scope: Scope) -> Any:
        if scope["path"] == "/healthz":  # under any name, since a monitor may know only an address
            return self._health(scope["method"])
        headers = dict(reversed(scope["headers"]))
        if self._checks_host and not self._is_own(headers.get(b"host", b"").decode(), scope):
            return PlainTextResponse("This server has no such name: see --allow-host.\n", 421)
        if not scope["path"].startswith(connect.PATH):
            return self._page
        if headers.get(b"content-type", b"").partition(b"+")[0] == b"application/grpc":
            return PlainTextResponse("gRPC itself is served on the other port.\n", 415)
        return self._calls

    def _health(self, method: str) -> Response:
        if method not in ("GET", "HEAD"):
            return PlainTextResponse("The health can only be read.\n", 405, {"allow": "GET, HEAD"})
        text, status = ("SERVING\n", 200) if self._is_healthy() else ("NOT_SERVING\n", 503)
        return PlainTextResponse(text, status, {"cache-control": "no-store"})

    def _is_own(self, host: str, scope: Scope) -> bool:
        """Guards against DNS rebinding, in which a site points its own name at this machine."""
        try:
            name = parse_host_name(host)
        except ValueError:
            return False
        return name in self._hosts or name == scope["server"][0] or is_loopback(name)
