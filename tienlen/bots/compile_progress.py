"""Shows the progress of a wait for the compiler. Importing this does not load Numba."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar

from tienlen.wording.language import tr

Show = Callable[[str | None], object]  # takes a line of progress, and None when the wait ends
_show: ContextVar[Show | None] = ContextVar("show", default=None)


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
