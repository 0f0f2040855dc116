"""The player's remembered choices, in `settings.json`."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any

from tienlen.bots import BOT_NAMES
from tienlen.rules import STANDARD, Rules
from tienlen.wording.language import ENGLISH, LANGUAGES, locale_language, set_language, tr
from tienlen_cli.storage import data_folder, warn, write_private
from tienlen_cli.values import person_name

VERSION = 1
SORTS = ("value", "groups")

_LONGEST_QUOTE = 80
_CHOICES = {"level": BOT_NAMES, "language": LANGUAGES, "sort": SORTS}
_READERS: dict[str, Callable[[str], object]] = {"rules": Rules, "name": person_name}


class UserSettings:
    """The class's values are the defaults. A choice that cannot be read gets a warning."""

    level: str = ""
    rules: str = STANDARD
    language: str = ""
    name: str = ""
    sort: str = SORTS[0]
    sound: bool = False
    autopass: bool = False
    tutor: bool = False
    welcomed: bool = False

    def __init__(self, reads: Collection[str] = (), writes: Collection[str] = ()) -> None:
        """Only the choices in `reads` come from the file, and only those in `writes` go to it."""
        self._writes = writes
        try:
            stored = _read() if reads else {}
        except (OSError, ValueError) as error:
            _fall_back(getattr(error, "strerror", None) or str(error))
            return
        wanted = {key: value for key, value in stored.items() if key in reads}
        wrong = {key: value for key, value in wanted.items() if not _is_valid(key, value)}
        if wrong:
            entries = json.dumps(wrong, ensure_ascii=False)[1:-1]
            _fall_back(tr("not allowed: {entries}", entries=entries[:_LONGEST_QUOTE]))
        vars(self).update({key: value for key, value in wanted.items() if key not in wrong})

    def change(self, **choices: str | bool) -> None:
        vars(self).update(choices)
        kept = {k: v for k, v in choices.items() if k in self._writes and _is_valid(k, v)}
        if kept:
            try:
                _store(kept)
            except OSError as error:
                self._writes = ()
                warn(tr("Warning: cannot keep your settings: {cause}", cause=error.strerror))


EVERY_CHOICE = frozenset(UserSettings.__annotations__)


def choose_language(
    asked: str | None, settings: UserSettings | None = None, *, as_json: bool = False
) -> None:
    """Sets the language of `--lang`. Without it, JSON is in English.

    Other output is in the remembered language, or else the locale's.
    """
    asked = asked or (ENGLISH if as_json else None)
    set_language(asked or (settings or UserSettings(["language"])).language or locale_language())


def _path() -> str:
    return data_folder("settings.json")


def _fall_back(cause: str) -> None:
    warn(tr("Warning: {path}: {cause}. Using the defaults.", path=_path(), cause=cause))


def _read() -> dict[str, Any]:
    """Raises `OSError`, or `ValueError` if the file is damaged."""
    try:
        with open(_path(), "rb") as file:
            found = json.loads(file.read(1 << 16))
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except RecursionError:
        found = None
    if not isinstance(found, dict):
        raise ValueError(tr("not a JSON object"))
    return found


def _store(choices: dict[str, str | bool]) -> None:
    # Read again, so as to keep what another copy of the program, or a newer release, has stored.
    try:
        stored = _read()
    except ValueError:
        if choices.keys() == {"welcomed"}:  # the player chose nothing, and may yet mend the file
            return
        os.replace(_path(), _path() + ".damaged")
        stored = {}
    wanted = {"version": VERSION} | stored | choices
    if wanted != stored:
        write_private(_path(), json.dumps(wanted, indent=2) + "\n")


def _is_valid(key: str, value: object) -> bool:
    if type(value) is not type(getattr(UserSettings, key)):
        return False
    if key in _READERS:
        with suppress(ValueError):
            _READERS[key](str(value))
            return True
        return False
    return key not in _CHOICES or value in _CHOICES[key]
