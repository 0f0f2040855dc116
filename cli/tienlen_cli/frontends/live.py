"""What the keyboard and the mouse share: a table that is redrawn in place.

The game runs in the main thread, and prompt_toolkit in another, so that typing stays smooth while a
bot thinks. The game hands over whole frames, and takes whole lines.
"""

from __future__ import annotations

import _thread
import io
import signal
import sys
import threading
from abc import abstractmethod
from collections.abc import Callable
from contextlib import ExitStack, redirect_stderr
from queue import Empty, SimpleQueue
from typing import Self

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.formatted_text import ANSI, StyleAndTextTuples, to_formatted_text
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import BufferControl, Layout, Window
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.output import ColorDepth, create_output
from prompt_toolkit.output.vt100 import Vt100_Output
from rich.text import Text

from tienlen.move import Move
from tienlen.wording import labels
from tienlen.wording.language import current_language, set_language, tr
from tienlen.wording.text import plain_text, sentence
from tienlen_cli.frontends.base import Frontend
from tienlen_cli.frontends.completion import LineCompleter
from tienlen_cli.parsing.commands import Controls
from tienlen_cli.render.board import Frame, draw_compact, draw_table
from tienlen_cli.render.status import seconds_left, status
from tienlen_cli.render.terminal import Terminal, usable_width
from tienlen_cli.render.text import styled, wrap
from tienlen_cli.tables import Scene


