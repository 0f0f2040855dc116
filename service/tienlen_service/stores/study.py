"""What a profile's study leaves behind: reviews, links to shared deals, and drills."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import NamedTuple

from tienlen.coach.progress import Mistake
from tienlen.findings import Split
from tienlen_service.callers import derived, secret_hash
from tienlen_service.stores.database import Database
from tienlen_service.stores.profiles import random_code

_MOST_FRESH = 20  # kept ready for one profile, over all the themes and rules that it has asked for


class KeptReview(NamedTuple):
    """The part of a review that any later release can read."""

    release: str
    mistakes: tuple[Mistake, ...]
    split: Split


class Wanted(NamedTuple):
    """What a player has asked to drill."""

    theme: str  # empty for any
    rules: str  # of the fresh positions

    @property
    def key(self) -> str:
        return f"{self.theme}/{self.rules}"


class Drill(NamedTuple):
    """A row of `tienlen_drills`, without its profile."""

    id: str  # the position's `deal_key`
    origin: str
    theme: str
    script: str  # it stops at the position
    number: int | None = None  # of the past deal that it comes from
    loss: float = 0  # of that mistake, at the standard prices
    asked_for: str = ""  # the `Wanted.key` that a fresh position was found for
    solved: int = 0  # how many times in a row, since the last miss
    answers: int = 0
    due: float | None = 0  # None once it will not come back


def keep_review(
    db: Database,
    profile_id: str,
    number: int,
    kept: KeptReview,
    whole: str,
    drills: Sequence[Drill],
) -> None:
    """Replaces any earlier review of the deal, along with its unanswered drills."""
    sql = """INSERT INTO tienlen_reviews SELECT profile_id, number, ?, ?, ?
        FROM tienlen_results WHERE profile_id = ? AND number = ?
        ON CONFLICT (profile_id, number) DO UPDATE SET
            release = excluded.release, summary = excluded.summary, review = excluded.review"""
    if db.run(sql, kept.release, json.dumps(kept[1:]), whole, profile_id, number):
        sql = "DELETE FROM tienlen_drills WHERE profile_id = ? AND number = ? AND answers = 0"
        db.run(sql, profile_id, number)
        for drill in drills:
            add_drill(db, profile_id, drill._replace(number=number))


def whole_review(db: Database, profile_id: str, number: int, release: str) -> str | None:
    sql = "SELECT review FROM tienlen_reviews WHERE profile_id = ? AND number = ? AND release = ?"
    text: str | None = db.value(sql, profile_id, number, release)
    return text


def reviews_between(db: Database, profile_id: str, first: int, last: int) -> dict[int, KeptReview]:
    sql = """SELECT number, release, summary FROM tienlen_reviews
        WHERE profile_id = ? AND number BETWEEN ? AND ?"""
    return {row[0]: _kept(*row[1:]) for row in db.rows(sql, profile_id, first, last)}


def latest_reviews(
    db: Database, profile_id: str, limit: int
) -> list[tuple[int, str, KeptReview | None]]:
    """The number, the rules and any review of each of its latest deals, oldest first."""
    sql = """SELECT r.number, d.rules, v.release, v.summary
        FROM tienlen_results r JOIN tienlen_past_deals d ON d.id = r.deal_id
            LEFT JOIN tienlen_reviews v ON v.profile_id = r.profile_id AND v.number = r.number
        WHERE r.profile_id = ? ORDER BY r.number DESC LIMIT ?"""
    rows = reversed(db.rows(sql, profile_id, limit))
    return [(n, rules, _kept(release, text) if text else None) for n, rules, release, text in rows]


def share(db: Database, profile_id: str, number: int, server_key: str) -> str:
    """Returns the deal's key, which is the same until it is withdrawn."""

    def key_of(nonce: str) -> str:
        return derived(server_key, f"share/{nonce}")[:24]

    # Inserting first means that two servers which share the deal at once return the same key.
    sql = "INSERT INTO tienlen_shares VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING"
    db.run(sql, profile_id, number, nonce := random_code(24), secret_hash(key_of(nonce)))
    sql = "SELECT nonce FROM tienlen_shares WHERE profile_id = ? AND number = ?"
    return key_of(db.value(sql, profile_id, number))


