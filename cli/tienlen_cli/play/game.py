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
from tienlen_cli.play.beats import Beat, beats
from tienlen_cli.play.front import Front
from tienlen_cli.screen import story, words
from tienlen_cli.screen.table import Frame
from tienlen_cli.tables import Scene, Table, TableError
from tienlen_cli.typed import Refusal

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
        self._untold: deque[Beat] = deque()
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
        self._fetch(0, first=True)
        self._catch_up()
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

    def _fetch(self, timeout: float, first: bool = False) -> bool:
        """Whether the table had events to show."""
        batch = self.table.poll(timeout)
        before, after = self.scene, self.table.scene
        self._untold += beats(batch, None if first else before.view, after)
        for text in story.news(before, after):
            self.front.note(text, "accent")
        if not batch and (first or after != before):
            self.scene = after
            self.draw()
        return bool(batch)

    def _show_when_due(self) -> None:
        mover = self._untold[0].mover
        by_a_bot = mover is not None and self.scene.players[mover].bot
        delay = self._due - time.monotonic()
        if self._hurried or not by_a_bot or delay <= 0:
            self._show(self._untold.popleft())
        elif not self.front.live:
            time.sleep(delay)
        elif (line := self.front.read(min(delay, _GLANCE))) is not None:
            self._interject(line)

    def _interject(self, line: str) -> None:
        """Acts on a line that was typed while the bots were playing. Enter alone hurries them."""
        if controls.needs_turn(line):
            error = IllegalMove("not_your_turn", seat=self.scene.seat, turn="")
            return self.front.refuse(error.code, words.refusal(error), line)
        self._catch_up()
        if not line.strip():
            self._hurried = True
        elif not self.done:
            self._enter(line)

    def _catch_up(self) -> None:
        while self._untold and not self.done:
            self._show(self._untold.popleft())

    def _show(self, beat: Beat) -> None:
        self.scene, self._asked = beat.scene, False
        self.hints.clear()
        pause = _AFTER_A_PASS if isinstance(beat.events[0], Pass) or self._is_out() else 1
        for event in beat.events:
            if isinstance(event, Dealt):
                self.events = []
            self.events.append(event)
            self.front.tell(event, beat.scene)
            if isinstance(event, Payment) and event.reason == Reason.CHOP:
                pause = _AFTER_A_CHOP
                self._ring()
            elif isinstance(event, DealEnd):
                self._count_deal()
        self.draw()
        if self.is_my_turn and not self._untold and not self.passes_by_itself:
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
        may_go_on = self.is_between_deals and seat is not None
        if may_go_on and self.scene.players[seat or 0].ready:
            may_go_on = False
        if may_go_on and not self.front.attended:
            self.table.next_deal()
            self._fetch(_GLANCE)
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
        except Refusal as error:
            self.front.refuse(error.code, controls.explain(self, line, error))
        except TableError as error:
            if error.fatal:
                raise
            self.front.refuse(error.code, str(error))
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
