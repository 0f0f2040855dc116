"""Child processes that never outlive this one, even if it is killed."""

from __future__ import annotations

import atexit
import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

from tienlen.bots.clock import short_waits

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

T = TypeVar("T")


class Watchdog:
    """A small process that kills a child, and the child's process group, when this one ends.

    It waits on a pipe, which the system closes however this process ends. Neither a signal handler
    here nor a thread in the child would do: SIGKILL has no handler, and a busy bot holds the GIL.
    """

    def __init__(self, pid: int) -> None:
        if sys.platform == "win32":
            script = f"import os, sys; sys.stdin.readline(); os.system('taskkill /F /T /PID {pid}')"
            command, flags = [sys.executable, "-c", script], subprocess.CREATE_NO_WINDOW
        else:
            command, flags = ["/bin/sh", "-c", f"read line; kill -s KILL -- -{pid} {pid}"], 0
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            creationflags=flags,
        )

    def kill_child(self) -> None:
        if self._process.returncode is None:
            self._process.communicate(b"\n")


class WorkerDied(Exception):
    pass


class WorkerTimeout(Exception):
    pass


class Worker:
    """A Python process that runs one function at a time, and can be killed whatever it is doing.

    The standard process pools cannot stop a task, and leak their semaphores when they are killed.
    """

    def __init__(self, *, own_session: bool = False) -> None:
        """In its own session, what it starts is killed with it, but Ctrl-Z does not stop it."""
        from multiprocessing import get_context

        context = get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=[theirs, own_session])
        self._process.start()
        theirs.close()
        assert self._process.pid
        self._watchdog = Watchdog(self._process.pid)
        atexit.register(self.kill)  # or multiprocessing would wait for it

    def call(self, function: Callable[[], T], seconds: float | None = None) -> T:
        """Returns or raises what the function does, or raises `WorkerDied` or `WorkerTimeout`."""
        try:
            # A failed `send` keeps a buffer, about which newer Pythons print a warning at exit.
            self._pipe.send_bytes(pickle.dumps(function))
            self._wait_for_reply(seconds)
            result: T
            result, error = self._pipe.recv()
        except (EOFError, OSError):
            raise WorkerDied from None
        if error:
            raise error
        return result

    def kill(self) -> None:
        self._watchdog.kill_child()
        self._process.kill()
        self._process.join()
        atexit.unregister(self.kill)

    def _wait_for_reply(self, seconds: float | None) -> None:
        for wait in short_waits(seconds):
            if self._pipe.poll(wait):
                return
            if not self._process.is_alive():  # a child of its own may hold the pipe open
                raise WorkerDied
        raise WorkerTimeout


def _serve(pipe: Connection[Any, Any], own_session: bool) -> None:
    # Ctrl-C is for the parent. Unlike SIG_IGN, a handler is not passed on to a bot's own programs.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    if own_session and sys.platform != "win32":
        os.setsid()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_outcome(pipe.recv_bytes()))


def _outcome(pickled_function: bytes) -> tuple[object, Exception | None]:
    try:
        return pickle.loads(pickled_function)(), None
    except Exception as error:
        error.add_note(f"In the worker process:\n{traceback.format_exc()}")
        return None, error
