"""The files that a user names: scripts to read, lines from a pipe, and the record to write."""

from __future__ import annotations

import codecs
import io
import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Self

import click

from tienlen.match import Match
from tienlen.rules import Rules
from tienlen.script import Contradiction, ScriptError, cut_at, decode_script, read_script
from tienlen.script.encoding import BYTE_ORDER_MARKS, encoding_of
from tienlen.script.errors import escaped
from tienlen.script.limits import MAX_LINE_LENGTH, MAX_SCRIPT_BYTES
from tienlen_cli.options import Position

STANDARD_STREAM = "-"


class BadFile(click.ClickException):
    """One line on standard error, and status 1."""

    def __init__(self, message: str, code: str = "bad_file", played: Match | None = None) -> None:
        super().__init__(escaped(message))
        self.code = code
        self.played = played  # all of a script that ran before its faulty line


def source_name(path: str) -> str:
    return "<stdin>" if path == STANDARD_STREAM else escaped(path)


def load_script(
    path: str | os.PathLike[str],
    *,
    seed: str | None = None,
    rules: Rules | None = None,
    at: Position | None = None,
) -> Match:
    """Runs a script (`-` is standard input) to its end or to `at`.

    Raises `BadFile`, or `click.UsageError` for a flag that does not fit the script.
    """
    path = os.fspath(path)
    source = source_name(path)
    try:
        match = read_script(decode_script(_read(path), source), source, seed=seed, rules=rules)
    except Contradiction as error:
        raise click.UsageError(str(error)) from None
    except ScriptError as error:
        if at and error.played:
            # Stopping short of a fault is how one looks into it.
            with suppress(ValueError):
                match = cut_at(error.played, *at)
                click.echo(f"Warning: stopped before {error}", err=True)
                return match
        raise BadFile(str(error), error.code, error.played) from None
    try:
        return cut_at(match, *at) if at else match
    except ValueError as error:
        raise click.BadParameter(f"{source}: {error}", param_hint="'--at'") from None


def _read(path: str) -> bytes:
    """At most one byte more than a script may have, so that an endless file ends."""
    try:
        if path == STANDARD_STREAM:
            return sys.stdin.buffer.read(MAX_SCRIPT_BYTES + 1)
        with open(path, "rb") as file:
            return file.read(MAX_SCRIPT_BYTES + 1)
    except OSError as error:
        cause = "this is a folder, not a script" if os.path.isdir(path) else error.strerror
        raise BadFile(f"{source_name(path)}: {cause}") from None


def piped_lines(stream: io.BufferedIOBase | None = None) -> Iterator[str]:
    """The lines of standard input that are not blank, stripped, each as soon as it has ended.

    Takes every encoding and line end that a script may have. A line that is too long comes cut
    short and ending in `…`, so that it reads as no move.
    """
    rest = ""
    for text in _decoded_chunks(stream or sys.stdin.buffer):  # type: ignore[arg-type]
        *lines, rest = re.split("[\r\n]", rest + text)
        rest = rest[: MAX_LINE_LENGTH + 1]
        yield from filter(None, map(_tidied, lines))
    yield from filter(None, [_tidied(rest)])


def _decoded_chunks(stream: io.BufferedIOBase) -> Iterator[str]:
    chunk = stream.read1()
    while any(mark.startswith(chunk) for mark in BYTE_ORDER_MARKS) and (more := stream.read1()):
        chunk += more
    encoding = encoding_of(chunk)
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    while chunk:
        yield decoder.decode(chunk)
        chunk = stream.read1()
    yield decoder.decode(b"", final=True)


def _tidied(line: str) -> str:
    if len(line) > MAX_LINE_LENGTH:
        line = line[:MAX_LINE_LENGTH] + "…"
    if re.search("[\udc80-\udcff]", line):  # not UTF-8, so most likely from Windows
        line = line.encode(errors="surrogateescape").decode("cp1252", "replace")
    return re.sub("[\ufeff\u200b\x1a]", "", line).strip()


class RecordFile:
    """The file of `--record`, checked at once so that no game is played and then lost.

    `reading` names the scripts of this run, which not even `force` may replace. Close it, or use
    it in a `with`: a pipe, a device or `-` cannot be rewritten, so it gets the last text then.
    """

    def __init__(self, path: str, *, force: bool = False, reading: Iterable[str] = ()) -> None:
        self._name = path
        self._path = os.path.realpath(path)  # replace what a link points to, not the link
        self._text: str | None = None
        try:
            found = None if path == STANDARD_STREAM else os.stat(path)
        except FileNotFoundError:
            found = None
        except OSError as error:
            raise self._refusal(error.strerror) from None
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
        self._write_beside("", keep=False)

    def write(self, text: str) -> None:
        """Replaces the record whole, or raises `BadFile` and leaves it as it was."""
        if text != self._text and not self._is_stream:
            if _version(_status(self._path)) not in (None, self._known):
                raise self._refusal("another program has changed the file")
            self._write_beside(text, keep=True)
            self._known = _version(_status(self._path))
        self._text = text

    def close(self) -> None:
        text, self._text = self._text, None
        if text is None or not self._is_stream:
            return
        if self._is_output:
            sys.stdout.flush()
            sys.stdout.buffer.write(text.encode())
            return
        try:
            with open(self._name, "wb") as file:
                file.write(text.encode())
        except OSError as error:
            raise self._refusal(error.strerror) from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        self.close()

    def _write_beside(self, text: str, *, keep: bool) -> None:
        draft = os.path.join(os.path.dirname(self._path), f".tienlen-{os.urandom(6).hex()}.tmp")
        try:
            with open(draft, "xb") as file:
                if old := _status(self._path):
                    os.chmod(draft, stat.S_IMODE(old.st_mode))
                file.write(text.encode())
            if keep:
                os.replace(draft, self._path)
        except OSError as error:
            raise self._refusal(error.strerror) from None
        finally:
            with suppress(OSError):
                os.unlink(draft)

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
