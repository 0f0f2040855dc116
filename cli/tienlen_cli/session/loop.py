"""The loop of a game: show what the table reports, and act on the player's lines."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from tienlen.errors import IllegalMove
from tienlen.events import DealEnd, Dealt, GameEvent, Pass, Play
from tienlen.move import PASS
from tienlen.wording.refusals import move_refusal
from tienlen_cli.parsing import BadLine
from tienlen_cli.parsing.commands import Timing
from tienlen_cli.session import lines
from tienlen_cli.session.game import Game
from tienlen_cli.tables import Named, TableError

if TYPE_CHECKING:
    from tienlen_cli.session.seat_bot import SeatBot

_POLL_SECONDS = 0.05  # the loop polls the table and the keys in turn
# The pause before a bot's move, as a multiple of --pace.
_AFTER_A_PASS = 0.6  # also used while the player is out of the round
_AFTER_A_CHOP = 2.5


class Loop:
    def __init__(
        self, game: Game, pace: float, checkpoint: Callable[[], None], bot: SeatBot | None
    ) -> None:
        """`checkpoint` is called at each of the player's turns, and at each deal's end.

        With a `bot`, no line is read.
        """
        self._game, self._table, self._frontend = game, game.table, game.frontend
        self._checkpoint, self._bot = checkpoint, bot
        self._pace = pace if game.frontend.attended else 0
        self._unshown: list[Named[GameEvent]] = []  # polled, but not yet shown
        self._due = 0.0  # when the next bot's move may be shown
        self._hurried = False
        self._asked = False
        self._has_ended = False  # the match's last standings have been shown
        self._held: str | EOFError | None = None  # read from a pipe before the player's turn

    def run(self) -> None:
        self._draw()
        try:
            while not self._game.done:
                if self._unshown:
                    self._show_when_due()
                elif not self._fetch(0):
                    self._wait()
        except EOFError:
            pass
        if self._game.has_quit or self._frontend.attended:
            self._show_parting_standings()

    def _show_parting_standings(self) -> None:
        if self._game.scene.connected and not self._has_ended:
            with suppress(TableError):  # the player is leaving, whatever the server says
                if rows := self._table.standings():
                    self._frontend.parting_standings(rows, self._game.scene)

    def _fetch(self, timeout: float) -> bool:
        """Whether the table had events to show."""
        self._unshown = self._table.poll(timeout)
        after = self._table.scene
        if lobby := self._table.lobby:
            from tienlen_cli.render.news import news  # slow to load, and no local game needs it

            for notice in lobby.notices():
                if text := news(notice, after):
                    self._frontend.note(text, "accent")
            for talk in lobby.talk():
                self._frontend.talk(talk, after)
        if not self._unshown and after != self._game.scene:
            self._game.scene = after
            self._draw()
        return bool(self._unshown)

    def _show_when_due(self) -> None:
        first = self._unshown[0].event
        by_a_bot = isinstance(first, Play | Pass) and self._game.scene.players[first.seat].bot
        delay = self._due - time.monotonic()
        if self._hurried or not by_a_bot or delay <= 0:
            self._show()
        elif not self._frontend.live:
            time.sleep(delay)
        elif (line := self._frontend.read(min(delay, _POLL_SECONDS))) is not None:
            self._interject(line)

    def _interject(self, line: str) -> None:
        """Acts on a line that was typed while the bots were playing. Enter alone hurries them."""
        command = self._game.controls.read(line)
        is_move = command.control.name == "pass" if command else bool(line.strip())
        if is_move:  # it was chosen without seeing what it has to beat
            error = IllegalMove("not_your_turn", seat=self._game.scene.seat, turn="")
            return self._frontend.refuse(error.code, move_refusal(error.code, error.params), line)
        self._show()
        while self._timing(line) == Timing.AT_TURN and not self._game.done and self._fetch(0):
            self._show()
        if not line.strip():
            self._hurried = True
        elif not self._game.done:
            self._enter(line)

    def _show(self) -> None:
        events, self._unshown = self._unshown, []
        self._game.scene, self._asked = self._table.scene, False
        self._game.hints.clear()
        pause = _AFTER_A_PASS if isinstance(events[0].event, Pass) or self._is_out() else 1
        for named in events:
            event = named.event
            if isinstance(event, Dealt):
                self._game.events = []
            self._frontend.tell(named)
            if isinstance(event, Play) and event.chops:
                pause = _AFTER_A_CHOP
                self._ring()
            self._game.events.append(named)
            if self._bot:
                self._bot.observe(event)
            if isinstance(event, DealEnd):
                self._count_deal()
                if self._game.done:
                    return
        self._draw()
        if self._game.is_my_turn and not self._game.will_autopass:
            self._ring()
        self._due = time.monotonic() + self._pace * pause

    def _count_deal(self) -> None:
        self._checkpoint()
        if self._game.deals_left is not None:
            self._game.deals_left -= 1
            self._game.done = self._game.deals_left == 0

    def _wait(self) -> None:
        """Nothing is left to show: waits a moment for the player, or for the table."""
        self._hurried = False
        scene = self._game.scene
        if scene.is_match_over != self._has_ended:
            self._has_ended = scene.is_match_over
            if self._has_ended:
                return self._end_match()
        is_unready = scene.seat is not None and not scene.players[scene.seat].ready
        may_go_on = scene.is_between_deals and is_unready and not scene.is_paused
        if may_go_on and not self._frontend.attended:
            self._table.next_deal()
        elif self._bot:
            self._let_bot_move(self._bot)
        elif self._game.will_autopass:
            time.sleep(max(self._due - time.monotonic(), 0))
            self._enter(str(PASS))
        elif self._game.is_my_turn or may_go_on:
            self._take_line()
        elif self._frontend.live:
            if (line := self._frontend.read(_POLL_SECONDS)) is not None:
                self._enter(line)
        else:
            self._look_ahead()
            self._fetch(_POLL_SECONDS)

    def _let_bot_move(self, bot: SeatBot) -> None:
        """A move is refused if the clock or the host came first. The game then goes on."""
        if self._game.is_my_turn:
            try:
                self._table.move(bot.choose(self._game.view_at_turn()))
            except (IllegalMove, TableError) as error:
                if isinstance(error, TableError) and error.fatal:
                    raise
                self._frontend.refuse(error.code, str(error))
        self._fetch(_POLL_SECONDS)

    def _end_match(self) -> None:
        """Shows the standings. A person may go on to a rematch, but a pipe would never stop."""
        scene = self._game.scene
        if not scene.is_daily:
            self._frontend.standings(self._table.standings(), scene)
        self._game.done = scene.is_daily or not self._frontend.attended

    def _take_line(self) -> None:
        if not self._asked:
            self._checkpoint()
            self._frontend.ask(self._game.frame)
            self._game.think_ahead()
            self._asked = True
        line, self._held = self._held, None
        if isinstance(line, EOFError):
            raise line
        if line is None:
            line = self._frontend.read(
                _POLL_SECONDS if self._frontend.live or self._game.scene.is_shared else None
            )
        if line is not None:
            self._enter(line)

    def _look_ahead(self) -> None:
        """While others think, a pipe may quit, vote or talk. Any other line waits for its turn."""
        scene = self._game.scene
        takes_part = scene.seat is not None or scene.is_latecomer
        if self._held is None and takes_part and (scene.is_shared or scene.is_paused):
            try:
                self._held = self._frontend.read(0)
            except EOFError as end:
                if scene.view is None or scene.is_latecomer or scene.is_paused:
                    raise
                self._held = end
            if isinstance(self._held, str) and self._timing(self._held) == Timing.AT_ONCE:
                line, self._held = self._held, None
                self._enter(line)

    def _enter(self, line: str) -> None:
        self._asked = False
        try:
            lines.act(self._game, line)
        except IllegalMove as error:
            kept = line if error.code == "not_your_turn" else ""
            self._frontend.refuse(error.code, lines.explain(self._game, line, error), kept)
        except BadLine as error:
            self._frontend.refuse(error.code, lines.explain(self._game, line, error))
        except TableError as error:
            if error.fatal:
                raise
            self._frontend.refuse(error.code, str(error))
        self._draw()

    def _timing(self, line: str) -> Timing:
        command = self._game.controls.read(line)
        return command.control.timing if command else Timing.USUAL

    def _draw(self) -> None:
        self._frontend.draw(self._game.frame)

    def _is_out(self) -> bool:
        view = self._game.scene.view
        if view is None or view.seat is None:
            return False
        return view.passed[view.seat] or view.places[view.seat] > 0

    def _ring(self) -> None:
        if self._game.settings.sound:
            self._frontend.ring()
