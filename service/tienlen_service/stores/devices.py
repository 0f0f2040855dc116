"""The devices that hold a profile, and their seat tokens. Only the hashes of secrets are stored."""

from __future__ import annotations

from typing import NamedTuple

from tienlen_service.callers import Login, secret_hash
from tienlen_service.stores import codes, profiles
from tienlen_service.stores.database import Database

MOST_DEVICES = 20  # of a profile; one more signs out the one that has been unused longest


class Device(NamedTuple):
    id: str
    name: str
    added: float
    seen: float


def by_secret(db: Database, secret: str) -> tuple[Login, float] | None:
    """The login, and when its device was last seen."""
    sql = """SELECT p.id, d.id, p.banned, '', d.seen
        FROM tienlen_devices d JOIN tienlen_profiles p ON p.id = d.profile_id
        WHERE d.secret_hash = ?"""
    return _login(db, sql, secret)


def by_token(db: Database, token: str) -> tuple[Login, float] | None:
    sql = """SELECT p.id, d.id, p.banned, t.table_id, d.seen
        FROM tienlen_seat_tokens t JOIN tienlen_devices d ON d.id = t.device_id
            JOIN tienlen_profiles p ON p.id = d.profile_id
        WHERE t.token_hash = ?"""
    return _login(db, sql, token)


def of_profile(db: Database, profile_id: str) -> list[Device]:
    sql = (
        "SELECT id, name, added, seen FROM tienlen_devices WHERE profile_id = ? ORDER BY added, id"
    )
    return list(map(Device._make, db.rows(sql, profile_id)))


def add(db: Database, profile_id: str, secret: str, name: str, now: float) -> None:
    others = of_profile(db, profile_id)
    if len(others) >= MOST_DEVICES:
        remove(db, profile_id, min(others, key=lambda one: one.seen).id, keep_recovery=True)
    row = profiles.random_code(16), profile_id, secret_hash(secret), name, now, now
    db.run("INSERT INTO tienlen_devices VALUES (?, ?, ?, ?, ?, ?)", *row)
    db.run("UPDATE tienlen_profiles SET seen = ? WHERE id = ?", now, profile_id)


def mark_seen(db: Database, login: Login, now: float) -> None:
    db.run("UPDATE tienlen_devices SET seen = ? WHERE id = ?", now, login.device_id)
    db.run("UPDATE tienlen_profiles SET seen = ? WHERE id = ?", now, login.profile_id)


def remove(db: Database, profile_id: str, device_id: str, *, keep_recovery: bool) -> None:
    """Its tokens and codes go with it."""
    if keep_recovery:
        codes.detach_recovery(db, device_id)
    if db.run("DELETE FROM tienlen_devices WHERE id = ? AND profile_id = ?", device_id, profile_id):
        profiles.note_revocation(db)


def add_token(db: Database, token: str, device_id: str, table_id: str) -> None:
    sql = """INSERT INTO tienlen_seat_tokens
        SELECT ?, d.id, t.id FROM tienlen_devices d, tienlen_tables t WHERE d.id = ? AND t.id = ?
        ON CONFLICT DO NOTHING"""
    db.run(sql, secret_hash(token), device_id, table_id)


def _login(db: Database, sql: str, secret: str) -> tuple[Login, float] | None:
    for profile_id, device_id, banned, table_id, seen in db.rows(sql, secret_hash(secret)):
        return Login(profile_id, device_id, bool(banned), table_id), seen
    return None
