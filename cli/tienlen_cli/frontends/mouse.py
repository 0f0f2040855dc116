"""`--mouse`: the same table on a screen of its own, with cards and buttons to click."""

from __future__ import annotations

from functools import partial

from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import Layout, UIContent, UIControl, Window
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType

from tienlen.bots import LEVELS
from tienlen.cards import Card
from tienlen.move import Move
from tienlen.wording.language import tr
from tienlen_cli.frontends.live import LiveFrontend
from tienlen_cli.parsing.commands import word_for
from tienlen_cli.render.board import Frame
from tienlen_cli.render.terminal import Terminal
from tienlen_cli.render.text import GLUE, Line, Span, folded_at, joined, paragraph, ruled, wrap

# Q is left alone: it is a queen.
_KEYS = {"b": "pass", "g": "hint", "x": "sort", "u": "undo", "w": "why", "v": "review"}
_KEYS |= {"r": "redeal", "l": "level", "s": "sound", "?": "help", "e": "quit"}
_UNLABELLED_KEYS = {"c": "seen", "p": "autopass", "t": "tips", "i": "rules", "o": "log"}
_MOST_LINES = 2000
_LINES_LEFT_BEHIND = 12


class MouseFrontend(LiveFrontend, UIControl):
    def __init__(self, look: Terminal) -> None:
        self._story: list[Line] = []
        self._scrolled = 0  # lines of the story below those on show
        self._raised: frozenset[Card] = frozenset()
        self._cursor: Card | None = None
        self._screen: list[Line] = []
        keys = KeyBindings()
        actions = _KEYS | _UNLABELLED_KEYS
        actions |= {key.upper(): action for key, action in actions.items()}
        actions |= {"enter": "play", "escape": "clear", "c-d": "quit", " ": "pick", "up": "pick"}
        actions |= {key: key for key in ("left", "right", "pageup", "pagedown")} | {"down": "pick"}
        for key, action in actions.items():
            keys.add(key, eager=True)(partial(self._pressed, action))
        window = Window(self, always_hide_cursor=True)
        super().__init__(look, Layout(window), keys, mouse=True)

    def say(self, lines: list[Line]) -> None:
        # A terminal folds a long command by itself, but this screen would cut it off.
        columns = self._app.output.get_size().columns or self.width
        rows = [row for line in lines for row in folded_at(line, columns)]
        self._story = (self._story + rows)[-_MOST_LINES:]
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
        self._scrolled = max(min(self._scrolled, len(self._story) - room), 0)
        end = len(self._story) - self._scrolled
        story = self._story[max(end - room, 0) : end]
        gap: list[Line] = [[]] * (room - len(story))
        self._screen = screen = gap + story + lines
        return UIContent(lambda row: self._fragments(screen[row]), line_count=len(screen))

    def mouse_handler(self, mouse_event: MouseEvent) -> None:
        if mouse_event.event_type == MouseEventType.MOUSE_UP:
            self._do(self._target_at(mouse_event.position.y, mouse_event.position.x))
        elif mouse_event.event_type == MouseEventType.SCROLL_UP:
            self._scrolled += 2
        elif mouse_event.event_type == MouseEventType.SCROLL_DOWN:
            self._scrolled -= 2

    def _target_at(self, row: int, index: int) -> str:
        for span in self._screen[row] if row < len(self._screen) else []:
            index -= len(self._look.text(span.text))
            if index < 0:
                return span.target
        return ""

    def _buttons(self) -> Line:
        def button(key: str, word: str, action: str) -> Line:
            text = f"[{key} {word}]" if key else f"[{word}]"
            style = "banner" if action == "play" else "accent"
            return [Span(text.replace(" ", GLUE), style, action)]

        view = self._frame.scene.view if self._frame else None
        between = view is not None and view.turn is None
        hidden = ("pass", "hint", "sort", "why", "redeal") if between else ("review",)
        labels = [(key.upper(), word_for(name), name) for key, name in _KEYS.items()]
        first = button("", tr("Next deal") if between else tr("Play"), "play")
        return joined([first, *(button(*label) for label in labels if label[2] not in hidden)])

    def _pressed(self, action: str, event: KeyPressEvent) -> None:
        self._do(action)

    def _do(self, action: str) -> None:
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
        elif action:
            if action in ("clear", "pass"):
                self._raised = frozenset()
            self._entered.put(action)

    def _help(self) -> None:
        keys = [f"{key.upper()} {word_for(name)}" for key, name in _UNLABELLED_KEYS.items()]
        texts = (
            tr("Click a card, or use the arrows and Space. Enter plays; Esc lowers the cards."),
            tr("The wheel, Page Up and Page Down scroll these lines."),
            " · ".join(key.replace(" ", GLUE) for key in keys),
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
        self._look.show(self._story[-_LINES_LEFT_BEHIND:])
