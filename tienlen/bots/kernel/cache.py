"""Where compiled code is kept between runs, and the key that it is kept under."""

from __future__ import annotations

import hashlib
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numba

from tienlen.bots.cache_location import KEPT_SECONDS, KEY_DIGITS, cache_root, numba_settings

# These modules generate code, so their whole text goes into the key.
_GENERATORS = [Path(__file__).with_name(name) for name in ("intrinsics.py", "linking.py")]

Function = Callable[..., Any]


def cache_folder(key: str) -> Path | None:
    """A writable folder for this key alone, or None if there can be none."""
    folder = cache_root() / key
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        os.utime(folder)
    except OSError:
        return None
    for other in folder.parent.glob("[0-9a-f]" * KEY_DIGITS):
        with suppress(OSError):
            if other.stat().st_mtime < time.time() - KEPT_SECONDS:
                shutil.rmtree(other)
    return folder


def cache_key(functions: list[Function], arguments: object, options: object) -> str:
    """A hash of the functions' code, with every constant that they read, and of their arguments.

    Numba's own key misses an edit to a function that is called from another file, and a change to
    its settings. This one ignores comments, file names and whatever is not compiled.
    """
    parts: list[object] = [numba.__version__, sys.version, numba_settings(), options]
    parts += [_field_names(arguments), *map(Path.read_bytes, _GENERATORS)]
    for function in functions:
        parts += _instructions(function.__code__, function.__doc__)
        for name, value in _globals_read(function):
            if isinstance(value, int | float | str | tuple):
                parts += [name, value]
            elif isinstance(value, FunctionType) and value in functions:
                parts += [name, functions.index(value)]
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:KEY_DIGITS]


def reachable_functions(function: Function, substitutes: Mapping[Any, Function]) -> list[Function]:
    """The function and every Python function that its compiled form calls, however indirectly."""
    found = [function]
    for caller in found:
        for _, value in _globals_read(caller):
            if isinstance(value, FunctionType) and substitutes.get(value, value) not in found:
                found.append(substitutes.get(value, value))
    return found


def _globals_read(function: Function) -> Iterator[tuple[str, Any]]:
    """The globals that the function names, also those that it reads as `module.name`."""
    names, scopes = function.__code__.co_names, [function.__globals__]
    for name in names:
        module = function.__globals__.get(name)
        if isinstance(module, ModuleType) and module.__name__.startswith("tienlen"):
            scopes.append(vars(module))
    return ((name, scope[name]) for scope in scopes for name in names if name in scope)


def _instructions(code: CodeType, docstring: str | None) -> list[object]:
    constants = [None if value == docstring else value for value in code.co_consts]
    return [code.co_name, code.co_argcount, code.co_code, code.co_names, constants]


def _field_names(value: object) -> object:
    """Compiled code finds a named tuple's fields by their order, which Numba's key leaves out."""
    if not isinstance(value, tuple):
        return None
    kind = type(value)
    return kind.__module__, getattr(kind, "_fields", ()), [_field_names(item) for item in value]
