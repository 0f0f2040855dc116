"""The real command in a pseudo-terminal, and what an emulator makes of its output."""

import os
import time
from contextlib import contextmanager

import pexpect
import pyte

from tests.cli.playing import PATIENCE
from tests.support import TIENLEN

ENTER, ESCAPE, TAB, UP, RIGHT = "\r", "\x1b", "\t", "\x1b[A", "\x1b[C"


class Terminal:
    def __init__(self, arguments, columns, rows, environment, prepare):
        self.screen = pyte.HistoryScreen(columns, rows, history=2000)
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""
        self.child = pexpect.spawn(
            TIENLEN[0],
            [*TIENLEN[1:], *map(str, arguments)],
            dimensions=(rows, columns),
            env=os.environ | {"TERM": "xterm-256color"} | environment,
            preexec_fn=prepare,
        )
        self.child.delaybeforesend = None

    @property
    def lines(self):
        return [line.rstrip() for line in self.screen.display]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def transcript(self):
        """What has scrolled off, then the screen."""
        columns = range(self.screen.columns)
        gone = ("".join(row[x].data for x in columns).rstrip() for row in self.screen.history.top)
        return "\n".join([*gone, self.text])

    def send(self, keys):
        self.child.send(keys.encode())

    def enter(self, line):
        self.send(line + ENTER)

    def wait(self, wanted):
        """Until the screen shows a text, or a condition holds."""
        holds = wanted if callable(wanted) else lambda: wanted in self.text
        deadline = time.monotonic() + PATIENCE
        while not holds():
            assert self._read() or holds(), f"it ended without {wanted!r}:\n{self.text}"
            assert time.monotonic() < deadline, f"no {wanted!r} on:\n{self.text}"

    def finish(self):
        """The exit status."""
        deadline = time.monotonic() + PATIENCE
        while self._read():
            assert time.monotonic() < deadline, f"it goes on:\n{self.text}"
        self.child.wait()
        assert b"Traceback" not in self.output
        return self.child.exitstatus

    def find(self, text):
        """The row and the column of its last appearance."""
        self.wait(text)
        return [(y, line.index(text)) for y, line in enumerate(self.lines) if text in line][-1]

    def click(self, text):
        row, column = self.find(text)
        self.send(f"\x1b[<0;{column + 2};{row + 1}M\x1b[<0;{column + 2};{row + 1}m")

    def raised(self):
        """The cards of a one-row hand that stand above the others."""
        rows = [line for line in self.lines if "│" in line][-2:]
        if len(rows) < 2 or "╰" not in rows[1]:
            return []
        return [face.strip() for face in rows[0].split("│") if face.strip("╭─╮ ")]

    def _read(self):
        """Takes in all the output that has come, so that a drawing is rarely seen half done."""
        timeout = 0.05
        try:
            while True:
                data = self.child.read_nonblocking(1 << 16, timeout)
                self.output += data
                self._stream.feed(data)
                timeout = 0.005
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False


@contextmanager
def terminal(*arguments, columns=80, rows=30, prepare=None, **environment):
    opened = Terminal(arguments, columns, rows, environment, prepare)
    try:
        yield opened
    finally:
        opened.child.close(force=True)
