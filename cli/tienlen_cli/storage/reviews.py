"""What is kept of the coach's reviews: a summary of each, and copies of reviewed deals.

The summaries are the lines of `reviews.jsonl`. A line that cannot be read is skipped, and its deal
then counts as not yet reviewed.
"""

from __future__ import annotations

import hashlib
import json
import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from tienlen.coach.progress import Mistake, Summary, summary_of
from tienlen.findings import Review
from tienlen_cli.storage import data_folder, forget_old, write_private

VERSION = 1
KEPT_SECONDS = 30 * 24 * 3600  # for a copy of a deal
_HASH_LENGTH = 10


def remember(key: str, review: Review, script: str) -> None:
    """Does nothing where the data folder cannot be written: the review is still worth showing."""
    summary = summary_of(review, script)
    if summaries().get(key) == summary:
        return
    listed = [mistake._asdict() for mistake in summary.mistakes]
    line = {"version": VERSION, "deal": key, "mistakes": listed, "script": summary.script}
    with suppress(OSError):
        os.makedirs(data_folder(), exist_ok=True)
        with open(_path(), "ab", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            # The newline comes first, so that a line cut short by a crash cannot spoil this one.
            file.write(b"\n" + json.dumps(line).encode())


def summaries() -> dict[str, Summary]:
    """The latest for each `deal_key`."""
    try:
        return dict(_readable(Path(_path()).read_bytes().splitlines()))
    except OSError:
        return {}


def keep_copy(record: str) -> str:
    """Gives the coach's retry command a file to name. Returns its path, or raises `OSError`."""
    name = hashlib.sha256(record.encode()).hexdigest()[:_HASH_LENGTH]
    write_private(path := data_folder("reviewed", f"{name}.txt"), record)
    forget_old(Path(path).parent.glob("[0-9a-f]" * _HASH_LENGTH + ".txt"), KEPT_SECONDS)
    return path


def _path() -> str:
    return data_folder("reviews.jsonl")


def _readable(lines: list[bytes]) -> Iterator[tuple[str, Summary]]:
    for line in lines:
        with suppress(ValueError, TypeError, KeyError, OverflowError, RecursionError):
            fields = json.loads(line)
            if fields["version"] == VERSION:
                mistakes = tuple(map(_mistake, fields["mistakes"]))
                yield str(fields["deal"]), Summary(mistakes, str(fields["script"]))


def _mistake(fields: dict[str, Any]) -> Mistake:
    loss = float(fields["loss"])
    if not 0 <= loss < math.inf:
        raise ValueError(loss)
    return Mistake(int(fields["move"]), str(fields["code"]), loss)
