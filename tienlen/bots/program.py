"""`exec:COMMAND`: a bot in any language, which answers a line of JSON for each move."""

from __future__ import annotations

import atexit
import json
import subprocess
import threading
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO

from tienlen.bots.answers import FLUSH_ADVICE, BadAnswer, legal, too_slow
from tienlen.bots.children import Watchdog
from tienlen.bots.clock import short_waits
from tienlen.bots.command_line import command_words, why_not_started
from tienlen.events import DealEnd, as_json
from tienlen.move import Move
from tienlen.view import View, turn_json

START_UP_SECONDS = 20  # added to the limit for a program's first move
_EXIT_SECONDS = 1
_LONGEST_LINE = 4096
_LONGEST_QUOTE = 80
_SKIP_ADVICE = "it had just been sent its first deal_end line, which needs no answer"


def request_line(view: View) -> str:
    fields = turn_json(view)
    others = {name: value for name, value in vars(view).items() if name not in fields}
    others["rules"] = view.rules.names
    others["history"] = [{"seat": seat, "cards": move.cards} for seat, move in view.history]
    return _json_line(fields | others)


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
        self._was_told_an_end = self._has_skipped_an_end = False
        try:
            # A session of its own keeps Ctrl-C from it, and lets us end whatever it starts.
            self._process = subprocess.Popen(
                command_words(command),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            raise BadAnswer(f"could not be started: {why_not_started(error)}") from error
        self._watchdog = Watchdog(self._process.pid)
        atexit.register(self.close)
        assert self._process.stdin and self._process.stdout
        self._input = self._process.stdin
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        threading.Thread(target=self._read, args=[self._process.stdout], daemon=True).start()

    def ask(self, view: View) -> Move:
        try:
            move = read_reply(self._exchange(request_line(view)), view)
        except BadAnswer as fault:
            if self._was_told_an_end and not self._has_skipped_an_end:
                raise BadAnswer(f"{fault}; {_SKIP_ADVICE}") from fault.__cause__
            raise
        self.is_ready, self._has_skipped_an_end = True, self._was_told_an_end
        return move

    def tell(self, end: DealEnd) -> None:
        self._was_told_an_end = True
        self._write(_json_line(as_json(end)))

    def close(self) -> None:
        """Ends its input, gives it a moment to exit, and then kills all that is left of it."""
        try:
            with suppress(OSError, RuntimeError):  # a signal may have come in the middle of a write
                self._input.close()
            self._exit_status()
        finally:
            self._watchdog.kill_child()
            atexit.unregister(self.close)
        self._exit_status()

    def _exchange(self, request: str) -> bytes:
        if not self._lines.empty():
            raise BadAnswer(f"wrote {_quoted(self._next_line(0))} when it had not been asked")
        self._write(request)
        limit = self._move_seconds and self._move_seconds + START_UP_SECONDS * (not self.is_ready)
        return self._next_line(limit)

    def _write(self, line: str) -> None:
        with suppress(OSError):  # it has exited, and reading will say how
            self._input.write(line.encode())
            self._input.flush()

    def _read(self, output: IO[bytes]) -> None:
        with output:
            # A second unread line is already a fault, so a flood need not be kept.
            while self._lines.qsize() < 2 and (line := output.readline(_LONGEST_LINE)):
                self._lines.put(line)
        self._lines.put(b"")

    def _next_line(self, seconds: float | None) -> bytes:
        for wait in short_waits(seconds):
            # A child of its own may hold its output open after it has exited.
            has_exited = self._process.poll() is not None
            try:
                line = self._lines.get(timeout=_EXIT_SECONDS if has_exited else wait)
            except Empty:
                if not has_exited:
                    continue
                line = b""
            if not line:
                raise BadAnswer(self._how_it_ended())
            return line
        raise BadAnswer(f"{too_slow(seconds or 0)}; {FLUSH_ADVICE}")

    def _how_it_ended(self) -> str:
        status = self._exit_status()
        if status is None:
            return "closed its standard output"
        return f"died of signal {-status}" if status < 0 else f"exited with status {status}"

    def _exit_status(self) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_EXIT_SECONDS)
        return self._process.returncode


def _json_line(fields: dict[str, object]) -> str:
    return json.dumps(fields, separators=(",", ":"), check_circular=False) + "\n"


def _quoted(line: bytes) -> str:
    return repr(line.decode(errors="replace").rstrip()[:_LONGEST_QUOTE])
