"""The games of `tienlen web`, read from its database, which may be in use or of an old release.

Only this machine can reach that server, so whoever opened a table there is the user.
"""

from __future__ import annotations

import os
from contextlib import closing

from tienlen.line_up import line_up_of
from tienlen.match import Entry
from tienlen.results import results_of
from tienlen.statistics import Outcome, outcome_for
from tienlen.wording.language import tr
from tienlen_cli.storage import data_folder, warn


def web_database() -> str:
    return data_folder("web.db")


def web_records() -> list[tuple[float, str | None]]:
    """When each table was last played at, and its record, which is None if it is damaged."""
    if not os.path.exists(web_database()):
        return []
    from tienlen_service.inspection import shuffled_records
    from tienlen_service.settings import StartError
    from tienlen_service.stores.errors import DamageError, StorageError
    from tienlen_service.stores.store import open_database

    try:
        with closing(open_database(os.path.abspath(web_database()), read_only=True)) as database:
            return list(shuffled_records(database))
    except (StartError, StorageError, DamageError) as error:
        cause = getattr(error, "cause", error)
        warn(
            tr(
                "Warning: the deals in {path} are left out: {cause}",
                path=web_database(),
                cause=cause,
            )
        )
        return []


def openers_outcome(entry: Entry) -> Outcome | None:
    """The outcome for whoever opened the table, or None if they did not play this deal."""
    for seat, occupant in enumerate(line_up_of(entry)):
        if not occupant.bot and occupant.person <= 1:
            return outcome_for(entry, results_of(entry)[seat])
    return None
