"""`--step`: waits for the reader before each move."""

from __future__ import annotations

import os
import sys
from typing import BinaryIO

from tienlen.script.limits import MAX_LINE_LENGTH
from tienlen.wording.language import tr
from tienlen_cli.render.terminal import Terminal


class Quit(Exception):
    """The reader has seen enough."""


class Stepper:
    def __init__(self, errors: Terminal, *, input_is_taken: bool) -> None:
        """When the script itself came through standard input, the keys come from the terminal."""
        self._errors = errors
        self._keys = _keyboard() if input_is_taken else sys.stdin.buffer

    def wait(self) -> None:
        if self._keys is None:
            return
        sys.stdout.flush()
        prompts = self._keys.isatty() and sys.stderr.isatty()
        if prompts:
            prompt = tr("Enter: next move, c: continue to the end, q: quit")
            print(self._errors.text(prompt), end=" ", file=sys.stderr, flush=True)
        line = self._keys.readline(MAX_LINE_LENGTH)
        if prompts:
            if not line:  # Ctrl-D, unlike Enter, has not ended the prompt's line
                print(file=sys.stderr)
            self._errors.erase_last_line()
        answer = line.strip().lower()
        if answer in (b"q", b"quit"):
            raise Quit
        if answer in (b"c", b"continue") or not line:
            self._keys = None


def _keyboard() -> BinaryIO | None:
    try:
        return open("CON" if os.name == "nt" else "/dev/tty", "rb")
    except OSError:
        return None
