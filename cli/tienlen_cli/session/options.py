"""The flags of a game as one value, and what follows from them."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, NamedTuple

import click

from tienlen.bots import BOT_NAMES
from tienlen.match import HUMAN, MatchLog
from tienlen.rules import Rules
from tienlen_cli.files.scripts import fill_hands, load_script
from tienlen_cli.flags import check_seat, linked
from tienlen_cli.frontends.base import Frontend
from tienlen_cli.render.terminal import Terminal
from tienlen_cli.session.controls import CONTROLS
from tienlen_cli.storage.settings import EVERY_CHOICE, UserSettings, choose_language
from tienlen_cli.values import Position

if TYPE_CHECKING:
    from tienlen_service.address import Address


class PlayOptions(NamedTuple):
    level: str | None = None
    seed: str | None = None
    rules: Rules | None = None
    script: str | None = None
    at: Position | None = None
    seat: int | None = None
    new: bool = False
    deals: int | None = None
    record: str | None = None
    force: bool = False
    as_json: bool = False
    mouse: bool = False
    pace: float = 0
    lang: str | None = None
    ascii_only: bool = False
    server: Address | None = None
    table: str | None = None
    humans: int | None = None
    name: str | None = None
    public: bool = False
    clock: float | None = None
    hosted: bool = False
    length: int | None = None
    hints: bool = False
    rated: bool = False
    daily: bool = False
    bot: str | None = None
    move_seconds: float | None = None
    tls: bool = False
    tls_ca: str | None = None

    @property
    def is_attended(self) -> bool:
        is_program = self.as_json or self.bot is not None
        return not is_program and sys.stdin.isatty() and sys.stdout.isatty()

    @property
    def is_contest(self) -> bool:
        return self.rated or self.daily

    @property
    def uses_profile(self) -> bool:
        """A program plays as a guest, unless it asks for what only a profile has."""
        return self.is_attended or self.is_contest or self.bot is not None

    @property
    def uses_save(self) -> bool:
        """Whether the game may use the save, and the remembered level and rules."""
        return self.is_attended and self.seed is None and self.script is None and not self.seat

    @property
    def is_hosted(self) -> bool:
        """A program gets a plain table, unless it asks for what only a hosted one has."""
        return self.is_attended or self.hosted or self.hints or self.length is not None

    def with_link(self, link: Address | None) -> PlayOptions:
        """With the server and the table that a link names, as an argument or after --server."""
        server = linked(link, self.server)
        if server is not None and server.code is not None:
            raise click.UsageError("this link is for a profile: open it with tienlen profile LINK")
        if server is not None and server.is_shared_deal:
            raise click.UsageError("this link is for a shared deal: open it in a browser")
        if server is None or server.table_id is None:
            return self._replace(server=server)
        self.forbid("cannot go with a link to a table", "table")
        return self._replace(server=server, table=server.table_id)

    def forbid(self, why: str, *names: str) -> None:
        """Makes it wrong usage to give any of these flags."""
        for name in names:
            value = getattr(self, name)
            if value is not None and value is not False:
                flag = "from" if name == "script" else name.replace("_", "-")
                raise click.UsageError(f"--{flag} {why}")

    def settings(self) -> UserSettings:
        """Loads the settings that this run may use, and sets the language."""
        reads, writes = set(EVERY_CHOICE), set(EVERY_CHOICE)
        if not self.uses_save:
            reads = writes = reads - {"level", "rules"}
        if not self.is_attended:
            reads, writes = {"name"} if self.as_json else {"name", "language", "sort"}, {"name"}
        if self.is_contest:  # the club has its own rules
            reads = reads - {"rules"}
        if self.bot is not None:  # a name is then the bot's
            reads, writes = reads - {"name"}, set()
        settings = UserSettings(reads, writes)
        choose_language(self.lang, settings, as_json=self.as_json)
        return settings

    def remember(self, settings: UserSettings) -> None:
        rules = None if self.rules is None else str(self.rules)
        given = {"level": self.level, "rules": rules, "language": self.lang, "name": self.name}
        settings.change(**{key: value for key, value in given.items() if value is not None})

    def starting_match(self, settings: UserSettings) -> MatchLog:
        """The script's match, or one that has yet to be dealt."""
        if self.table is not None:
            opening = ["level", "seed", "rules", "script", "seat", "humans", "public", "clock"]
            opening += ["length", "hints"]
            self.forbid("is for a new table, so it cannot go with --table or a link", *opening)
        if self.script is None:
            self.forbid("needs --from", "at")
            match = MatchLog(self.seed, self.rules or Rules(settings.rules))
        else:
            match = load_script(self.script, seed=self.seed, rules=self.rules, at=self.at)
            fill_hands(match, self.script)
            if match.entries and match.entry.setup.unknown:
                match.next_deal()  # an undo must not lead back into hands that nobody can play
        check_seat(self.seat, match.rules)
        for seat, name in enumerate(match.players):
            if name not in (HUMAN, *BOT_NAMES) and seat != (self.seat or 0) and not self.level:
                warning = f"Warning: a script cannot load {name}, so a built-in bot plays seat"
                click.echo(f"{warning} {seat}. Choose one with --level.", err=True)
        if (self.humans or 1) > match.rules.seats:
            raise click.UsageError(f"--humans: these rules have only {match.rules.seats} seats")
        return match

    def frontend(self) -> Frontend:
        terminal = Terminal(self.ascii_only)
        if self.is_attended and terminal.is_screen:
            if self.mouse:
                from tienlen_cli.frontends.mouse import MouseFrontend

                return MouseFrontend(terminal, CONTROLS)
            from tienlen_cli.frontends.keyboard import KeyboardFrontend

            return KeyboardFrontend(terminal, CONTROLS)
        self.forbid("needs a terminal, and cannot go with --json", "mouse")
        from tienlen_cli.frontends.streams import JsonFrontend, TextFrontend

        return JsonFrontend(terminal) if self.as_json else TextFrontend(terminal, self.bot is None)
