"""Reads a failed call as the error that the server raised, or as the client's own error."""

from __future__ import annotations

import ssl
from collections.abc import Iterable

from google.protobuf.any_pb2 import Any as Packed
from google.rpc import error_details_pb2

from tienlen.errors import IllegalMove
from tienlen.wording.language import tr
from tienlen.wording.refusals import REASONS
from tienlen_service.refusals import Refusal
from tienlen_service.wire.errors import DOMAIN, shortened

UNREACHABLE = "unreachable"  # the code of a call that got no answer
UNIMPLEMENTED = "unimplemented"  # and of one that an older server, or another service, lacks


def raised_error(message: str, details: Iterable[Packed]) -> Refusal | IllegalMove | None:
    """The error that our server raised. None if something else sent it, such as a proxy."""
    info, retry = error_details_pb2.ErrorInfo(), error_details_pb2.RetryInfo()
    retry_in = None
    for detail in details:
        if detail.Unpack(retry):
            retry_in = retry.retry_delay.ToTimedelta().total_seconds()
        detail.Unpack(info)
    if info.domain != DOMAIN:
        return None
    params = {name: shortened(value) for name, value in info.metadata.items()}
    if info.reason in REASONS:
        try:
            return IllegalMove(info.reason, **params)
        except (KeyError, TypeError, ValueError):
            pass  # another release's parameters: its own words will do
    return Refusal(shortened(info.reason), shortened(message or info.reason), retry_in, **params)


def unreachable(address: str, cause: str) -> Refusal:
    text = tr("cannot reach {address}: {cause}", address=address, cause=shortened(cause))
    return Refusal(UNREACHABLE, text, 0)


def refused(code: str, address: str, cause: str) -> Refusal:
    """For an answer that is not our server's, and that a retry would not change."""
    text = tr("{address} refused the call: {cause}", address=address, cause=shortened(cause))
    return Refusal(code, text)


def bad_reply(error: Exception) -> Refusal:
    cause = type(error).__name__
    message = tr("cannot read the server's reply ({cause}): upgrade tienlen", cause=cause)
    return Refusal("bad_reply", message)


def connection_cause(account: str, if_closed: str) -> str:
    """A library's long account of a failed connection, in a few words."""
    causes = {
        "refused": tr("nothing is listening there"),
        "certificate": tr("its certificate is not trusted, or is for another name (see --tls-ca)"),
        "hostname verification": tr("its certificate is for another name"),
        "handshake": tr("the TLS handshake failed (does the server use TLS?)"),
        "sslerror": tr("the TLS handshake failed (does the server use TLS?)"),
        "resolv": tr("there is no such host"),
        "dns": tr("there is no such host"),
        "closed": if_closed,
        "reset": if_closed,
    }
    found = (cause for sign, cause in causes.items() if sign in account.lower())
    return next(found, tr("it does not answer"))


def check_certificate(path: str) -> None:
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(path)
    except OSError as error:
        cause = "it is not a PEM certificate" if isinstance(error, ssl.SSLError) else error.strerror
        raise Refusal("bad_file", f"cannot use {path}: {cause}") from None
