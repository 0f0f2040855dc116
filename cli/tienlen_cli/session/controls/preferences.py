"""The controls whose effect is remembered from one game to the next."""

from __future__ import annotations

from tienlen.bots import BOT_NAMES, LEVELS
from tienlen.wording import labels
from tienlen.wording.language import LANGUAGES, set_language, tr
from tienlen_cli.parsing import BadLine
from tienlen_cli.parsing.commands import bare
from tienlen_cli.session.game import Game

_LEVEL_WORDS = {"facile": "easy", "moyen": "medium", "difficile": "hard"}
_LEVEL_WORDS |= {"de": "easy", "vua": "medium", "kho": "hard", "cao thu": "expert"}
_LANGUAGE_WORDS = {
    **dict.fromkeys(["english", "anglais", "tieng anh"], "en"),
    **dict.fromkeys(["french", "francais", "tieng phap"], "fr"),
    **dict.fromkeys(["vietnamese", "vietnamien", "tieng viet"], "vi"),
}
_SWITCH_WORDS = {"on": True, "oui": True, "bat": True, "off": False, "non": False, "tat": False}


def sort(game: Game, argument: str) -> None:
    game.settings.change(sort="value" if game.settings.sort == "groups" else "groups")


def level(game: Game, argument: str) -> None:
    level = _LEVEL_WORDS.get(bare(argument), bare(argument))
    if level not in BOT_NAMES:
        levels = ", ".join(map(labels.level_name, LEVELS))
        raise BadLine("unknown_level", tr("choose a level: {levels}", levels=levels))
    game.seated_view()
    game.table.set_level(level)
    game.settings.change(level=level)
    game.frontend.note(tr("Level: {level}", level=labels.level_name(level)), "accent")


def language(game: Game, argument: str) -> None:
    language = _LANGUAGE_WORDS.get(bare(argument), bare(argument))
    if language not in LANGUAGES:
        message = tr("choose a language: {languages}", languages=", ".join(LANGUAGES))
        raise BadLine("unknown_language", message)
    set_language(language)
    game.settings.change(language=language)


def sound(game: Game, argument: str) -> None:
    game.settings.change(sound=(on := switched(game.settings.sound, argument)))
    game.frontend.note(tr("Sound is on.") if on else tr("Sound is off."), "accent")


def autopass(game: Game, argument: str) -> None:
    game.settings.change(autopass=(on := switched(game.settings.autopass, argument)))
    text = tr("Autopass is on: you pass when you cannot play.") if on else tr("Autopass is off.")
    game.frontend.note(text, "accent")


def switched(now: bool, argument: str) -> bool:
    """What a switch becomes: on or off as the argument says, or else the opposite of `now`."""
    if argument and bare(argument) not in _SWITCH_WORDS:
        raise BadLine("unknown_switch", tr("type on or off"))
    return _SWITCH_WORDS.get(bare(argument), not now)
