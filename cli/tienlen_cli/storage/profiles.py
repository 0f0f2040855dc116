"""The secrets of this machine's profiles, in `profiles/`: one file each, which only the user reads.

A secret that a server no longer knows is kept, since another server may have had that address.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from tienlen.wording.language import tr
from tienlen_cli.storage import data_folder, file_name_for, warn, write_private
from tienlen_service.client import is_token

VERSION = 1
_UNREADABLE = OSError, ValueError, LookupError, TypeError, RecursionError


class StoredProfile(NamedTuple):
    id: str
    name: str  # when this machine got the profile
    secret: str


class ProfileFiles:
    """Those for one server, of the user or of one of their bots. Changes raise `OSError`."""

    def __init__(self, server: str, bot: str | None = None) -> None:
        self._server, self._folder = server, Path(data_folder("profiles"))
        # The server is in the name, so a secret goes only to the one that issued it.
        self._stem = file_name_for(f"{server} {bot or ''}")

    def stored(self) -> list[StoredProfile]:
        """The latest first. A file that cannot be read gets a warning, and is left alone."""
        found = []
        for path in self._folder.glob(f"{self._stem}-*.json"):
            try:
                found.append((path.stat().st_mtime, _read(path)))
            except _UNREADABLE:
                warn(tr("Warning: cannot read the profile in {path}", path=path))
        return [profile for _, profile in sorted(found, reverse=True)]

    def keep(self, profile: StoredProfile) -> None:
        fields = {"version": VERSION, "server": self._server, **profile._asdict()}
        write_private(str(self._path(profile.id)), json.dumps(fields, indent=2) + "\n")

    def forget(self, profile_id: str) -> None:
        """Also deletes the copy that is kept for the server's other address."""
        own = self._path(profile_id)
        for other in self._folder.glob(f"*-{file_name_for(profile_id)}.json"):
            with suppress(*_UNREADABLE):
                if other != own and _read(other) == _read(own):
                    other.unlink()
        own.unlink(missing_ok=True)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps two clients from each making a profile. It fails where none could be kept."""
        os.makedirs(self._folder, mode=0o700, exist_ok=True)
        with FileLock(self._folder / f"{self._stem}.lock", mode=0o600):
            yield

    def _path(self, profile_id: str) -> Path:
        return self._folder / f"{self._stem}-{file_name_for(profile_id)}.json"


def _read(path: Path) -> StoredProfile:
    fields = json.loads(path.read_bytes())
    if fields["version"] != VERSION or not (fields["secret"] and is_token(fields["secret"])):
        raise ValueError
    return StoredProfile(str(fields["id"]), str(fields["name"]), fields["secret"])
