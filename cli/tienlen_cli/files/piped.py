"""Reads lines from a pipe."""

from __future__ import annotations

import codecs
import io
import re
from collections.abc import Iterator
from itertools import chain

from tienlen.script.encoding import encoding_of
from tienlen.script.limits import MAX_LINE_LENGTH


def piped_lines(stream: io.BufferedIOBase) -> Iterator[str]:
    """The lines that are not blank, stripped, each as soon as it has ended.

    Takes every encoding and line end that a script may have. A line that is too long comes cut
    short and ending in `…`, so that it reads as no move.
    """
    rest = ""
    for text in _decoded_chunks(stream):
        *lines, rest = re.split("[\r\n]", rest + text)
        rest = rest[: MAX_LINE_LENGTH + 1]
        yield from filter(None, map(_tidied, lines))
    yield from filter(None, [_tidied(rest)])


def _decoded_chunks(stream: io.BufferedIOBase) -> Iterator[str]:
    """`io.TextIOWrapper` would hold back a line that ends in `\\r` until more input came."""
    chunks, start = iter(stream.read1, b""), b""
    for chunk in chunks:
        start += chunk
        if len(start) >= 4 or start.endswith((b"\r", b"\n")):
            break
    encoding = encoding_of(start)
    errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
    return codecs.iterdecode(chain([start], chunks), encoding, errors)


def _tidied(line: str) -> str:
    if len(line) > MAX_LINE_LENGTH:
        line = line[:MAX_LINE_LENGTH] + "…"
    if re.search("[\udc80-\udcff]", line):  # not UTF-8, so most likely from Windows
        line = line.encode(errors="surrogateescape").decode("cp1252", "replace")
    return re.sub("[\ufeff\u200b\x1a]", "", line).strip()
