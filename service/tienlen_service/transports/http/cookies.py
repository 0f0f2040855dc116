"""Keeps the secret of a browser's profile in a cookie.

Safari deletes what a page stores after seven days without a visit, but keeps a server's cookie.
Against cross-site request forgery, the cookie counts only with a header that asks for it, which no
other site can send along with cookies, and only on a request from this server's own page.
"""

from __future__ import annotations

from http.cookies import SimpleCookie
from typing import Any

from starlette.requests import cookie_parser

from tienlen_service.dispatch import PROFILE_HEADER, Call

_LIFETIME = 400 * 86400  # the longest that browsers allow; each GetProfile starts it again


def with_cookie(call: Call, name: str, reply_headers: Any) -> Call:
    """The call with the cookie as its secret. A secret in its reply goes to the cookie instead.

    The name must differ from database to database, as all the ports of a host share cookies.
    """
    if call.headers.get(PROFILE_HEADER) != "cookie":
        return call
    is_own = call.headers.get("sec-fetch-site", "same-origin") == "same-origin"
    sent = cookie_parser(call.headers.get("cookie", "")).get(name, "") if is_own else ""

    async def encode(reply: Any) -> bytes:
        secret = sent if reply.DESCRIPTOR.name == "GetProfileResponse" else ""
        if "secret" in reply.DESCRIPTOR.fields_by_name:
            secret, reply.secret = reply.secret, ""
        if secret and is_own:
            is_secure = call.headers.get("origin", "").startswith("https:")
            reply_headers["set-cookie"] = _set_cookie(name, secret, is_secure)
        return await call.encode(reply)

    return call._replace(headers=call.headers | {PROFILE_HEADER: sent}, encode=encode)


def _set_cookie(name: str, secret: str, is_secure: bool) -> str:
    """With no path, it is sent only with calls, wherever a proxy has mounted them."""
    cookie = SimpleCookie({name: secret})[name]
    cookie["max-age"], cookie["samesite"] = _LIFETIME, "Strict"
    cookie["httponly"], cookie["secure"] = True, is_secure
    return cookie.OutputString()
