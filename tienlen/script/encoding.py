"""From the bytes that editors and shells save to numbered lines."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from itertools import islice

from tienlen.script.errors import ScriptError
from tienlen.script.limits import MAX_DEALS, MAX_LINE_LENGTH, MAX_NOTES, MAX_SCRIPT_BYTES
from tienlen.wording.language import tr
from tienlen.wording.numbers import amount


def encoding_of(start: bytes) -> str:
    """The encoding of a script, or of piped lines, that begins with these bytes."""
    encoding = json.detect_encoding(start)
    # UTF-16 with no byte order mark is told by a zero byte. `♠` has none, so in a line like `♠3`
    # the second character decides.
    return json.detect_encoding(start[2:4]) if encoding == "utf-8" else encoding


def decode_script(data: bytes, source: str = "script") -> str:
    """Bytes that are not UTF-8 become lone surrogates, which only comments and notes may hold.

    So a file in an old code page runs, unless the result would depend on guessing which one.
    """
    _check_size(len(data), source)
    encoding = encoding_of(data[:4])
    try:
        text = data.decode(encoding, "surrogateescape")
    except UnicodeDecodeError as error:
        line = _count_lines(data[: error.start].decode(encoding, "replace"))
        cause = tr("this is a binary file, or damaged UTF-16: save the script as UTF-8")
        raise ScriptError(source, line, cause, "not_text") from None
    # A0 is the non-breaking space in every Windows code page.
    return text.replace("\udca0", "\xa0")


def numbered_lines(text: str, source: str) -> Iterator[tuple[int, str]]:
    """The lines that hold more than spaces and a comment."""
    _check_size(len(text), source)
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        number = _count_lines(text[: text.index("\0")])
        raise ScriptError(source, number, tr("this is a binary file, not a script"), "not_text")
    _check_count("deal", MAX_DEALS, text, source)
    _check_count("note", MAX_NOTES, text, source)
    number, counted = 1, 0
    for found in re.finditer("[^\n]+", text):
        number += text.count("\n", counted, found.start())
        counted = found.end()
        if counted - found.start() > MAX_LINE_LENGTH:
            cause = tr("a line has at most {most} characters", most=amount(MAX_LINE_LENGTH))
            raise ScriptError(source, number, cause, "too_large")
        line = found[0].strip()
        if line and line[0] != "#":
            yield number, line


def _check_size(size: int, source: str) -> None:
    if size > MAX_SCRIPT_BYTES:
        cause = tr("a script has at most {most} MiB", most=MAX_SCRIPT_BYTES >> 20)
        raise ScriptError(source, 1, cause, "too_large")


def _check_count(keyword: str, most: int, text: str, source: str) -> None:
    """Counts ahead, so that a refusal does not wait for all the lines before it to run."""
    if len(text) > most * len(keyword):
        lines = re.finditer(rf"^[^\w#\n]*+{keyword}\b", text, re.IGNORECASE | re.MULTILINE)
        if extra := next(islice(lines, most, None), None):
            cause = tr("a script has at most {most} {keyword}s", most=amount(most), keyword=keyword)
            raise ScriptError(source, _count_lines(text[: extra.start()]), cause, "too_large")


def _count_lines(text: str) -> int:
    return 1 + text.count("\n") + text.count("\r") - text.count("\r\n")
