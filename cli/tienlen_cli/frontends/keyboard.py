"""The usual front end: moves scroll up the screen, above the table and a prompt."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import BufferControl, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.layout.processors import BeforeInput

from tienlen.bots import LEVELS
from tienlen.move import PASS
from tienlen.view import View
from tienlen.wording.language import LANGUAGES, tr
from tienlen_cli.frontends.live import LiveFrontend
from tienlen_cli.parsing import folded
from tienlen_cli.parsing.commands import WORDS, read_command, word_for
from tienlen_cli.parsing.moves import pointed_at
from tienlen_cli.render.terminal import Terminal
from tienlen_cli.render.text import Line, Span, cells, clipped

_ARGUMENTS = {"level": LEVELS, "lang": LANGUAGES, "sound": ("on", "off"), "autopass": ("on", "off")}


class KeyboardFrontend(LiveFrontend, Completer):
    def __init__(self, look: Terminal) -> None:
        self._unprinted: deque[Line] = deque()
        self._buffer = Buffer(multiline=False, completer=self, accept_handler=self._accept)
        prompt = Window(
            BufferControl(self._buffer, [BeforeInput("> ")]), height=1, dont_extend_height=True
        )
        table = Window(FormattedTextControl(self._above), dont_extend_height=True)
        footer = Window(FormattedTextControl(self._below), height=1)
        keys = KeyBindings()
        keys.add("escape", eager=True)(self._clear)
        keys.add("c-d", filter=Condition(lambda: not self._buffer.text))(self._end)
        super().__init__(look, Layout(HSplit([table, prompt, footer]), prompt), keys, mouse=False)
        self._app.before_render += lambda app: self._print()

    def say(self, lines: list[Line]) -> None:
        self._unprinted += lines
        self._app.invalidate()

    def refuse(self, code: str, message: str, line: str = "") -> None:
        super().refuse(code, message)
        if line and not read_command(line):
            self._soon(lambda: self._buffer.insert_text("" if self._buffer.text else line))

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        text = document.text_before_cursor
        typed = folded(text).lower() + " " * text.endswith(" ")
        for option in self._options(text):
            if folded(option).lower().startswith(typed.lstrip()):
                yield Completion(option, -len(text))

    def _options(self, text: str) -> list[str]:
        """Whole lines: the legal plays, then the controls."""
        head = text.rpartition(" ")[0]
        if (command := read_command(head)) and command.name in _ARGUMENTS:
            return [f"{head} {argument}" for argument in _ARGUMENTS[command.name]]
        view = self._view()
        plays = [str(move) for move in view.legal_moves() if move.cards] if view else []
        return list(dict.fromkeys([*plays, *map(word_for, WORDS), *WORDS]))

    def _view(self) -> View | None:
        return self._frame.scene.view if self._frame else None

    def _accept(self, buffer: Buffer) -> bool:
        self._entered.put(buffer.text)
        return False

    def _clear(self, event: KeyPressEvent) -> None:
        self._buffer.reset()
        self._remark, self._page_rows = None, 0
        if self._frame and self._frame.raised:
            self._entered.put("clear")

    def _end(self, event: KeyPressEvent) -> None:
        self._entered.put(EOFError())

    def _above(self) -> StyleAndTextTuples:
        frame, text = self._frame, self._buffer.text
        if frame is None:
            return []
        if text.strip() and frame.scene.view:  # the cards rise as they are typed
            self._page_rows = 0
            frame = frame._replace(raised=pointed_at(text, frame.scene.view))
        lines = self._table(frame, max(self._app.output.get_size().rows - 2, 1))
        return [part for line in lines for part in [("", "\n"), *self._fragments(line)]][1:]

    def _below(self) -> StyleAndTextTuples:
        if state := self._buffer.complete_state:
            shown = state.completions[state.complete_index or 0 :][:20]
            text = clipped(" · ".join(option.text for option in shown), self.width)
            return self._fragments([Span(text, "dim")])
        parts = self._reminders()
        while cells(" · ".join(parts)) > self.width:
            del parts[-2]
        return self._fragments([Span(" · ".join(parts), "dim")])

    def _reminders(self) -> list[str]:
        view = self._view()
        if self._frame is None:
            return []
        if view is None or view.seat is None:
            return [word_for("quit"), word_for("help")]
        if view.turn is None:
            return [word_for("review"), word_for("log"), word_for("quit"), word_for("help")]
        keys = {"b": "pass", "g": "hint", "x": "sort"}
        parts = [f"{key} {word_for(name)}" for key, name in keys.items()]
        by_a_bot = self._frame.scene.players[view.turn].bot
        last = tr("Enter hurries the bots") if by_a_bot else tr("Tab completes")
        legal = view.legal_moves()
        if legal == [PASS]:
            parts[1:] = [word_for("autopass")]
        elif legal and PASS not in legal:
            del parts[0]
        return [*parts, last, f"? {word_for('help')}"]

    def _print(self) -> None:
        """Takes the table off the screen, and writes the new lines where it was."""
        if self._unprinted:
            self._app.renderer.erase()
            while self._unprinted:
                self._app.output.write_raw(self._look.render(self._unprinted.popleft()) + "\r\n")

    def _finish(self) -> None:
        self._look.show(list(self._unprinted))
