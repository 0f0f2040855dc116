"""The `tienlen` command: finds a subcommand, and ends without a traceback."""

from __future__ import annotations

import codecs
import gc
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

# Summarised here so that `--help` and completion import no command.
SECTIONS = {
    "Play": {
        "play": "Play against bots, or with friends on a server.",
        "web": "Play against bots in your browser.",
        "rules": "Explain the rules and list the house rules.",
    },
    "Play with friends": {
        "host": "Open a table on this machine for friends to join.",
        "tables": "List a server's open tables.",
        "watch": "Follow a table as a spectator.",
        "profile": "Show or manage your profile on a server.",
        "ranking": "Show a server's ratings, or today's results.",
    },
    "Get better": {
        "analyze": "Review a deal: the moves that cost most, and why.",
        "hint": "Say what to play in a position, and why.",
        "drill": "Solve positions: your own mistakes, then fresh ones.",
        "stats": "Show your places, coins and mistakes over time.",
    },
    "Write a bot": {
        "replay": "Run a script or a record with all hands shown.",
        "arena": "Measure one bot at a table of others.",
        "ladder": "Rank any number of bots.",
    },
    "Run a server": {
        "serve": "Run the service, over gRPC and HTTP.",
        "db": "Back up, restore, check and read a server's database.",
    },
}
COMMANDS = {name: summary for section in SECTIONS.values() for name, summary in section.items()}
INTERRUPTED = 130  # as a shell reports Ctrl-C


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(
            import_module(f"tienlen_cli.commands.{cmd_name}"), cmd_name
        )
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not ctx.resilient_parsing:
            from difflib import get_close_matches

            for name in get_close_matches(args[0].lower(), COMMANDS, 1):
                ctx.fail(f"No such command {args[0]!r}. Did you mean {name!r}?")
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for title, commands in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(width), text) for name, text in commands.items()])

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        from click.shell_completion import CompletionItem

        names = sorted(name for name in COMMANDS if name.startswith(incomplete))
        commands = [CompletionItem(name, help=COMMANDS[name]) for name in names]
        return commands + click.Command.shell_complete(self, ctx, incomplete)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _quiet_endings(ctx):
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _quiet_endings(ctx):
            return super().invoke(ctx)


@contextmanager
def _quiet_endings(ctx: click.Context) -> Iterator[None]:
    """Gives a closed pipe status 0 and Ctrl-C 130. Click gives 1, which here means a bad file."""
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        _discard_output()
        ctx.exit(0)
    except KeyboardInterrupt:
        if sys.stderr.isatty():
            click.echo(err=True)
        ctx.exit(INTERRUPTED)


def _show_version(ctx: click.Context, param: click.Parameter, wanted: bool) -> None:
    if wanted and not ctx.resilient_parsing:
        from tienlen import __version__

        click.echo(f"tienlen {__version__}")
        ctx.exit()


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version and exit.",
)
def tienlen() -> None:
    """Tiến lên, the Vietnamese card game. Start with: tienlen play"""


def main() -> None:
    gc.set_threshold(50_000)  # imports make many objects and no garbage, so collecting only delays
    _prepare_streams()
    try:
        # On Windows, Click would expand * ? ~ and $ in every argument, and so change a seed.
        tienlen(prog_name="tienlen", windows_expand_args=False)
    except OSError as error:  # such as a full disk under redirected output
        _discard_output()
        where = f"{error.filename}: " if error.filename else ""
        sys.exit(f"Error: {where}{error.strerror or error}")


def _prepare_streams() -> None:
    codecs.register_error("tienlen", _nearest_ascii)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:  # the caller closed it
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
        elif mode == "w" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="tienlen")


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    from tienlen_cli.transliterate import in_ascii

    if not isinstance(error, UnicodeEncodeError):
        raise error
    return in_ascii(error.object[error.start : error.end]), error.end


def _discard_output() -> None:
    """Keeps Python's last flush from failing again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
