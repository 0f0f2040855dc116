"""The usual front end: moves scroll up the screen, above the table and a prompt."""

from __future__ import annotations

from collections import deque

from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, Window
from rich.cells import cell_len
from rich.text import Text

from tienlen.move import PASS
from tienlen.wording.language import tr
from tienlen_cli.frontends.live import LiveFrontend
from tienlen_cli.parsing.commands import Controls
from tienlen_cli.parsing.moves import pointed_at
from tienlen_cli.render.terminal import Terminal
from tienlen_cli.render.text import clipped, styled


class KeyboardFrontend(LiveFrontend):
    def __init__(self, terminal: Terminal, controls: Controls) -> None:
        super().__init__(terminal, controls)
        self._unprinted: deque[Text] = deque()
        self._app.before_render += lambda app: self._print()

    def say(self, lines: list[Text]) -> None:
        self._unprinted += lines
        self._app.invalidate()

    def refuse(self, code: str, message: str, line: str = "") -> None:
        super().refuse(code, message)
        if line and not self._controls.read(line):
            self._soon(lambda: self._buffer.insert_text("" if self._buffer.text else line))

    def _lay_out(self, keys: KeyBindings) -> Layout:
        keys.add("escape", eager=True)(self._clear)
        keys.add("c-d", filter=Condition(lambda: not self._buffer.text))(self._end)
        table = Window(FormattedTextControl(self._above), dont_extend_height=True)
        footer = Window(FormattedTextControl(self._below), height=1)
        return Layout(HSplit([table, self._prompt, footer]), self._prompt)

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
        if text.strip():
            self._page_rows = 0
        if text.strip() and frame.scene.view and not self._controls.read(text):
            # The cards rise as they are typed.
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
        """The controls to list in the footer now. The last is help, which is never dropped."""
        if self._frame is None:
            return []
        scene, view, extra = self._frame.scene, self._frame.scene.view, []
        if view is None or view.seat is None:
            names = ["start", "say", "who", "quit"]
        elif view.turn is None:
            names = ["say", "review", "standings", "log", "quit"]
        else:
            legal = view.legal_moves()
            names = ["pass", "autopass"] if legal == [PASS] else ["pass", "hint", "sort"]
            if legal and PASS not in legal:
                names.remove("pass")
            names.append("say")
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
