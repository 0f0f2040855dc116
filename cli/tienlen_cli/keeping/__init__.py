"""What outlives a run: settings, saved games and seat tokens."""

from __future__ import annotations

import os
from contextlib import suppress


def data_folder(*parts: str) -> str:
    if not (home := os.environ.get("TIENLEN_HOME")):
        from platformdirs import user_data_dir

        home = user_data_dir("tienlen", appauthor=False)
    return os.path.join(home, *parts)


def write_whole(path: str, text: str) -> None:
    """Replaces a file in one step or not at all. Only its owner can read it."""
    os.makedirs(os.path.dirname(path), exist_ok=True)
    draft = f"{path}.{os.urandom(4).hex()}.tmp"
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    finally:
        with suppress(OSError):
            os.unlink(draft)
