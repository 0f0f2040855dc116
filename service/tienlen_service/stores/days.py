"""Each day's deals, and each profile's one attempt at them."""

from __future__ import annotations

import json
from typing import NamedTuple

from tienlen.rules import Rules, excluded_by
from tienlen.shuffle import random_seed
from tienlen_service.settings import Club
from tienlen_service.stores.database import Database
from tienlen_service.stores.profiles import Profile

DEALS = 5
OPPONENTS = "hard"
_NO_INSTANT_WINS = "no-instant-wins"


class Day(NamedTuple):
    """A row of `tienlen_days`. It is fixed once made, whatever the operator changes that day."""

    day: str
    seed: str  # drawn at random, and never sent
    rules: str
    ends: float
    expert_nets: str  # JSON; an empty list until `expert` has played


class Attempt(NamedTuple):
    profile: Profile
    nets: list[int]  # of the deals that it has finished


def find(db: Database, day: str) -> Day | None:
    return next(map(Day._make, db.rows("SELECT * FROM tienlen_days WHERE day = ?", day)), None)


def begin(db: Database, day: str, club: Club) -> Day:
    if found := find(db, day):
        return found
    names = [name for name in Rules(club.rules).names if name not in excluded_by(_NO_INSTANT_WINS)]
    new = Day(day, random_seed(), str(Rules([*names, _NO_INSTANT_WINS])), club.end_of(day), "[]")
    db.run("INSERT INTO tienlen_days VALUES (?, ?, ?, ?, ?)", *new)
    return new


def set_expert_nets(db: Database, day: str, nets: list[int]) -> None:
    db.run("UPDATE tienlen_days SET expert_nets = ? WHERE day = ?", json.dumps(nets), day)


def nets_of(db: Database, day: str, profile_id: str) -> list[int] | None:
    """None if the profile has not begun that day's deals."""
    sql = "SELECT nets FROM tienlen_attempts WHERE day = ? AND profile_id = ?"
    text = db.value(sql, day, profile_id)
    return None if text is None else list(json.loads(text))


def begin_attempt(db: Database, day: str, profile_id: str) -> None:
    db.run("INSERT INTO tienlen_attempts VALUES (?, ?, 0, 0, '[]')", day, profile_id)


def add_net(db: Database, day: str, profile_id: str, net: int) -> None:
    nets = [*(nets_of(db, day, profile_id) or ()), net]
    sql = (
        "UPDATE tienlen_attempts SET deals = ?, net = ?, nets = ? WHERE day = ? AND profile_id = ?"
    )
    db.run(sql, len(nets), sum(nets), json.dumps(nets), day, profile_id)


def finishers(db: Database, day: str, limit: int) -> list[Attempt]:
    """Best first."""
    sql = """SELECT p.*, a.nets
        FROM tienlen_attempts a JOIN tienlen_profiles p ON p.id = a.profile_id
        WHERE a.day = ? AND a.deals = ? AND p.banned = 0 ORDER BY a.net DESC, p.id LIMIT ?"""
    rows = db.rows(sql, day, DEALS, limit)
    return [Attempt(Profile(*columns), json.loads(nets)) for *columns, nets in rows]


def rank_of(db: Database, day: str, net: int) -> tuple[int, int]:
    """The rank of that result, and how many have finished."""
    sql = """SELECT count(CASE WHEN a.net > ? THEN 1 END), count(*)
        FROM tienlen_attempts a JOIN tienlen_profiles p ON p.id = a.profile_id
        WHERE a.day = ? AND a.deals = ? AND p.banned = 0"""
    [(ahead, finished)] = db.rows(sql, net, day, DEALS)
    return ahead + 1, finished


def is_open_to(db: Database, day: str, profile_id: str, now: float) -> bool:
    """Whether that profile may learn about that day's cards. A guest's `profile_id` is empty."""
    found = find(db, day)
    return not found or now >= found.ends or len(nets_of(db, day, profile_id) or ()) == DEALS


def attempts_of(db: Database, profile_id: str) -> list[tuple[str, list[int]]]:
    sql = "SELECT day, nets FROM tienlen_attempts WHERE profile_id = ? ORDER BY day"
    return [(day, json.loads(nets)) for day, nets in db.rows(sql, profile_id)]


def expire(db: Database, ended_before: float) -> None:
    db.run("DELETE FROM tienlen_days WHERE ends < ?", ended_before)
