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
from rich.cells import cell_len
from rich.text import Text

from tienlen.move import PASS
from tienlen.wording.language import speak, tr
from tienlen_cli.frontends.live import LiveFrontend
from tienlen_cli.parsing.commands import Controls, bare
from tienlen_cli.parsing.moves import pointed_at
from tienlen_cli.render.terminal import Terminal
from tienlen_cli.render.text import (
    clipped,
    styled,
)


class KeyboardFrontend(LiveFrontend, Completer):
    def __init__(self, terminal: Terminal, controls: Controls) -> None:
        self._controls = controls
        self._unprinted: deque[Text] = deque()
        self._buffer = Buffer(multiline=False, completer=self, accept_handler=self._accept)
        prompt = Window(
            BufferControl(self._buffer, [BeforeInput("> ")]), height=1, dont_extend_height=True
        )
        table = Window(FormattedTextControl(self._above), dont_extend_height=True)
        footer = Window(FormattedTextControl(self._below), height=1)
        keys = KeyBindings()
        keys.add("escape", eager=True)(self._clear)
        keys.add("c-d", filter=Condition(lambda: not self._buffer.text))(self._end)
        super().__init__(
            terminal, Layout(HSplit([table, prompt, footer]), prompt), keys, mouse=False
        )
        self._app.before_render += lambda app: self._print()

    def say(self, lines: list[Text]) -> None:
        self._unprinted += lines
        self._app.invalidate()

    def refuse(self, code: str, message: str, line: str = "") -> None:
        super().refuse(code, message)
        if line and not self._controls.read(line):
            self._soon(lambda: self._buffer.insert_text("" if self._buffer.text else line))

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        speak(self._language)
        text = document.text_before_cursor
        typed = bare(text) + " " * text.endswith(" ")
        for option in self._options(text):
            if bare(option).startswith(typed.lstrip()):
                yield Completion(option, -len(text))

    def _options(self, text: str) -> list[str]:
        """Whole lines: the legal plays, then the controls."""
        if self._frame is None:
            return []
        scene, head = self._frame.scene, text.rpartition(" ")[0]
        command = self._controls.read(head)
        if command and command.control.argument and not command.argument:
            return [f"{head} {argument}" for argument in command.control.argument(scene)]
        plays = [str(move) for move in scene.view.legal_moves() if move.cards] if scene.view else []
        offered = [control for control in self._controls if control.offered(scene)]
        words = [control.word for control in offered] + [control.name for control in offered]
        return list(dict.fromkeys(plays + words))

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
            return self._fragments(styled(text, "dim"))
        parts = self._reminders()
        while len(parts) > 1 and cell_len(" · ".join(parts)) > self.width:
            del parts[-2]
        return self._fragments(styled(" · ".join(parts), "dim"))

    def _reminders(self) -> list[str]:
        """The controls most worth knowing now. A narrow screen drops those before the last."""
        if self._frame is None:
            return []
        scene, view, extra = self._frame.scene, self._frame.scene.view, []
        if view is None or view.seat is None:
            names = ["quit"]
        elif view.turn is None:
            names = ["review", "log", "quit"]
        else:
            legal = view.legal_moves()
            names = ["pass", "autopass"] if legal == [PASS] else ["pass", "hint", "sort"]
            if legal and PASS not in legal:
                names.remove("pass")
            by_a_bot = scene.players[view.turn].bot
            extra = [tr("Enter hurries the bots") if by_a_bot else tr("Tab completes")]
        controls = [self._controls[name] for name in (*names, "help")]
        *first, last = (f"{c.letter} {c.word}".strip() for c in controls if c.offered(scene))
        return [*first, *extra, last]

    def _print(self) -> None:
        """Takes the table off the screen, and writes the new lines where it was."""
        if self._unprinted:
            self._app.renderer.erase()
            while self._unprinted:
                line = self._fragments(self._unprinted.popleft())
                self._app.print_text([*line, ("", "\n")])

    def _finish(self) -> None:
        self._terminal.show(list(self._unprinted))
