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
from types import FunctionType
from typing import Any, ParamSpec, TypeVar

import numba
from numba.core import errors, event
from numba.extending import overload

from tienlen.bots.kernel.cache import Function, cache_folder, cache_key, reachable_functions

P = ParamSpec("P")
R = TypeVar("R")

# Compiled code allocates nothing, and is twice as fast without reference counts.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_rewrites": True, "no_cfunc_wrapper": True}
# LLVM optimises each function alone, and again inside each of its callers. Only the last time
# counts, so the others get these settings.
_QUICK_SETTINGS = {"OPT": 1, "LOOP_VECTORIZE": 0}

_substitutes: dict[Function, Function] = {}
_registered: set[Function] = set()
_starting = threading.Lock()
_compiling = threading.Lock()
_exiting = threading.Event()


def substitute(function: Callable[P, R], replacement: Callable[P, R]) -> None:
    """Compiles `replacement` wherever `function` is called."""
    _substitutes[function] = replacement
    _register(function, replacement)


def jitable(function: Callable[P, R]) -> Callable[P, R]:
    """Marks a function that runs only in compiled code."""
    return function


def entry_point(function: Callable[P, R]) -> Callable[P, R]:
    """Compiles a function, with all that it calls, at its first call, or loads it from disk.

    The result runs without the GIL. The compiler has its own thread: Ctrl-C then ends the caller's
    wait, and cannot land inside LLVM's callbacks, which would swallow it and lose the code.
    """
    job: Future[Callable[[object], R]] | None = None

    @wraps(function)
    def call(*args: P.args, **_: P.kwargs) -> R:
        nonlocal job
        with _starting:
            if job is None:
                job = Future()
                threading.Thread(target=_work, args=(job, function, args), daemon=True).start()
        while not job.done():
            wait([job], 0.1)  # on Windows, Ctrl-C cannot end a wait that has no timeout
        return job.result()(args)

    return call


def _register(function: Function, compiled: Function) -> None:
    if function not in _registered:
        _registered.add(function)
        overload(function, jit_options=_OPTIONS, strict=False)(lambda *_: compiled)


def _work(job: Future[Any], function: Function, arguments: object) -> None:
    try:
        with _compiling:
            job.set_result(_load_or_compile(function, arguments))
    except BaseException as error:
        job.set_exception(error)


def _load_or_compile(function: Function, arguments: object) -> Any:
    functions = reachable_functions(function, _substitutes)
    for each in functions:
        _register(each, each)
    key = cache_key(functions, arguments, [_OPTIONS, _QUICK_SETTINGS])
    folder = cache_folder(key)
    try:
        return _compile(function, arguments, folder)
    except Exception as error:
        if folder is None or isinstance(error, errors.NumbaError):
            raise
    # Numba unpickles its cache unchecked, so a damaged file may raise anything, and in every run.
    shutil.rmtree(folder, ignore_errors=True)
    return _compile(function, arguments, None if folder.exists() else cache_folder(key))


def _compile(function: Function, arguments: object, folder: Path | None) -> Any:
    wrapper = _wrapper(function, folder)
    # The kernel has no plain form, so NUMBA_DISABLE_JIT is only for the user's own code.
    with _configured(CACHE_DIR=str(folder or ""), DISABLE_JIT=0):
        dispatcher = numba.njit(nogil=True, cache=folder is not None, **_OPTIONS)(wrapper)
        listener = _PassListener({name: getattr(numba.config, name) for name in _QUICK_SETTINGS})
        try:
            with _configured(**_QUICK_SETTINGS), event.install_listener("numba:run_pass", listener):
                dispatcher.compile((numba.typeof(arguments),))
        except OSError:
            if not dispatcher.signatures:  # else only the saving failed, as on a full disk
                raise
    return dispatcher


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


class _PassListener(event.Listener):  # type: ignore[misc]
    """Runs before each of the compiler's passes."""

    has_spoken = False

    def __init__(self, final_settings: dict[str, object]) -> None:
        self._final_settings = final_settings
        self._depth = 0

    def on_start(self, step: Any) -> None:
        if _exiting.is_set():
            raise SystemExit
        if not _PassListener.has_spoken:
            _PassListener.has_spoken = True
            print("Compiling the fast engine, once: this takes up to a minute…", file=sys.stderr)
        if not self._depth and "lowering" in step.data["name"]:
            vars(numba.config).update(self._final_settings)
        self._depth += 1

    def on_end(self, _: object) -> None:
        self._depth -= 1


@atexit.register
def _stop_compiling() -> None:
    """LLVM must not be torn down under a thread that is still inside it."""
    _exiting.set()
    with suppress(KeyboardInterrupt), _compiling:
        pass
