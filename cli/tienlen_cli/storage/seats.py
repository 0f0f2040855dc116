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
_PROFILE = "-profile-"  # in a file's name, before a hash of the profile and the table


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
        """A keeper for the same server, to hold a second seat."""
        return SeatKeeper(self._server)

    def tables(self) -> set[str]:
        """The ids of the server's tables for which this machine has a token."""
        return {seat.table for seat in _all_seats().values() if seat.server == self._server}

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
        digest = file_name_for(f"{profile_id} {_tidy(table_id)}")
        path = f"{self._stem(table_id)}{_PROFILE}{digest}.json"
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
        try:
            path = self._path or f"{self._stem(table_id)}-{os.urandom(4).hex()}.json"
            self._hold(path)
            _write(path, _Seat(self._server, table_id, name, token))
            forget_old(os.scandir(data_folder("seats")), _KEPT_SECONDS)
        except OSError as error:
            warn(tr("Warning: cannot keep your seat's key: {cause}", cause=error.strerror))

    def move_to_profile(self, profile_id: str, table_id: str, token: str) -> None:
        """Files the held seat as the profile's, with the new token that the server gave it."""
        seat = self.replace_token(token)
        if seat and self.hold(profile_id, table_id):
            self.keep(table_id, seat.name, token)

    def replace_token(self, token: str) -> _Seat | None:
        """Deletes the held file and returns its seat. `tienlen host`'s copy gets the new token."""
        old = _read(self._path or "")
        with suppress(OSError):
            for path, seat in _all_seats().items():
                if old and seat.token == old.token:
                    _write(path, seat._replace(token=token))
            os.unlink(self._path or "")
        self.close()
        return old

    def close(self) -> None:
        if self._lock:
            self._lock.release()
        self._path = self._lock = None

    def _hold(self, path: str) -> None:
        if path != self._path:
            os.makedirs(data_folder("seats"), mode=0o700, exist_ok=True)
            # A profile's seat has one lock, by whichever of its addresses the server is reached.
            name = os.path.basename(path).rpartition(_PROFILE)[2]
            lock = FileLock(data_folder("seats", f"{name}.lock"), mode=0o600)
            lock.acquire(blocking=False)
            self.close()
            self._path, self._lock = path, lock

    def _stem(self, table_id: str) -> str:
        # The server is in the name, so a token goes only to the one that issued it.
        return data_folder("seats", file_name_for(f"{self._server} {_tidy(table_id)}"))


def _tidy(table_id: str) -> str:
    return table_id.strip().lower()


def _all_seats() -> dict[str, _Seat]:
    """By path."""
    paths = glob.glob(os.path.join(glob.escape(data_folder("seats")), "*.json"))
    return {path: seat for path in paths if (seat := _read(path))}


def _write(path: str, seat: _Seat) -> None:
    write_private(path, json.dumps({"version": VERSION, **seat._asdict()}, indent=2) + "\n")


def _read(path: str) -> _Seat | None:
    """None if it is missing or damaged."""
    with suppress(OSError, ValueError, LookupError, TypeError), open(path, "rb") as file:
        fields = json.load(file)
        if is_token(fields["token"]):
            return _Seat(*(str(fields[name]) for name in _Seat._fields))
    return None
