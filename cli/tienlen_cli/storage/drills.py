"""Keeps the player's practice schedule in `drills.json`."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from pathlib import Path

from tienlen.coach.schedule import Missed, Schedule
from tienlen.wording.language import tr
from tienlen_cli.storage import data_folder, warn, write_private

VERSION = 1
_DAMAGE = ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError


class DrillFile:
    def __init__(self) -> None:
        self.schedule = Schedule()
        self._path = data_folder("drills.json")
        self._can_write = True
        try:
            self.schedule = _read(self._path)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            self._stop_writing(error)
        except _DAMAGE:
            with suppress(OSError):
                os.replace(self._path, self._path + ".damaged")
            warn(tr("Warning: {path} cannot be read, and is set aside.", path=self._path))

    def record(self, key: str, script: str, now: float, *, is_solved: bool, is_own: bool) -> None:
        """Stores an answer. It reads the file again first, as another drill may have changed it."""
        own = self.schedule
        if self._can_write:
            with suppress(OSError, *_DAMAGE):
                stored = _read(self._path)
                own.missed, own.answered = stored.missed, stored.answered
                own.next_number = max(own.next_number, stored.next_number)
        own.record(key, script, now, is_solved=is_solved, is_own=is_own)
        self._save()

    def _save(self) -> None:
        fields = {
            "version": VERSION,
            "seed": self.schedule.seed,
            "next_number": self.schedule.next_number,
            "answered": sorted(self.schedule.answered),
            "missed": {key: missed._asdict() for key, missed in self.schedule.missed.items()},
        }
        try:
            if self._can_write:
                write_private(self._path, json.dumps(fields, indent=2) + "\n")
        except OSError as error:
            self._stop_writing(error)

    def _stop_writing(self, error: OSError) -> None:
        self._can_write = False
        warn(tr("Warning: cannot keep your drills: {cause}", cause=error.strerror))


def _read(path: str) -> Schedule:
    fields = json.loads(Path(path).read_bytes())
    if fields["version"] != VERSION or fields["next_number"] < 1:
        raise ValueError
    missed = {
        key: Missed(str(one["script"]), max(int(one["solved"]), 0), float(one["due"]))
        for key, one in fields["missed"].items()
    }
    answered = set(map(str, fields["answered"]))
    return Schedule(str(fields["seed"]), int(fields["next_number"]), answered, missed)
