"""The deals that profiles have finished. A deal is stored once, with a result for each profile.

No profile's name is stored with a deal, so renaming or deleting a profile rewrites nothing here.
"""

from __future__ import annotations

import json
from typing import NamedTuple

from tienlen.line_up import Occupant
from tienlen.results import SeatResult
from tienlen.statistics import Outcome
from tienlen_service.stores.database import Database


class PastDeal(NamedTuple):
    """A row of `tienlen_past_deals`."""

    id: str
    finished: float
    kind: str
    day: str  # the operator's date when it ended; for a daily deal, the day that it belongs to
    rules: str
    players: str  # JSON, by seat: a bot's level and a guest's name, either or both empty
    script: str  # with its header, and without names


class OwnDeal(NamedTuple):
    """A past deal, as one of its profiles has it."""

    number: int  # 1 for the profile's first
    seat: int
    rating_change: int | None
    outcome: Outcome
    deal: PastDeal
    line_up: tuple[Occupant, ...]  # with the profiles' present names
    is_bot: tuple[bool, ...]  # by seat: an author's bot played it


def add_deal(db: Database, deal: PastDeal) -> None:
    db.run("INSERT INTO tienlen_past_deals VALUES (?, ?, ?, ?, ?, ?, ?)", *deal)


def add_result(
    db: Database, profile_id: str, deal_id: str, outcome: Outcome, rating_change: int | None
) -> None:
    db.run("UPDATE tienlen_profiles SET deals = deals + 1 WHERE id = ?", profile_id)
    sql = """INSERT INTO tienlen_results SELECT id, deals, ?, ?, ?, ?, ?
        FROM tienlen_profiles WHERE id = ?"""
    seat = outcome.results[-1].seat
    db.run(sql, deal_id, seat, outcome.key, rating_change, _write_outcome(outcome), profile_id)


def deals_of(db: Database, profile_id: str, before: int, limit: int) -> list[OwnDeal]:
    """Latest first, from the number just below `before`."""
    sql = """SELECT r.number, r.seat, r.rating_change, r.deal_key, r.outcome, d.*
        FROM tienlen_results r JOIN tienlen_past_deals d ON d.id = r.deal_id
        WHERE r.profile_id = ? AND r.number < ? ORDER BY r.number DESC LIMIT ?"""
    found = db.rows(sql, profile_id, before, limit)
    sql = """SELECT r.number, other.seat, p.name, p.is_bot FROM tienlen_results r
            JOIN tienlen_results other ON other.deal_id = r.deal_id
            JOIN tienlen_profiles p ON p.id = other.profile_id
        WHERE r.profile_id = ? AND r.number BETWEEN ? AND ?"""
    named = db.rows(sql, profile_id, found[-1][0], found[0][0]) if found else []
    names = {(number, seat): name for number, seat, name, _ in named}
    bots = {(number, seat) for number, seat, _, is_bot in named if is_bot}
    deals = []
    for number, seat, rating_change, key, text, *columns in found:
        deal = PastDeal(*columns)
        line_up = tuple(
            Occupant(bot=bot) if bot else Occupant(at + 1, names.get((number, at), guest))
            for at, (bot, guest) in enumerate(json.loads(deal.players))
        )
        is_bot = tuple((number, at) in bots for at in range(len(line_up)))
        outcome = _read_outcome(key, text)
        deals.append(OwnDeal(number, seat, rating_change, outcome, deal, line_up, is_bot))
    return deals


def deal_of(db: Database, profile_id: str, number: int) -> OwnDeal | None:
    if not 0 < number < 2**62:
        return None
    return next(
        (one for one in deals_of(db, profile_id, number + 1, 1) if one.number == number), None
    )


def number_of(db: Database, profile_id: str, deal_key: str) -> int | None:
    """The deal's number in the history. It searches only the last thousand, to spare an index."""
    sql = """SELECT number FROM (
            SELECT number, deal_key FROM tienlen_results WHERE profile_id = ?
            ORDER BY number DESC LIMIT 1000
        ) latest WHERE deal_key = ? LIMIT 1"""
    number: int | None = db.value(sql, profile_id, deal_key)
    return number


def outcomes_of(db: Database, profile_id: str, limit: int) -> list[Outcome]:
    """The latest ones, oldest first."""
    sql = """SELECT deal_key, outcome FROM tienlen_results WHERE profile_id = ?
        ORDER BY number DESC LIMIT ?"""
    return [_read_outcome(*row) for row in reversed(db.rows(sql, profile_id, limit))]


def finished_before(db: Database, when: float, limit: int) -> list[tuple[str]]:
    return db.rows("SELECT id FROM tienlen_past_deals WHERE finished < ? LIMIT ?", when, limit)


def _write_outcome(outcome: Outcome) -> str:
    results = [(one.seat, *one[2:]) for one in outcome.results]  # without the player's name
    return json.dumps([outcome.level, results], separators=(",", ":"))


def _read_outcome(key: str, text: str) -> Outcome:
    level, results = json.loads(text)
    return Outcome(key, level, False, tuple(SeatResult(at, Occupant(), *r) for at, *r in results))
