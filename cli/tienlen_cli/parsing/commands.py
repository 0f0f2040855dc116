"""The words of the controls. Those of every language work in every language."""

from __future__ import annotations

from typing import NamedTuple

from tienlen.wording.language import LANGUAGES, spoken
from tienlen_cli.parsing import folded

# The English name, then French and Vietnamese as help shows them, then any other spellings.
WORDS = {
    "pass": (
        "passe",
        "bỏ",
        "b",
        "passer",
        "je passe",
        "bỏ lượt",
        "bỏ qua",
        "p",
        "skip",
        "qua",
        "thôi",
    ),
    "hint": ("indice", "gợi ý", "g"),
    "sort": ("trier", "xếp", "x", "tri", "xếp bài"),
    "clear": ("effacer", "xóa"),
    "undo": ("annuler", "đi lại"),
    "seen": ("vues", "đã đánh"),
    "log": ("journal", "diễn biến"),
    "why": ("pourquoi", "tại sao"),
    "review": ("bilan", "xem lại"),
    "next": ("suivante", "tiếp"),
    "redeal": ("redonne", "chia lại"),
    "level": ("niveau", "mức"),
    "autopass": ("autopasse", "tự bỏ"),
    "sound": ("son", "âm thanh"),
    "lang": ("langue", "ngôn ngữ", "language"),
    "rules": ("règles", "luật"),
    "tips": ("conseils", "mẹo"),
    "help": ("aide", "trợ giúp", "?", "h"),
    "quit": ("quitter", "thoát", "exit"),
}
LEVEL_WORDS = {"facile": "easy", "moyen": "medium", "difficile": "hard"}
LEVEL_WORDS |= {"de": "easy", "vua": "medium", "kho": "hard", "cao thu": "expert"}
LANGUAGE_WORDS = {
    word: language
    for language, words in {
        "en": ("english", "anglais", "tieng anh"),
        "fr": ("french", "francais", "tieng phap"),
        "vi": ("vietnamese", "vietnamien", "tieng viet"),
    }.items()
    for word in words
}
SWITCH_WORDS = dict.fromkeys(["on", "oui", "bat"], True) | dict.fromkeys(
    ["off", "non", "tat"], False
)

_WITH_ARGUMENT = ("level", "lang", "sound", "autopass")
_NAMES = {folded(word): name for name, words in WORDS.items() for word in (name, *words)}


class Command(NamedTuple):
    name: str
    argument: str = ""


def read_command(line: str) -> Command | None:
    text = folded(line).lower()
    if text in _NAMES:
        return Command(_NAMES[text])
    for word, name in _NAMES.items():
        if name in _WITH_ARGUMENT and text.startswith(word + " "):
            return Command(name, text[len(word) + 1 :])
    return None


def word_for(name: str) -> str:
    """A control's word in the player's language."""
    return (name, *WORDS[name])[LANGUAGES.index(spoken())]


def similar_command(line: str) -> str | None:
    from difflib import get_close_matches

    found = get_close_matches(folded(line[:40]).lower(), _NAMES, n=1, cutoff=0.7)
    return word_for(_NAMES[found[0]]) if found else None


def leading_command(line: str) -> str | None:
    """The control that a line starts with, in the player's language."""
    text = folded(line).lower()
    starts = [word for word in _NAMES if len(word) > 1 and text.startswith(word + " ")]
    return word_for(_NAMES[max(starts, key=len)]) if starts else None
