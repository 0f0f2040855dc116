"""What a control is, and how one is recognised in a line.

The words of every language work in every language, with or without their accents.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from enum import Enum
from typing import Any, NamedTuple

from tienlen.wording.language import LANGUAGES, current_language
from tienlen_cli.parsing import folded
from tienlen_cli.tables import Scene

_MOST_WORDS = 3  # in any spelling of a control


class Timing(Enum):
    """What becomes of a control that is typed while other seats are playing."""

    USUAL = "acts at once at a terminal; in a pipe, waits for the player's turn"
    AT_TURN = "skips the bots' pauses, since it needs the player's turn"
    AT_ONCE = "acts at once, even in a pipe"


class Control(NamedTuple):
    words: tuple[str, str, str]  # in the order of LANGUAGES; the English one is its name
    run: Callable[[Any, str], None]  # takes the game, and the argument as it was typed
    description: str = ""  # a `tr_noop` message; help leaves out a control that has none
    aliases: tuple[str, ...] = ()
    letter: str = ""  # a one-letter spelling that help shows
    key: str = ""  # on the screen of --mouse
    has_button: bool = False  # on that screen
    argument: Callable[[Scene], list[str]] | None = None  # if it takes one: what Tab offers
    needs_argument: bool = False  # its button then asks for one
    timing: Timing = Timing.USUAL
    offered: Callable[[Scene], bool] = lambda scene: True  # whether this table allows it
    shows_button: Callable[[Scene], bool] = lambda scene: True  # just now, if it has one

    @property
    def name(self) -> str:
        return self.words[0]

    @property
    def word(self) -> str:
        """In the player's language."""
        return self.words[LANGUAGES.index(current_language())]

    @property
    def spellings(self) -> list[str]:
        return [*self.words, *self.aliases, *filter(None, [self.letter])]


class Command(NamedTuple):
    control: Control
    argument: str = ""


class Controls:
    def __init__(self, *controls: Control) -> None:
        self._by_name = {control.name: control for control in controls}
        self._by_spelling = {bare(word): each for each in controls for word in each.spellings}

    def __iter__(self) -> Iterator[Control]:
        return iter(self._by_name.values())

    def __getitem__(self, name: str) -> Control:
        return self._by_name[name]

    def read(self, line: str) -> Command | None:
        """None unless the line is a control alone, or one that takes an argument."""
        return next((c for c in self._starts(line) if not c.argument or c.control.argument), None)

    def leading(self, line: str) -> Control | None:
        """The control whose word starts the line, whatever follows it."""
        if len(bare(line).partition(" ")[0]) < 2:  # a letter is more likely part of a card
            return None
        return next((command.control for command in self._starts(line)), None)

    def similar(self, line: str) -> Control | None:
        from difflib import get_close_matches

        found = get_close_matches(bare(line[:40]), self._by_spelling, n=1, cutoff=0.7)
        return self._by_spelling[found[0]] if found else None

    def _starts(self, line: str) -> Iterator[Command]:
        """Each way to read the line as a control and the rest, the longest control first."""
        for count in range(_MOST_WORDS, 0, -1):
            words = line.split(None, count)
            if control := self._by_spelling.get(bare(" ".join(words[:count]))):
                yield Command(control, "".join(words[count:]).strip())


def bare(text: str) -> str:
    """The text in lower case and without accents, for comparing words."""
    return folded(text).lower()
