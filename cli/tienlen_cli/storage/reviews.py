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
from typing import Any, NamedTuple

from tienlen.deal import Deal, setup_of
from tienlen.findings import Review
from tienlen_cli.storage import data_folder, forget_old, write_private

VERSION = 1
KEPT_SECONDS = 30 * 24 * 3600  # for a copy of a deal
_DIGITS = 10


class Mistake(NamedTuple):
    move: int
    code: str
    loss: float


class Summary(NamedTuple):
    mistakes: tuple[Mistake, ...]  # the costliest first
    script: str  # the deal, if it has mistakes to set as drills

    @property
    def coins_lost(self) -> float:
        return math.fsum(mistake.loss for mistake in self.mistakes)


def deal_key(deal: Deal, seat: int) -> str:
    """The same for one seat's part in one deal, whichever file it is read from."""
    setup = setup_of(deal)
    moves = [str(move) for _, move in deal.history]
    facts = [str(setup.rules), setup.hands, setup.opener, moves, seat]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:24]


def remember(key: str, review: Review, script: str) -> None:
    """Does nothing where the data folder cannot be written: the review is still worth showing."""
    mistakes = tuple(
        Mistake(verdict.number, verdict.reason.code, round(verdict.loss, 2))
        for verdict in review.mistakes
        if verdict.reason
    )
    summary = Summary(mistakes, script if mistakes else "")
    if summaries().get(key) == summary:
        return
    listed = [mistake._asdict() for mistake in mistakes]
    line = {"version": VERSION, "deal": key, "mistakes": listed, "script": summary.script}
    with suppress(OSError):
        os.makedirs(data_folder(), exist_ok=True)
        with open(_path(), "ab", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            # The line starts with its break, so one that a crash cut short cannot spoil the next.
            file.write(b"\n" + json.dumps(line).encode())


def summaries() -> dict[str, Summary]:
    """The latest for each `deal_key`."""
    try:
        return dict(_readable(Path(_path()).read_bytes().splitlines()))
    except OSError:
        return {}


def keep_copy(record: str) -> str:
    """Gives the coach's retry command a file to name. Returns its path, or raises `OSError`."""
    name = hashlib.sha256(record.encode()).hexdigest()[:_DIGITS]
    write_private(path := data_folder("reviewed", f"{name}.txt"), record)
    forget_old(Path(path).parent.glob("[0-9a-f]" * _DIGITS + ".txt"), KEPT_SECONDS)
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
