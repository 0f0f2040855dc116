"""What outlives a run: settings, saved games, seat tokens and profiles."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Iterable
from contextlib import suppress

from tienlen.wording.text import plain_text
from tienlen_cli.files.atomic import write_atomically


def data_folder(*parts: str) -> str:
    if not (home := os.environ.get("TIENLEN_HOME")):
        from platformdirs import user_data_dir

        home = user_data_dir("tienlen", appauthor=False)
    return os.path.join(home, *parts)


def file_name_for(text: str) -> str:
    """A name that any file system takes, and that does not give the text away."""
    from hashlib import sha256

    return sha256(text.encode(errors="replace")).hexdigest()[:16]


def write_private(path: str, text: str) -> None:
    """Replaces a file of the data folder in one step. Only its owner can read it."""
    os.makedirs(os.path.dirname(path), exist_ok=True)
    write_atomically(path, text, private=True)


def warn(message: str) -> None:
    """Prints on standard error. Trouble with the data folder is only ever a warning."""
    print(plain_text(message), file=sys.stderr)


def forget_old(paths: Iterable[os.PathLike[str]], seconds: float) -> None:
    """Deletes those of the files that have not been written for that long."""
    for path in paths:
        with suppress(OSError):
            if os.stat(path).st_mtime < time.time() - seconds:
                os.unlink(path)