class LiveFrontend(Frontend):
    attended = live = True
    _full_screen = False

    def __init__(self, terminal: Terminal, controls: Controls) -> None:
        self._terminal, self._controls = terminal, controls
        completer = LineCompleter(controls, self._scene_for_completion)
        self._buffer = Buffer(multiline=False, completer=completer, accept_handler=self._accept)
        self._prompt = Window(
            BufferControl(self._buffer, [BeforeInput("> ")]), height=1, dont_extend_height=True
        )
        self._frame: Frame | None = None
        self._remark: Text | None = None  # shown until the next line or move
        self._page_rows = 0  # the height of a page being read; the table hides if both do not fit
        self._entered: SimpleQueue[str | BaseException] = SimpleQueue()
        self._exits = ExitStack()
        self._drawn_for: tuple[Frame, int, str] | None = None  # with a width and a language
        self._drawn: list[Text] = []
        self._drawn_fragments: dict[int, StyleAndTextTuples] = {}  # by the id of a drawn line
        output = create_output()
        self._size = output.get_size()
        self._seconds: int | None = None  # on the clock, when it was last drawn
        if isinstance(output, Vt100_Output):
            output.enable_cpr = False  # nothing here needs it, and not every terminal answers
        keys = KeyBindings()
        layout = self._lay_out(keys)
        keys.add("c-c")(self._interrupt)
        keys.add("c-z")(lambda event: event.app.suspend_to_background())
        self._app: Application[None] = Application(
            layout,
            key_bindings=keys,
            full_screen=self._full_screen,
            mouse_support=self._full_screen,
            erase_when_done=True,
            color_depth=ColorDepth.DEPTH_4_BIT if terminal.has_colour else ColorDepth.DEPTH_1_BIT,
            output=output,
            terminal_size_polling_interval=None,  # `read` polls, and misses no early resize
        )
        # The language is a context variable, and prompt_toolkit draws in contexts of its own.
        self._language = current_language()
        self._app.before_render += lambda app: set_language(self._language)
        self._app.ttimeoutlen = 0.05  # how long Esc waits to see if it starts an arrow key

    @property
    def width(self) -> int:
        return usable_width(self._app.output.get_size().columns)

    def read(self, timeout: float | None) -> str | None:
        try:
            line = self._entered.get(timeout=timeout)
        except Empty:
            # SIGWINCH never reaches the other thread, and nothing else tells it that time passes.
            size = self._app.output.get_size()
            seconds = seconds_left(self._frame.scene) if self._frame else None
            if (size, seconds) != (self._size, self._seconds):
                self._size, self._seconds = size, seconds
                self._app.invalidate()
            return None
        if isinstance(line, BaseException):
            raise line
        self._remark, self._page_rows = None, 0
        return line

    def draw(self, frame: Frame) -> None:
        before, after = self._frame.scene if self._frame else frame.scene, frame.scene
        if (before.view, before.is_paused) != (after.view, after.is_paused):
            self._remark, self._page_rows = None, 0
        self._frame, self._language = frame, current_language()
        self._app.invalidate()

    def page(self, lines: list[Text]) -> None:
        self._page_rows = len(lines)
        self.say(lines)

    def refuse(self, code: str, message: str, line: str = "") -> None:
        self._remark = styled(sentence(message), "warning")
        self._app.invalidate()

    def hint(self, move: Move) -> None:
        if move.cards:
            text = tr("Hint: {move}. Enter plays it; g for another.", move=labels.move_name(move))
        else:
            text = tr("Hint: passing is best (b).")
        self._remark = styled(text, "accent bold")

    def progress(self, text: str | None) -> None:
        self._remark = styled(text, "accent") if text else None
        self._app.invalidate()

    def ring(self) -> None:
        self._soon(self._app.output.bell)

    def _say_last(self, lines: list[Text]) -> None:
        self._terminal.show(lines)

    def __enter__(self) -> Self:
        running = threading.Event()
        thread = threading.Thread(target=self._run, args=[running], daemon=True)
        thread.start()
        running.wait()
        self._exits.callback(thread.join)
        self._exits.callback(self._soon, self._stop)
        self._exits.enter_context(redirect_stderr(_Notes(self)))
        # SIGTERM's default action would skip the clean-up, and leave the terminal unusable.
        before = signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
        self._exits.callback(signal.signal, signal.SIGTERM, before)
        return self

    def __exit__(self, *raised: object) -> None:
        self._exits.close()
        self._finish()

    @abstractmethod
    def _lay_out(self, keys: KeyBindings) -> Layout:
        """Arranges the screen, with `_prompt` in it, and binds its keys."""

    @abstractmethod
    def _finish(self) -> None:
        """Leaves on the screen whatever should outlast the game."""

    def _accept(self, buffer: Buffer) -> bool:
        self._entered.put(buffer.text)
        return False  # which empties the prompt

    def _scene_for_completion(self) -> Scene | None:
        set_language(self._language)
        return self._frame.scene if self._frame else None

    def _table(self, frame: Frame, rows: int) -> list[Text]:
        """The table and what it is waiting for, as text if the drawing needs more room."""
        width = self.width
        last = wrap(status(frame.scene, self._remark), width)
        lines = self._drawing(frame, width)
        if self._page_rows and lines and len(lines) + len(last) + self._page_rows > rows:
            remark = styled(tr("Esc shows the table again."), "accent")
            lines, last = [], wrap(status(frame.scene, remark), width)
        elif len(lines) + len(last) > rows or any(line.cell_len > width for line in lines):
            lines = draw_compact(frame, width)
        return (lines + last)[-rows:]

    def _drawing(self, frame: Frame, width: int) -> list[Text]:
        """The drawn table. It is cached, as most redraws change only the clock or the prompt."""
        if (key := (frame, width, current_language())) != self._drawn_for:
            self._drawn_for, self._drawn = key, draw_table(frame, width)
            self._drawn_fragments = {id(line): self._convert(line) for line in self._drawn}
        return self._drawn

    def _fragments(self, line: Text) -> StyleAndTextTuples:
        return self._drawn_fragments.get(id(line)) or self._convert(line)

    def _convert(self, line: Text) -> StyleAndTextTuples:
        """Converts a line of Rich's into prompt_toolkit's fragments."""
        parts = self._terminal.segments(line)
        text = "".join(style.render(text) if style else text for text, style, _ in parts)
        return to_formatted_text(ANSI(text))

    def _run(self, running: threading.Event) -> None:
        try:
            self._app.run(pre_run=running.set, handle_sigint=False, set_exception_handler=False)
        except BaseException as error:  # such as EOFError, when the terminal has gone
            self._entered.put(error)
        finally:
            running.set()

    def _soon(self, action: Callable[[], object]) -> None:
        """Runs it in prompt_toolkit's thread, if that is still running."""
        if (loop := self._app.loop) and not loop.is_closed():
            loop.call_soon_threadsafe(action)

    def _stop(self) -> None:
        if self._app.is_running and not self._app.is_done:
            self._app.exit()

    def _interrupt(self, event: KeyPressEvent) -> None:
        main = threading.main_thread().ident
        if main and hasattr(signal, "pthread_kill"):
            signal.pthread_kill(main, signal.SIGINT)  # also ends a wait for the server
        else:
            _thread.interrupt_main()


class _Notes(io.StringIO):
    """Stands in for standard error, whose lines would tear the drawing."""

    def __init__(self, frontend: Frontend) -> None:
        super().__init__()
        self._frontend = frontend

    def write(self, text: str) -> int:
        written = super().write(text)
        if text.endswith("\n"):
            self.flush()
        return written

    def flush(self) -> None:
        lines = self.getvalue().splitlines()
        self.truncate(self.seek(0))
        for line in filter(str.strip, lines):
            self._frontend.note(plain_text(line), "warning")
