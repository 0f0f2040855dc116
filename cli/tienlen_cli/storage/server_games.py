"""Keeps the deals that the player finishes on servers, for `stats` and `analyze`.

Each seat at each table has a file, which is an ordinary record. Every deal in it has a note that
names the player's seat.
"""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tienlen.match import SUBJECT_NOTE, Entry, MatchLog, Note
from tienlen.script import write_entry, write_header
from tienlen.wording.language import tr
from tienlen_cli.storage import data_folder, file_name_for, warn, write_private
from tienlen_cli.storage.records import SERVER_FOLDER


def keep_deal(table_id: str, entry: Entry, seat: int) -> None:
    """Warns if the disk refuses. A deal that is there already is not added again."""
    name = file_name_for(f"{table_id} {seat}")  # the id is a secret
    path = Path(data_folder(SERVER_FOLDER, f"table-{name}.txt"))
    deal = write_entry(replace(entry, notes=[Note(SUBJECT_NOTE, str(seat)), *entry.notes]))
    try:
        record = write_header(MatchLog(None, entry.setup.rules))
        with suppress(FileNotFoundError):
            record = path.read_text(encoding="utf-8", errors="replace")
        # A server rewrites the names in its notes when someone deletes their profile.
        if _without_notes(deal) not in _without_notes(record):
            write_private(str(path), record + deal)
    except OSError as error:
        warn(tr("Warning: cannot save the game: {cause}", cause=error.strerror))


def _without_notes(script: str) -> str:
    return re.sub(r"\nnote .*", "", script)