def withdraw(db: Database, profile_id: str, number: int) -> None:
    db.run("DELETE FROM tienlen_shares WHERE profile_id = ? AND number = ?", profile_id, number)


def shared_by(db: Database, key: str) -> tuple[str, int] | None:
    """The profile, and the deal's number in its history."""
    sql = "SELECT profile_id, number FROM tienlen_shares WHERE key_hash = ?"
    return next(iter(db.rows(sql, secret_hash(key))), None)


def shared_between(db: Database, profile_id: str, first: int, last: int) -> set[int]:
    sql = "SELECT number FROM tienlen_shares WHERE profile_id = ? AND number BETWEEN ? AND ?"
    return {number for (number,) in db.rows(sql, profile_id, first, last)}


def add_drill(db: Database, profile_id: str, drill: Drill) -> None:
    sql = """INSERT INTO tienlen_drills SELECT id, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?
        FROM tienlen_profiles WHERE id = ? ON CONFLICT DO NOTHING"""
    db.run(sql, *drill, profile_id)


def add_fresh_drill(db: Database, profile_id: str, drill: Drill) -> None:
    """Also drops the oldest fresh ones, if too many are waiting."""
    add_drill(db, profile_id, drill)
    sql = """DELETE FROM tienlen_drills
        WHERE profile_id = ? AND origin = 'fresh' AND due IS NOT NULL AND id NOT IN (
            SELECT id FROM tienlen_drills
            WHERE profile_id = ? AND origin = 'fresh' AND due IS NOT NULL
            ORDER BY due DESC LIMIT ?
        )"""
    db.run(sql, profile_id, profile_id, _MOST_FRESH)


def drill_with(db: Database, profile_id: str, drill_id: str) -> Drill | None:
    sql = "SELECT * FROM tienlen_drills WHERE profile_id = ? AND id = ?"
    return next((Drill(*row[1:]) for row in db.rows(sql, profile_id, drill_id)), None)


def all_drills(db: Database, profile_id: str) -> list[Drill]:
    sql = "SELECT * FROM tienlen_drills WHERE profile_id = ? ORDER BY id"
    return [Drill(*row[1:]) for row in db.rows(sql, profile_id)]


def next_drills(
    db: Database, profile_id: str, wanted: Wanted, now: float, limit: int
) -> list[Drill]:
    """In order: missed drills by due time, own mistakes by cost, and then fresh positions."""
    sql = """SELECT * FROM tienlen_drills
        WHERE profile_id = ? AND due <= ?
            AND CASE origin WHEN 'fresh' THEN asked_for = ? ELSE ? IN ('', theme) END
        ORDER BY CASE origin WHEN 'missed' THEN 0 WHEN 'own' THEN 1 ELSE 2 END, due, loss DESC, id
        LIMIT ?"""
    rows = db.rows(sql, profile_id, now, wanted.key, wanted.theme, limit)
    return [Drill(*row[1:]) for row in rows]


def count_drills(db: Database, profile_id: str, now: float) -> tuple[int, int, float | None]:
    """How many drills are due, how many come back later, and when the first of those does."""
    sql = """SELECT count(CASE WHEN due <= ? THEN 1 END), count(CASE WHEN due > ? THEN 1 END),
            min(CASE WHEN due > ? THEN due END)
        FROM tienlen_drills WHERE profile_id = ? AND origin <> 'fresh'"""
    [(due, waiting, next_due)] = db.rows(sql, now, now, now, profile_id)
    return due, waiting, next_due


def update_drill(db: Database, profile_id: str, drill: Drill) -> None:
    """Saves an answer, and deletes the fresh drills that earlier answers finished.

    The latest one stays so that its answer can be retried. A finished drill from a past deal stays
    for good, or a new review of that deal would add it again.
    """
    sql = "DELETE FROM tienlen_drills WHERE profile_id = ? AND due IS NULL AND number IS NULL"
    db.run(sql, profile_id)
    sql = """UPDATE tienlen_drills SET origin = ?, asked_for = '', solved = ?, answers = ?, due = ?
        WHERE profile_id = ? AND id = ?"""
    db.run(sql, drill.origin, drill.solved, drill.answers, drill.due, profile_id, drill.id)


def _kept(release: str, summary: str) -> KeptReview:
    mistakes, split = json.loads(summary)
    return KeptReview(release, tuple(map(Mistake._make, mistakes)), Split(*split))
