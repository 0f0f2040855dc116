"""The loop of a game: show what the table reports, and act on the player's lines."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable

from tienlen.bots.planner import group_hand
from tienlen.errors import IllegalMove
from tienlen.events import DealEnd, Dealt, Event, Pass, Payment, Play, Reason
from tienlen.move import PASS, Move
from tienlen.view import is_to_move
from tienlen_cli.keeping.settings import Settings
from tienlen_cli.play import controls
from tienlen_cli.play.front import Front
from tienlen_cli.screen import story, words
from tienlen_cli.screen.table import Frame
from tienlen_cli.tables import Scene, Table, TableError
from tienlen_cli.typed import BadLine

_GLANCE = 0.05  # seconds between looks at a table, or at the keys, while waiting for the other
_AFTER_A_PASS = 0.6  # of the pace; also while the player is out of the round
_AFTER_A_CHOP = 2.5


class Game:
    def __init__(
        self,
        table: Table,
        front: Front,
        settings: Settings,
        pace: float = 0,
        deals: int | None = None,
    ) -> None:
        self.table, self.front, self.settings = table, front, settings
        self.scene: Scene = table.scene  # as far as the player has been shown
        self.events: list[Event] = []  # those of this deal
        self.hints: deque[Move] = deque()  # the first is the one on show
        self.deals_left = deals
        self.done = False
        self.at_rest: Callable[[], None] = lambda: None  # called at each turn and each deal's end
        self._pace = pace if front.attended else 0
        self._untold: list[Event] = []  # those that lead to the table's own scene
        self._due = 0.0  # when the next bot's move may be shown
        self._hurried = False
        self._asked = False
        self._held: str | EOFError | None = None  # piped in before its turn

    @property
    def is_shared(self) -> bool:
        return self.scene.seat is None or sum(not p.bot for p in self.scene.players) > 1

    @property
    def is_my_turn(self) -> bool:
        return self.scene.view is not None and is_to_move(self.scene.view)

    @property
    def is_between_deals(self) -> bool:
        return self.scene.view is not None and self.scene.view.turn is None

    @property
    def passes_by_itself(self) -> bool:
        view = self.scene.view
        return self.settings.autopass and view is not None and view.legal_moves() == [PASS]

    def run(self) -> None:
        self.draw()
        try:
            while not self.done:
                if self._untold:
                    self._show_when_due()
                elif not self._fetch(0):
                    self._wait()
        except EOFError:
            pass

    def draw(self) -> None:
        self.front.draw(self._frame())

    def rewound(self) -> None:
        """Forgets the moves that an undo has taken back."""
        if self.is_between_deals and self.deals_left is not None:
            self.deals_left += 1
        self.scene = self.table.scene
        assert self.scene.view
        moves = [at for at, event in enumerate(self.events) if isinstance(event, Play | Pass)]
        del self.events[moves[len(self.scene.view.history)] :]
        self.hints.clear()

    def _fetch(self, timeout: float) -> bool:
        """Whether the table had events to show."""
        self._untold = self.table.poll(timeout)
        after = self.table.scene
        for text in story.news(self.scene, after):
            self.front.note(text, "accent")
        if not self._untold and after != self.scene:
            self.scene = after
            self.draw()
        return bool(self._untold)

    def _show_when_due(self) -> None:
        first = self._untold[0]
        by_a_bot = isinstance(first, Play | Pass) and self.scene.players[first.seat].bot
        delay = self._due - time.monotonic()
        if self._hurried or not by_a_bot or delay <= 0:
            self._show()
        elif not self.front.live:
            time.sleep(delay)
        elif (line := self.front.read(min(delay, _GLANCE))) is not None:
            self._interject(line)

    def _interject(self, line: str) -> None:
        """Acts on a line that was typed while the bots were playing. Enter alone hurries them."""
        if controls.is_move(line):  # it was chosen without seeing what it has to beat
            error = IllegalMove("not_your_turn", seat=self.scene.seat, turn="")
            return self.front.refuse(error.code, words.refusal(error), line)
        self._show()
        while controls.needs_turn(line) and not self.done and self._fetch(0):
            self._show()
        if not line.strip():
            self._hurried = True
        elif not self.done:
            self._enter(line)

    def _show(self) -> None:
        events, self._untold = self._untold, []
        self.scene, self._asked = self.table.scene, False
        self.hints.clear()
        pause = _AFTER_A_PASS if isinstance(events[0], Pass) or self._is_out() else 1
        for event in events:
            if isinstance(event, Dealt):
                self.events = []
            self.events.append(event)
            self.front.tell(event, self.scene)
            if isinstance(event, Payment) and event.reason == Reason.CHOP:
                pause = _AFTER_A_CHOP
                self._ring()
            elif isinstance(event, DealEnd):
                self._count_deal()
                if self.done:
                    return
        self.draw()
        if self.is_my_turn and not self.passes_by_itself:
            self._ring()
        self._due = time.monotonic() + self._pace * pause

    def _count_deal(self) -> None:
        self.at_rest()
        if self.deals_left is not None:
            self.deals_left -= 1
            self.done = self.deals_left == 0

    def _wait(self) -> None:
        """Nothing is left to show: waits a moment for the player, or for the table."""
        self._hurried = False
        seat = self.scene.seat
        may_go_on = (
            self.is_between_deals and seat is not None and not self.scene.players[seat].ready
        )
        if may_go_on and not self.front.attended:
            self.table.next_deal()
        elif self.passes_by_itself:
            time.sleep(max(self._due - time.monotonic(), 0))
            self._enter(str(PASS))
        elif self.is_my_turn or may_go_on:
            self._take_line()
        elif self.front.live:
            if (line := self.front.read(_GLANCE)) is not None:
                self._enter(line)
        else:
            self._look_ahead()
            self._fetch(_GLANCE)

    def _take_line(self) -> None:
        if not self._asked:
            self.at_rest()
            self.front.ask(self._frame())
            self._asked = True
        line, self._held = self._held, None
        if isinstance(line, EOFError):
            raise line
        if line is None:
            line = self.front.read(_GLANCE if self.front.live or self.is_shared else None)
        if line is not None:
            self._enter(line)

    def _look_ahead(self) -> None:
        """While other people think, a pipe may quit or vote. Any other line keeps for its turn."""
        if self._held is None and self.is_shared and self.scene.seat is not None:
            try:
                self._held = self.front.read(0)
            except EOFError as end:
                if self.scene.view is None:
                    raise
                self._held = end
            if isinstance(self._held, str) and controls.cannot_wait(self._held):
                line, self._held = self._held, None
                self._enter(line)

    def _enter(self, line: str) -> None:
        self._asked = False
        try:
            controls.act(self, line)
        except IllegalMove as error:
            kept = line if error.code == "not_your_turn" else ""
            self.front.refuse(error.code, controls.explain(self, line, error), kept)
        except BadLine as error:
            self.front.refuse(error.code, controls.explain(self, line, error))
        except TableError as error:
            if error.fatal:
                raise
            self.front.refuse(error.code, words.trouble(error))
        self.draw()

    def _frame(self) -> Frame:
        hand = self.scene.view.hand if self.scene.view else ()
        if self.settings.sort == "groups":
            groups = tuple(move.cards for move in group_hand(hand))
        else:
            groups = (hand,) if hand else ()
        return Frame(self.scene, groups, self.hints[0].cards if self.hints else ())

    def _is_out(self) -> bool:
        view = self.scene.view
        if view is None or view.seat is None:
            return False
        return view.passed[view.seat] or view.places[view.seat] > 0

    def _ring(self) -> None:
        if self.settings.sound:
            self.front.ring()
