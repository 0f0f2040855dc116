"""Keeps room for new connections, each of which takes one of the process's file descriptors.

Neither gRPC nor uvicorn can limit one client's connections, or says which ones it holds. So when
few descriptors are left, this looks at the sockets themselves and shuts some down. The library
that owns such a socket sees its client hang up, and closes it.
"""

from __future__ import annotations

import math
import os
import random
import socket
import time
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from tienlen_service.fairness.quotas import Quota, Quotas
from tienlen_service.fairness.scheduling import paced
from tienlen_service.logs import log

_MOST_FILES = 1 << 20
_SPARE_FILES = 32  # for the database and the workers
_LOG_SECONDS = 10


def raise_file_limit() -> None:
    """A shell usually allows 1,024 open files, and lets a process ask for more."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = _MOST_FILES if hard == resource.RLIM_INFINITY else hard
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


class _OpenSocket(NamedTuple):
    descriptor: int
    peer: tuple[str, int]
    quota: Quota

    @property
    def is_idle(self) -> bool:
        return self.peer[1] not in self.quota.open_calls


class ConnectionGuard:
    def __init__(self, ports: Collection[int | None], quotas: Quotas) -> None:
        self.has_room = True
        self._ports, self._quotas = ports, quotas
        self._logged_at = -math.inf

    async def make_room(self) -> None:
        """Closes idle connections first, and busy ones only of a client that has too many."""
        if (limit := _file_limit()) is None or not _is_nearly_full(limit):
            self.has_room = True
            return
        connections = await self._connections(limit)
        held = Counter(one.quota for one in connections)
        # A connection that waits for an upload slot notices its shutdown only when a slot is freed,
        # so each round must pick other ones.
        random.shuffle(connections)
        connections.sort(key=lambda one: -held[one.quota])
        idle = [one for one in connections if one.is_idle][: limit // 2]
        surplus = [one for one in connections if held[one.quota] > limit // 2]
        closing = idle or surplus[: limit // 8]
        for one in closing:
            with suppress(OSError), _borrowed(one.descriptor) as link:
                if link.getpeername()[:2] == one.peer:  # the descriptor may have been reused
                    link.shutdown(socket.SHUT_RDWR)
        self.has_room = bool(closing)
        if time.monotonic() > self._logged_at + _LOG_SECONDS:
            self._logged_at = time.monotonic()
            largest = {quota.name: count for quota, count in held.most_common(3)}
            log("warning", "too_many_connections", limit=limit, closed=len(closing), held=largest)

    async def _connections(self, limit: int) -> list[_OpenSocket]:
        found = []
        async for descriptor in paced(range(limit)):
            with suppress(OSError), _borrowed(descriptor) as link:
                is_ip = link.family in (socket.AF_INET, socket.AF_INET6)
                if is_ip and link.getsockname()[1] in self._ports:
                    peer = link.getpeername()[:2]
                    found.append(_OpenSocket(descriptor, peer, self._quotas.of(peer[0])))
        return found


def _file_limit() -> int | None:
    """None on Windows, which has no such limit."""
    try:
        import resource
    except ImportError:
        return None
    limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return None if limit == resource.RLIM_INFINITY else limit


def _is_nearly_full(limit: int) -> bool:
    """A new file gets the lowest free descriptor, so opening one is quicker than counting them."""
    try:
        lowest_free = os.open(os.devnull, os.O_RDONLY)
    except OSError:
        return True
    os.close(lowest_free)
    return lowest_free >= limit - _SPARE_FILES


@contextmanager
def _borrowed(descriptor: int) -> Iterator[socket.socket]:
    """Wraps the descriptor without `dup`: closing a copy of SQLite's would release its locks."""
    link = socket.socket(fileno=descriptor)
    try:
        yield link
    finally:
        link.detach()
