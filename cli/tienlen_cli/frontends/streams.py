"""The front ends that only write and read lines: text for a pipe, and `--json`."""

from __future__ import annotations

import io
import json
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, cast

from rich.text import Text

from tienlen.events import GameEvent, as_json
from tienlen.move import Move
from tienlen.view import turn_json
from tienlen.wording.language import tr
from tienlen.wording.text import plain_text
from tienlen_cli.files.piped import piped_lines
from tienlen_cli.frontends.base import Frontend
from tienlen_cli.render.board import Frame, draw_compact
from tienlen_cli.render.status import status
from tienlen_cli.render.terminal import Terminal
from tienlen_cli.render.text import clipped, unglued, wrap
from tienlen_cli.tables import Named, Scene, Talk

if TYPE_CHECKING:
    from queue import Queue

    from tienlen.standings import Standing


class StreamFrontend(Frontend):
    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        self._split = _typed_lines if self.attended else piped_lines
        self._lines = self._split(cast(io.BufferedIOBase, sys.stdin.buffer))
        self._ahead: Queue[str | None] | None = None

    @property
    def width(self) -> int:
        return self._terminal.width

    def read(self, timeout: float | None) -> str | None:
        if timeout is None and self._ahead is None:
            line = next(self._lines, None)
        else:
            from queue import Empty

            self._ahead = self._ahead or _read_ahead(self._split)
            try:
                line = self._ahead.get(timeout=timeout)
            except Empty:
                return None
        if line is None:
            raise EOFError
        return line


class TextFrontend(StreamFrontend):
    def __init__(self, terminal: Terminal, has_player: bool = True) -> None:
        # A person gets this front end only at a dumb terminal.
        self.attended = has_player and sys.stdin.isatty() and sys.stdout.isatty()
        super().__init__(terminal)
        self._drawn: Frame | None = None
        self._connected = True
        self._prompting = False

    def say(self, lines: list[Text]) -> None:
        self._end_prompt()
        self._terminal.show(lines)

    def draw(self, frame: Frame) -> None:
        if self._drawn is None and (frame.scene.view is None or frame.scene.seat is None):
            self._show(frame)  # a spectator or a waiting player gets no prompt to show it
        if frame.scene.connected != self._connected:
            self._connected = frame.scene.connected
            self.note(tr("Connected again.") if self._connected else status(frame.scene).plain)

    def ask(self, frame: Frame) -> None:
        self._show(frame._replace(raised=()))
        self.prompt(">")

    def prompt(self, text: str) -> None:
        self._end_prompt()
        print(self._terminal.text(text), end=" ", flush=True)
        self._prompting = True

    def read(self, timeout: float | None) -> str | None:
        line = super().read(timeout)
        if line is not None and self._prompting:
            self._prompting = False
            if not self.attended:  # nothing else echoes it
                print(self._terminal.text(clipped(plain_text(line), self.width - 2)))
        return line

    def ring(self) -> None:
        if self.attended:
            print("\a", end="", flush=True)

    def __exit__(self, *raised: object) -> None:
        self._end_prompt()

    def _show(self, frame: Frame) -> None:
        if frame != self._drawn:
            self._drawn = frame
            self.say(draw_compact(frame, self.width) + wrap(status(frame.scene), self.width))

    def _end_prompt(self) -> None:
        if self._prompting:
            self._prompting = False
            print()


class JsonFrontend(StreamFrontend):
    def say(self, lines: list[Text]) -> None:
        self.note("\n".join(line.plain.rstrip() for line in lines))

    def note(self, text: str, style: str = "") -> None:
        emit(type="message", text=unglued(text))

    def tell(self, named: Named[GameEvent]) -> None:
        emit(**as_json(named.event))

    def talk(self, talk: Talk, scene: Scene) -> None:
        emit(type="talk", seat=talk.seat, name=talk.name, text=talk.text, reaction=talk.reaction)

    def standings(self, rows: Sequence[Standing], scene: Scene) -> None:
        emit(type="standings", final=scene.is_match_over, players=list(map(asdict, rows)))

    def parting_standings(self, rows: Sequence[Standing], scene: Scene) -> None:
        if scene.hosting:  # elsewhere, a program may rely on `quit` printing nothing
            self.standings(rows, scene)

    def result(self, lines: list[Text], event: dict[str, object], is_last: bool = False) -> None:
        emit(**event)

    def refuse(self, code: str, message: str, line: str = "") -> None:
        emit(type="error", code=code, message=unglued(message))

    def fail(self, code: str, message: str) -> None:
        self.refuse(code, message)

    def hint(self, move: Move) -> None:
        emit(type="hint", cards=move.cards)

    def undone(self) -> None:
        emit(type="undo")

    def invite(self, table_id: str, command: str, heading: str, link: str | None = None) -> None:
        emit(type="table", id=table_id, join=command, **({"link": link} if link else {}))

    def ask(self, frame: Frame) -> None:
        view = frame.scene.view
        assert view
        emit(**turn_json(view))


def emit(**fields: object) -> None:
    print(json.dumps(fields), flush=True)


def _typed_lines(stream: io.BufferedIOBase) -> Iterator[str]:
    """A terminal sends a line at a time, and an empty one counts."""
    while line := stream.read1():
        yield line.decode(sys.stdin.encoding, "replace").strip()


def _read_ahead(split: Callable[[io.BufferedIOBase], Iterator[str]]) -> Queue[str | None]:
    """Reads standard input in a thread, so that other people's moves show meanwhile."""
    import threading
    from queue import Queue

    class Unlocked(io.BufferedIOBase):
        # Python aborts at exit if a thread is waiting inside `sys.stdin`'s lock.
        def read1(self, size: int = -1) -> bytes:
            return raw.read(io.DEFAULT_BUFFER_SIZE) or b""

    def pump() -> None:
        try:
            for line in split(Unlocked()):
                lines.put(line)
        finally:
            lines.put(None)

    raw = io.FileIO(sys.stdin.fileno(), closefd=False)
    lines: Queue[str | None] = Queue(maxsize=1)
    threading.Thread(target=pump, daemon=True).start()
    return lines
