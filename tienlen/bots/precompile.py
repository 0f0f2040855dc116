"""Compiles the search ahead of its first use.

Run as a program, this is the process that compiles. Importing it does not load Numba.
"""

from __future__ import annotations

import hashlib
import os
import sys
import threading
import time
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from tienlen.bots.cache_location import KEPT_SECONDS, KEY_DIGITS, cache_root, numba_settings

SWITCH = "TIENLEN_PRECOMPILE"  # set to 0, nothing is compiled until it is needed
_NICENESS = 10
_PACKAGE = Path(__file__).parents[1]


def is_ready() -> bool:
    """Whether `start` has lately found the search in the cache, for this copy of the package."""
    try:
        return time.time() - (_status_folder() / "ready").stat().st_mtime < KEPT_SECONDS / 2
    except OSError:
        return False


def start() -> None:
    """Has another process compile the search at low priority, unless that is done.

    The process ends by itself, and may outlive this one, so that a short game also fills the cache.
    """
    if os.environ.get(SWITCH) != "0":
        threading.Thread(target=_run_child, daemon=True).start()


def _status_folder() -> Path:
    """Holds the lock and the `ready` mark.

    Its name is a hash of the source files' dates, which are far quicker to read than the cache key.
    """
    numba = find_spec("numba")
    files = sorted([*_PACKAGE.glob("core/*.py"), *_PACKAGE.glob("bots/**/*.py")])
    files += [Path(numba.origin)] if numba and numba.origin else []
    parts = [sys.version, numba_settings(), [(file, file.stat().st_mtime_ns) for file in files]]
    return cache_root() / hashlib.sha256(ascii(parts).encode()).hexdigest()[:KEY_DIGITS]


def _run_child() -> None:
    if is_ready():
        return
    import subprocess

    on_windows = ("IDLE_PRIORITY_CLASS", "CREATE_NO_WINDOW")
    with suppress(OSError):  # with no cache to fill, or no process to fill it, the first use waits
        _status_folder().mkdir(parents=True, exist_ok=True)
        subprocess.run(
            [sys.executable, "-P", "-m", "tienlen.bots.precompile"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            process_group=0,  # out of the reach of Ctrl-C
            creationflags=sum(getattr(subprocess, flag, 0) for flag in on_windows),
        )


def _compile() -> None:
    from filelock import FileLock, Timeout

    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    folder = _status_folder()
    with suppress(Timeout), FileLock(folder / "lock", timeout=0):  # else another is at work
        from tienlen.bots.search import Search
        from tienlen.deal import Deal

        view = Deal.from_seed("precompile", rules="no-instant-wins", opener=0).view(0)
        Search(view, 0).play_round(view.legal_moves()[:1])
        (folder / "ready").touch()
        os.utime(folder)


if __name__ == "__main__":
    _compile()
