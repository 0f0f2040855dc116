"""`exec:COMMAND`: a bot in any language, which answers a line of JSON for each move."""

from __future__ import annotations

import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO

from tienlen.bots import children
from tienlen.bots.answers import FLUSH_ADVICE, BadAnswer, legal, too_slow
from tienlen.move import Move
from tienlen.view import View, turn_json

START_UP_SECONDS = 20  # added to the limit for a program's first move
_EXIT_SECONDS = 1
_LONGEST_LINE = 4096
_LONGEST_QUOTE = 80


def command_words(command: str) -> list[str]:
    """The command as a shell would split it, or a `ValueError` if it names no program."""
    words = shlex.split(command)
    if not words:
        raise ValueError("write a command after exec:")
    if not shutil.which(words[0]):
        raise ValueError(f"{words[0]!r} is not a program that can be run")
    return words


def request_line(view: View) -> str:
    fields = turn_json(view)
    others = {name: value for name, value in vars(view).items() if name not in fields}
    others["rules"] = view.rules.names
    others["history"] = [{"seat": seat, "cards": move.cards} for seat, move in view.history]
    return json.dumps(fields | others, separators=(",", ":"), check_circular=False) + "\n"


def read_reply(line: bytes, view: View) -> Move:
    try:
        cards = json.loads(line)
    except (ValueError, RecursionError):
        cards = None
    if not isinstance(cards, list) or not all(isinstance(card, str) for card in cards):
        raise BadAnswer(
            f'wrote {_quoted(line)}, which is not a JSON list of cards like ["3s", "3h"];'
            " log to standard error"
        )
    return legal(cards or "pass", view)


class Program:
    """One process, for one seat."""

    def __init__(self, command: str, move_seconds: float | None) -> None:
        self.is_ready = False
        self._move_seconds = move_seconds
        try:
            # A session of its own keeps Ctrl-C from it, and lets us end whatever it starts.
            self._process = subprocess.Popen(
                command_words(command),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            raise BadAnswer(f"could not be started: {error}") from error
        children.kill_at_exit(self.close)
        assert self._process.stdin and self._process.stdout
        self._input = self._process.stdin
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        threading.Thread(target=self._read, args=[self._process.stdout], daemon=True).start()

    def ask(self, view: View) -> Move:
        if not self._lines.empty():
            raise BadAnswer(f"wrote {_quoted(self._next_line(0))} when it had not been asked")
        with suppress(OSError):  # it has exited, and reading will say how
            self._input.write(request_line(view).encode())
            self._input.flush()
        limit = self._move_seconds and self._move_seconds + START_UP_SECONDS * (not self.is_ready)
        line = self._next_line(limit)
        self.is_ready = True
        return read_reply(line, view)

    def close(self) -> None:
        """Ends its input, gives it a moment to exit, and then kills all that is left of it."""
        try:
            with suppress(OSError, RuntimeError):  # a signal may have come in the middle of a write
                self._input.close()
            self._exit_status()
        finally:
            with suppress(OSError):
                if sys.platform == "win32":
                    self._process.kill()
                else:
                    os.killpg(self._process.pid, signal.SIGKILL)
            children.forget(self.close)
        self._exit_status()

    def _read(self, output: IO[bytes]) -> None:
        with output:
            # A second unread line is already a fault, so a flood need not be kept.
            while self._lines.qsize() < 2 and (line := output.readline(_LONGEST_LINE)):
                self._lines.put(line)
        self._lines.put(b"")

    def _next_line(self, seconds: float | None) -> bytes:
        try:
            line = self._lines.get(timeout=seconds)
        except Empty:
            raise BadAnswer(f"{too_slow(seconds or 0)}; {FLUSH_ADVICE}") from None
        if line:
            return line
        status = self._exit_status()
        if status is None:
            raise BadAnswer("closed its standard output")
        if status < 0:
            raise BadAnswer(f"died of signal {-status}")
        raise BadAnswer(f"exited with status {status}")

    def _exit_status(self) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_EXIT_SECONDS)
        return self._process.returncode


def _quoted(line: bytes) -> str:
    return repr(line.decode(errors="replace").rstrip()[:_LONGEST_QUOTE])
