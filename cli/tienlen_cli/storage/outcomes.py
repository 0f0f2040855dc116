"""What each saved deal came to.

Replaying a deal takes a millisecond or two, so outcomes are cached under a hash of the deal's text.
"""

from __future__ import annotations

import hashlib
import io
import json
from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, BinaryIO, NamedTuple

from tienlen import __version__
from tienlen.line_up import Occupant
from tienlen.match import Entry, MatchLog
from tienlen.results import SeatResult
from tienlen.script import ScriptError
from tienlen.statistics import Outcome, outcome_of
from tienlen_cli.storage import data_folder, records, write_private
from tienlen_cli.storage.web_games import openers_outcome, web_database, web_records


class _Game(NamedTuple):
    last_play: float
    path: str
    open: Callable[[], BinaryIO]
    outcome_of: Callable[[Entry], Outcome | None]  # None for a deal that the player had no part in


def saved_outcomes() -> list[tuple[str, Outcome | None]]:
    """Each deal's file and outcome, in the order played. A damaged deal has None."""
    cached, used = _read_cache(), {}
    found: list[tuple[str, Outcome | None]] = []
    for game in _games():
        for key, outcome in _outcomes_in(game, cached):
            found.append((game.path, outcome))
            if outcome:
                used[key] = outcome
    if used != cached:
        _write_cache(used)
    # A terminal that plays on the server of `tienlen web` keeps those deals too.
    kept = {one.key for path, one in found if one and records.is_from_a_server(path)}
    web = web_database()
    return [(path, one) for path, one in found if not (one and one.key in kept and path == web)]


def finished_deals_except(keys: Container[str]) -> Iterator[tuple[MatchLog, int]]:
    """Each finished deal whose `deal_key` is not in `keys`, the latest first.

    It comes as a match of its own, with the player's seat.
    """
    cached, seen = _read_cache(), set()

    def is_wanted(outcome: Outcome) -> bool:
        return outcome.is_finished and outcome.key not in keys and outcome.key not in seen

    for game in reversed(_games()):
        with suppress(OSError), game.open() as file:
            header = records.header_of(file)
            for part in records.parts_backwards(file):
                if (known := cached.get(_digest(header + part.data))) and not is_wanted(known):
                    continue
                with suppress(ScriptError, IndexError):
                    match = records.read_parts(game.path, header, part)
                    if (outcome := game.outcome_of(match.entry)) and is_wanted(outcome):
                        seen.add(outcome.key)
                        yield match, outcome.results[-1].seat


def _games() -> list[_Game]:
    """Those of the terminal and of `tienlen web`, with the one played last at the end."""
    games = [
        _Game(records.last_play(path), path, partial(_open_binary, path), outcome_of)
        for path in records.games_by_last_play()
    ]
    for last_play, record in web_records():
        data = (record or "?").encode()  # a header with no deal counts as damage
        games.append(_Game(last_play, web_database(), partial(io.BytesIO, data), openers_outcome))
    return sorted(games, key=lambda game: game.last_play)


def _open_binary(path: str) -> BinaryIO:
    return open(path, "rb")


def _outcomes_in(game: _Game, cached: dict[str, Outcome]) -> Iterator[tuple[str, Outcome | None]]:
    """Each deal is read on its own, so that a damaged one hides no other."""
    try:
        with game.open() as file:
            header, parts = records.header_of(file), list(records.parts_backwards(file))
    except OSError:
        yield "", None
        return
    if header and not parts:
        yield "", None
    for part in reversed(parts):
        key = _digest(header + part.data)
        try:
            if key in cached:
                yield key, cached[key]
            elif outcome := game.outcome_of(records.read_parts(game.path, header, part).entry):
                yield key, outcome
        except (ScriptError, IndexError):
            yield key, None


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


def _checksum(body: str) -> str:
    """The cache's first line. Damage changes it, and so does another release."""
    return _digest(f"{__version__} {Outcome._fields} {SeatResult._fields} {body}".encode())


def _read_cache() -> dict[str, Outcome]:
    with suppress(OSError, ValueError), open(data_folder("stats.cache"), encoding="ascii") as file:
        checksum, _, body = file.read().partition("\n")
        if checksum == _checksum(body):
            return {key: _read_outcome(*fields) for key, fields in json.loads(body).items()}
    return {}


def _read_outcome(key: str, level: str, undone: bool, rows: list[Any]) -> Outcome:
    results = (SeatResult(seat, Occupant(*player), *rest) for seat, player, *rest in rows)
    return Outcome(key, level, undone, tuple(results))


def _write_cache(outcomes: dict[str, Outcome]) -> None:
    body = json.dumps(outcomes, separators=(",", ":"))
    with suppress(OSError):  # the next run is only slower
        write_private(data_folder("stats.cache"), f"{_checksum(body)}\n{body}")
