"""The tables that each profile has been at. A table's own commit updates its rows here."""

from __future__ import annotations

from typing import NamedTuple

from tienlen.wording.language import tr_noop
from tienlen_service.callers import no_such_profile
from tienlen_service.refusals import Refusal
from tienlen_service.stores import profiles
from tienlen_service.stores.database import Database
from tienlen_service.stores.schema import Row


class SeatRow(NamedTuple):
    profile_id: str
    table_id: str
    person: int  # the profile's id at that table
    listed: int = 0  # it has a seat, or waits for one
    rated: int = 0  # it sits at this rated table, or has left a rated deal that is still running


def rated_deal_running(table_id: str) -> Refusal:
    message = tr_noop("you have a rated deal running at another table: finish it first")
    return Refusal("rated_deal_running", message, table_id=table_id)


def put(db: Database, seat: SeatRow) -> None:
    """Refuses a second rated seat, so that no profile can have two rated deals running."""
    if profiles.find(db, seat.profile_id) is None:
        if seat.listed:
            raise no_such_profile()
        return
    sql = "SELECT table_id FROM tienlen_seats WHERE profile_id = ? AND rated = 1 AND table_id <> ?"
    if seat.rated and (other := db.value(sql, seat.profile_id, seat.table_id)):
        raise rated_deal_running(other)
    sql = """INSERT INTO tienlen_seats VALUES (?, ?, ?, ?, ?)
        ON CONFLICT (profile_id, table_id, person)
        DO UPDATE SET listed = excluded.listed, rated = excluded.rated"""
    db.run(sql, *seat)


def of_profile(db: Database, profile_id: str) -> list[SeatRow]:
    sql = "SELECT * FROM tienlen_seats WHERE profile_id = ? ORDER BY table_id, person"
    return list(map(SeatRow._make, db.rows(sql, profile_id)))


def tables_of(db: Database, profile_id: str, limit: int) -> list[Row]:
    """Those at which it has a seat, latest first."""
    sql = """SELECT t.* FROM tienlen_seats s JOIN tienlen_tables t ON t.id = s.table_id
        WHERE s.profile_id = ? AND s.listed = 1 ORDER BY t.touched DESC LIMIT ?"""
    return list(map(Row._make, db.rows(sql, profile_id, limit)))


def forget(db: Database, profile_id: str, table_id: str) -> None:
    db.run("DELETE FROM tienlen_seats WHERE profile_id = ? AND table_id = ?", profile_id, table_id)
