"""The flags that several commands share.

A single flag takes Click's settings to override, as in `@flags.level(help="…")`. A group is a
decorator as it stands: `@flags.language_options`.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import click

from tienlen.bots import DEFAULT_LEVEL, LEVELS
from tienlen.core.state import MAX_SEATS
from tienlen.rules import Rules
from tienlen.wording.language import LANGUAGES
from tienlen_cli import values

if TYPE_CHECKING:
    from tienlen_service.address import Address

Command = TypeVar("Command", bound=Callable[..., Any])

DEFAULT_PACE = 0.7
USUAL_PORT = 50051
USUAL_SERVER = f"127.0.0.1:{USUAL_PORT}"


def check_seat(seat: int | None, rules: Rules) -> None:
    if (seat or 0) >= rules.seats:
        raise click.UsageError(f"--seat: these rules have only seats 0 to {rules.seats - 1}")


def linked(link: Address | None, server: Address | None) -> Address | None:
    """The server that a command's LINK or its --server names."""
    if link and server:
        raise click.UsageError("give a link or --server, not both")
    return link or server


def together(*flags: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def add(command: Command) -> Command:
        for flag in reversed(flags):
            command = flag(command)
        return command

    return add


def _all_rules(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> Any:
    return values.RULES.convert(" ".join(given), param, ctx) if given else None


def _flag(*names: str, **defaults: Any) -> Callable[..., Callable[[Command], Command]]:
    return lambda *more, **settings: click.option(*names, *more, **defaults | settings)


seed = _flag(
    "--seed", type=values.SEED, metavar="S", help="Any text: the same seed deals the same cards."
)
rules = _flag(
    "--rules",
    shell_complete=values.RULES.shell_complete,
    multiple=True,  # or Click would keep only the last
    callback=_all_rules,
    metavar="NAME,NAME",
    help="House rules and prices, such as count-cards,red-two=40. `tienlen rules` lists them.",
)
at = _flag(
    "--at",
    type=values.POSITION,
    metavar="DEAL[:MOVE]",
    help="Stop the script just before this move (default 1) of this deal.",
)
level = _flag(
    "--level",
    type=values.BOT,
    metavar="LEVEL",
    help=f"The bots: {', '.join(LEVELS)}, or your own as module:attribute or exec:COMMAND."
    f"  [default: {DEFAULT_LEVEL}]",
)
record = _flag(
    "--record", type=values.FILE, metavar="FILE", help="Write the game to FILE, as a script."
)
force = _flag("--force", is_flag=True, help="Let --record replace a file that exists.")
json = _flag("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
move_seconds = _flag(
    "--move-seconds",
    type=values.seconds(0.001, 86400),
    metavar="S",
    help="The time that your own bot has for a move.  [default: no limit]",
)
details = _flag("--details", is_flag=True, help="Also show the simulations' figures and errors.")
seat = _flag("--seat", type=values.SEAT, metavar="N", help="Your seat.  [default: 0]")
server = _flag("--server", type=values.ADDRESS, metavar="ADDRESS")
link = click.argument("link", type=values.LINK, required=False)
lang = _flag(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    help="The language.  [default: the last one used, or the locale's]",
)
ascii_only = _flag("--ascii", "ascii_only", is_flag=True, help="Print only ASCII: 3s for 3♠.")

language_options = together(lang(), ascii_only())
watch_options = together(
    json(),
    click.option(
        "--pace",
        type=values.seconds(0, 60),
        default=DEFAULT_PACE,
        show_default=True,
        help="The pause before a bot's move. A pipe has none.",
    ),
    click.option("--deals", type=values.NUMBER, help="Stop once N deals have finished."),
    record(),
    force(),
    language_options,
)
play_options = together(
    level(),
    seed(),
    rules(),
    click.option(
        "--from",
        "script",
        type=values.FILE,
        metavar="FILE",
        help="Take over where a script stops.",
    ),
    at(),
    seat(),
    click.option("--mouse", is_flag=True, help="Play on a full screen, by clicking cards."),
    watch_options,
)
table_options = together(
    click.option(
        "--humans", type=values.whole_number(1, MAX_SEATS), metavar="N", help="Seats for people."
    ),
    click.option("--name", type=values.NAME, help="Your name. It is remembered."),
    click.option("--public", is_flag=True, help="List the table in `tienlen tables`."),
    click.option(
        "--clock",
        type=values.seconds(0.1, 86400),
        help="Time for a turn, when several people play.  [default: 60]",
    ),
    click.option(
        "--hosted",
        is_flag=True,
        help="Be the table's host, as you are anyway at a terminal without --json.",
    ),
    click.option(
        "--length",
        type=values.whole_number(1, 1000),
        metavar="N",
        help="End the match after N deals, with standings and a rematch. Implies --hosted.",
    ),
    click.option(
        "--hints", is_flag=True, help="Allow hints though several people play. Implies --hosted."
    ),
)
tls_options = together(
    click.option("--tls", is_flag=True, help="Connect over TLS."),
    click.option(
        "--tls-ca", type=values.FILE, metavar="FILE", help="Trust this certificate. Implies --tls."
    ),
)
