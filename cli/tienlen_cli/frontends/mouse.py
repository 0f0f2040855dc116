"""`--mouse`: the same table on a screen of its own, with cards and buttons to click."""

from __future__ import annotations

from functools import partial

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import ConditionalContainer, HSplit, Layout, UIContent, UIControl, Window
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType
from rich.text import Text

from tienlen.bots import LEVELS
from tienlen.cards import Card
from tienlen.move import Move
from tienlen.wording.language import set_language, tr
from tienlen_cli.frontends.live import LiveFrontend
from tienlen_cli.parsing.commands import Control, Controls
from tienlen_cli.render.board import Frame
from tienlen_cli.render.terminal import Terminal
from tienlen_cli.render.text import (
    clickable,
    glued,
    joined,
    paragraph,
    ruled,
    styled,
    target_of,
    wrap,
)
from tienlen_cli.tables import Scene

_MOST_LINES = 2000
_LINES_LEFT_BEHIND = 12


class MouseFrontend(LiveFrontend, UIControl):
    _full_screen = True

    def __init__(self, terminal: Terminal, controls: Controls) -> None:
        self._log: list[Text] = []
        self._scrolled = 0  # lines of the log below those on show
        self._raised: frozenset[Card] = frozenset()
        self._cursor: Card | None = None
        self._screen: list[Text] = []
        self._menu: Control | None = None  # its arguments take the place of the buttons
        self._is_typing = False
        self._window = Window(self, always_hide_cursor=True)
        super().__init__(terminal, controls)

    def _lay_out(self, keys: KeyBindings) -> Layout:
        typing = Condition(lambda: self._is_typing)
        actions = {control.key: control.name for control in self._controls if control.key}
        actions |= {key.upper(): action for key, action in actions.items()}
        actions |= {"enter": "play", "c-d": "quit", "/": "type"}
        actions |= dict.fromkeys([" ", "up", "down"], "pick")
        actions |= {key: key for key in ("left", "right", "pageup", "pagedown")}
        for key, action in actions.items():
            keys.add(key, eager=True, filter=~typing)(partial(self._pressed, action))
        keys.add("escape", eager=True)(partial(self._pressed, "clear"))
        prompt = ConditionalContainer(self._prompt, typing)
        return Layout(HSplit([self._window, prompt]), self._window)

    def say(self, lines: list[Text]) -> None:
        # A terminal folds a long command by itself, but this screen would cut it off.
        edge = self._app.output.get_size().columns or self.width
        rows = [row for line in lines for row in wrap(line, edge)]
        self._log = (self._log + rows)[-_MOST_LINES:]
        self._scrolled = 0
        self._app.invalidate()

    def draw(self, frame: Frame) -> None:
        hand = frame.scene.view.hand if frame.scene.view else ()
        before = self._frame.scene.view if self._frame else None
        same_deal = before and frame.scene.view and before.number == frame.scene.view.number
        self._raised = self._raised.intersection(hand if same_deal else ())
        super().draw(frame)

    def hint(self, move: Move) -> None:
        self._raised = frozenset(move.cards)
        super().hint(move)

    def is_focusable(self) -> bool:
        return True

    def create_content(self, width: int, height: int) -> UIContent:
        lines = wrap(self._buttons(), self.width)
        if frame := self._frame:
            frame = frame._replace(raised=tuple(self._raised), cursor=self._cursor)
            lines = self._table(frame, max(height - len(lines), 1)) + lines
        room = max(height - len(lines), 0)
        self._scrolled = max(min(self._scrolled, len(self._log) - room), 0)
        end = len(self._log) - self._scrolled
        log = self._log[max(end - room, 0) : end]
        gap = [Text()] * (room - len(log))
        self._screen = screen = gap + log + lines
        return UIContent(lambda row: self._fragments(screen[row]), line_count=len(screen))

    def mouse_handler(self, mouse_event: MouseEvent) -> None:
        if mouse_event.event_type == MouseEventType.MOUSE_UP:
            self._do(self._target_at(mouse_event.position.y, mouse_event.position.x))
        elif mouse_event.event_type == MouseEventType.SCROLL_UP:
            self._scrolled += 2
        elif mouse_event.event_type == MouseEventType.SCROLL_DOWN:
            self._scrolled -= 2

    def _target_at(self, row: int, index: int) -> str:
        line = self._screen[row] if row < len(self._screen) else Text()
        for text, style, _ in self._terminal.segments(line):
            index -= len(text)
            if index < 0:
                return target_of(style)
        return ""

    def _offered(self) -> list[Control]:
        return [c for c in self._controls if self._frame and c.offered(self._frame.scene)]

    def _buttons(self) -> Text:
        if self._frame is None:
            return Text()
        scene = self._frame.scene
        if (menu := self._menu) and menu.argument:
            choices = (_button(a, "accent", f"{menu.name} {a}") for a in menu.argument(scene))
            return joined([*choices, _button(tr("Cancel"), "banner", "clear")])
        shown = [c for c in self._offered() if c.has_button and c.shows_button(scene)]
        buttons = [_button(_label(control), "accent", control.name) for control in shown]
        if first := _first_button(scene):
            buttons.insert(0, _button(first, "banner", "play"))
        return joined(buttons)

    def _pressed(self, action: str, event: KeyPressEvent) -> None:
        self._do(action)

    def _do(self, action: str) -> None:
        set_language(self._language)
        if action == "clear" and (self._menu or self._is_typing):
            self._menu = None
            return self._stop_typing()
        self._menu = None
        if not action.startswith("page"):
            self._page_rows = 0
        hand = [card for group in self._frame.groups for card in group] if self._frame else []
        if action in hand:
            self._raised ^= {Card(action)}
            self._remark = None
        elif action in ("left", "right", "pick"):
            self._steer(action, hand)
        elif action in ("pageup", "pagedown"):
            self._scrolled += 4 if action == "pageup" else -4
        elif action == "play":
            if not self._raised and self._frame and self._frame.raised:
                self._entered.put("clear")  # or the hint would be played, though it was lowered
            self._entered.put(" ".join(sorted(self._raised)))
        elif action == "level":
            self._entered.put(f"level {self._next_level()}")
        elif action == "help":
            self._help()
        elif action == "type":
            self._start_typing("")
        elif action in (control.name for control in self._offered() if control.needs_argument):
            self._ask_for_argument(self._controls[action])
        elif action:
            if action in ("clear", "pass"):
                self._raised = frozenset()
            self._entered.put(action)

    def _ask_for_argument(self, control: Control) -> None:
        if self._frame and control.argument and control.argument(self._frame.scene):
            self._menu = control
        else:
            self._start_typing(control.word + " ")

    def _start_typing(self, text: str) -> None:
        self._is_typing = True
        self._buffer.reset()
        self._buffer.insert_text(text)
        self._app.layout.focus(self._prompt)

    def _stop_typing(self) -> None:
        self._is_typing = False
        self._app.layout.focus(self._window)

    def _accept(self, buffer: Buffer) -> bool:
        self._stop_typing()
        return bool(buffer.text.strip()) and super()._accept(buffer)

    def _help(self) -> None:
        keys = [_label(c) for c in self._offered() if c.key and not c.has_button]
        texts = (
            tr("Click a card, or use the arrows and Space. Enter plays; Esc lowers the cards."),
            tr("The wheel, Page Up and Page Down scroll these lines."),
            " · ".join(map(glued, keys)),
            tr("/ opens a line, to type cards or any control; help there lists them."),
        )
        lines = [line for text in texts for line in paragraph(text, self.width)]
        self.page([ruled(tr("Help"), self.width), *lines])

    def _steer(self, action: str, hand: list[Card]) -> None:
        if not hand:
            return
        if self._cursor not in hand:
            self._cursor = hand[-1 if action == "left" else 0]
        elif action != "pick":
            step = 1 if action == "right" else -1
            self._cursor = hand[(hand.index(self._cursor) + step) % len(hand)]
        if action == "pick":
            self._do(self._cursor)

    def _next_level(self) -> str:
        players = self._frame.scene.players if self._frame else ()
        now = next((player.bot for player in players if player.bot in LEVELS), LEVELS[-1])
        return LEVELS[(LEVELS.index(now) + 1) % len(LEVELS)]

    def _finish(self) -> None:
        self._terminal.show(self._log[-max(self._page_rows, _LINES_LEFT_BEHIND) :])


def _first_button(scene: Scene) -> str:
    """What Enter does, if the table allows it."""
    if scene.seat is None or scene.view is None or scene.is_paused:
        return ""
    if not scene.is_between_deals:
        return tr("Play")
    if scene.players[scene.seat].ready:
        return ""
    return tr("Rematch") if scene.is_match_over else tr("Next deal")


def _label(control: Control) -> str:
    return f"{control.key.upper()} {control.word}".strip()


def _button(label: str, style: str, action: str) -> Text:
    return clickable(styled(glued(f"[{label}]"), style), action)
