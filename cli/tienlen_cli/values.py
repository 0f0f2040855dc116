"""Reads the values of flags and arguments."""

from __future__ import annotations

import math
import os
import re
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from tienlen.bots import BOT_NAMES
from tienlen.bots.lineup import EXEC
from tienlen.cards import Cards, cards_of
from tienlen.core.state import MAX_SEATS
from tienlen.notation import parse_cards
from tienlen.rules import HOUSE_RULES, PRESETS, PRICES, Rules
from tienlen.shuffle import MAX_NUMBER, normal_seed
from tienlen.wording.text import plain_text

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

    from tienlen_service.address import Address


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

    def split_envvar_value(self, rv: str) -> list[str]:
        """The values of a repeatable flag."""
        return rv.replace(",", " ").split()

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


def _whole(text: str, least: int = 1, most: int = MAX_NUMBER) -> int:
    if not re.fullmatch("[0-9]{1,20}", text.strip()) or not least <= int(text) <= most:
        raise ValueError(f"{text[:40]!r} is not a whole number from {least:,} to {most:,}")
    return int(text)


def whole_number(least: int, most: int) -> Parsed:
    """As `click.IntRange`, which would clutter the help with every range."""
    return Parsed("n", lambda text: _whole(text, least, most))


def _decimal(text: str) -> float:
    """NaN, which no range holds, if the text is not a number."""
    with suppress(ValueError):
        if not re.search(r",[0-9]{3}", text):  # 1,000 is one in France and a thousand elsewhere
            return float(text.replace(",", "."))
    return math.nan


def _amount(text: str) -> float:
    if not 0 < (amount := _decimal(text)) < math.inf:
        raise ValueError(f"{text[:40]!r} is not a number above 0, like 0.5 or 2000")
    return amount


def seconds(least: float, most: float) -> Parsed:
    def parse(text: str) -> float:
        if not least <= (number := _decimal(text)) <= most:
            raise ValueError(f"give a number of seconds from {least:g} to {most:g}")
        return number

    return Parsed("seconds", parse)


def person_name(text: str) -> str:
    """Checks a name as a server would."""
    from tienlen_service.names import checked_name
    from tienlen_service.refusals import Refusal

    try:
        return checked_name(" ".join(text.split()))
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None


def _address(text: str) -> Address:
    from tienlen_service.address import parse_address

    address, ctx = parse_address(text), click.get_current_context()
    if address.login is None or ":" in address.login or ctx.resilient_parsing:
        return address
    # Typed here, a password stays out of the shell's history and the list of processes.
    password = click.prompt("Password", hide_input=True, err=True) if sys.stdin.isatty() else ""
    return replace(address, login=f"{address.login}:{password}")


def _link(text: str) -> Address:
    if "://" not in text:
        raise ValueError("a link starts with http:// or https://; HOST:PORT goes after --server")
    return _address(text)


def _position(text: str) -> Position:
    try:
        return Position(*map(_whole, text.split(":", 1)))
    except ValueError:
        raise ValueError("write DEAL or DEAL:MOVE, like 7 or 7:12; both count from 1") from None


def _bot_name(text: str) -> str:
    if text.lower() in BOT_NAMES:
        return text.lower()
    if text.startswith(EXEC):
        return text
    if re.fullmatch(r"[\w.-]+:[\w.]+", text):
        if ".py:" in text:
            raise ValueError(f"name the module, not its file: {text.replace('.py:', ':')}")
        return text
    known = ", ".join(BOT_NAMES)
    raise ValueError(f"unknown bot {text[:40]!r}; use {known}, module:attribute or {EXEC}COMMAND")


def public_bot_name(name: str) -> str:
    """A name for a bot's profile. Others read it, so a command's folder and arguments are cut."""
    from tienlen.bots.command_line import split
    from tienlen_service.names import LONGEST_NAME

    with suppress(ValueError):  # it is no command at all
        if name.startswith(EXEC):
            program, *arguments = split(name.removeprefix(EXEC))
            name = os.path.basename(next(filter(os.path.isfile, arguments[:1]), program))
    return plain_text(name)[-LONGEST_NAME:]


def _date(text: str) -> str:
    from datetime import date

    try:
        return date.fromisoformat(text.strip()).isoformat()
    except ValueError:
        raise ValueError(f"{text[:40]!r} is not a date like 2027-01-31") from None


def _bot_names(text: str) -> tuple[str, ...]:
    """A list with commas. A command may hold commas too, so it takes the rest of the text."""
    first, comma, rest = text.lstrip().partition(",")
    if first.startswith(EXEC) or not comma:
        return (_bot_name(text.strip()),)
    return _bot_name(first.strip()), *_bot_names(rest)


class _UncheckedPath(click.Path):
    """A path that Click does not check, since a bad file must give status 1 and not 2."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        # No shell expands the ~ of --record=~/game.txt, and those of Windows expand none.
        return value if os.path.lexists(value) else os.path.expanduser(value)


def expand_wildcards(patterns: Iterable[str]) -> tuple[str, ...]:
    """The files that each name or wildcard stands for. Windows leaves this to the program."""
    from glob import glob

    found = ((name, [] if os.path.lexists(name) else glob(name)) for name in patterns)
    return tuple(path for name, paths in found for path in sorted(paths) or [name])


SEED = Parsed("seed", _seed)
RULES = Parsed("rules", Rules, (*PRESETS, *HOUSE_RULES, *(f"{name}=" for name in PRICES)))
NUMBER = Parsed("n", _whole)  # a deal's number, or a count of deals
SEAT = whole_number(0, MAX_SEATS - 1)
PORT = whole_number(0, 65535)
AMOUNT = Parsed("n", _amount)
POSITION = Parsed("position", _position)
BOT = Parsed("bot", _bot_name, BOT_NAMES)  # only the name: nothing is imported yet
BOTS = Parsed("bots", _bot_names, BOT_NAMES)
ADDRESS = Parsed("address", _address)
LINK = Parsed("link", _link)
NAME = Parsed("name", person_name)
DATE = Parsed("date", _date)
FILE = _UncheckedPath()


def _cards(text: str) -> Cards:
    return cards_of(parse_cards(text))


def _numbers(text: str) -> tuple[int, ...]:
    words = text.replace(",", " ").split()
    if not all(word.isdecimal() and len(word) < 4 for word in words):
        raise ValueError("write whole numbers with commas between them, like 5,0,9")
    return tuple(map(int, words))


CARDS = Parsed("cards", _cards)
NUMBERS = Parsed("n,n", _numbers)
