"""One run of a game from its flags: the front end, the record, the greeting and the way out."""

from __future__ import annotations

import gc
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING

import click

from tienlen.bots.compile_progress import showing_waits
from tienlen.bots.lineup import BotFault, Lineup
from tienlen.wording.language import tr
from tienlen_cli.files import BadFile
from tienlen_cli.files.record import RecordFile
from tienlen_cli.frontends.base import Frontend
from tienlen_cli.session.controls import CONTROLS
from tienlen_cli.session.controls.reading import welcome
from tienlen_cli.session.game import Game
from tienlen_cli.session.loop import Loop
from tienlen_cli.session.options import PlayOptions
from tienlen_cli.storage.settings import UserSettings
from tienlen_cli.tables import Table, TableError
from tienlen_cli.tables.local import LocalTable, is_played_out
from tienlen_cli.values import public_bot_name

if TYPE_CHECKING:
    from tienlen_cli.session.seat_bot import SeatBot

_SHORT_RECORD = 1 << 16  # characters; a longer one is rewritten at most once a second


@contextmanager
def open_session(options: PlayOptions) -> Iterator[Session]:
    """Checks all that the flags name before anything is played."""
    gc.freeze()  # or scanning the loaded modules for garbage would take a tenth of a short run
    settings = options.settings()
    frontend = options.frontend()
    with ExitStack() as exits:
        try:
            yield Session(options, settings, frontend, exits)
        except TableError as error:
            frontend.fail(error.code, str(error))
            raise click.ClickException(str(error)) from None
        except BadFile as error:
            frontend.fail(error.code, error.message)
            raise
        except BotFault as fault:
            frontend.fail("bot_fault", str(fault))
            raise click.ClickException(fault.report) from None


class Session:
    def __init__(
        self, options: PlayOptions, settings: UserSettings, frontend: Frontend, exits: ExitStack
    ) -> None:
        self.options, self.settings, self.frontend, self.exits = options, settings, frontend, exits
        self.match = options.starting_match(self.settings)
        usual_name = settings.name if options.bot is None else public_bot_name(options.bot)
        self.name = usual_name if options.name is None else options.name
        self._bot = None if options.bot is None else self._seat_bot(options.bot)
        self.level = options.level or self.settings.level or None
        self._record: RecordFile | None = None
        self._record_due = 0.0
        if options.record is not None:
            reading = [options.script] if options.script else []
            record = RecordFile(options.record, force=options.force, reading=reading)
            self._record = exits.enter_context(record)

    def play_locally(self) -> None:
        try:
            lineup = Lineup(self.level)
        except ValueError as error:
            raise click.BadParameter(str(error), param_hint="'--level'") from None
        if not self.options.uses_save:
            self.play(LocalTable(self.match, self.options.seat or 0, self.level, lineup=lineup))
            return
        from tienlen_cli.storage.saves import Save

        save = Save(self.match.rules, self.options.new)
        self.exits.callback(save.close)
        if save.match.entries and not save.match.in_mid_deal:
            save.match.next_deal()
        table = LocalTable(save.match, 0, self.level, save.write, lineup)

        def greet() -> None:
            for notice in save.notices:
                self.frontend.note(notice, "accent")

        try:
            self.play(table, greet)
        finally:
            save.write(save.match)
            if not save.failing:
                self.frontend.farewell(tr("Your game is saved."))

    def play(
        self,
        table: Table,
        greet: Callable[[], None] = lambda: None,
        after_deal: Callable[[], None] | None = None,
    ) -> Game:
        self.options.remember(self.settings)
        game = Game(table, self.frontend, CONTROLS, self.settings, self.options.deals)
        if game.deals_left is not None and self._starts_after_a_deal(table):
            game.deals_left += 1

        def checkpoint() -> None:
            self._keep_record(table, game.scene.is_between_deals)
            if after_deal and game.scene.is_between_deals:
                after_deal()

        loop = Loop(game, self.options.pace, checkpoint, self._bot)
        try:
            with (
                self.frontend,
                showing_waits(self.frontend.progress if self.frontend.live else None),
            ):
                self._welcome(game)
                if self.frontend.attended:
                    from tienlen.bots import precompile

                    precompile.start()
                greet()
                loop.run()
        finally:
            if self._record and table.scene.connected:
                with suppress(TableError):  # the server has gone: the last good record stays
                    self._record.write(table.record())
        if game.gives_seat_up and table.lobby:
            if self.frontend.attended and not game.scene.connected:  # `leave` waits for the server
                waiting = tr("Connection lost: reconnecting…"), tr("(Ctrl-C stops it)")
                self.frontend.farewell(" ".join(waiting))
            table.lobby.leave()
            if game.scene.hosting and self.frontend.attended:
                self.frontend.farewell(tr("You have left the table."))
        return game

    def _seat_bot(self, name: str) -> SeatBot:
        from tienlen_cli.session.seat_bot import SeatBot

        try:
            bot = SeatBot(name, self.options.move_seconds)
        except ValueError as error:
            raise click.BadParameter(str(error), param_hint="'--bot'") from None
        self.exits.callback(bot.close)
        return bot

    def _welcome(self, game: Game) -> None:
        if self.frontend.attended and not self.settings.welcomed and game.scene.seat is not None:
            rules, hints = game.scene.rules, game.scene.allowed.hints
            self.frontend.say(welcome(rules, self.frontend.width, self.options.mouse, hints))
            self.settings.change(welcomed=True)
        if game.scene.chosen_cards and game.scene.is_shared:
            text = tr("Whoever opened this table chose its cards, and may know your hand.")
            self.frontend.note(text, "warning")

    def _starts_after_a_deal(self, table: Table) -> bool:
        """Whether the first deal to be shown was played out before this run."""
        has_earlier_play = self.options.table is not None or is_played_out(self.match)
        return has_earlier_play and table.scene.is_between_deals

    def _keep_record(self, table: Table, deal_is_over: bool) -> None:
        has_news = deal_is_over or isinstance(table, LocalTable)
        if self._record and has_news and time.monotonic() >= self._record_due:
            with suppress(TableError):
                text = table.record()
                self._record.write(text)
                self._record_due = time.monotonic() + (len(text) > _SHORT_RECORD)
