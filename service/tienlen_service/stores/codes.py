"""The codes that give a device a profile, or let it make one. Only their hashes are stored."""

from __future__ import annotations

import re
from enum import StrEnum
from textwrap import wrap
from typing import NamedTuple

from tienlen_service.callers import secret_hash
from tienlen_service.stores.database import Database
from tienlen_service.stores.profiles import random_code

PAIRING_SECONDS = 600
# A code that lives for minutes is short enough to type: 59 bits. Any other has 118.
_SHORT, _LONG = 12, 24


class Kind(StrEnum):
    ONE_TIME = "one-time"
    RECOVERY = "recovery"
    INVITATION = "invitation"


class Code(NamedTuple):
    kind: str
    profile_id: str | None = None
    device_id: str | None = None  # of the device that made it; None for the operator
    expires: float | None = None


def issue(db: Database, code: Code) -> str:
    """Returns the new code's text.

    It replaces the profile's recovery code, or the last one-time code from the same device or from
    the operator. Invitations do not replace each other.
    """
    if code.kind == Kind.RECOVERY:
        sql = "DELETE FROM tienlen_codes WHERE kind = ? AND profile_id = ?"
        db.run(sql, code.kind, code.profile_id)
    else:
        sql = """DELETE FROM tienlen_codes
            WHERE kind = ? AND profile_id = ? AND coalesce(device_id, '') = ?"""
        db.run(sql, code.kind, code.profile_id, code.device_id or "")
    text = random_code(_SHORT if code.kind == Kind.ONE_TIME and code.device_id else _LONG)
    db.run("INSERT INTO tienlen_codes VALUES (?, ?, ?, ?, ?)", secret_hash(text), *code)
    return "-".join(wrap(text.upper(), 4))


def find(db: Database, text: str, now: float) -> Code | None:
    sql = """SELECT kind, profile_id, device_id, expires FROM tienlen_codes
        WHERE code_hash = ? AND (expires IS NULL OR expires > ?)"""
    return next(map(Code._make, db.rows(sql, secret_hash(bare(text)), now)), None)


def use_up(db: Database, text: str) -> None:
    sql = "DELETE FROM tienlen_codes WHERE code_hash = ? AND kind = ?"
    db.run(sql, secret_hash(bare(text)), Kind.ONE_TIME)


def has_recovery(db: Database, profile_id: str) -> bool:
    sql = "SELECT 1 FROM tienlen_codes WHERE profile_id = ? AND kind = ?"
    return bool(db.rows(sql, profile_id, Kind.RECOVERY))


def detach_recovery(db: Database, device_id: str) -> None:
    """Lets a recovery code outlive the device that made it."""
    sql = "UPDATE tienlen_codes SET device_id = NULL WHERE device_id = ? AND kind = ?"
    db.run(sql, device_id, Kind.RECOVERY)


def withdraw_invitations(db: Database) -> int:
    return db.run("DELETE FROM tienlen_codes WHERE kind = ?", Kind.INVITATION)


def expire(db: Database, now: float) -> None:
    db.run("DELETE FROM tienlen_codes WHERE expires < ?", now)


def bare(text: str) -> str:
    """The letters and digits of a code as it was typed, or of the one at the end of a link."""
    return re.sub(r"[\W_]", "", text.rpartition("=")[2]).lower()
