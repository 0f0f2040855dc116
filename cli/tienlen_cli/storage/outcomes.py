"""What each saved deal came to.

Replaying a deal takes a millisecond or two, so outcomes are cached under a hash of the deal's text.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from tienlen import __version__
from tienlen.line_up import Occupant
from tienlen.results import SeatResult
from tienlen.script import ScriptError
from tienlen.statistics import Outcome, outcome_of
from tienlen_cli.storage import data_folder, records, write_private


def saved_outcomes() -> list[tuple[str, Outcome | None]]:
    """Each deal's file and outcome, in the order played. A damaged deal has None."""
    cached, used = _read_cache(), {}
    found: list[tuple[str, Outcome | None]] = []
    for path in records.games_by_last_play():
        for key, outcome in _outcomes_in(path, cached):
            found.append((path, outcome))
            if outcome:
                used[key] = outcome
    if used != cached:
        _write_cache(used)
    return found


def _outcomes_in(path: str, cached: dict[str, Outcome]) -> Iterator[tuple[str, Outcome | None]]:
    """Each deal is read on its own, so that a damaged one hides no other."""
    try:
        with open(path, "rb") as file:
            header, parts = records.header_of(file), list(records.parts_backwards(file))
    except OSError:
        yield "", None
        return
    if header and not parts:
        yield "", None
    for part in reversed(parts):
        key = _digest(header + part.data)
        try:
            yield key, cached.get(key) or outcome_of(records.read_parts(path, header, part).entry)
        except (ScriptError, IndexError):
            yield key, None


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


def _seal(body: str) -> str:
    """The cache's first line. It fails to match after any damage, and in any other release."""
    return _digest(f"{__version__} {Outcome._fields} {SeatResult._fields} {body}".encode())


def _read_cache() -> dict[str, Outcome]:
    with suppress(OSError, ValueError), open(data_folder("stats.cache"), encoding="ascii") as file:
        seal, _, body = file.read().partition("\n")
        if seal == _seal(body):
            return {key: _read_outcome(*fields) for key, fields in json.loads(body).items()}
    return {}


def _read_outcome(key: str, level: str, undone: bool, rows: list[Any]) -> Outcome:
    results = (SeatResult(seat, Occupant(*player), *rest) for seat, player, *rest in rows)
    return Outcome(key, level, undone, tuple(results))


def _write_cache(outcomes: dict[str, Outcome]) -> None:
    body = json.dumps(outcomes, separators=(",", ":"))
    with suppress(OSError):  # the next run is only slower
        write_private(data_folder("stats.cache"), f"{_seal(body)}\n{body}")
