"""Makes sure that the processes started for users' bots end when this one does."""

from __future__ import annotations

import atexit
import signal
import threading
from collections.abc import Callable
from contextlib import suppress

_kills: set[Callable[[], None]] = set()


def kill_at_exit(kill: Callable[[], None]) -> None:
    """Calls `kill` when this process exits or is told to end, unless `forget` comes first."""
    _kills.add(kill)
    if threading.current_thread() is threading.main_thread():
        for name in ("SIGTERM", "SIGHUP"):
            with suppress(AttributeError):  # Windows has no SIGHUP
                if signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
                    signal.signal(getattr(signal, name), _kill_all_and_die)


def forget(kill: Callable[[], None]) -> None:
    _kills.discard(kill)


@atexit.register
def _kill_all() -> None:
    while _kills:
        _kills.pop()()


def _kill_all_and_die(number: int, frame: object) -> None:
    _kill_all()
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
