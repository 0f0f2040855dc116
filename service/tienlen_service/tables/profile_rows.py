"""What a change to a table means for its people's profiles.

These writes go in the change's own commit, so a deal counts exactly once, whatever crashes.
"""

from __future__ import annotations

import json
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from tienlen.rating import MARKS, Rating, rate
from tienlen.results import SeatResult, renamed, results_of
from tienlen.rules import Rules
from tienlen.script import write_entry
from tienlen.statistics import Outcome, outcome_for
from tienlen_service.settings import Club
from tienlen_service.stores import days, history, profiles, ratings, seats
from tienlen_service.stores.database import Database
from tienlen_service.stores.schema import Write
from tienlen_service.tables.deals import record_header
from tienlen_service.tables.people import Played
from tienlen_service.tables.policy import Kind
from tienlen_service.tables.state import TableState, day_over


class _Finished(NamedTuple):
    deal: history.PastDeal
    rules: Rules
    results: tuple[SeatResult, ...]  # by seat
    outcomes: dict[str, Outcome]  # by profile


def profile_writes(before: TableState | None, table: TableState, club: Club) -> tuple[Write, ...]:
    old, new = _seat_rows(before) if before else {}, _seat_rows(table)
    # A row stays after its person has gone, so that deleting the profile can find their name.
    ended = [seats.SeatRow(*row[:3]) for key, row in old.items() if key not in new]
    changed = [row for key, row in new.items() if row != old.get(key)]
    writes: list[Write] = [partial(seats.put, seat=row) for row in ended + changed]
    if before is None and table.policy.is_daily:
        writes.append(partial(_begin_attempt, day=table.options.day, profile_id=table.dealt_to[0]))
    writes += [partial(_count, finished=_finished(table, one, club)) for one in table.newly_played]
    return tuple(writes)


def _seat_rows(table: TableState) -> dict[tuple[str, int], seats.SeatRow]:
    rows, present = {}, table.people
    for person in present + table.departed:
        if profile_id := person.profile_id:
            is_here = any(person is one for one in present)
            is_bound = is_here or (table.in_mid_deal and profile_id in table.dealt_to)
            listed = is_here and not table.policy.is_daily
            rated = is_bound and table.policy.is_rated
            row = seats.SeatRow(profile_id, table.id, person.id, int(listed), int(rated))
            rows[profile_id, person.id] = row
    return rows


def _finished(table: TableState, played: Played, club: Club) -> _Finished:
    """Prepares what `_count` writes, so that the commit itself stays short."""
    entry, results = played.entry, results_of(played.entry)
    with_profile = {one.id for one in table.people + table.departed if one.profile_id}
    guests = ["" if one.player.person in with_profile else one.player.name for one in results]
    nameless = replace(entry, notes=renamed(entry.notes, lambda _: ""))
    deal = history.PastDeal(
        id=profiles.random_code(20),
        finished=table.now,
        kind=table.policy.kind.value,
        day=table.options.day or club.day_at(table.now),
        rules=str(table.match.rules),
        players=json.dumps([(one.player.bot, guests[one.seat]) for one in results]),
        script=record_header(table.match.rules) + write_entry(nameless),
    )
    pairs = zip(played.profile_ids, results, strict=True)
    outcomes = {profile_id: outcome_for(entry, own) for profile_id, own in pairs if profile_id}
    return _Finished(deal, table.match.rules, results, outcomes)


def _begin_attempt(db: Database, day: str, profile_id: str) -> None:
    if days.nets_of(db, day, profile_id) is not None:  # its table has expired
        raise day_over()
    days.begin_attempt(db, day, profile_id)


def _count(db: Database, finished: _Finished) -> None:
    deal, rules, results, outcomes = finished
    found = {one.results[-1].seat: profiles.find(db, key) for key, one in outcomes.items()}
    by_seat = {seat: profile for seat, profile in found.items() if profile}
    if not by_seat:
        return
    history.add_deal(db, deal)
    after = []
    if deal.kind == Kind.RATED:
        before = [
            by_seat[one.seat].rating if one.seat in by_seat else MARKS.get(one.player.bot, Rating())
            for one in results
        ]
        after = rate(before, [one.net for one in results], rules)
    for seat, profile in by_seat.items():
        change = after[seat].shown - profile.rating.shown if after else None
        history.add_result(db, profile.id, deal.id, outcomes[profile.id], change)
        if after:
            ratings.record(db, profile, after[seat], results[seat].net, deal.day)
        if deal.kind == Kind.DAILY:
            days.add_net(db, deal.day, profile.id, results[seat].net)
