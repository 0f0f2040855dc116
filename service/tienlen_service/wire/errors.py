"""Refusals on the wire: a status, with `google.rpc.ErrorInfo` and `RetryInfo` as its details."""

from __future__ import annotations

from datetime import timedelta

import grpc
from google.rpc import error_details_pb2, status_pb2

from tienlen.errors import IllegalMove
from tienlen.wording.text import plain_text
from tienlen_service.refusals import STATUSES, Refusal

DOMAIN = "tienlen"

_LONGEST_TEXT = 300  # gRPC may drop a call whose trailers pass 8 KiB, and this travels in them


def write_status(error: Refusal | IllegalMove, text: str = "") -> status_pb2.Status:
    params = {name: shortened(value) for name, value in error.params.items()}
    details = [error_details_pb2.ErrorInfo(reason=error.code, domain=DOMAIN, metadata=params)]
    if isinstance(error, Refusal) and error.retry_in is not None:
        details.append(error_details_pb2.RetryInfo(retry_delay=timedelta(seconds=error.retry_in)))
    code = grpc.StatusCode[STATUSES[error.code]]
    message = status_pb2.Status(code=code.value[0], message=shortened(text or str(error)))
    for detail in details:
        message.details.add().Pack(detail)
    return message


def shortened(text: str) -> str:
    return plain_text(text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…")
