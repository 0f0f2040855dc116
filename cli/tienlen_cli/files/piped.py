"""Reads lines from a pipe."""

from __future__ import annotations

import codecs
import io
import re
from collections.abc import Iterator

from tienlen.script.encoding import BYTE_ORDER_MARKS, encoding_of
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
