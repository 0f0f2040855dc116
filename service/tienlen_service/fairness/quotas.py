"""What each client may use, and what it has used. A client is an IP address, or an IPv6 /64."""

from __future__ import annotations

import ipaddress
import math
import time
from collections import Counter
from contextvars import ContextVar
from functools import lru_cache

from tienlen.wording.language import tr
from tienlen_service.fairness.scheduling import CpuShare, Throttle
from tienlen_service.refusals import Refusal
from tienlen_service.settings import BURST_SECONDS, DEFAULT_RATE, Limits, ip_of

# The work that counts as one call, for `--max-rate`.
LOOP_SECONDS_PER_CALL = 0.001
_WORKER_SECONDS_PER_CALL = 0.01

# Seconds of each pass of the event loop.
_MOVES_SHARE = 0.01
_OTHER_SHARE = 0.0003
_LEAST_DUTY = 0.3  # of the event loop's time, for each of a client's two lanes

_TABLES_SHARE = 0.1  # of `--max-tables`
_UNKNOWN = "unknown"


class _Bucket:
    """A leaky bucket, whose level is the time that it needs to drain."""

    def __init__(self) -> None:
        self._empty_at = 0.0

    @property
    def level(self) -> float:
        return max(self._empty_at - time.monotonic(), 0)

    def add(self, seconds: float, most: float = math.inf) -> None:
        self._empty_at = time.monotonic() + min(self.level + seconds, most)


class Quota:
    """One client's use of the server. With no `rate` it is still paced, but never refused."""

    def __init__(
        self, name: str, limits: Limits, rate: float | None = None, is_local: bool = False
    ) -> None:
        self.name, self.is_local = name, is_local
        duty = max((rate or math.inf) * LOOP_SECONDS_PER_CALL, _LEAST_DUTY)
        self.moves = CpuShare(_MOVES_SHARE, duty, self._charge_loop)
        self.other_work = CpuShare(_OTHER_SHARE, duty, self._charge_loop)
        self.open_calls: Counter[int] = Counter()  # by the port that they came from
        self._limits, self._rate = limits, rate
        self._most_open = math.inf
        if rate is not None:
            self._most_open = max(round(rate * BURST_SECONDS), 2 * limits.max_streams)
        gap = 1 / max(rate or math.inf, DEFAULT_RATE)
        # Two throttles, so that a proxy's health checks never wait behind its clients' refusals.
        self.refusals = Throttle(gap, self._most_open)
        self.standard_calls = Throttle(gap, self._most_open)
        self._open = 0
        self._calls, self._moves, self._tables = _Bucket(), _Bucket(), _Bucket()

    @property
    def is_idle(self) -> bool:
        in_progress = self._open or self.refusals.held or self.standard_calls.held
        return not (in_progress or self._calls.level or self._moves.level or self._tables.level)

    def open_call(self, port: int, cost: float, *, is_move: bool = False) -> None:
        """Charges for a call, or refuses it. `close_call` must follow.

        Moves have a bucket of their own, so no other call, and no bot's work, gets one refused.
        """
        if self._rate is not None:
            if not is_move and self._open >= (most := self._most_open):
                message = tr("a client may have at most {limit} open streams", limit=most)
                raise Refusal("too_many_streams", message, 1, limit=most)
            bucket = self._moves if is_move else self._calls
            seconds = min(cost / self._rate, BURST_SECONDS)  # so that any one call can be made
            if (wait := bucket.level + seconds - BURST_SECONDS) > 0:
                limit = f"{self._rate:g}"
                message = tr("too many calls: a client may make {limit} a second", limit=limit)
                raise Refusal("rate_limited", message, wait, limit=limit)
            bucket.add(seconds)
        self._open += 1
        self.open_calls[port] += 1

    def close_call(self, port: int) -> None:
        self._open -= 1
        self.open_calls[port] -= 1
        if not self.open_calls[port]:
            del self.open_calls[port]

    def charge_worker(self, seconds: float) -> None:
        self._charge(seconds / _WORKER_SECONDS_PER_CALL)

    def charge_tables(self, count: int) -> None:
        """A client's tables stop counting at the pace of one whole share in a table's lifetime."""
        if self._rate is not None:
            self._tables.add(count * self._seconds_a_table)

    @property
    def has_its_share_of_tables(self) -> bool:
        return self._tables.level > self._limits.expire_seconds - self._seconds_a_table

    @property
    def _seconds_a_table(self) -> float:
        return self._limits.expire_seconds / math.ceil(self._limits.max_tables * _TABLES_SHARE)

    def _charge_loop(self, seconds: float) -> None:
        self._charge(seconds / LOOP_SECONDS_PER_CALL)

    def _charge(self, calls: float) -> None:
        """Work is known only once it is done, so it is the client's next calls that must wait."""
        if self._rate is not None:
            # However long the work took, a cheap call waits no longer than a burst lasts.
            most = 2 * BURST_SECONDS - min(1 / self._rate, BURST_SECONDS)
            self._calls.add(calls / self._rate, most)


# The quota of the call that this task is serving.
current_quota: ContextVar[Quota] = ContextVar("current_quota")


class Quotas:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._by_name: dict[str, Quota] = {}

    def of(self, address: str) -> Quota:
        name, is_local = client_of(address)
        if name not in self._by_name:
            rate = self._limits.max_rate or (None if is_local else DEFAULT_RATE)
            self._by_name[name] = Quota(name, self._limits, rate, is_local)
        return self._by_name[name]

    async def forget_idle(self) -> None:
        self._by_name = {name: one for name, one in self._by_name.items() if not one.is_idle}


@lru_cache(maxsize=8192)
def client_of(address: str) -> tuple[str, bool]:
    """The name of the client at an IP address, and whether it is on this machine.

    Addresses that cannot be parsed are all one client, which is not on this machine.
    """
    ip = ip_of(address.partition("%")[0])
    if ip is None:
        return _UNKNOWN, False
    return str(ip if ip.version == 4 else ipaddress.ip_network((ip, 64), False)), ip.is_loopback
