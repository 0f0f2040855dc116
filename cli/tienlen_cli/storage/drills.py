"""What `tienlen drill` has set, and when each missed position comes back, in `drills.json`."""

from __future__ import annotations

import json
import os
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tienlen.shuffle import random_seed
from tienlen.wording.language import tr
from tienlen_cli.storage import data_folder, warn, write_private

VERSION = 1
# A missed position comes back after each of these waits in turn, and starts over if missed again.
WAIT_SECONDS = (0, 3 * 24 * 3600)


class Missed(NamedTuple):
    script: str  # it stops at the position
    solved: int  # times running, since the last miss
    due: float  # on `time.time`


class DrillLog:
    """A position is known by its `reviews.deal_key`."""

    def __init__(self) -> None:
        self.seed = random_seed()  # of this player's fresh positions
        self.next_number = 1  # the first of that seed's deals that has not been used
        self.answered: set[str] = set()  # those of the player's own mistakes
        self.missed: dict[str, Missed] = {}
        self._path = data_folder("drills.json")
        self._can_write = True
        try:
            self._read()
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            self._stop_writing(error)
        except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError):
            with suppress(OSError):
                os.replace(self._path, self._path + ".damaged")
            warn(tr("Warning: {path} cannot be read, and is set aside.", path=self._path))

    def due(self) -> list[str]:
        """The scripts of the missed positions whose time has come, the longest waiting first."""
        waiting = sorted(self.missed.values(), key=lambda missed: missed.due)
        return [missed.script for missed in waiting if missed.due <= time.time()]

    def record(self, key: str, script: str, is_solved: bool, is_own: bool) -> None:
        before = self.missed.pop(key, None)
        solved = before.solved + 1 if before and is_solved else 0
        if (before or not is_solved) and solved < len(WAIT_SECONDS):
            self.missed[key] = Missed(script, solved, round(time.time()) - 1 + WAIT_SECONDS[solved])
        if is_own:
            self.answered.add(key)
        self._write()

    def _read(self) -> None:
        fields = json.loads(Path(self._path).read_bytes())
        if fields["version"] != VERSION or fields["next_number"] < 1:
            raise ValueError
        missed = {
            key: Missed(str(one["script"]), max(int(one["solved"]), 0), float(one["due"]))
            for key, one in fields["missed"].items()
        }
        found = str(fields["seed"]), int(fields["next_number"]), set(map(str, fields["answered"]))
        (self.seed, self.next_number, self.answered), self.missed = found, missed

    def _write(self) -> None:
        fields = {
            "version": VERSION,
            "seed": self.seed,
            "next_number": self.next_number,
            "answered": sorted(self.answered),
            "missed": {key: missed._asdict() for key, missed in self.missed.items()},
        }
        try:
            if self._can_write:
                write_private(self._path, json.dumps(fields, indent=2) + "\n")
        except OSError as error:
            self._stop_writing(error)

    def _stop_writing(self, error: OSError) -> None:
        self._can_write = False
        warn(tr("Warning: cannot keep your drills: {cause}", cause=error.strerror))
