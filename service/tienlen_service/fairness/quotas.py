"""What each client may use, and what it has used."""

from __future__ import annotations

import asyncio
import ipaddress
import math
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from functools import lru_cache

from tienlen.wording.language import tr
from tienlen_service.fairness.scheduling import CpuShare, Throttle
from tienlen_service.refusals import Refusal
from tienlen_service.settings import BURST_SECONDS, DAY_SECONDS, DEFAULT_RATE, Limits, ip_of

# The work that counts as one call, for `--max-rate`.
LOOP_SECONDS_PER_CALL = 0.001
_WORKER_SECONDS_PER_CALL = 0.01

# The processor time that a client gets for each kind of work, in one pass of the event loop.
_MOVE_SECONDS = 0.01
_READING_SECONDS = 0.005
_OTHER_SECONDS = 0.0003
_LOWEST_DUTY_CYCLE = 0.3  # however low the rate, each kind may keep the loop this busy

READ_BYTES = 2048  # of a request, parsed or decompressed in one step
UPLOAD_SLOTS = 8
_ALLOWANCE = 0.1  # one client's part of `--max-tables`, and of `--max-profiles`
_UNKNOWN = "unknown"


class _LeakyBucket:
    """Its level is the number of seconds that it needs to drain."""

    def __init__(self) -> None:
        self._empty_at = 0.0

    @property
    def level(self) -> float:
        return max(self._empty_at - time.monotonic(), 0)

    def add(self, seconds: float, most: float = math.inf) -> None:
        self._empty_at = time.monotonic() + min(self.level + seconds, most)


class _Allowance:
    """Counts the tables or the profiles that a client has made, against a tenth of `limit`.

    The count drains at a steady rate, which takes a used-up allowance back to 0 in `seconds`.
    """

    def __init__(self, limit: int, seconds: float, is_exempt: bool) -> None:
        self._bucket, self._seconds, self._is_exempt = _LeakyBucket(), seconds, is_exempt
        self._seconds_each = seconds / math.ceil(limit * _ALLOWANCE)

    def charge(self, count: int) -> None:
        if not self._is_exempt:
            self._bucket.add(count * self._seconds_each)

    @property
    def is_untouched(self) -> bool:
        return not self._bucket.level

    @property
    def is_used_up(self) -> bool:
        return self._bucket.level > self._seconds - self._seconds_each


class Quota:
    """One client's limits. With no `rate`, its work is still scheduled fairly but never refused."""

    def __init__(
        self, name: str, limits: Limits, rate: float | None = None, is_local: bool = False
    ) -> None:
        self.name, self.is_local = name, is_local
        duty_cycle = max((rate or math.inf) * LOOP_SECONDS_PER_CALL, _LOWEST_DUTY_CYCLE)
        self.moves = CpuShare(_MOVE_SECONDS, duty_cycle, self._charge_loop)
        self.reading = CpuShare(_READING_SECONDS, duty_cycle, self._charge_loop)
        self.other_work = CpuShare(_OTHER_SECONDS, duty_cycle, self._charge_loop)
        self.open_calls: Counter[int] = Counter()  # by the port that they came from
        self._rate = rate
        self._max_open_calls = math.inf
        if rate is not None:
            self._max_open_calls = max(round(rate * BURST_SECONDS), 2 * limits.max_streams)
        gap = 1 / max(rate or math.inf, DEFAULT_RATE)
        # Two throttles, so that a proxy's health checks never wait behind its clients' refusals.
        self.refusals = Throttle(gap, self._max_open_calls)
        self.standard_calls = Throttle(gap, self._max_open_calls)
        self._open_call_count = self._upload_count = 0
        self._upload_slots = asyncio.Semaphore(UPLOAD_SLOTS)
        self._calls, self._moves = _LeakyBucket(), _LeakyBucket()
        self.tables = _Allowance(limits.max_tables, limits.expire_seconds, rate is None)
        self.profiles = _Allowance(
            limits.max_profiles, limits.profile_days * DAY_SECONDS, rate is None
        )

    @property
    def is_idle(self) -> bool:
        held = self.refusals.held or self.standard_calls.held
        in_progress = held or self._open_call_count or self._upload_count or self.reading.is_busy
        has_made_nothing = self.tables.is_untouched and self.profiles.is_untouched
        return has_made_nothing and not (in_progress or self._calls.level or self._moves.level)

    def open_call(self, port: int, cost: float, *, is_move: bool = False) -> None:
        """Charges for a call, or refuses it. `close_call` must follow."""
        if not is_move and self._open_call_count >= (most := self._max_open_calls):
            message = tr("a client may have at most {limit} open streams", limit=most)
            raise Refusal("too_many_streams", message, 1, limit=most)
        self.pay(cost, is_move=is_move)
        self._open_call_count += 1
        self.open_calls[port] += 1

    def close_call(self, port: int) -> None:
        self._open_call_count -= 1
        self.open_calls[port] -= 1
        if not self.open_calls[port]:
            del self.open_calls[port]

    def pay(self, cost: float, *, paid: float = 0, is_move: bool = False) -> None:
        """Charges the rate limit for a call's cost, less what it has `paid`, or refuses it.

        Moves have a bucket of their own, so that no other work can cause a move to be refused.
        """
        if self._rate is None:
            return
        bucket = self._moves if is_move else self._calls
        # No call costs more than a whole burst, or it could never be made.
        total, prepaid = (min(calls / self._rate, BURST_SECONDS) for calls in (cost, paid))
        seconds = max(total - prepaid, 0)
        if seconds and (excess := bucket.level + seconds - BURST_SECONDS) > 0:
            limit = f"{self._rate:g}"
            message = tr("too many calls: a client may make {limit} a second", limit=limit)
            raise Refusal("rate_limited", message, excess + prepaid, limit=limit)
        bucket.add(seconds)

    @asynccontextmanager
    async def upload_slot(self) -> AsyncIterator[None]:
        """Waits for a slot. They bound the memory that a client's unfinished requests can take."""
        self._upload_count += 1
        try:
            async with self._upload_slots:
                yield
        finally:
            self._upload_count -= 1

    def charge_worker(self, seconds: float) -> None:
        self._charge(seconds / _WORKER_SECONDS_PER_CALL)

    def _charge_loop(self, seconds: float) -> None:
        self._charge(seconds / LOOP_SECONDS_PER_CALL)

    def _charge(self, calls: float) -> None:
        """Charges for work that is already done, so only the client's next calls can be refused."""
        if self._rate is not None:
            # The cap lets a cheap call through within BURST_SECONDS, however long the work took.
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
