"""One seat's part in a recorded deal: who played, its review, and the way back to a move."""

from __future__ import annotations

import os
import shlex
import subprocess
from collections.abc import Callable
from functools import cached_property

from tienlen.findings import Review, Verdict
from tienlen.line_up import line_up_of, recorded_line_up, subject_seat
from tienlen.match import Entry, MatchLog
from tienlen.results import deal_key
from tienlen.script import write_entry, write_header
from tienlen.wording.language import tr
from tienlen.wording.names import seat_names
from tienlen_cli.render.names import screen_names
from tienlen_cli.storage import reviews


class PlayedDeal:
    """`path` is the file that holds the deal, if there is one."""

    def __init__(
        self, match: MatchLog, entry: Entry, seat: int | None = None, path: str | None = None
    ) -> None:
        self.deal, self.entry, self._match, self._path = entry.deal, entry, match, path
        self.seat = subject_seat(match, entry) if seat is None else seat

    @property
    def names(self) -> list[str]:
        """The seats' names, as the game showed them."""
        return screen_names(seat_names(recorded_line_up(self._match, self.entry)), self.seat)

    @property
    def key(self) -> str:
        return deal_key(self.deal, self.seat)

    @property
    def title(self) -> str:
        return tr("Reviewing deal {number}…", number=self.entry.setup.number)

    @cached_property
    def choice_count(self) -> int:
        from tienlen.coach.analysis import real_choices  # it is slow to load

        return len(real_choices(self.deal, self.seat))

    def review(self, on_progress: Callable[[int], None]) -> Review:
        """Reviews the deal. If a person finished it, stores the review for `stats` and `drill`."""
        from tienlen.coach.analysis import review_deal

        on_progress(0)
        review = review_deal(self.deal, self.seat, on_progress)
        if review.is_finished and not line_up_of(self.entry)[self.seat].bot:
            reviews.remember(self.key, review, self._script())
        return review

    def retry(self, verdict: Verdict) -> str:
        """The command that puts the player back just before that move."""
        self._path = self._path or self._copied_file()
        place = [self._path, "--at", f"{self.entry.setup.number}:{verdict.number}"]
        if self.entry.setup.unknown:  # play cannot go on with unknown hands, but `hint` works
            command = ["tienlen", "hint", *place]
        else:
            seat = ["--seat", str(self.seat)] if self.seat else []
            command = ["tienlen", "play", "--from", *place, *seat]
        return subprocess.list2cmdline(command) if os.name == "nt" else shlex.join(command)

    def _script(self) -> str:
        return write_header(self._match, with_seed=False) + write_entry(self.entry)

    def _copied_file(self) -> str:
        try:
            return reviews.keep_copy(self._script())
        except OSError:
            return "FILE"  # the findings are worth showing even so
