"""What the players at a table are called. The names are the same in every language."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable
from itertools import chain, count

NICKNAMES = ("Mai", "Lan", "Minh", "Hoa")  # of the bots, by seat
_SPARE_NICKNAMES = ("Nam", "Linh", "Tam", "Khoa", "Thu", "Vinh", "Kim", "Son")
_READER = ("You", "Vous", "Bạn")  # what a screen calls the person who is reading it


def unique_name(wanted: str, number: int, taken: Iterable[str]) -> str:
    """A person's name, with a number after it if it looks like one that is taken.

    `number` names a person who gave no visible name.
    """
    name = " ".join(wanted.split()) if _appearance(wanted) else f"Player {number}"
    used = set(map(_appearance, chain(taken, _READER)))
    choices = chain([name], (f"{name} {suffix}" for suffix in count(2)))
    return next(choice for choice in choices if _appearance(choice) not in used)


def nicknames(seats: int, people: Iterable[str]) -> list[str]:
    """A bot's name for each seat. No person's name begins with one of them, accents aside."""
    names = [_without_accents(_appearance(name)) for name in people]

    def is_free(nickname: str) -> bool:
        return not any(name.startswith(_appearance(nickname)) for name in names)

    def nickname(seat: int) -> str:
        """Each seat has its own choices, so that renaming one bot renames no other."""
        step = len(NICKNAMES)
        numbered = (f"Bot {number}" for number in count(seat + 1, step))
        return next(filter(is_free, chain((NICKNAMES + _SPARE_NICKNAMES)[seat::step], numbered)))

    return list(map(nickname, range(seats)))


def _appearance(name: str) -> str:
    """Leaves out what a reader would overlook: case, width, spaces and invisible characters."""
    return "".join(filter(_is_visible, unicodedata.normalize("NFKC", name).casefold()))


def _is_visible(char: str) -> bool:
    invisible = ("VARIATION SELECTOR", "FILLER", "BLANK", "GRAPHEME JOINER")
    name = unicodedata.name(char, "")
    return unicodedata.category(char)[0] not in "CZ" and not any(word in name for word in invisible)


def _without_accents(name: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", name) if not unicodedata.combining(c))
