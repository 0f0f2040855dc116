"""The player's language, through gettext. Messages are English until `speak` says otherwise."""

from __future__ import annotations

import gettext
import os

LANGUAGES = ("en", "fr", "vi")

_language = "en"
_catalogue = gettext.NullTranslations()


def speak(language: str) -> None:
    global _language, _catalogue
    folder = os.path.join(os.path.dirname(__file__), "locale")
    _language = language
    _catalogue = gettext.translation("tienlen", folder, [language], fallback=language == "en")


def spoken() -> str:
    return _language


def locale_language() -> str:
    """The first language that the environment asks for and the game speaks."""
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if not locale and os.name == "nt":
        from locale import getlocale

        locale = getlocale()[0] or ""  # such as French_France
    wanted = [*os.environ.get("LANGUAGE", "").split(":"), locale]
    return next((code for name in wanted if (code := name[:2].lower()) in LANGUAGES), "en")


def tr(message: str, /, **values: object) -> str:
    return _catalogue.gettext(message).format(**values)


def trn(one: str, many: str, count: int, /, **values: object) -> str:
    return _catalogue.ngettext(one, many, count).format(count=count, **values)


def later(message: str) -> str:
    """Marks a constant for the catalogues. It goes through `tr` where it is shown."""
    return message
