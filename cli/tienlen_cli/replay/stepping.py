"""`--step`: waits for the reader before each move."""

from __future__ import annotations

import os
import sys
from typing import BinaryIO

from tienlen.script.limits import MAX_LINE_LENGTH

_PROMPT = "Enter: next move, c: continue to the end, q: quit "
_ERASE_PROMPT = "\x1b[F\x1b[K"


class Quit(Exception):
    """The reader has seen enough."""


class Stepper:
    def __init__(self, *, input_is_taken: bool) -> None:
        """When the script itself came through standard input, the keys come from the terminal."""
        self._keys = _terminal() if input_is_taken else sys.stdin.buffer

    def wait(self) -> None:
        if self._keys is None:
            return
        sys.stdout.flush()
        prompts = self._keys.isatty() and sys.stderr.isatty()
        if prompts:
            print(_PROMPT, end="", file=sys.stderr, flush=True)
        line = self._keys.readline(MAX_LINE_LENGTH)
        if prompts:
            print("" if line else "\n", _ERASE_PROMPT, sep="", end="", file=sys.stderr, flush=True)
        answer = line.strip().lower()
        if answer in (b"q", b"quit"):
            raise Quit
        if answer in (b"c", b"continue") or not line:
            self._keys = None


def _terminal() -> BinaryIO | None:
    try:
        return open("CON" if os.name == "nt" else "/dev/tty", "rb")
    except OSError:
        return None
