"""Refusals on the wire: a status, with `google.rpc.ErrorInfo` and `RetryInfo` as its details."""

from __future__ import annotations

from datetime import timedelta

import grpc
from google.protobuf.any_pb2 import Any as Packed
from google.rpc import error_details_pb2, status_pb2
from grpc_status import rpc_status

from tienlen.errors import IllegalMove
from tienlen.wording.language import tr
from tienlen.wording.refusals import REASONS
from tienlen.wording.text import plain_text
from tienlen_service.refusals import STATUSES, Refusal

DOMAIN = "tienlen"
UNREACHABLE = "unreachable"  # the client's own code for a call that got no answer

_LONGEST_TEXT = 300  # gRPC may drop a call whose trailers pass 8 KiB, and this travels in them
# Any other error without our `ErrorInfo` means that no answer came, whatever its status says.
_NOT_WORTH_A_RETRY = (
    grpc.StatusCode.UNIMPLEMENTED,  # an older server, or another service
    grpc.StatusCode.RESOURCE_EXHAUSTED,  # a message that is too large
    grpc.StatusCode.UNAUTHENTICATED,  # from a proxy
    grpc.StatusCode.PERMISSION_DENIED,
)


def write_status(error: Refusal | IllegalMove, text: str = "") -> status_pb2.Status:
    params = {name: _short(value) for name, value in error.params.items()}
    details = [error_details_pb2.ErrorInfo(reason=error.code, domain=DOMAIN, metadata=params)]
    if isinstance(error, Refusal) and error.retry_in is not None:
        details.append(error_details_pb2.RetryInfo(retry_delay=timedelta(seconds=error.retry_in)))
    code = grpc.StatusCode[STATUSES[error.code]]
    message = status_pb2.Status(code=code.value[0], message=_short(text or str(error)))
    for detail in details:
        message.details.add().Pack(detail)
    return message


def read_error(error: grpc.RpcError, address: str) -> Refusal | IllegalMove:
    """What the server raised, or a refusal of the client's making if it said nothing."""
    info, retry = error_details_pb2.ErrorInfo(), error_details_pb2.RetryInfo()
    retry_in = None
    for detail in _details(error):
        if detail.Unpack(retry):
            retry_in = retry.retry_delay.ToTimedelta().total_seconds()
        detail.Unpack(info)
    message = _short(error.details() or error.code().name)
    if info.domain != DOMAIN:
        if error.code() not in _NOT_WORTH_A_RETRY:
            text = tr("cannot reach {address}: {cause}", address=address, cause=_cause(error))
            return Refusal(UNREACHABLE, text, 0)
        text = tr("{address} refused the call: {cause}", address=address, cause=message)
        return Refusal(error.code().name.lower(), text)
    params = {name: _short(value) for name, value in info.metadata.items()}
    if info.reason in REASONS:
        try:
            return IllegalMove(info.reason, **params)
        except (KeyError, TypeError, ValueError):
            pass  # another release's parameters: its own words will do
    return Refusal(_short(info.reason), message, retry_in, **params)


def _details(error: grpc.RpcError) -> list[Packed]:
    try:
        status = rpc_status.from_call(error)
    except ValueError:  # a proxy changed the status but not its details
        return []
    return list(status.details) if status else []


def _cause(error: grpc.RpcError) -> str:
    """gRPC's long account of a failed connection, in a few words."""
    account = (error.details() or "").lower()
    causes = {
        "refused": tr("nothing is listening there"),
        "certificate": tr("its certificate is not trusted, or is for another name (see --tls-ca)"),
        "hostname verification": tr("its certificate is for another name"),
        "handshake": tr("the TLS handshake failed (does the server use TLS?)"),
        "resolv": tr("there is no such host"),
        "dns": tr("there is no such host"),
        "closed": tr("it closed the connection (does it need --tls?)"),
        "reset": tr("it closed the connection (does it need --tls?)"),
    }
    return next(
        (cause for sign, cause in causes.items() if sign in account), tr("it does not answer")
    )


def _short(text: str) -> str:
    return plain_text(text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…")
