"""Where compiled code is kept between runs."""

from __future__ import annotations

import hashlib
import inspect
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numba
import platformdirs

KEPT_SECONDS = 30 * 24 * 3600  # after its last use
_DIGITS = 16
_PACKAGE = Path(__file__).parents[2]


def cache_folder(function: Callable[..., object]) -> Path | None:
    """A writable folder for this function alone, or None if there can be none."""
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_path("tienlen")
    folder = Path(root, "kernel", _fingerprint(function))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        os.utime(folder)
    except OSError:
        return None
    for other in folder.parent.glob("[0-9a-f]" * _DIGITS):
        with suppress(OSError):
            if other.stat().st_mtime < time.time() - KEPT_SECONDS:
                shutil.rmtree(other)
    return folder


def _fingerprint(function: Callable[..., object]) -> str:
    """Numba's own key misses an edit in a file that the function calls, and its own settings."""
    settings = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
    digest = hashlib.sha256(ascii([numba.__version__, function.__name__, settings]).encode())
    sources = sorted([*_PACKAGE.glob("core/*.py"), *_PACKAGE.glob("bots/**/*.py")])
    for path in [*sources, Path(inspect.getfile(function))]:
        digest.update(path.read_bytes())
    return digest.hexdigest()[:_DIGITS]
