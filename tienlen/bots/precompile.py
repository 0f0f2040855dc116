"""Compiles the search ahead of its first use, and shows the progress of a wait that remains.

Run as a program, this is the process that compiles. Importing it does not load Numba.
"""

from __future__ import annotations

import hashlib
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from importlib.util import find_spec
from pathlib import Path

from tienlen.wording.language import tr

SWITCH = "TIENLEN_PRECOMPILE"  # set to 0, nothing is compiled until it is needed
KEPT_SECONDS = 30 * 24 * 3600  # how long the cache keeps code after its last use
KEY_DIGITS = 16
_NICENESS = 10
_PACKAGE = Path(__file__).parents[1]

Show = Callable[[str | None], object]  # takes a line of progress, and None when the wait ends
_show: ContextVar[Show | None] = ContextVar("show", default=None)


def cache_root() -> Path:
    import platformdirs

    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_path("tienlen")
    return Path(root, "kernel")


def numba_settings() -> list[tuple[str, str]]:
    return sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))


def is_ready() -> bool:
    """Whether `start` has lately found the search in the cache, for this copy of the package."""
    try:
        return time.time() - (_notes_folder() / "ready").stat().st_mtime < KEPT_SECONDS / 2
    except OSError:
        return False


def start() -> None:
    """Has another process compile the search at low priority, unless that is done.

    The process ends by itself, and may outlive this one, so that a short game also fills the cache.
    """
    if os.environ.get(SWITCH) != "0":
        threading.Thread(target=_run_child, daemon=True).start()


@contextmanager
def showing_waits(show: Show | None) -> Iterator[None]:
    """Sends the progress of a wait for the compiler to `show`, or with None to standard error."""
    token = _show.set(show)
    try:
        yield
    finally:
        _show.reset(token)


@contextmanager
def wait_display() -> Iterator[Callable[[int], object]]:
    """Yields a function that shows a percentage. Only the main thread's waits are shown."""
    from tienlen.wording.numbers import percent

    label = tr("Compiling the fast engine, once")
    if threading.current_thread() is not threading.main_thread():
        yield lambda done: None
        return
    with ExitStack() as exits:
        if show := _show.get():
            exits.callback(show, None)
        else:
            show = exits.enter_context(_status_line(label))
        yield lambda done: show(f"{label}… {percent(done / 100)}")


@contextmanager
def _status_line(label: str) -> Iterator[Show]:
    from rich.console import Console

    console = Console(stderr=True)
    if console.file.isatty() and not console.is_dumb_terminal:
        with console.status(label, spinner="line") as status:
            yield lambda text: status.update(text or "")
    else:
        print(label + "…", file=sys.stderr, flush=True)
        yield lambda text: None


def _notes_folder() -> Path:
    """Named after the files' dates, which are far quicker to read than the compiler's own key."""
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
        _notes_folder().mkdir(parents=True, exist_ok=True)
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
    folder = _notes_folder()
    with suppress(Timeout), FileLock(folder / "lock", timeout=0):  # else another is at work
        from tienlen.bots.search import Search
        from tienlen.deal import Deal

        view = Deal.from_seed("precompile", rules="no-instant-wins", opener=0).view(0)
        Search(view, 0).play_round(view.legal_moves()[:1])
        (folder / "ready").touch()
        os.utime(folder)


if __name__ == "__main__":
    _compile()
