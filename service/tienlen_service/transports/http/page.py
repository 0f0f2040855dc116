"""Serves the browser table's files.

They are read and compressed once, at the start. A request then costs the event loop next to
nothing, and its path is only ever a key in a dictionary.
"""

from __future__ import annotations

import gzip
import hashlib
from pathlib import Path
from typing import NamedTuple

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse, Response
from starlette.types import Receive, Scope, Send

import tienlen_service

FOLDER = Path(tienlen_service.__file__).with_name("web")

# Not `mimetypes`, which on Windows reads the registry and may call a script plain text.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
    " connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none';"
    " frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = {
    "content-security-policy": _POLICY,
    "referrer-policy": "no-referrer",  # the page's own address may hold a table's id
    "x-content-type-options": "nosniff",
    "cache-control": "no-cache",  # kept, but checked each time, so an upgrade shows at once
    "vary": "Accept-Encoding",
}


class _File(NamedTuple):
    media_type: str
    plain: bytes
    compressed: bytes
    etag: str


class PageApp:
    def __init__(self, folder: Path = FOLDER) -> None:
        self._files = {
            "/" + path.relative_to(folder).as_posix(): _read(path)
            for path in folder.rglob("*")
            if path.suffix in _TYPES
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._response(scope)(scope, receive, send)

    def _response(self, scope: Scope) -> Response:
        file = self._files.get("/index.html" if scope["path"] == "/" else scope["path"])
        if file is None:
            return PlainTextResponse("There is no such page.\n", 404, _HEADERS)
        if scope["method"] not in ("GET", "HEAD"):
            return PlainTextResponse("A page can only be read.\n", 405, {"allow": "GET, HEAD"})
        asked, headers = Headers(scope=scope), _HEADERS | {"etag": file.etag}
        if file.etag in asked.get("if-none-match", ""):
            return Response(None, 304, headers)
        if "gzip" in asked.get("accept-encoding", ""):
            headers["content-encoding"] = "gzip"
            return Response(file.compressed, 200, headers, file.media_type)
        return Response(file.plain, 200, headers, file.media_type)


def _read(path: Path) -> _File:
    data = path.read_bytes()
    etag = f'W/"{hashlib.sha256(data).hexdigest()[:20]}"'  # weak, as it names both encodings
    return _File(_TYPES[path.suffix], data, gzip.compress(data), etag)
