"""The player's remembered choices, in `settings.json`."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any

from tienlen.bots import BOT_NAMES
from tienlen.rules import STANDARD, Rules
from tienlen.wording.language import LANGUAGES, locale_language, speak, tr
from tienlen_cli.storage import data_folder, write_private
from tienlen_cli.values import person_name

VERSION = 1
SORTS = ("value", "groups")

_CHOICES = {"level": BOT_NAMES, "language": LANGUAGES, "sort": SORTS}
_READERS: dict[str, Callable[[str], object]] = {"rules": Rules, "name": person_name}


class Settings:
    """The class's values are the defaults. One that is missing or invalid keeps its default."""

    level: str = ""
    rules: str = STANDARD
    language: str = ""
    name: str = ""
    sort: str = SORTS[0]
    sound: bool = False
    autopass: bool = False
    welcomed: bool = False

    def __init__(self, reads: Collection[str] = (), writes: Collection[str] = ()) -> None:
        """Only the choices in `reads` come from the file, and only those in `writes` go to it."""
        self._writes = writes
        for key, value in (_stored() or {} if reads else {}).items():
            if key in reads and _is_valid(key, value):
                setattr(self, key, value)

    def change(self, **choices: str | bool) -> None:
        vars(self).update(choices)
        kept = {k: v for k, v in choices.items() if k in self._writes and _is_valid(k, v)}
        if kept:
            try:
                _store(kept)
            except OSError as error:
                self._writes = ()
                message = tr("Warning: cannot keep your settings: {cause}", cause=error.strerror)
                print(message, file=sys.stderr)


EVERY_CHOICE = frozenset(Settings.__annotations__)


def choose_language(asked: str | None, settings: Settings | None = None) -> None:
    """Speaks the language of `--lang`, or else the remembered one, or else the locale's."""
    speak(asked or (settings or Settings(["language"])).language or locale_language())


def _path() -> str:
    return data_folder("settings.json")


def _stored() -> dict[str, Any] | None:
    """None if the file is damaged."""
    try:
        with open(_path(), "rb") as file:
            found = json.loads(file.read(1 << 16))
    except OSError:
        return {}
    except (ValueError, RecursionError):
        return None
    return found if isinstance(found, dict) else None


def _store(choices: dict[str, str | bool]) -> None:
    # Read again, so as to keep what another copy of the program, or a newer release, has stored.
    stored = _stored()
    if stored is None:
        os.replace(_path(), _path() + ".damaged")
    wanted = {"version": VERSION} | (stored or {}) | choices
    if wanted != stored:
        write_private(_path(), json.dumps(wanted, indent=2) + "\n")


def _is_valid(key: str, value: object) -> bool:
    if type(value) is not type(getattr(Settings, key)):
        return False
    if key in _READERS:
        with suppress(ValueError):
            _READERS[key](str(value))
            return True
        return False
    return key not in _CHOICES or value in _CHOICES[key]
