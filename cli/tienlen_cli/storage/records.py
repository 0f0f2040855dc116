"""Reads the saved games. Each is an ordinary record, read a deal at a time from either end."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO, NamedTuple

from tienlen.match import MatchLog
from tienlen.script import ScriptError, decode_script, read_script
from tienlen_cli.storage import data_folder

SERVER_FOLDER = "server-games"

_NAME = re.compile(r"(game|side)-(\d+)\.txt")
_DEAL_START = re.compile(rb"\r?\ndeal \d")
_BLOCK = 1 << 14


class Part(NamedTuple):
    """One deal's text, and where in the file it starts."""

    offset: int
    data: bytes


def saved_games(kind: str | None = None) -> list[str]:
    """Their paths, oldest first. A `side` game was played by a second copy of the program."""
    try:
        names = os.listdir(data_folder("games"))
    except OSError:
        return []
    found = [name for name in map(_NAME.fullmatch, names) if name and kind in (None, name[1])]
    return [data_folder("games", name[0]) for name in sorted(found, key=lambda name: int(name[2]))]


def games_by_last_play() -> list[str]:
    """The paths of the local games and of those from servers, ending with the latest."""
    from_servers = glob.glob(os.path.join(glob.escape(data_folder(SERVER_FOLDER)), "table-*.txt"))
    return sorted(saved_games() + sorted(from_servers), key=last_play)


def last_play(path: str) -> float:
    try:
        return os.path.getmtime(path)
    except OSError:
        return 0


def is_from_a_server(path: str) -> bool:
    return os.path.basename(os.path.dirname(path)) == SERVER_FOLDER


def next_path(kind: str) -> str:
    numbers = [int(re.findall(r"\d+", path)[-1]) for path in saved_games()]
    return data_folder("games", f"{kind}-{max(numbers, default=0) + 1:04}.txt")


def header_of(file: BinaryIO) -> bytes:
    file.seek(0)
    return _DEAL_START.split(file.read(_BLOCK), maxsplit=1)[0]


def parts_backwards(file: BinaryIO) -> Iterator[Part]:
    """The deals, last first. Reaching one costs nothing for those before it."""
    offset, data = file.seek(0, os.SEEK_END), b""
    while offset:
        size = min(offset, max(_BLOCK, len(data)))
        offset = file.seek(offset - size)
        data = file.read(size) + data
        for found in reversed(list(_DEAL_START.finditer(data))):
            yield Part(offset + found.start(), data[found.start() :])
            data = data[: found.start()]


def read_parts(path: str, header: bytes, *parts: Part) -> MatchLog:
    """The match of just these deals, or a `ScriptError`.

    A last line with no end was cut short by a crash, and could read as another move.
    """
    data = header + b"".join(part.data for part in parts)
    return read_script(decode_script(data[: data.rfind(b"\n") + 1], path), path)


def find_deal(file: BinaryIO, path: str, number: int | None = None) -> MatchLog | None:
    """The last finished deal, or the last with that number, as a match of its own."""
    header = header_of(file)
    for part in parts_backwards(file):
        if number is None or part.data.split()[1] == b"%d" % number:
            with suppress(ScriptError):
                match = read_parts(path, header, part)
                if match.entries and match.deal.is_over:
                    return match
    return None
