"""Compiles the engine's and the bots' own functions with Numba."""

from __future__ import annotations

import atexit
import shutil
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from functools import wraps
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, ParamSpec, TypeVar

import numba
from numba.core import errors, event
from numba.extending import overload, register_jitable

from tienlen.bots.kernel.cache import cache_folder

P = ParamSpec("P")
R = TypeVar("R")

# Compiled code allocates nothing, and is twice as fast without reference counts.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_shared: set[Callable[..., Any]] = set()
_starting = threading.Lock()
_compiling = threading.Lock()
_exiting = threading.Event()


def share(*modules: ModuleType) -> None:
    """Lets compiled code call the plain functions of these modules."""
    for module in modules:
        for function in list(vars(module).values()):
            if isinstance(function, FunctionType) and function.__module__ == module.__name__:
                jitable(function)


def jitable(function: Callable[P, R]) -> Callable[P, R]:
    if function not in _shared:
        _shared.add(function)
        register_jitable(**_OPTIONS)(function)
    return function


def substitute(function: Callable[P, R], stand_in: Callable[P, R]) -> None:
    """Compiles `stand_in` wherever `function` is called."""
    _shared.add(function)
    overload(function, jit_options=_OPTIONS, strict=False)(lambda *_: stand_in)


def entry_point(function: Callable[P, R]) -> Callable[P, R]:
    """Compiles a function at its first call, or loads it from disk. It runs without the GIL.

    The compiler has its own thread: Ctrl-C then ends the caller's wait, and cannot land inside
    LLVM's callbacks, which would swallow it and lose the code.
    """
    job: Future[Callable[P, R]] | None = None

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        nonlocal job
        with _starting:
            if job is None:
                job = Future()
                order = job, function, tuple(map(numba.typeof, args))
                threading.Thread(target=_work, args=order, daemon=True).start()
        while not job.done():
            wait([job], 0.1)  # on Windows, Ctrl-C cannot end a wait
        return job.result()(*args, **kwargs)

    return call


def _work(job: Future[Any], function: Callable[..., Any], signature: tuple[Any, ...]) -> None:
    try:
        with _compiling, event.install_listener("numba:run_pass", _Overseer()):
            job.set_result(_load_or_compile(function, signature))
    except BaseException as error:
        job.set_exception(error)


def _load_or_compile(function: Callable[..., Any], signature: tuple[Any, ...]) -> Any:
    folder = cache_folder(function)
    try:
        return _compile(function, signature, folder)
    except Exception as error:
        if folder is None or isinstance(error, errors.NumbaError):
            raise
    # Numba unpickles its cache unchecked, so a damaged file may raise anything, and in every run.
    shutil.rmtree(folder, ignore_errors=True)
    return _compile(function, signature, None if folder.exists() else cache_folder(function))


def _compile(function: Callable[..., Any], signature: tuple[Any, ...], folder: Path | None) -> Any:
    # The kernel has no plain form, so NUMBA_DISABLE_JIT is only for the user's own code.
    with _configured(CACHE_DIR=str(folder or ""), DISABLE_JIT=0):
        dispatcher = numba.njit(nogil=True, cache=folder is not None, **_OPTIONS)(function)
        try:
            dispatcher.compile(signature)
        except OSError:
            if not dispatcher.signatures:  # else only the saving failed, as on a full disk
                raise
    return dispatcher


@contextmanager
def _configured(**settings: object) -> Iterator[None]:
    numba.config.reload_config()  # now, or a changed environment would undo these in mid-compile
    theirs = {name: getattr(numba.config, name) for name in settings}
    vars(numba.config).update(settings)
    try:
        yield
    finally:
        vars(numba.config).update(theirs)


class _Overseer(event.Listener):  # type: ignore[misc]
    """Before each of the compiler's passes: says once why there is a wait, or ends the work."""

    has_spoken = False

    def on_start(self, _: object) -> None:
        if _exiting.is_set():
            raise SystemExit
        if not _Overseer.has_spoken:
            _Overseer.has_spoken = True
            print("Compiling the fast engine, once: this takes up to a minute…", file=sys.stderr)

    def on_end(self, _: object) -> None:
        pass


@atexit.register
def _stop_compiling() -> None:
    """LLVM must not be torn down under a thread that is still inside it."""
    _exiting.set()
    with suppress(KeyboardInterrupt), _compiling:
        pass
