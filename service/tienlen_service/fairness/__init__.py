"""Keeps one client from taking what the others need. The rest of the service imports only this.

A client is an IP address, or an IPv6 /64. `quotas` counts what each may use, `scheduling` shares
the event loop between them, and `connections` shares the file descriptors.
"""

from tienlen_service.fairness.connections import ConnectionGuard, raise_file_limit
from tienlen_service.fairness.quotas import (
    LOOP_SECONDS_PER_CALL,
    READ_BYTES,
    Quota,
    Quotas,
    current_quota,
)
from tienlen_service.fairness.scheduling import CpuShare, Throttle, paced

__all__ = [
    "LOOP_SECONDS_PER_CALL",
    "READ_BYTES",
    "ConnectionGuard",
    "CpuShare",
    "Quota",
    "Quotas",
    "Throttle",
    "current_quota",
    "paced",
    "raise_file_limit",
]
