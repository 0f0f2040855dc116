"""Where lines are printed. Rich decides on colour, and this decides between Unicode and ASCII."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.control import Control
from rich.segment import ControlType, Segment, Segments
from rich.text import Text

from tienlen.bots.compile_progress import showing_waits
from tienlen_cli.render.text import THEME, styled, unglued
from tienlen_cli.transliterate import in_ascii

WIDEST = 78
NARROWEST = 19


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # `main` makes that status 0, where Rich would exit with 1


class Terminal:
    """Standard output, or standard error."""

    def __init__(self, ascii_only: bool = False, *, stderr: bool = False) -> None:
        self.console: Console = _Console(theme=THEME, stderr=stderr)
        self.unicode = not ascii_only and "utf" in self.console.encoding and _locale_is_utf8()

    @property
    def width(self) -> int:
        # Rich would take every dumb terminal for 80 columns, whatever COLUMNS says.
        return usable_width(shutil.get_terminal_size().columns)

    @property
    def has_colour(self) -> bool:
        return self.console.color_system is not None and not self.console.no_color

    @property
    def is_screen(self) -> bool:
        """Whether it is a real terminal, and can move its cursor."""
        return self.console.file.isatty() and not self.console.is_dumb_terminal

    def text(self, text: str) -> str:
        """The characters that are printed for a text."""
        text = unglued(text)
        return text if self.unicode or text.isascii() else in_ascii(text)

    def segments(self, line: Text) -> list[Segment]:
        """The runs of one style that are printed for a line."""
        line = line.copy()
        line.rstrip()
        return [Segment(self.text(part.text), part.style) for part in line.render(self.console)]

    def show(self, lines: Iterable[Text]) -> None:
        """A line that is too long is left for the terminal to fold, so that it can be pasted."""
        segments = [part for line in lines for part in (*self.segments(line), Segment.line())]
        self.console.print(Segments(segments), crop=False)

    def say(self, text: str, style: str = "") -> None:
        """Prints one line. With no styles to show it skips Rich, which would slow a long replay."""
        if self.console.color_system is None:
            self.console.file.write(self.text(text).rstrip() + "\n")
        else:
            self.show([styled(text, style)])

    def erase_last_line(self) -> None:
        """Does nothing where the cursor cannot move."""
        self.console.control(Control.move(y=-1), Control((ControlType.ERASE_IN_LINE, 2)))

    @contextmanager
    def progress(self, label: str, total: int) -> Iterator[Callable[[int], None]]:
        """Shows a bar that goes away afterwards. Where no bar can be drawn, prints the label once.

        Yields a function that takes the number of steps done so far.
        """
        if not self.is_screen:
            self.say(label)
            yield lambda done: None
            return
        from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

        bar = [BarColumn(complete_style="accent")] if self.unicode else []
        parts = TextColumn("{task.description}", markup=False), *bar, MofNCompleteColumn()
        with Progress(*parts, console=self.console, transient=True, redirect_stdout=False) as shown:
            task = shown.add_task(self.text(label), total=total)
            with showing_waits(
                lambda text: shown.update(task, description=self.text(text or label))
            ):
                yield lambda done: shown.update(task, completed=done)


def usable_width(columns: int) -> int:
    return max(min(columns - 1, WIDEST), NARROWEST)


def _locale_is_utf8() -> bool:
    """Reads the variables, since Python gives its streams UTF-8 even in the C locale.

    `locale.getencoding` is no help either: it says ASCII for a UTF-8 locale that is not installed,
    as is usual over SSH and in containers.
    """
    names = [os.environ.get(name, "") for name in ("LC_ALL", "LC_CTYPE", "LANG")]
    if sys.flags.utf8_mode and names[1] == "C.UTF-8":  # Python set this, as no locale was given
        del names[1]
    locale = next(filter(None, names), "").lower()
    return locale not in ("c", "posix") and ("." not in locale or "utf" in locale)
