"""What the players at a table are called."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, count

from tienlen.line_up import Occupant
from tienlen.wording.language import tr
from tienlen.wording.text import without_accents

NICKNAMES = ("Mai", "Lan", "Minh", "Hoa")  # of the bots, by seat
_SPARE_NICKNAMES = ("Nam", "Linh", "Tam", "Khoa", "Thu", "Vinh", "Kim", "Son")
_READER = ("You", "Vous", "Bạn")  # what a screen calls the person who is reading it
_DEFAULT_NAME = re.compile(r"Player ([0-9]+)")
_TRANSLATED_DEFAULT_NAME = re.compile(r"(joueur|ngườichơi)[0-9]+")  # as `appearance` gives it


def seat_names(line_up: Sequence[Occupant], others: Iterable[str] = ()) -> list[str]:
    """What every screen calls each seat. `others` names the table's other people, past or present.

    The names are those that are stored and sent. `translated` gives them in the reader's language.
    """
    people = [one.name for one in line_up if one.name]
    bots = _cached_nicknames(len(line_up), frozenset([*people, *others]))

    def name(seat: int, one: Occupant) -> str:
        if one.bot:
            return bots[seat]
        return one.name or (default_name(seat + 1) if one.person else tr("Seat {seat}", seat=seat))

    return [name(seat, one) for seat, one in enumerate(line_up)]


def default_name(number: int) -> str:
    """The name of a person who gave none."""
    return f"Player {number}"


def translated(name: str) -> str:
    """Only a default name differs between languages."""
    found = _DEFAULT_NAME.fullmatch(name)
    return tr("Player {number}", number=found[1]) if found else name


def unique_name(wanted: str, number: int, taken: Iterable[str]) -> str:
    """The first of `name_choices` that looks like no name that is taken."""
    used = set(map(appearance, taken))
    return next(name for name in name_choices(wanted, number) if appearance(name) not in used)


def name_choices(wanted: str, number: int) -> Iterator[str]:
    """A person's name, and then the same with 2, 3 and so on. None of them reads as "You".

    A person who gave no visible name gets the default names, from `number` upwards.
    """
    name = " ".join(wanted.split())
    if not appearance(name) or _TRANSLATED_DEFAULT_NAME.fullmatch(appearance(name)):
        return map(default_name, count(number))
    is_reserved = appearance(name) in map(appearance, _READER)
    return chain([] if is_reserved else [name], (f"{name} {suffix}" for suffix in count(2)))


def nicknames(seats: int, people: Iterable[str]) -> list[str]:
    """A bot's name for each seat. No person's name begins with one of them, accents aside."""
    names = [without_accents(appearance(name)) for name in people]

    def is_free(nickname: str) -> bool:
        return not any(name.startswith(appearance(nickname)) for name in names)

    def nickname(seat: int) -> str:
        """Each seat has its own choices, so that renaming one bot renames no other."""
        step = len(NICKNAMES)
        numbered = (f"Bot {number}" for number in count(seat + 1, step))
        return next(filter(is_free, chain((NICKNAMES + _SPARE_NICKNAMES)[seat::step], numbered)))

    return list(map(nickname, range(seats)))


_cached_nicknames = lru_cache(maxsize=4096)(nicknames)  # every view of a table asks again


@lru_cache(maxsize=4096)
def appearance(name: str) -> str:
    """Leaves out what a reader would overlook: case, width, spaces and invisible characters."""
    return "".join(filter(_is_visible, unicodedata.normalize("NFKC", name).casefold()))


def _is_visible(char: str) -> bool:
    invisible = ("VARIATION SELECTOR", "FILLER", "BLANK", "GRAPHEME JOINER")
    name = unicodedata.name(char, "")
    return unicodedata.category(char)[0] not in "CZ" and not any(word in name for word in invisible)
