"""`tienlen replay`."""

from __future__ import annotations

import sys
from contextlib import ExitStack, redirect_stdout, suppress
from dataclasses import dataclass
from typing import Any

import click

from tienlen.bots.lineup import BotFault
from tienlen.match import MatchLog
from tienlen.rules import Rules
from tienlen.script import Discrepancy, cut_at, discrepancies, only_deal, write_record
from tienlen.script.limits import MAX_DEALS
from tienlen.wording import replay as wording
from tienlen.wording.language import ENGLISH, set_language, tr
from tienlen_cli import flags, values
from tienlen_cli.files import STANDARD_STREAM, BadFile, source_name
from tienlen_cli.files.record import RecordFile
from tienlen_cli.files.scripts import fill_hands, load_script
from tienlen_cli.render.terminal import Terminal
from tienlen_cli.replay.output import OptionalOutput
from tienlen_cli.replay.replayer import Replayer, UnknownPlayer
from tienlen_cli.replay.screen import JsonScreen
from tienlen_cli.replay.stepping import Quit, Stepper
from tienlen_cli.replay.transcript import TextScreen
from tienlen_cli.values import Position


@dataclass(frozen=True)
class Request:
    files: tuple[str, ...]
    at: Position | None
    finish: bool
    deal: int | None
    step: bool
    explain: bool
    seed: str | None
    deals: int | None
    level: str | None
    rules: Rules | None
    record: str | None
    force: bool
    as_json: bool
    lang: str
    ascii_only: bool

    @property
    def deals_to_play(self) -> int:
        """With a seed and no file."""
        return self.at.deal if self.at else self.deal or self.deals or 1


@click.command()
@click.argument("files", nargs=-1, type=values.FILE, metavar="[FILE]...")
@flags.at()
@click.option("--finish", is_flag=True, help="Let bots play the last deal out.")
@click.option(
    "--deal",
    type=values.NUMBER,
    help="Show only this deal. With --record, cut it out as a test.",
)
@click.option("--step", is_flag=True, help="Wait for Enter before each move.")
@click.option("--explain", is_flag=True, help="Show the moves that each bot weighed, with scores.")
@flags.seed()
@click.option("--deals", type=values.NUMBER, help="With no FILE, how many to play.  [default: 1]")
@flags.level()
@flags.rules()
@flags.record()
@flags.force()
@flags.json()
@flags.lang(default=ENGLISH, help="The language.  [default: en]")
@flags.ascii_only()
def replay(files: tuple[str, ...], **given: Any) -> None:
    """Run scripts or records with all hands shown, and check their `expect` lines.

    A FILE of - is standard input. With --seed and no FILE, bots play. --level overrides a script's
    seats.

    \b
    Examples:
      tienlen replay --seed 42 --explain
      tienlen replay game.txt --deal 7 --record deal-7.txt
      tienlen replay game.txt --at 7:12 --finish --level hard
    """
    asked = Request(values.expand_wildcards(files), **given)
    _check_usage(asked)
    set_language(asked.lang)
    replayer = _replayer(asked)
    with ExitStack() as stack:
        record = None
        if asked.record is not None:
            record = RecordFile(asked.record, force=asked.force, reading=asked.files)
            stack.enter_context(record)
            stack.enter_context(
                redirect_stdout(OptionalOutput(shown=asked.record != STANDARD_STREAM))
            )
        passed = []
        with suppress(Quit):
            for path in asked.files or [None]:
                passed.append(_run(path, asked, replayer, record))
    sys.stdout.flush()
    if asked.explain and not replayer.has_explained and all(passed):
        text = tr("No built-in bot moved. Add --level hard to see how it weighs each.")
        click.echo(text, err=True)
    if len(passed) > 1:
        text = tr("{passed} of {total} scripts passed.", passed=sum(passed), total=len(passed))
        click.echo(text, err=True)
    if not all(passed):
        raise click.exceptions.Exit(1)


def _check_usage(asked: Request) -> None:
    if asked.files:
        if asked.deals:
            raise click.UsageError("--deals goes with --seed and no FILE; did you mean --deal?")
        if asked.record is not None and len(asked.files) > 1:
            raise click.UsageError("--record takes one script at a time")
        if asked.files.count(STANDARD_STREAM) > 1:
            raise click.UsageError("standard input can be read only once")
    elif asked.seed is None:
        raise click.UsageError("name a script (- is standard input), or give --seed")
    elif asked.deals and asked.deals_to_play > asked.deals:
        raise click.UsageError(f"--deals {asked.deals} never reaches deal {asked.deals_to_play}")
    elif asked.record is not None and not asked.deal and asked.deals_to_play > MAX_DEALS:
        raise click.UsageError(f"a record holds at most {MAX_DEALS:,} deals")
    if not asked.files and asked.at and asked.deal and asked.deal > asked.at.deal:
        raise click.UsageError(f"--at stops before deal {asked.deal}")


