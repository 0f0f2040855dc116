"""The reader's language, through gettext.

The language is a context variable, so each task of an event loop has its own. It is English until
`set_language` or `using_language` says otherwise.
"""

from __future__ import annotations

import gettext
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

LANGUAGES = ("en", "fr", "vi")
ENGLISH = LANGUAGES[0]
DOMAIN = "tienlen"
CATALOGUES = os.path.join(os.path.dirname(__file__), "locale")

_language = ContextVar("language", default=ENGLISH)


def set_language(language: str) -> None:
    """Sets the language for the rest of this thread or task, and for the tasks that it starts."""
    _language.set(language)


@contextmanager
def using_language(language: str) -> Iterator[None]:
    """Sets the language for a block."""
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def current_language() -> str:
    return _language.get()


def best_language(wanted: Iterable[str]) -> str:
    """The first of some locales, such as `fr-CA` or `vi_VN`, that the game speaks; or English."""
    return next((code for name in wanted if (code := name[:2].lower()) in LANGUAGES), ENGLISH)


def locale_language() -> str:
    """The language that the environment asks for. As in GNU gettext, the C locale means English.

    It reads the variables itself: `getlocale` knows only the locales that are installed, and
    `gettext.find` would take `LANGUAGE=en:fr` for French, as English has no catalogue.
    """
    from locale import getlocale

    # Windows sets none of the variables, and names its locale like French_France.
    named = filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG")))
    locale = next(named, "") or getlocale()[0] or ""
    if locale.partition(".")[0] in ("C", "POSIX"):
        return ENGLISH
    return best_language([*os.environ.get("LANGUAGE", "").split(":"), locale])


def tr(message: str, /, **values: object) -> str:
    return _catalogue(current_language()).gettext(message).format(**values)


def trn(one: str, many: str, count: int, /, **values: object) -> str:
    return _catalogue(current_language()).ngettext(one, many, count).format(count=count, **values)


def tr_noop(message: str) -> str:
    """Marks a constant for the catalogues. It goes through `tr` where it is shown."""
    return message


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == ENGLISH:
        return gettext.NullTranslations()
    return gettext.translation(DOMAIN, CATALOGUES, [language])
