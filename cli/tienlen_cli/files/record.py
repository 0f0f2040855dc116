"""The file of `--record`."""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Self

from tienlen.script.limits import MAX_DEALS, MAX_SCRIPT_BYTES, within_limits
from tienlen_cli.files import STANDARD_STREAM, BadFile
from tienlen_cli.files.atomic import write_atomically, written_beside


class RecordFile:
    """The path is checked when this is made, so that no game is played and then lost.

    `reading` names the scripts of this run, which not even `force` may replace. Close it, or use
    it in a `with`: a pipe, a device or `-` cannot be rewritten, so it gets the last text then.
    """

    def __init__(self, path: str, *, force: bool = False, reading: Iterable[str] = ()) -> None:
        self._name = path
        self._path = os.path.realpath(path)  # replace what a link points to, not the link
        self._text: str | None = None
        found = None
        if path != STANDARD_STREAM:
            with self._refusing(), suppress(FileNotFoundError):
                found = os.stat(path)
        self._is_output = path == STANDARD_STREAM or _same_file(found, _status(1))
        self._is_stream = self._is_output or not (found is None or stat.S_ISREG(found.st_mode))
        self._known = _version(found)
        if os.path.isdir(self._path) or path.endswith(("/", os.sep)):
            raise self._refusal("this is a folder")
        if self._is_stream:
            return
        if any(_same_file(found, source) for source in [_status(0), *map(_status, reading)]):
            raise self._refusal("it is the file being read")
        if found and found.st_size and not force:
            raise self._refusal("the file exists; choose another name, or add --force")
        with self._refusing(), written_beside(self._path, ""):
            pass

    def write(self, record: str) -> None:
        """Replaces the file whole, or raises `BadFile` and leaves it as it was.

        If the record is too long for `replay`, it writes the deals that fit, and then raises.
        """
        text = within_limits(record)
        if text != self._text and not self._is_stream:
            if _version(_status(self._path)) not in (None, self._known):
                raise self._refusal("another program has changed the file")
            with self._refusing():
                write_atomically(self._path, text)
            self._known = _version(_status(self._path))
        self._text = text
        if text != record:
            limits = f"{MAX_DEALS:,} deals and {MAX_SCRIPT_BYTES >> 20} MiB"
            raise self._refusal(f"it is full, and keeps the first deals (at most {limits})")

    def close(self) -> None:
        text, self._text = self._text, None
        if text is None or not self._is_stream:
            return
        if self._is_output:
            sys.stdout.flush()
            sys.stdout.buffer.write(text.encode())
            return
        with self._refusing(), open(self._name, "wb") as file:
            file.write(text.encode())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        self.close()

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise self._refusal(error.strerror) from None

    def _refusal(self, cause: str | None) -> BadFile:
        return BadFile(f"cannot write the record to {self._name}: {cause}")


def _status(file: str | int) -> os.stat_result | None:
    try:
        return os.stat(file)
    except OSError:
        return None


def _same_file(one: os.stat_result | None, other: os.stat_result | None) -> bool:
    return one is not None and other is not None and os.path.samestat(one, other)


def _version(found: os.stat_result | None) -> tuple[int, int, int] | None:
    return None if found is None else (found.st_ino, found.st_size, found.st_mtime_ns)