def _replayer(asked: Request) -> Replayer:
    screen = JsonScreen() if asked.as_json else TextScreen(Terminal(asked.ascii_only))
    errors = Terminal(asked.ascii_only, stderr=True)
    stepper = Stepper(errors, input_is_taken=STANDARD_STREAM in asked.files) if asked.step else None
    try:
        return Replayer(screen, level=asked.level, explain=asked.explain, stepper=stepper)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="'--level'") from None


def _run(path: str | None, asked: Request, replayer: Replayer, record: RecordFile | None) -> bool:
    """Shows one script, or the seeded game if there is none, and returns whether all went well."""
    if path is not None and len(asked.files) > 1:
        replayer.screen.script(source_name(path))
    try:
        if path is None:
            match = MatchLog(asked.seed, asked.rules or Rules())
        else:
            match, mismatches = _load(path, asked, replayer)
        try:
            if path is None:
                _play_seed(match, asked, replayer)
            else:
                _show_script(match, asked, replayer)
                _warn(path, mismatches)
        finally:  # also when the reader stops early
            if record and (match.entries or path is not None):
                record.write(write_record(match, with_checks=bool(asked.deal)))
    except BadFile as error:
        return _report(replayer, error.code, error.message)
    except BotFault as fault:
        return _report(replayer, "bot_fault", str(fault), fault.report)
    return True


def _load(path: str, asked: Request, replayer: Replayer) -> tuple[MatchLog, list[Discrepancy]]:
    try:
        match = load_script(path, seed=asked.seed, rules=asked.rules, at=asked.at)
    except BadFile as error:
        if error.played and error.played.entries:
            with suppress(ValueError, Quit):
                _show(only_deal(error.played, asked.deal) if asked.deal else error.played, replayer)
                _stop(error.played, asked, replayer)
        raise
    mismatches = [found for found in discrepancies(match) if asked.deal in (None, found.deal)]
    try:
        match = only_deal(match, asked.deal) if asked.deal else match
        if asked.finish and match.in_mid_deal:
            fill_hands(match, path)
            replayer.seat_bots(match)
    except ValueError as error:
        raise click.BadParameter(f"{source_name(path)}: {error}", param_hint="'--deal'") from None
    except UnknownPlayer as error:
        raise BadFile(f"{source_name(path)}: {error}", "unknown_bot") from None
    return match, mismatches


def _warn(path: str, mismatches: list[Discrepancy]) -> None:
    sys.stdout.flush()
    for found in mismatches:
        cause = wording.discrepancy(found)
        click.echo(tr("Warning: {file}: {cause}", file=source_name(path), cause=cause), err=True)


def _show_script(match: MatchLog, asked: Request, replayer: Replayer) -> None:
    _show(match, replayer)
    if asked.finish and match.in_mid_deal:
        replayer.play_out(match)
    _stop(match, asked, replayer)


def _play_seed(match: MatchLog, asked: Request, replayer: Replayer) -> None:
    replayer.seat_bots(match)
    replayer.screen.header(match)
    last = asked.deal or asked.deals_to_play
    for number in range(1, last + 1):
        match.next_deal()
        if asked.deal or asked.record is None:
            del match.entries[:-1]  # nothing needs them, and the run may be long
        shown = asked.deal in (None, number)
        if shown:
            replayer.show(match.entry)
        stop = asked.at.move if asked.at and asked.at.deal == number else None
        replayer.play_out(match, shown=shown, until=None if asked.finish else stop)
        if stop:
            try:
                cut_at(match, number, stop)
            except ValueError as error:
                raise click.BadParameter(str(error), param_hint="'--at'") from None
    _stop(match, asked, replayer)


def _show(match: MatchLog, replayer: Replayer) -> None:
    replayer.screen.header(match)
    for entry in match.entries:
        replayer.show(entry)


def _stop(match: MatchLog, asked: Request, replayer: Replayer) -> None:
    if match.in_mid_deal and asked.deal in (None, match.entry.setup.number):
        replayer.screen.stop(match.deal)


def _report(replayer: Replayer, code: str, message: str, at_length: str = "") -> bool:
    replayer.screen.error(code, message)
    sys.stdout.flush()
    click.echo(f"Error: {at_length or message}", err=True)
    return False
