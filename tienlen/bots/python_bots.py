"""`module:attribute`: a user's bot in Python. What it prints goes to standard error."""

from __future__ import annotations

import os
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from functools import cache, partial
from importlib import import_module
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from tienlen.bots import children
from tienlen.bots.answers import BadAnswer, legal, too_slow
from tienlen.bots.base import Bot
from tienlen.move import Move
from tienlen.view import View

if TYPE_CHECKING:
    from multiprocessing.connection import Connection


def load(name: str) -> Bot:
    """From an installed module, or one in the current folder. Raises `ValueError`."""
    module, _, attribute = name.partition(":")
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        with redirect_stdout(sys.stderr):
            bot: Bot = attrgetter(attribute)(import_module(module))()
    except (Exception, SystemExit) as error:
        raise ValueError(_described(error)) from error
    if not callable(getattr(bot, "choose", None)):
        raise ValueError("what it returns has no choose(view)")
    return bot


def _described(error: BaseException) -> str:
    """With its last line in each package, since the very last may be a library's."""
    places = {}
    for frame, line in list(traceback.walk_tb(error.__traceback__))[1:]:  # the first is here
        package = frame.f_globals.get("__name__", "").partition(".")[0]
        if package not in sys.stdlib_module_names:
            places[package] = f"{frame.f_code.co_filename}, line {line}"
    text = f"{type(error).__name__}: {error}"
    return f"{text} ({'; '.join(places.values())})" if places else text


class PythonBot:
    """A bot in this process."""

    is_ready = True

    def __init__(self, make: Callable[[], Bot]) -> None:
        try:
            self._bot = make()
        except ValueError as error:
            raise BadAnswer(f"could not be loaded: {error}") from error

    def ask(self, view: View) -> Move:
        with redirect_stdout(sys.stderr):
            try:
                move = self._bot.choose(view)
            except (Exception, SystemExit) as error:
                raise BadAnswer(f"raised {_described(error)}") from error
            return legal(move, view)

    def close(self) -> None:
        pass


class TimedPythonBot:
    """A bot in a child process, because only a process can be stopped whatever it is doing."""

    is_ready = True

    def __init__(self, name: str, seat: int, move_seconds: float) -> None:
        self._move_seconds = move_seconds
        _child().call((seat, name), None)

    def ask(self, view: View) -> Move:
        move: Move = _child().call(view, self._move_seconds)
        return move

    def close(self) -> None:
        pass


class _Child:
    """Holds the timed bot of each seat. One serves many deals, so that imports are paid once."""

    def __init__(self) -> None:
        from multiprocessing import get_context

        context = get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=[theirs], daemon=True)
        self._process.start()
        theirs.close()
        children.kill_at_exit(self._process.kill)

    def call(self, request: View | tuple[int, str], seconds: float | None) -> Any:
        try:
            self._pipe.send(request)
            if not self._pipe.poll(seconds):
                raise too_slow(seconds or 0)
            reply = self._pipe.recv()
        except BaseException as error:
            self._process.kill()
            _child.cache_clear()
            if isinstance(error, EOFError | OSError):
                raise BadAnswer("ended its process") from None
            raise
        if isinstance(reply, BadAnswer):
            raise reply
        return reply


_child = cache(_Child)


def _serve(pipe: Connection[Any, Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends this process
    bots: dict[int | None, PythonBot] = {}
    with suppress(EOFError, OSError):
        while True:
            request = pipe.recv()
            try:
                if isinstance(request, View):
                    pipe.send(bots[request.seat].ask(request))
                else:
                    seat, name = request
                    bots[seat] = PythonBot(partial(load, name))
                    pipe.send(None)
            except BadAnswer as fault:
                pipe.send(fault)
