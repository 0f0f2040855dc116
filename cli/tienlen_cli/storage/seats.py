"""Seat tokens on disk, so that a player whose client crashed gets the seat back.

A running client keeps its token's file locked, so a second player on the same machine takes a new
seat and not the first one's.
"""

from __future__ import annotations

import glob
import json
import os
from contextlib import suppress
from typing import NamedTuple

from filelock import FileLock, Timeout

from tienlen.wording.language import tr
from tienlen_cli.storage import data_folder, file_name_for, forget_old, warn, write_private
from tienlen_service.client import is_token

VERSION = 1
_KEPT_SECONDS = 90 * 24 * 3600  # three times as long as a server keeps a table by default


class _Seat(NamedTuple):
    server: str
    table: str
    name: str
    token: str


class SeatKeeper:
    """Holds one seat's file at a time. A profile's seat at a table always has the same file."""

    def __init__(self, server: str, bot: str | None = None) -> None:
        """A bot's seats are kept apart from the user's, so that neither takes the other's."""
        self._server = f"{server} {bot or ''}".strip().lower()
        self._path: str | None = None
        self._lock: FileLock | None = None

    @property
    def has_token(self) -> bool:
        return self._path is not None and _read(self._path) is not None

    def another(self) -> SeatKeeper:
        return SeatKeeper(self._server)

    def tables(self) -> set[str]:
        """The ids of the server's tables for which this machine has a token."""
        paths = glob.glob(os.path.join(glob.escape(data_folder("seats")), "*.json"))
        seats = filter(None, map(_read, paths))
        return {seat.table for seat in seats if seat.server == self._server}

    def reclaim(self, table_id: str, name: str | None = None) -> str | None:
        """The token of a seat that no running client holds. With `name`, only that player's."""
        for path in sorted(glob.glob(glob.escape(self._stem(table_id)) + "-*.json")):
            if (seat := _read(path)) and name in (None, seat.name):
                with suppress(OSError):  # it is locked
                    self._hold(path)
                    return seat.token
        return None

    def hold(self, profile_id: str, table_id: str, name: str | None = None) -> bool:
        """Holds the profile's seat, unless a running client does or it is not `name`'s."""
        path = f"{self._stem(table_id)}-profile-{file_name_for(profile_id)}.json"
        if (seat := _read(path)) and name not in (None, seat.name):
            return False
        try:
            self._hold(path)
        except Timeout:
            return False
        except OSError:
            pass  # `keep` will warn
        return True

    def keep(self, table_id: str, name: str, token: str) -> None:
        seat = {"version": VERSION, **_Seat(self._server, table_id, name, token)._asdict()}
        try:
            path = self._path or f"{self._stem(table_id)}-{os.urandom(4).hex()}.json"
            self._hold(path)
            write_private(path, json.dumps(seat, indent=2) + "\n")
            forget_old(os.scandir(data_folder("seats")), _KEPT_SECONDS)
        except OSError as error:
            warn(tr("Warning: cannot keep your seat's key: {cause}", cause=error.strerror))

    def hand_to(self, profile_id: str, table_id: str, token: str) -> None:
        """The reclaimed seat has become a profile's, and has a new token."""
        seat = _read(self._path or "")
        self.forget()
        if seat and self.hold(profile_id, table_id):
            self.keep(table_id, seat.name, token)

    def forget(self) -> None:
        with suppress(OSError):
            os.unlink(self._path or "")
        self.close()

    def close(self) -> None:
        if self._lock:
            self._lock.release()
        self._path = self._lock = None

    def _hold(self, path: str) -> None:
        if path != self._path:
            os.makedirs(data_folder("seats"), mode=0o700, exist_ok=True)
            lock = FileLock(path + ".lock", mode=0o600)
            lock.acquire(blocking=False)
            self.close()
            self._path, self._lock = path, lock

    def _stem(self, table_id: str) -> str:
        # The server is in the name, so a token goes only to the one that issued it.
        return data_folder("seats", file_name_for(f"{self._server} {table_id.strip().lower()}"))


def _read(path: str) -> _Seat | None:
    """None if it is missing or damaged."""
    with suppress(OSError, ValueError, LookupError, TypeError), open(path, "rb") as file:
        fields = json.load(file)
        if is_token(fields["token"]):
            return _Seat(*(str(fields[name]) for name in _Seat._fields))
    return None
