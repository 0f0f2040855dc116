"""What each saved deal came to, from the same events that the screen showed.

Replaying a deal takes a millisecond or two, so outcomes are cached under a hash of the deal's text.
"""

from __future__ import annotations

import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from tienlen import __version__, events
from tienlen.match import HUMAN, UNDO_NOTE, Entry
from tienlen.script import ScriptError
from tienlen_cli.storage import data_folder, records, write_private

SEAT = 0  # the player's, in every saved game
MIXED = "mixed"  # the level changed during the deal


class Outcome(NamedTuple):
    level: str
    place: int  # 0 unless the deal was played out
    net: int
    balance: int
    undone: bool
    counts: dict[str, int]  # chops, freezes, instant wins and redeals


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
            yield key, cached.get(key) or _outcome(records.read_parts(path, header, part).entry)
        except (ScriptError, IndexError):
            yield key, None


def _outcome(entry: Entry) -> Outcome:
    deal, counts = entry.deal, Counter[str]()
    for event in entry.events():
        match event:
            case events.Payment(reason=events.Reason.CHOP):
                counts["chops_made"] += event.payee == SEAT
                counts["chops_suffered"] += event.payer == SEAT
            case events.Frozen():
                counts["frozen"] += event.seat == SEAT
                counts["freezes_made"] += deal.places[SEAT] == 1
            case events.InstantWin():
                counts["instant_wins"] += event.seat == SEAT
            case events.Redeal():
                counts["redeals"] += 1
    return Outcome(
        level=_level(entry),
        place=deal.places[SEAT] if deal.is_over else 0,
        net=deal.net[SEAT],
        balance=deal.view(SEAT).coins[SEAT],
        undone=any(note.key == UNDO_NOTE for note in entry.notes),
        counts=dict(+counts),
    )


def _level(entry: Entry) -> str:
    """The bots that made the deal's moves."""
    moves = max(len(entry.deal.history), 1)
    bots = {name for at, seats in entry.seatings.items() if at < moves for name in seats} - {HUMAN}
    return bots.pop() if len(bots) == 1 else MIXED


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


def _seal(body: str) -> str:
    """The cache's first line. It fails to match after any damage, and in any other release."""
    return _digest(f"{__version__} {Outcome._fields} {body}".encode())


def _read_cache() -> dict[str, Outcome]:
    with suppress(OSError, ValueError), open(data_folder("stats.cache"), encoding="ascii") as file:
        seal, _, body = file.read().partition("\n")
        if seal == _seal(body):
            return {key: Outcome(*fields) for key, fields in json.loads(body).items()}
    return {}


def _write_cache(outcomes: dict[str, Outcome]) -> None:
    body = json.dumps(outcomes, separators=(",", ":"))
    with suppress(OSError):  # the next run is only slower
        write_private(data_folder("stats.cache"), f"{_seal(body)}\n{body}")
