"""The client's calls over the Connect protocol, in binary.

connectrpc's own client refuses a self-signed certificate even when told to trust it, and ignores
Ctrl-C during a call. So this uses urllib3.
"""

from __future__ import annotations

import base64
import json
import socket
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from urllib.parse import unquote
from urllib.request import getproxies, proxy_bypass

import urllib3
from google.protobuf.any_pb2 import Any as Packed
from google.protobuf.message import DecodeError
from google.protobuf.message_factory import GetMessageClass
from urllib3.connection import HTTPConnection

from tienlen.errors import IllegalMove
from tienlen.v1.game_service_pb2 import DESCRIPTOR
from tienlen.wording.language import tr
from tienlen_service.address import Address
from tienlen_service.client import errors
from tienlen_service.refusals import Refusal

_SERVICE = DESCRIPTOR.services_by_name["GameService"]
_UNARY, _STREAMING = "application/proto", "application/connect+proto"
_ENVELOPE = struct.Struct(">BI")  # flags, and the length of the message that follows
_END_OF_STREAM = 2
_LARGEST_REPLY = 4 << 20  # as in gRPC
_CONNECT_SECONDS = 20
# TCP keepalive, to notice a server that has vanished while its stream was silent.
_KEEPALIVE = {"TCP_KEEPIDLE": 10, "TCP_KEEPALIVE": 10, "TCP_KEEPINTVL": 5, "TCP_KEEPCNT": 2}
_SOCKET_OPTIONS = [
    *HTTPConnection.default_socket_options,
    (socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1),
    *(
        (socket.IPPROTO_TCP, getattr(socket, k), v)
        for k, v in _KEEPALIVE.items()
        if k in dir(socket)
    ),
]


class ConnectChannel:
    def __init__(self, address: Address, tls_ca: str | None) -> None:
        if tls_ca is not None:
            errors.check_certificate(tls_ca)
        self._address, self._pool = address, _pool(address, tls_ca)
        self._streams: set[urllib3.BaseHTTPResponse] = set()
        self._is_closed = False
        self._headers = {"accept-encoding": "gzip"}
        if address.login:  # in UTF-8, as browsers send it
            login = base64.b64encode(address.login.encode()).decode()
            self._headers["authorization"] = f"Basic {login}"

    def call(self, name: str, request: Any, headers: dict[str, str], timeout: float) -> Any:
        limit = urllib3.Timeout(total=timeout)
        with self._post(name, _UNARY, request.SerializeToString(), headers, limit) as response:
            return _reply(name, _read(response, _LARGEST_REPLY + 1))

    def stream(self, name: str, request: Any, headers: dict[str, str]) -> Iterator[Any]:
        body = _ENVELOPE.pack(0, request.ByteSize()) + request.SerializeToString()
        limit = urllib3.Timeout(connect=_CONNECT_SECONDS, read=None)
        headers = headers | {"accept-encoding": "identity"}  # or a proxy might hold messages back
        with self._post(name, _STREAMING, body, headers, limit) as response:
            self._streams.add(response)
            try:
                while not self._is_closed:
                    flags, length = _ENVELOPE.unpack(response.read(_ENVELOPE.size))
                    data = _read(response, length)
                    if len(data) < length:
                        return
                    if flags & _END_OF_STREAM:
                        if error := _raised_error(data, "error"):
                            raise error
                        return
                    yield _reply(name, data)
            except (urllib3.exceptions.ProtocolError, struct.error):
                return  # the other end has closed the connection
            finally:
                self._streams.discard(response)

    def close(self) -> None:
        self._is_closed = True
        for response in list(self._streams):
            with suppress(OSError, ValueError, RuntimeError):  # it has just ended
                response.shutdown()
        self._pool.clear()

    @contextmanager
    def _post(
        self, name: str, kind: str, body: bytes, headers: dict[str, str], limit: urllib3.Timeout
    ) -> Iterator[urllib3.BaseHTTPResponse]:
        """It follows no redirect, which would take the secrets to another address."""
        url = f"{self._address}/{_SERVICE.full_name}/{name}"
        headers = self._headers | {"content-type": kind, "connect-protocol-version": "1"} | headers
        options: dict[str, Any] = {"retries": False, "redirect": False, "preload_content": False}
        try:
            with self._pool.request(
                "POST", url, body=body, headers=headers, timeout=limit, **options
            ) as response:
                if response.status != 200 or response.headers.get("content-type") != kind:
                    raise self._failure(response)
                yield response
        except (urllib3.exceptions.HTTPError, OSError) as error:
            if_closed = tr("it closed the connection (is that the page's address?)")
            cause = errors.connection_cause(repr(error), if_closed)
            raise errors.unreachable(str(self._address), cause) from None

    def _failure(self, response: urllib3.BaseHTTPResponse) -> Refusal | IllegalMove:
        address, status = str(self._address), response.status
        data, cause = response.read(_LARGEST_REPLY), f"{status} {response.reason}"
        if raised := _raised_error(data):
            return raised
        if status in (408, 429, 500) or status > 501:  # a proxy, whose server is away
            return errors.unreachable(address, cause)
        if status == 401 and self._address.login is None:
            scheme, _, rest = address.partition("://")
            example = f"{scheme}://USER:PASSWORD@{rest}"
            cause = tr("it asks for a password: write the address as {example}", example=example)
        elif status == 401:
            cause = tr("the user or the password is wrong")
        elif location := response.get_redirect_location():
            cause = tr("it has moved to {address}", address=location.partition("/tienlen.v1.")[0])
        elif status in (200, 404, 405):
            cause = tr("no tienlen server that knows this call is at that address")
        codes = {401: "unauthenticated", 403: "permission_denied", 413: "resource_exhausted"}
        code = errors.UNIMPLEMENTED if status in (404, 501) else codes.get(status, "bad_reply")
        return errors.refused(code, address, cause)


