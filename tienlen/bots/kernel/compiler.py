"""Compiles the engine's and the bots' own functions with Numba, and caches them on disk."""

from __future__ import annotations

import hashlib
import inspect
import os
import sys
import tempfile
import threading
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, ParamSpec, TypeVar

import numba
import platformdirs
from numba import types
from numba.core import event
from numba.extending import intrinsic, overload, overload_method, register_jitable

P = ParamSpec("P")
R = TypeVar("R")

# Compiled code allocates nothing, and is twice as fast without reference counts.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_PACKAGE = Path(__file__).parents[2]
_shared: set[Callable[..., Any]] = set()
_lock = threading.Lock()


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
    """Compiles a function at its first call, or loads it from disk. It runs without the GIL."""
    compiled: Callable[P, R] | None = None

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        nonlocal compiled
        if compiled is None:
            with _lock, event.install_listener("numba:compile", _Notice()):
                if compiled is None:
                    dispatcher = _dispatcher(function)
                    dispatcher.compile(tuple(map(numba.typeof, args)))
                    compiled = dispatcher
        return compiled(*args, **kwargs)

    return call


def _dispatcher(function: Callable[..., Any]) -> Any:
    folder = _cache_folder(inspect.getfile(function))
    theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder or "")
    try:
        return numba.njit(nogil=True, cache=folder is not None, **_OPTIONS)(function)
    finally:
        numba.config.CACHE_DIR = theirs


@cache
def _cache_folder(entry_file: str) -> Path | None:
    """A writable folder named after the source, as Numba misses edits in the files it calls."""
    digest = hashlib.sha256(numba.__version__.encode())
    sources = [*_PACKAGE.glob("core/*.py"), *_PACKAGE.glob("bots/**/*.py"), Path(entry_file)]
    for path in sorted(sources):
        digest.update(path.read_bytes())
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_path("tienlen")
    folder = Path(root, "kernel", digest.hexdigest()[:16])
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


class _Notice(event.Listener):  # type: ignore[misc]
    """Says, once, why nothing seems to be happening."""

    given = False

    def on_start(self, _: object) -> None:
        if not _Notice.given:
            _Notice.given = True
            print("Compiling the fast engine, once: this takes up to a minute…", file=sys.stderr)

    def on_end(self, _: object) -> None:
        pass


@intrinsic  # type: ignore[untyped-decorator]
def _count_ones(_: Any, value: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, args: builder.ctpop(args[0])


@intrinsic  # type: ignore[untyped-decorator]
def _leading_zeros(_: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return builder.ctlz(args[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), generate


# Right for the non-negative numbers that the engine has.
overload_method(types.Integer, "bit_count")(lambda value: lambda value: _count_ones(value))
overload_method(types.Integer, "bit_length")(lambda value: lambda value: 64 - _leading_zeros(value))
