"""The rows of profiles. Pass these functions to `query` or `transact`, which supply `db`."""

from __future__ import annotations

import secrets
from itertools import islice
from typing import NamedTuple

from tienlen.rating import Rating
from tienlen.wording.language import tr
from tienlen.wording.names import appearance, name_choices
from tienlen_service.callers import no_such_profile
from tienlen_service.names import LONGEST_NAME
from tienlen_service.refusals import Refusal
from tienlen_service.stores.database import Database

_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"  # no two of these look alike
_ID_LENGTH = 6
_NUMBERED_NAMES = 20  # past "Lan 20", a taken name gets the profile's id instead of a number


class Profile(NamedTuple):
    """A row of `tienlen_profiles`."""

    id: str
    name: str
    name_key: str  # its `appearance`
    is_bot: int
    banned: int
    created: float
    seen: float
    deals: int
    rated_deals: int
    rated_net: int
    rated_on: str  # the day of its last rated deal
    mean: float
    deviation: float
    prior_weight: float

    @property
    def rating(self) -> Rating:
        return Rating(self.mean, self.deviation, self.prior_weight)


def random_code(length: int) -> str:
    """Each character holds just under five bits."""
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def find(db: Database, profile_id: str) -> Profile | None:
    found = db.rows("SELECT * FROM tienlen_profiles WHERE id = ?", profile_id)
    return Profile(*found[0]) if found else None


def get(db: Database, profile_id: str) -> Profile:
    if (profile := find(db, profile_id)) is None:
        raise no_such_profile()
    return profile


def named(db: Database, name: str) -> Profile | None:
    found = db.rows("SELECT * FROM tienlen_profiles WHERE name_key = ?", appearance(name))
    return Profile(*found[0]) if found else None


def count(db: Database) -> int:
    return int(db.value("SELECT count(*) FROM tienlen_profiles"))


def page(db: Database, after_id: str, limit: int) -> list[Profile]:
    sql = "SELECT * FROM tienlen_profiles WHERE id > ? ORDER BY id LIMIT ?"
    return list(map(Profile._make, db.rows(sql, after_id, limit)))


def add(db: Database, wanted_name: str, is_bot: bool, now: float) -> Profile:
    while find(db, profile_id := random_code(_ID_LENGTH)):
        pass
    numbered = list(islice(name_choices(wanted_name, count(db) + 1), _NUMBERED_NAMES))
    choices = [*numbered, f"{numbered[0][: LONGEST_NAME - _ID_LENGTH - 1]} {profile_id}"]
    name = next(one for one in choices if len(one) <= LONGEST_NAME and not named(db, one))
    profile = Profile(
        profile_id, name, appearance(name), int(is_bot), 0, now, now, 0, 0, 0, "", *Rating()
    )
    db.run(
        "INSERT INTO tienlen_profiles VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", *profile
    )
    return profile


def rename(db: Database, profile_id: str, wanted: str) -> Profile:
    name = " ".join(wanted.split())
    if not appearance(name):
        raise Refusal("bad_name", tr("a profile needs a name"))
    holder = named(db, name)
    if next(name_choices(name, 1)) != name or (holder and holder.id != profile_id):
        raise Refusal("name_taken", tr("that name is taken on this server"))
    sql = "UPDATE tienlen_profiles SET name = ?, name_key = ? WHERE id = ?"
    db.run(sql, name, appearance(name), profile_id)
    return get(db, profile_id)


def set_banned(db: Database, profile_id: str, banned: bool) -> None:
    db.run("UPDATE tienlen_profiles SET banned = ? WHERE id = ?", int(banned), profile_id)
    note_revocation(db)


def delete(db: Database, profile_id: str) -> None:
    """Also deletes the deals that no other profile played. Its other rows go by cascade."""
    sql = """DELETE FROM tienlen_past_deals
        WHERE id IN (SELECT deal_id FROM tienlen_results WHERE profile_id = ?) AND NOT EXISTS (
            SELECT 1 FROM tienlen_results WHERE deal_id = tienlen_past_deals.id AND profile_id <> ?
        )"""
    db.run(sql, profile_id, profile_id)
    db.run("DELETE FROM tienlen_profiles WHERE id = ?", profile_id)
    note_revocation(db)


def unused(db: Database, since: float, since_if_no_deal: float) -> list[str]:
    sql = "SELECT id FROM tienlen_profiles WHERE seen < ? OR (seen < ? AND deals = 0)"
    return [profile_id for (profile_id,) in db.rows(sql, since, since_if_no_deal)]


def note_revocation(db: Database) -> None:
    """Tells every server that some secret has stopped working."""
    db.run("UPDATE tienlen_meta SET value = ? WHERE name = 'revocations'", secrets.token_hex(8))


def last_revocation(db: Database) -> str:
    return str(db.value("SELECT value FROM tienlen_meta WHERE name = 'revocations'"))
