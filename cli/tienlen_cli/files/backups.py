"""Backs up and restores a SQLite database. Each file appears whole or not at all."""

from __future__ import annotations

import os
import re
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from tienlen_cli.files import BadFile
from tienlen_cli.files.atomic import sync_folder
from tienlen_service.stores.sqlite import Sqlite, check_owner, is_corrupt

# SQLite keeps these beside a database, and would apply them to any file that takes its name.
_SIDE_FILES = ("-wal", "-shm", "-journal")


def back_up(source: Sqlite, target: Path, *, overwrite: bool = False) -> None:
    """Copies the database as it is at one moment, even while a server writes to it."""
    with _explained(f"cannot back up {source.name} to {target}"):
        target = target.resolve()
        _check_target(source, target)
        if target.exists() and not overwrite:
            raise OSError("the file exists; choose another name, or add --force")
        with _checked_copy(source, target) as copy, _unused(target):
            for suffix in _SIDE_FILES:
                Path(f"{target}{suffix}").unlink(missing_ok=True)
            copy.replace(target)
            sync_folder(str(target))


def back_up_into(source: Sqlite, folder: Path, keep: int) -> Path:
    """Adds a backup that is named for the time, and only then deletes all but `keep` of them."""
    with _explained(f"cannot back up {source.name} to {folder}"):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        older = dated_backups(source, folder)
        while (target := folder / f"{source.path.stem}-{_timestamp()}.db") in older:
            time.sleep(0.1)
        back_up(source, target)
        for path in older[::-1][keep - 1 :]:
            path.unlink(missing_ok=True)
    return target


def dated_backups(source: Sqlite, folder: Path) -> list[Path]:
    """The backups that `back_up_into` has made of this database, the oldest first."""
    name = re.compile(re.escape(source.path.stem) + r"-[0-9]{8}-[0-9]{6}\.db")
    return sorted(path for path in folder.glob("*.db") if name.fullmatch(path.name))


def restore(backup: Sqlite, target: Path) -> Path | None:
    """Puts a copy of the backup in the database's place. Returns where the old file now is."""
    with _explained(f"cannot restore {target} from {backup.name}"):
        target = target.resolve()
        _check_target(backup, target)
        backup.schema_version()  # refuses a backup that this release could not serve
        target.parent.mkdir(parents=True, exist_ok=True)
        with _checked_copy(backup, target) as copy, _unused(target):
            if target.exists() and hasattr(os, "chown"):
                with suppress(PermissionError):  # root may be restoring for the server's user
                    os.chown(copy, target.stat().st_uid, target.stat().st_gid)
            kept = _keep(target)
            copy.replace(target)
            sync_folder(str(target))
        return kept


def _timestamp() -> str:
    return time.strftime("%Y%m%d-%H%M%S", time.gmtime())


@contextmanager
def _explained(failure: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise BadFile(f"{failure}: {getattr(error, 'strerror', None) or error}") from None


def _check_target(source: Sqlite, target: Path) -> None:
    if target.is_dir():
        raise OSError("that is a folder")
    if target.exists() and not target.is_file():
        raise OSError("that is not an ordinary file")
    own = [Path(f"{source.path}{suffix}") for suffix in ("", *_SIDE_FILES)]
    if target in own or (target.exists() and target.samefile(source.path)):
        raise OSError("that is the same database")


@contextmanager
def _checked_copy(source: Sqlite, target: Path) -> Iterator[Path]:
    """A copy beside `target`, which only its owner can read. It is deleted unless it is moved."""
    with tempfile.TemporaryDirectory(prefix=".tienlen-", dir=target.parent) as scratch:
        path = Path(scratch, "copy.db")
        path.touch(mode=0o600)
        with closing(sqlite3.connect(path)) as copy:
            source.copy_to(copy)
            # Without a write-ahead log, it can be read from a folder that cannot be written to.
            copy.execute("PRAGMA journal_mode = DELETE").close()
            if copy.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
                raise OSError(f"{source.name} is damaged")
        yield path


@contextmanager
def _unused(path: Path) -> Iterator[None]:
    """Refuses a database that is open elsewhere, and keeps others out of it during the block."""
    with ExitStack() as held:
        if path.exists():
            connection = sqlite3.connect(path, timeout=0.2, isolation_level=None)
            held.callback(connection.close)
            try:
                # Every connection to a database with a write-ahead log holds a lock, even if idle.
                connection.execute("PRAGMA locking_mode = EXCLUSIVE").close()
                check_owner(connection)
                # This also moves into the file whatever a crash left in the log.
                connection.execute("PRAGMA journal_mode = OFF").close()
                connection.execute("BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                    raise OSError(f"{path.name} is in use: stop its server first") from None
                if not is_corrupt(error):
                    raise
                held.close()
            if os.name == "nt":  # Windows cannot replace an open file, which is protection enough
                held.close()
        yield


def _keep(path: Path) -> Path | None:
    """Keeps the old database under a dated name, and moves its side files there too."""
    stem = f"{path}.replaced-{_timestamp()}"
    names = (Path(f"{stem}-{number}" if number > 1 else stem) for number in count(1))
    kept = next(name for name in names if not name.exists())
    if path.exists():
        try:
            kept.hardlink_to(path)
        except OSError:  # a file system with no hard links
            shutil.copy2(path, kept)
    Path(f"{path}-shm").unlink(missing_ok=True)  # only an index, which SQLite rebuilds
    for suffix in _SIDE_FILES:
        with suppress(FileNotFoundError):
            os.rename(f"{path}{suffix}", f"{kept}{suffix}")
    return kept if kept.exists() else None
