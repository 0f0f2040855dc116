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
from tienlen.match import HUMAN, SUBJECT_NOTE, UNDO_NOTE, Entry
from tienlen.script import ScriptError
from tienlen.standings import results_of
from tienlen_cli.storage import data_folder, records, write_private
from tienlen_cli.storage.reviews import deal_key

MIXED = "mixed"  # the level changed during the deal
PEOPLE = "people"  # in place of a level, where other people played


class Outcome(NamedTuple):
    key: str  # of its review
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
    deal, counts, seat = entry.deal, Counter[str](), _seat(entry)
    result = results_of(entry)[seat]
    counts.update(chops_made=result.chops, chops_suffered=result.chopped)
    for event in entry.events():
        match event:
            case events.Frozen():
                counts["frozen"] += event.seat == seat
                counts["freezes_made"] += result.place == 1
            case events.InstantWin():
                counts["instant_wins"] += event.seat == seat
            case events.Redeal():
                counts["redeals"] += 1
    return Outcome(
        key=deal_key(deal, seat),
        level=_level(entry),
        place=result.place if deal.is_over else 0,
        net=result.net,
        balance=result.coins,
        undone=any(note.key == UNDO_NOTE for note in entry.notes),
        counts=dict(+counts),
    )


def _seat(entry: Entry) -> int:
    """The player's: 0 in a local game, and noted in a deal from a server."""
    noted = [note.text for note in entry.notes if note.key == SUBJECT_NOTE]
    return next((seat for seat in range(len(entry.deal.net)) if str(seat) in noted), 0)


def _level(entry: Entry) -> str:
    """The bots that made the deal's moves."""
    if (entry.seats_at(0) or ()).count(HUMAN) > 1:
        return PEOPLE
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
