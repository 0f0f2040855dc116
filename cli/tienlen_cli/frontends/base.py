"""What a game needs from whatever shows it and reads the player's lines."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Self

from rich.text import Text

from tienlen.events import GameEvent
from tienlen.move import Move
from tienlen.wording import labels
from tienlen.wording.language import tr
from tienlen.wording.text import sentence
from tienlen_cli.render import event_lines, people
from tienlen_cli.render.board import Frame
from tienlen_cli.render.text import paragraph, styled
from tienlen_cli.tables import Named, Scene, Talk

if TYPE_CHECKING:
    from tienlen.standings import Standing


class Frontend(ABC):
    """Used in a `with`. All but `say` and `read` have a default that suits text."""

    attended = False  # a person is at the keys: moves are paced, and deals wait for them
    live = False  # lines can be typed at any time, not only when asked for

    @property
    @abstractmethod
    def width(self) -> int: ...

    @abstractmethod
    def say(self, lines: list[Text]) -> None: ...

    @abstractmethod
    def read(self, timeout: float | None) -> str | None:
        """The next line, or None after `timeout` seconds. Raises `EOFError` at the end."""

    def note(self, text: str, style: str = "") -> None:
        self.say(paragraph(text, self.width, style))

    def page(self, lines: list[Text]) -> None:
        """Shows lines that the player has asked to read, such as the help."""
        self.say(lines)

    def tell(self, named: Named[GameEvent]) -> None:
        self.say(event_lines.tell(named, self.width))

    def talk(self, talk: Talk, scene: Scene) -> None:
        self.say(people.talk_lines(talk, scene, self.width))

    def standings(self, rows: Sequence[Standing], scene: Scene) -> None:
        from tienlen_cli.render.standings import standings_page  # slow to load, and needed late

        self.page(standings_page(rows, scene, self.width))

    def parting_standings(self, rows: Sequence[Standing], scene: Scene) -> None:
        """Shows the standings when the player stops playing."""
        self.standings(rows, scene)

    def result(self, lines: list[Text], event: dict[str, object], is_last: bool = False) -> None:
        """Shows `lines` to a person, or `event` to a program. `is_last`: the `with` has ended."""
        (self._say_last if is_last else self.say)(lines)

    def refuse(self, code: str, message: str, line: str = "") -> None:
        """`line` is what was typed, if it may be worth entering again."""
        self.note(sentence(message), "warning")

    def hint(self, move: Move) -> None:
        self.note(tr("Hint: {move}", move=labels.move_name(move)), "accent")

    def undone(self) -> None:
        self.note(tr("Your last move is taken back."), "accent")

    def invite(self, table_id: str, command: str, heading: str, link: str | None = None) -> None:
        """`link` opens the table in a browser."""
        if link:
            self.note(tr("Friends join in a browser at:"))
            self.say([styled(link, "bold")])
        self.note(heading)
        self.say([styled(command, "bold")])  # unbroken, so that it can be pasted

    def progress(self, text: str | None) -> None:  # noqa: B027
        """Something slow is going on, or has ended (None)."""

    def draw(self, frame: Frame) -> None:  # noqa: B027
        """The table has changed."""

    def ask(self, frame: Frame) -> None:  # noqa: B027
        """The game is about to wait for the player's line."""

    def ring(self) -> None:  # noqa: B027
        """Sounds the bell."""

    def fail(self, code: str, message: str) -> None:  # noqa: B027
        """The game cannot go on. Standard error gets the message in any case."""

    def farewell(self, text: str, command: str = "") -> None:
        """Prints a closing message, and perhaps a command to paste, after the `with` has ended."""
        self._say_last([*paragraph(text, self.width), *filter(None, [styled(command, "bold")])])

    def _say_last(self, lines: list[Text]) -> None:
        self.say(lines)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:  # noqa: B027
        pass