def _pool(address: Address, tls_ca: str | None) -> urllib3.PoolManager:
    """Goes through the proxy of `http_proxy` or `https_proxy`, as gRPC does."""
    options: dict[str, Any] = {"ca_certs": tls_ca, "socket_options": _SOCKET_OPTIONS}
    proxy = getproxies().get(address.scheme)
    if not proxy or address.is_on_local_network or proxy_bypass(address.host):
        return urllib3.PoolManager(**options)
    try:
        url = urllib3.util.parse_url(proxy if "://" in proxy else f"http://{proxy}")
        headers = urllib3.make_headers(proxy_basic_auth=url.auth and unquote(url.auth))
        return urllib3.ProxyManager(str(url._replace(auth=None)), proxy_headers=headers, **options)
    except ValueError:  # its text may hold a password
        variable = f"{address.scheme}_proxy"
        raise Refusal("bad_request", f"{variable} is not an http or https address") from None


def _read(response: urllib3.BaseHTTPResponse, most: int) -> bytes:
    data = response.read(min(most, _LARGEST_REPLY + 1))
    if len(data) > _LARGEST_REPLY:
        raise errors.bad_reply(OverflowError())
    return data


def _reply(name: str, data: bytes) -> Any:
    try:
        return GetMessageClass(_SERVICE.methods_by_name[name].output_type).FromString(data)
    except DecodeError as error:
        raise errors.bad_reply(error) from None


def _raised_error(data: bytes, member: str | None = None) -> Refusal | IllegalMove | None:
    """What our server raised, from Connect's JSON for an error or from that member of it."""
    try:
        error = json.loads(data)[member] if member else json.loads(data)
        details = [
            Packed(type_url=f"/{one['type']}", value=base64.b64decode(one["value"] + "=="))
            for one in error["details"]
        ]
        return errors.raised_error(str(error.get("message", "")), details)
    except (ValueError, LookupError, TypeError, RecursionError, DecodeError):
        return None
