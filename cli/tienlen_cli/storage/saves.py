"""Saves a game after every move, and resumes it.

A save is a record that grows at its end. Finished deals are never written again, so whatever stops
a write, all earlier play is intact.
"""

from __future__ import annotations

import os
from contextlib import suppress
from itertools import islice, takewhile

from filelock import FileLock, Timeout

from tienlen.match import MatchLog
from tienlen.rules import Rules
from tienlen.script import ScriptError, write_entry, write_header
from tienlen.wording.language import tr
from tienlen_cli.files.atomic import sync_folder
from tienlen_cli.storage import data_folder, records, warn


class Save:
    """`match` is the game to play on, and `notices` say where it came from."""

    def __init__(self, rules: Rules, new: bool) -> None:
        self.match = MatchLog(None, rules)
        self.notices: list[str] = []
        self.failing = False
        self._path: str | None = None  # None until the first write
        self._offset = 0  # in the file; nothing before it is written again
        self._entry = -1  # the deal that starts there; -1 is the header
        self._lock = FileLock(data_folder("games", "lock"))
        self._kind = "game" if self._is_only_copy() else "side"
        if self._kind == "side":
            self.notices.append(tr("Your game is open in another window, so this is a side game."))
        elif not new:
            self._resume()

    def write(self, match: MatchLog) -> None:
        """Warns if the disk refuses, and catches up at the first move that it accepts."""
        try:
            self._write(match)
        except OSError as error:
            if not self.failing:
                warn(tr("Warning: cannot save the game: {cause}", cause=error.strerror))
            self.failing = True
        else:
            self.failing = False

    def close(self) -> None:
        self._lock.release()

    def _is_only_copy(self) -> bool:
        try:
            os.makedirs(data_folder("games"), exist_ok=True)
            self._lock.acquire(blocking=False)
        except Timeout:
            return False
        except OSError:  # a folder that cannot be written: `write` will say so
            pass
        return True

    def _resume(self) -> None:
        """Takes up the latest game that can be read and is under the same rules."""
        for path in reversed(records.saved_games("game")):
            try:
                with open(path, "rb") as file:
                    header = records.header_of(file)
                    parts = list(islice(records.parts_backwards(file), 3))[::-1]
                if not header:  # made, but never written
                    continue
                if records.read_parts(path, header).rules == self.match.rules:
                    return self._take_up(path, header, parts)
            except (OSError, ScriptError):
                self.notices.append(tr("{path} cannot be read. It is left as it is.", path=path))

    def _take_up(self, path: str, header: bytes, parts: list[records.Part]) -> None:
        if not parts:
            raise ScriptError(path, 1, "there is no deal")
        # With the deal before it, a last deal that was cut short still gets its coins.
        for count in (2, 1):
            with suppress(ScriptError):
                self.match = records.read_parts(path, header, *parts[-count:])
                break
        else:
            return self._salvage(path, header, parts)
        last = parts[-1]
        del self.match.entries[:-1]
        if write_entry(self.match.entry).encode().startswith(last.data.rpartition(b"\n")[0]):
            self._path, self._offset, self._entry = path, last.offset, 0
        elif not self.match.in_mid_deal:
            self.match.next_deal()
            del self.match.entries[:-1]
        # Otherwise someone has edited the file, which is left as it is: play goes on in a new one.
        self.notices.append(tr("Welcome back. For a fresh start: tienlen play --new"))

    def _salvage(self, path: str, header: bytes, parts: list[records.Part]) -> None:
        """Plays the damaged deal again in a new file, with the coins of the deal before it."""
        if len(parts) < 2:
            raise ScriptError(path, 1, "no deal can be read")
        match = records.read_parts(path, header, parts[-2])
        match.seed = None  # its cards have been seen
        match.redeal()
        del match.entries[:-1]
        self.match = match
        message = tr("The last deal in {path} is damaged. The file is kept.", path=path)
        self.notices += [message, tr("You play on with the coins that you had before it.")]

    def _write(self, match: MatchLog) -> None:
        if self._path is None:
            path = records.next_path(self._kind)
            open(path, "xb").close()
            sync_folder(path)
            self._path = path
        texts = [write_header(match)] if self._entry < 0 else []
        texts += map(write_entry, match.entries[max(self._entry, 0) :])
        wanted = "".join(texts).encode()
        with open(self._path, "r+b", buffering=0) as file:
            file.seek(self._offset)
            found = file.readall()
            # Only an undo, or a line cut short, makes the file differ from the start of the text.
            same = _same_lines(found, wanted)
            file.truncate(file.seek(self._offset + same))
            try:
                rest = wanted[same:]
                while rest:
                    rest = rest[file.write(rest) :]
                os.fsync(file.fileno())
            except OSError:
                file.truncate(self._offset + same)
                raise
        settled = len(wanted) - len(texts[-1].encode())
        # In one step, so that Ctrl-C cannot come between the two.
        self._offset, self._entry = self._offset + settled, len(match.entries) - 1


def _same_lines(one: bytes, other: bytes) -> int:
    """The length of the whole lines that both start with."""
    pairs = zip(one.splitlines(True), other.splitlines(True), strict=False)
    return sum(len(line) for line, _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
