"""Standard output while a record is being made."""

from __future__ import annotations

import io
import sys
from collections.abc import Callable


class OptionalOutput(io.StringIO):
    """Drops its text if the record is going to standard output, or once the pipe has closed.

    Otherwise a reader such as `head` would end the replay, and cut the record short.
    """

    def __init__(self, *, shown: bool) -> None:
        super().__init__()
        self._stream, self._shown = sys.stdout, shown

    def write(self, text: str) -> int:
        self._try(lambda: self._stream.write(text))
        return len(text)

    def flush(self) -> None:
        self._try(self._stream.flush)

    def _try(self, action: Callable[[], object]) -> None:
        try:
            if self._shown:
                action()
        except BrokenPipeError:
            self._shown = False
