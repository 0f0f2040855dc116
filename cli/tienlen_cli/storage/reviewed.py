"""Copies of reviewed deals, which give the coach's retry command a file to name."""

from __future__ import annotations

import hashlib
from pathlib import Path

from tienlen_cli.storage import data_folder, forget_old, write_private

KEPT_SECONDS = 30 * 24 * 3600
_DIGITS = 10


def keep_copy(record: str) -> str:
    """The copy's path. Raises `OSError`."""
    name = hashlib.sha256(record.encode()).hexdigest()[:_DIGITS]
    write_private(path := data_folder("reviewed", f"{name}.txt"), record)
    forget_old(Path(path).parent.glob("[0-9a-f]" * _DIGITS + ".txt"), KEPT_SECONDS)
    return path
