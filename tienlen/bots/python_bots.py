"""`module:attribute`: a user's bot in Python. What it prints goes to standard error."""

from __future__ import annotations

import os
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, redirect_stdout
from functools import cache, partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from operator import attrgetter
from typing import TYPE_CHECKING, TypeVar

from tienlen.bots.answers import BadAnswer, SeatedBot, legal, too_slow
from tienlen.bots.base import Bot
from tienlen.move import Move
from tienlen.view import View

if TYPE_CHECKING:
    from tienlen.bots.children import Worker

T = TypeVar("T")


class _ThreadFolder(threading.local):
    """An import hook that searches one more folder, for the thread that set it and no other."""

    path: str | None = None

    def find_spec(
        self, name: str, package_path: object, target: object = None
    ) -> ModuleSpec | None:
        return PathFinder.find_spec(name, [self.path]) if self.path and not package_path else None


_thread_folder = _ThreadFolder()
sys.meta_path.append(_thread_folder)


def load(name: str) -> Bot:
    """From an installed module, or one in the current folder. Raises `ValueError`."""
    module, _, attribute = name.partition(":")
    if not _is_main_thread():
        _thread_folder.path = os.getcwd()
    elif os.getcwd() not in sys.path:  # which the bot's own threads and processes also search
        sys.path.append(os.getcwd())
    try:
        with _prints_to_stderr():
            bot: Bot = attrgetter(attribute)(import_module(module))()
    except (Exception, SystemExit) as error:
        raise ValueError(_described(error)) from error
    if not callable(getattr(bot, "choose", None)):
        raise ValueError("what it returns has no choose(view)")
    return bot


def _prints_to_stderr() -> AbstractContextManager[object]:
    """`sys.stdout` is the whole process's, so threads that swapped it would restore it wrongly."""
    return redirect_stdout(sys.stderr) if _is_main_thread() else nullcontext()


def _is_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


def _described(error: BaseException) -> str:
    """With its last line in each package, since the very last may be a library's."""
    places = {}
    for frame, line in list(traceback.walk_tb(error.__traceback__))[1:]:  # the first is here
        package = frame.f_globals.get("__name__", "").partition(".")[0]
        if package not in sys.stdlib_module_names:
            places[package] = f"{frame.f_code.co_filename}, line {line}"
    text = f"{type(error).__name__}: {error}"
    return f"{text} ({'; '.join(places.values())})" if places else text


class PythonBot(SeatedBot):
    """A bot in this process."""

    is_ready = True

    def __init__(self, make: Callable[[], Bot]) -> None:
        try:
            self._bot = make()
        except ValueError as error:
            raise BadAnswer(f"could not be loaded: {error}") from error

    def ask(self, view: View) -> Move:
        with _prints_to_stderr():
            try:
                move = self._bot.choose(view)
            except (Exception, SystemExit) as error:
                raise BadAnswer(f"raised {_described(error)}") from error
            return legal(move, view)


class TimedPythonBot(SeatedBot):
    """A bot in a child process, because only a process can be stopped whatever it is doing."""

    is_ready = True

    def __init__(self, name: str, seat: int, move_seconds: float) -> None:
        self._move_seconds = move_seconds
        _in_worker(partial(_seat_in_worker, name, seat), None)

    def ask(self, view: View) -> Move:
        return _in_worker(partial(_ask_in_worker, view), self._move_seconds)


@cache
def _worker() -> Worker:
    """One holds the timed bots of all seats and many deals, so that imports are paid for once."""
    from tienlen.bots.children import Worker

    return Worker(own_session=True)


def _in_worker(function: Callable[[], T], seconds: float | None) -> T:
    from tienlen.bots.children import WorkerDied, WorkerTimeout

    worker = _worker()
    try:
        return worker.call(function, seconds)
    except BadAnswer:
        raise
    except BaseException as error:
        _worker.cache_clear()
        worker.kill()
        if isinstance(error, WorkerTimeout):
            raise too_slow(seconds or 0) from None
        if isinstance(error, WorkerDied):
            raise BadAnswer("ended its process") from None
        raise


_bots_in_worker: dict[int | None, PythonBot] = {}  # by seat


def _seat_in_worker(name: str, seat: int) -> None:
    _bots_in_worker[seat] = PythonBot(partial(load, name))


def _ask_in_worker(view: View) -> Move:
    return _bots_in_worker[view.seat].ask(view)
