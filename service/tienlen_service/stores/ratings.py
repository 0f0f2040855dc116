"""Ratings, their daily history, and the ranking. They are kept after their deals expire."""

from __future__ import annotations

from typing import NamedTuple

from tienlen.rating import Rating
from tienlen_service.stores.database import Database
from tienlen_service.stores.profiles import Profile


class Ranked(NamedTuple):
    profile: Profile
    deals: int  # those that were rated in the period
    net: int


def record(db: Database, profile: Profile, rating: Rating, net: int, day: str) -> None:
    """Each day's row holds the totals so far, so that any period is a single subtraction."""
    day = max(day, profile.rated_on)  # never earlier, even if the clock has been put back
    totals = profile.rated_deals + 1, profile.rated_net + net, *rating
    sql = """UPDATE tienlen_profiles
        SET rated_on = ?, rated_deals = ?, rated_net = ?, mean = ?, deviation = ?, prior_weight = ?
        WHERE id = ?"""
    db.run(sql, day, *totals, profile.id)
    sql = """INSERT INTO tienlen_rated_days VALUES (?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (profile_id, day) DO UPDATE SET
            rated_deals = excluded.rated_deals, rated_net = excluded.rated_net,
            mean = excluded.mean, deviation = excluded.deviation,
            prior_weight = excluded.prior_weight"""
    db.run(sql, profile.id, day, *totals)


def by_day(db: Database, profile_id: str) -> list[tuple[str, Rating]]:
    """The rating at the end of each day on which it changed, oldest first."""
    sql = """SELECT day, mean, deviation, prior_weight FROM tienlen_rated_days
        WHERE profile_id = ? ORDER BY day"""
    return [(day, Rating(*rating)) for day, *rating in db.rows(sql, profile_id)]


def ranking(db: Database, since: str, skip: int, limit: int) -> list[Ranked]:
    sql = """SELECT p.*, coalesce(d.rated_deals, 0), coalesce(d.rated_net, 0)
        FROM (
            SELECT * FROM tienlen_profiles WHERE rated_deals > 0 AND banned = 0 AND rated_on >= ?
            ORDER BY mean DESC, id LIMIT ? OFFSET ?
        ) p LEFT JOIN tienlen_rated_days d ON d.profile_id = p.id AND d.day = (
            SELECT max(day) FROM tienlen_rated_days WHERE profile_id = p.id AND day < ?
        ) ORDER BY p.mean DESC, p.id"""
    rows = db.rows(sql, since, limit, skip, since)
    return [_since(Profile(*columns), deals, net) for *columns, deals, net in rows]


def place_of(db: Database, profile: Profile, since: str) -> tuple[int, Ranked] | None:
    if not profile.rated_deals or profile.rated_on < since:
        return None
    sql = """SELECT count(*) FROM tienlen_profiles WHERE rated_deals > 0 AND banned = 0
        AND mean >= ? AND (mean > ? OR id < ?) AND rated_on >= ?"""
    ahead = db.value(sql, profile.mean, profile.mean, profile.id, since)
    sql = """SELECT rated_deals, rated_net FROM tienlen_rated_days
        WHERE profile_id = ? AND day < ? ORDER BY day DESC LIMIT 1"""
    [before] = db.rows(sql, profile.id, since) or [(0, 0)]
    return ahead + 1, _since(profile, *before)


def _since(profile: Profile, deals_before: int, net_before: int) -> Ranked:
    return Ranked(profile, profile.rated_deals - deals_before, profile.rated_net - net_before)
