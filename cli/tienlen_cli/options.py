"""The flags that several commands share, and their types.

Each flag is a function that returns Click's decorator, and takes Click's settings to override:
`@options.seed()`, `@options.level(help="…")`.
"""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import click

from tienlen.bots import BOT_NAMES, DEFAULT_LEVEL, LEVELS
from tienlen.rules import HOUSE_RULES, STANDARD, Rules
from tienlen.shuffle import MAX_NUMBER, normal_seed

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

Command = TypeVar("Command", bound=Callable[..., Any])


class Position(NamedTuple):
    """Just before this move of this deal. Both count from 1."""

    deal: int
    move: int = 1


class Parsed(click.ParamType):  # type: ignore[type-arg]  # generic only in newer Click
    """A value that a function reads from text, raising `ValueError` with the reason if it can't."""

    def __init__(self, name: str, parse: Callable[[str], Any], words: tuple[str, ...] = ()) -> None:
        self.name = name
        self._parse = parse
        self._words = words

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self._parse(value) if isinstance(value, str) else value
        except ValueError as error:
            self.fail(str(error), param, ctx)

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        from click.shell_completion import CompletionItem

        earlier, comma, last = incomplete.rpartition(",")
        words = [word for word in self._words if word.startswith(last)]
        return [CompletionItem(earlier + comma + word) for word in words]


def _seed(text: str) -> str:
    if re.search("[\udc80-\udcff]", text):  # bytes that the locale could not decode
        text = os.fsencode(text).decode(errors="surrogateescape")
    return normal_seed(text)


def _number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,20}", text.strip()) or not 1 <= int(text) <= MAX_NUMBER:
        raise ValueError(f"{text[:40]!r} is not a whole number from 1 to {MAX_NUMBER:,}")
    return int(text)


def _position(text: str) -> Position:
    try:
        return Position(*map(_number, text.split(":", 1)))
    except ValueError:
        raise ValueError("write DEAL or DEAL:MOVE, like 7 or 7:12; both count from 1") from None


def _bot_name(text: str) -> str:
    if text.lower() in BOT_NAMES:
        return text.lower()
    if re.fullmatch(r"[\w.-]+:[\w.]+", text):
        return text
    raise ValueError(f"unknown bot {text[:40]!r}; use {', '.join(BOT_NAMES)} or module:attribute")


SEED = Parsed("seed", _seed)
RULES = Parsed("rules", Rules, (STANDARD, *HOUSE_RULES))
NUMBER = Parsed("n", _number)  # a deal's number, or a count of deals
POSITION = Parsed("position", _position)
BOT = Parsed("bot", _bot_name, BOT_NAMES)  # only the name: nothing is imported yet
FILE = click.Path(readable=False, allow_dash=True)  # unchecked: a bad file is status 1, not 2


def _flag(*names: str, **defaults: Any) -> Callable[..., Callable[[Command], Command]]:
    return lambda **settings: click.option(*names, **defaults | settings)


seed = _flag("--seed", type=SEED, metavar="S", help="Any text: the same seed deals the same cards.")
rules = _flag(
    "--rules",
    type=RULES,
    metavar="NAME,NAME",
    help=f"House rules: {', '.join(HOUSE_RULES)}.",
)
at = _flag(
    "--at",
    type=POSITION,
    metavar="DEAL[:MOVE]",
    help="Stop the script just before this move (default 1) of this deal.",
)
level = _flag(
    "--level",
    type=BOT,
    metavar="LEVEL",
    help=f"The bots: {', '.join(LEVELS)}, or your own as module:attribute."
    f"  [default: {DEFAULT_LEVEL}]",
)
record = _flag("--record", type=FILE, metavar="FILE", help="Write the game to FILE, as a script.")
force = _flag("--force", is_flag=True, help="Let --record replace a file that exists.")
json = _flag("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
