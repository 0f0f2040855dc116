"""Runs the coach on a recorded deal. Importing this loads the compiler."""

from __future__ import annotations

import os
import shlex
import subprocess
from collections.abc import Callable

from tienlen.coach.analysis import Review, Verdict, real_choices, review_deal
from tienlen.match import HUMAN, Entry, Match
from tienlen.script import write_entry, write_header
from tienlen.wording.language import tr
from tienlen_cli.render.names import seat_names
from tienlen_cli.storage.reviewed import keep_copy
from tienlen_cli.tables import Player


class Lesson:
    """One seat's part in one deal. `path` is the file that holds it, if there is one."""

    def __init__(self, match: Match, entry: Entry, seat: int | None, path: str | None) -> None:
        self._match, self._entry, self._path = match, entry, path
        self._seats = entry.seats_at(0) or (HUMAN,) * match.rules.seats
        self.seat = (*self._seats, HUMAN).index(HUMAN) % len(self._seats) if seat is None else seat
        self.choices = len(real_choices(entry.deal, self.seat))
        self.is_finished = entry.deal.is_over

    @property
    def names(self) -> list[str]:
        """As the game showed them."""
        notes = {note.key: note.text for note in self._match.notes + self._entry.notes}
        players = [
            Player(notes.get(f"name-{at}", ""), None if name == HUMAN else name)
            for at, name in enumerate(self._seats)
        ]
        return seat_names(players, self.seat)

    def review(self, on_progress: Callable[[int], None]) -> Review:
        """`on_progress` gets the number of choices judged so far."""
        judged: list[Verdict] = []

        def count(verdict: Verdict) -> None:
            judged.append(verdict)
            on_progress(len(judged))

        on_progress(0)
        return review_deal(self._entry.deal, self.seat, count)

    @property
    def title(self) -> str:
        return tr("Reviewing deal {number}…", number=self._entry.setup.number)

    def retry(self, verdict: Verdict) -> str:
        """The command that puts the player back just before that move."""
        self._path = self._path or self._own_file()
        command = ["tienlen", "play", "--from", self._path]
        command += ["--at", f"{self._entry.setup.number}:{verdict.number}"]
        command += ["--seat", str(self.seat)] if self.seat else []
        return subprocess.list2cmdline(command) if os.name == "nt" else shlex.join(command)

    def _own_file(self) -> str:
        text = write_header(self._match, with_seed=False) + write_entry(self._entry)
        try:
            return keep_copy(text)
        except OSError:
            return "FILE"  # the findings are worth showing even so
