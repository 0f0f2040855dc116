"""Replaces a file in one step, or not at all."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress


def write_atomically(path: str, text: str, *, private: bool = False) -> None:
    """A `private` file is for its owner alone. Any other keeps the mode that it had."""
    with written_beside(path, text, private=private) as temporary:
        os.replace(temporary, path)
    sync_folder(path)


def sync_folder(path: str) -> None:
    """Puts a new file's name on disk, which syncing the file does not do."""
    with suppress(OSError):  # Windows and some file systems cannot sync a folder
        folder = os.open(os.path.dirname(path) or os.curdir, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


@contextmanager
def written_beside(path: str, text: str, *, private: bool = False) -> Iterator[str]:
    """Yields a temporary file beside `path`, synced to disk. It is deleted unless it is renamed."""
    temporary = os.path.join(os.path.dirname(path), f".tienlen-{os.urandom(6).hex()}.tmp")
    mode = 0o600 if private else 0o666
    try:
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if not private and os.path.exists(path):
                os.chmod(temporary, stat.S_IMODE(os.stat(path).st_mode))
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        yield temporary
    finally:
        with suppress(OSError):
            os.unlink(temporary)
