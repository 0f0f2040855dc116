"""Reads the tables in a database with no server running, for `tienlen db`. It never writes."""

from __future__ import annotations

from collections.abc import Iterator

from tienlen.script import read_script
from tienlen.v1.view_pb2 import View
from tienlen.wording.text import plain_text
from tienlen_service.stores.database import Database
from tienlen_service.stores.errors import DamageError
from tienlen_service.stores.schema import EventPage, FinishedDeal, StoredTable
from tienlen_service.tables.damage import checked_table, reading
from tienlen_service.tables.deals import record_header
from tienlen_service.tables.people import SPECTATOR, Viewer
from tienlen_service.tables.projection import add_view
from tienlen_service.tables.state import TableState
from tienlen_service.wire.events import unpack

_IDS_AT_ONCE = 500


def table_ids(database: Database, prefix: str = "") -> Iterator[str]:
    """The ids that start with the prefix, in order."""
    sql = "SELECT id FROM tienlen_tables WHERE id > ? AND substr(id, 1, ?) = ? ORDER BY id LIMIT ?"
    after, prefix = "", plain_text(prefix)
    while found := database.read(sql, after, len(prefix), prefix, _IDS_AT_ONCE):
        yield from (table_id for (table_id,) in found)
        [after] = found[-1]


def load_table(database: Database, table_id: str) -> TableState | None:
    """None if the table has just expired. Raises `DamageError`."""
    row = database.row(table_id)
    return checked_table(row) if row else None


def record_of(stored: StoredTable) -> str:
    """The text that `GetRecord` returns. It needs only the header of the table's own script."""
    with reading("the header of its script"):
        rules = read_script(stored.row.script.partition("\n\n")[0]).rules
    with reading("a finished deal"):
        return record_header(rules) + "".join(deal.script for deal in stored.deals)


def check_table(stored: StoredTable) -> None:
    """Replays every deal, and reads every event and each seat's view. Raises `DamageError`."""
    table = checked_table(stored.row)
    with reading("its state"):
        for viewer in (SPECTATOR, *(Viewer(table.seat_number(one), one) for one in table.people)):
            add_view(View(), table, viewer, table.now)
    _check_deals(table, stored.deals)
    _check_events(table, stored.pages)


def _check_deals(table: TableState, deals: list[FinishedDeal]) -> None:
    if [deal.ordinal for deal in deals] != list(range(1, table.finished + 1)):
        raise DamageError(f"it has finished {table.finished} deals, and others are stored")
    header = record_header(table.match.rules)
    for deal in deals:
        with reading(f"finished deal {deal.number}"):
            [entry] = read_script(header + deal.script).entries
        if not entry.deal.is_over or entry.setup.number != deal.number:
            raise DamageError(f"finished deal {deal.number} does not replay to its end")
        if entry.paid_net != entry.deal.net:
            raise DamageError(f"finished deal {deal.number} did not pay what its moves come to")


def _check_events(table: TableState, pages: list[EventPage]) -> None:
    last = 0
    for page in pages:
        with reading(f"the events after number {last}"):
            count = len(unpack(page.events))
        if last + count != page.last_sequence:
            raise DamageError(f"the events after number {last} are missing or repeated")
        last += count
    if last != table.log_after:
        raise DamageError(f"the events after number {last} are missing or repeated")
