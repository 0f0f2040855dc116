"""Backs a server's database up once a day, on a thread beside the server."""

from __future__ import annotations

import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from tienlen_cli.files import BadFile
from tienlen_cli.files.backups import back_up_into, dated_backups
from tienlen_service.logs import log
from tienlen_service.settings import StartError
from tienlen_service.stores.errors import DamageError, StorageError
from tienlen_service.stores.sqlite import Sqlite

CHECK_SECONDS = 900.0  # also how soon a failed backup is tried again


@contextmanager
def daily_backups(database: Path, folder: Path, keep: int) -> Iterator[None]:
    """It tells from the file names whether today has a backup, so a restart changes nothing."""
    stop = threading.Event()

    def run() -> None:
        _back_up_if_due(database, folder, keep)
        while not stop.wait(CHECK_SECONDS):
            _back_up_if_due(database, folder, keep)

    thread = threading.Thread(target=run, name="tienlen-backups")
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def _back_up_if_due(database: Path, folder: Path, keep: int) -> None:
    today = time.strftime("-%Y%m%d-", time.gmtime())
    try:
        with closing(Sqlite(database, read_only=True)) as source:
            if not any(today in path.name for path in dated_backups(source, folder)):
                log("info", "backed_up", file=str(back_up_into(source, folder, keep)))
    except (BadFile, StartError, StorageError, DamageError, OSError) as error:
        log("error", "backup_failed", message=str(error))
