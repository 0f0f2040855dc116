"""The flags that `play`, `host`, `watch` and the other commands for players share."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import click

from tienlen.rules import Rules
from tienlen_cli import options
from tienlen_cli.language import LANGUAGES
from tienlen_cli.options import Command, Parsed

DEFAULT_PACE = 0.7
USUAL_PORT = 50051
USUAL_SERVER = f"127.0.0.1:{USUAL_PORT}"
LONGEST_NAME = 32


def _seconds(least: float, most: float) -> Parsed:
    def parse(text: str) -> float:
        try:
            seconds = float(text.replace(",", "."))
        except ValueError:
            seconds = math.nan
        if not least <= seconds <= most:
            raise ValueError(f"give a number of seconds from {least:g} to {most:g}")
        return seconds

    return Parsed("seconds", parse)


def _name(text: str) -> str:
    name = " ".join(text.split())
    if len(name) > LONGEST_NAME or not name.isprintable():
        raise ValueError(f"a name is plain text, of at most {LONGEST_NAME} characters")
    return name


def check_seat(seat: int | None, rules: Rules) -> None:
    if (seat or 0) >= rules.seats:
        raise click.UsageError(f"--seat: these rules have only seats 0 to {rules.seats - 1}")


def _together(*flags: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def add(command: Command) -> Command:
        for flag in reversed(flags):
            command = flag(command)
        return command

    return add


reading = _together(
    click.option(
        "--lang",
        type=click.Choice(LANGUAGES, case_sensitive=False),
        help="The language.  [default: the last one used, or the locale's]",
    ),
    click.option("--ascii", "ascii_only", is_flag=True, help="Print only ASCII: 3s for 3♠."),
)
watching = _together(
    options.json(),
    click.option(
        "--pace",
        type=_seconds(0, 60),
        default=DEFAULT_PACE,
        show_default=True,
        help="The pause before a bot's move. A pipe has none.",
    ),
    click.option("--deals", type=options.NUMBER, help="Stop once N deals have finished."),
    options.record(),
    options.force(),
    reading,
)
playing = _together(
    options.level(),
    options.seed(),
    options.rules(),
    click.option(
        "--from",
        "script",
        type=options.FILE,
        metavar="FILE",
        help="Take over where a script stops.",
    ),
    options.at(),
    click.option("--seat", type=click.IntRange(0, 3), metavar="N", help="Your seat.  [default: 0]"),
    click.option("--mouse", is_flag=True, help="Play on a full screen, by clicking cards."),
    watching,
)
inviting = _together(
    click.option("--humans", type=click.IntRange(1, 4), metavar="N", help="Seats for people."),
    click.option("--name", type=Parsed("name", _name), help="Your name. It is remembered."),
    click.option("--public", is_flag=True, help="List the table in `tienlen tables`."),
    click.option(
        "--clock",
        type=_seconds(0.1, 86400),
        help="Time for a turn, when several people play.  [default: 60]",
    ),
)
server = partial(click.option, "--server", metavar="HOST:PORT")
securing = _together(
    click.option("--tls", is_flag=True, help="Connect over TLS."),
    click.option(
        "--tls-ca", type=options.FILE, metavar="FILE", help="Trust this certificate. Implies --tls."
    ),
)
