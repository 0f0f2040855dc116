"""Reads tables and profiles with no server running, for `tienlen db`. It never writes."""

from __future__ import annotations

from collections.abc import Iterator

from tienlen.rules import Rules
from tienlen.script import read_script
from tienlen.v1.view_pb2 import View
from tienlen.wording.text import plain_text
from tienlen_service.profiles.export import profile_facts
from tienlen_service.stores import days, history, profiles, ratings, study
from tienlen_service.stores.database import Database
from tienlen_service.stores.errors import DamageError
from tienlen_service.stores.migrations import PROFILES_SINCE, SCHEMA_VERSION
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


def shuffled_records(database: Database) -> Iterator[tuple[float, str | None]]:
    """Each table's last change and its record, which is None if it is damaged.

    It leaves out the tables that have finished no deal, and those whose cards someone chose.
    """
    for table_id in table_ids(database):
        try:
            stored = database.whole_table(table_id)
            if stored and stored.deals and not checked_table(stored.row).chosen_cards:
                yield stored.row.touched, record_of(stored)
        except DamageError:
            yield 0, None


def check_table(stored: StoredTable) -> None:
    """Replays every deal, and reads every event and each seat's view. Raises `DamageError`."""
    table = checked_table(stored.row)
    with reading("its state"):
        for viewer in (SPECTATOR, *(Viewer(table.seat_number(one), one) for one in table.people)):
            add_view(View(), table, viewer, table.now)
    _check_deals(table, stored.deals)
    _check_events(table, stored.pages)


def all_profiles(database: Database) -> Iterator[profiles.Profile]:
    after, has_profiles = "", PROFILES_SINCE <= database.check_exists() <= SCHEMA_VERSION
    while has_profiles and (found := database.query(profiles.page, after, _IDS_AT_ONCE)):
        yield from found
        after = found[-1].id


def check_profile(db: Database, profile_id: str) -> None:
    """Reads all its rows, and replays its deals. Raises `DamageError`."""
    if (profile := profiles.find(db, profile_id)) is None:
        return
    with reading("one of its rows"):
        profile_facts(db, profile_id)
        _check_totals(db, profile)
        for drill in study.all_drills(db, profile_id):
            if read_script(drill.script).deal.turn is None:
                raise DamageError(f"drill {drill.id} has no move to find")
        before = profile.deals + 1
        if any(latest.number >= before for latest in history.deals_of(db, profile_id, 2**62, 1)):
            raise DamageError(f"it has finished {profile.deals} deals, and later ones are stored")
    while True:
        with reading(f"a deal before number {before}"):
            deals = history.deals_of(db, profile_id, before, _IDS_AT_ONCE)
        if not deals:
            return
        for own in deals:
            _check_past_deal(own)
        before = deals[-1].number


def _check_totals(db: Database, profile: profiles.Profile) -> None:
    expected = [(profile.rated_on, profile.rating)] if profile.rated_deals else []
    if ratings.by_day(db, profile.id)[-1:] != expected:
        raise DamageError("its rating is not where its last rated day left it")
    for day, nets in days.attempts_of(db, profile.id):
        found = days.find(db, day)
        if not (found and Rules(found.rules) and len(nets) <= days.DEALS):
            raise DamageError(f"its attempt of {day} does not fit that day")


def _check_past_deal(own: history.OwnDeal) -> None:
    with reading(f"deal {own.number}"):
        entry = read_script(own.deal.script).entry
        if not entry.deal.is_over or entry.paid_net[own.seat] != own.outcome.results[-1].net:
            raise DamageError(f"deal {own.number} does not replay to its result")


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
