"""Compiles the engine's and the bots' own functions with Numba."""

from __future__ import annotations

import atexit
import gc
import shutil
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from functools import wraps
from pathlib import Path
from types import FunctionType
from typing import Any, ParamSpec, TypeVar

import numba
from filelock import FileLock, Timeout
from numba.core import errors, event
from numba.extending import overload

from tienlen.bots.compile_progress import wait_display
from tienlen.bots.kernel.cache import Function, cache_folder, cache_key, reachable_functions
from tienlen.bots.kernel.linking import InnerCompiler

P = ParamSpec("P")
R = TypeVar("R")

# Compiled code allocates nothing, and is twice as fast without reference counts.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_rewrites": True, "no_cfunc_wrapper": True}
_INNER_OPTIONS = _OPTIONS | {"pipeline_class": InnerCompiler}
STALLED_SECONDS = 20  # without progress, after which another process is no longer waited for
_GLANCE = 0.1  # seconds
_PERCENT_BEFORE_LINKING = 65
_ALLOCATIONS_A_COLLECTION = 1_000_000

_substitutes: dict[Function, Function] = {}
_registered: set[Function] = set()
_starting = threading.Lock()
_compiling = threading.Lock()
_exiting = threading.Event()


def substitute(function: Callable[P, R], replacement: Callable[P, R]) -> None:
    """Compiles `replacement` wherever `function` is called."""
    _substitutes[function] = replacement
    _register(function, replacement)


def entry_point(function: Callable[P, R]) -> Callable[P, R]:
    """Compiles a function, with all that it calls, at its first call, or loads it from disk.

    The result runs without the GIL. The compiler has its own thread: Ctrl-C then ends the caller's
    wait, and cannot land inside LLVM's callbacks, which would swallow it and lose the code.
    """
    job: _Job | None = None

    @wraps(function)
    def call(*args: P.args, **_: P.kwargs) -> R:
        nonlocal job
        with _starting:
            if job is None:
                job = _Job(function, args)
                threading.Thread(target=job.run, daemon=True).start()
        result: R = job.compiled()(args)
        return result

    return call


class _Job:
    """Loads or compiles one entry point, for arguments of the same types as these."""

    def __init__(self, function: Function, arguments: object) -> None:
        self._function, self._arguments = function, arguments
        self._outcome: Future[Function] = Future()
        self._percent: int | None = None  # None unless this process or another is compiling it

    def compiled(self) -> Function:
        """Waits for the code, and shows the progress of a compile."""
        while not self._is_done() and self._percent is None:
            pass
        if not self._outcome.done():
            with wait_display() as show:
                while not self._is_done():
                    show(self._percent or 0)
        return self._outcome.result()

    def run(self) -> None:
        try:
            with _compiling:
                self._outcome.set_result(self._load_or_compile())
        except BaseException as error:
            self._outcome.set_exception(error)

    def _is_done(self) -> bool:
        """Waits a moment. On Windows, Ctrl-C cannot end a wait that has no timeout."""
        return self._outcome.done() or bool(wait([self._outcome], _GLANCE).done)

    def _load_or_compile(self) -> Function:
        functions = reachable_functions(self._function, _substitutes)
        for each in functions:
            _register(each, each)
        key = cache_key(functions, self._arguments, _OPTIONS)
        folder = cache_folder(key)
        try:
            with self._turn_to_compile(folder):
                return self._compile(folder)
        except Exception as error:
            if folder is None or isinstance(error, errors.NumbaError):
                raise
        # Numba unpickles its cache unchecked, so a damaged file may raise anything, in every run.
        shutil.rmtree(folder, ignore_errors=True)
        return self._compile(None if folder.exists() else cache_folder(key))

    @contextmanager
    def _turn_to_compile(self, folder: Path | None) -> Iterator[None]:
        """Waits while another process compiles the same code, for as long as it makes progress."""
        if folder is None or any(folder.rglob("*.nbc")):
            yield
            return
        lock, last_step = FileLock(folder / "lock"), time.monotonic()
        while time.monotonic() - last_step < STALLED_SECONDS:
            with suppress(Timeout):
                lock.acquire(_GLANCE)
                break
            _end_if_exiting()
            percent = self._percent or 0
            with suppress(OSError, ValueError):  # the other process may be writing it
                percent = int((folder / "progress").read_text())
            if percent != self._percent:
                self._percent, last_step = percent, time.monotonic()
        try:
            yield
        finally:
            lock.release()

    def _compile(self, folder: Path | None) -> Function:
        def report(percent: int) -> None:
            if percent != self._percent and folder:
                with suppress(OSError):
                    (folder / "progress").write_text(str(percent))
            self._percent = percent

        wrapper = _wrapper(self._function, folder)
        # The kernel has no plain form, so NUMBA_DISABLE_JIT is only for the user's own code.
        with _configured(CACHE_DIR=str(folder or ""), DISABLE_JIT=0):
            dispatcher: Any = numba.njit(nogil=True, cache=folder is not None, **_OPTIONS)(wrapper)
            progress = _ProgressListener(self._function, report)
            try:
                with _collecting_rarely(), event.install_listener("numba:compile", progress):
                    dispatcher.compile((numba.typeof(self._arguments),))
            except OSError:
                if not dispatcher.signatures:  # else only the saving failed, as on a full disk
                    raise
        compiled: Function = dispatcher
        return compiled


def _register(function: Function, compiled: Function) -> None:
    if function not in _registered:
        _registered.add(function)
        overload(function, jit_options=_INNER_OPTIONS, strict=False)(lambda *_: compiled)


def _wrapper(function: Function, folder: Path | None) -> Function:
    """A function that calls this one with a tuple of arguments.

    Numba ties cached code to the path and date of its source file. The wrapper's file is an empty
    one in the cache, so that the code outlives a new install and serves every copy of the package.
    """
    source = "<kernel>"
    if folder:
        source = str(folder / "wrapper.py")
        with suppress(FileExistsError):
            Path(source).touch(exist_ok=False)
    code = compile("lambda arguments: function(*arguments)", source, "eval").co_consts[0]
    return FunctionType(code, {"__name__": __name__, "function": function})


@contextmanager
def _configured(**settings: object) -> Iterator[None]:
    numba.config.reload_config()  # now, or a changed environment would undo these in mid-compile
    theirs = {name: getattr(numba.config, name) for name in settings}
    vars(numba.config).update(settings)
    try:
        yield
    finally:
        vars(numba.config).update(theirs)


@contextmanager
def _collecting_rarely() -> Iterator[None]:
    """Numba keeps most of what it allocates, so collecting garbage takes a tenth of its time."""
    usual = gc.get_threshold()
    gc.set_threshold(_ALLOCATIONS_A_COLLECTION)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


class _ProgressListener(event.Listener):  # type: ignore[misc]
    """Reports the percentage done, and ends the compile if the program is exiting."""

    def __init__(self, entry: Function, report: Callable[[int], None]) -> None:
        self._functions = set(reachable_functions(entry, _substitutes))
        self._done: set[Function] = set()
        self._report = report

    def on_start(self, _: object) -> None:
        _end_if_exiting()
        self._report(_PERCENT_BEFORE_LINKING * len(self._done) // len(self._functions))

    def on_end(self, step: Any) -> None:
        self._done |= self._functions & {step.data["dispatcher"].py_func}


def _end_if_exiting() -> None:
    if _exiting.is_set():
        raise SystemExit


@atexit.register
def _stop_compiling() -> None:
    """LLVM must not be torn down under a thread that is still inside it."""
    _exiting.set()
    with suppress(KeyboardInterrupt), _compiling:
        pass
