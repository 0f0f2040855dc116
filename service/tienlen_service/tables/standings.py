"""A table's standings and line-ups, from the deals that it has recorded."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tienlen.deal_setup import starting_coins
from tienlen.line_up import ANY_BOT, LineUp, Occupant
from tienlen.results import SeatResult, noted_results, results_of
from tienlen.script import read_script
from tienlen.standings import Standing, standings
from tienlen.wording.names import default_name
from tienlen_service.tables.people import Bot
from tienlen_service.tables.seat_history import last_seat_of
from tienlen_service.tables.state import TableState


class RecordedDeal(NamedTuple):
    number: int
    abandoned_before: Sequence[SeatResult]
    results: Sequence[SeatResult]  # by seat
    names_its_bots: bool  # version 1.0 left the `seats` line out of a deal that was won as dealt


@lru_cache(maxsize=4096)
def recorded_deal(script: str) -> RecordedDeal:
    entry = read_script(script).entry
    number = entry.setup.number
    return RecordedDeal(number, noted_results(entry), results_of(entry), bool(entry.seatings))


def line_up_in(table: TableState, deal: RecordedDeal) -> LineUp:
    """Who played the deal. Earlier releases recorded no ids, so there it goes by name."""
    return tuple(_identified(table, result, deal.names_its_bots) for result in deal.results)


def standings_of(table: TableState, deals: Sequence[RecordedDeal]) -> list[Standing]:
    """`deals` are the match's finished ones, in order."""
    results: list[Sequence[SeatResult]] = []
    for deal in deals:
        pairs = zip(deal.results, line_up_in(table, deal), strict=True)
        results += [deal.abandoned_before, [one._replace(player=who) for one, who in pairs]]
    if not table.match.deal.is_over:
        results.append(noted_results(table.match.entry))
    people = {result.player.name for some in results for result in some}
    bots = table.names_of((ANY_BOT,) * len(table.seats), people)

    def describe(seat: int, player: Occupant) -> tuple[str, bool]:
        if player.bot:
            is_taken = table.seats[seat] in table.seated
            return bots[seat], bool(table.line_up[seat].bot) and not is_taken
        person = table.person_with(player.person)
        return player.name or default_name(seat + 1), person in table.seated

    return standings(results, starting_coins(table.match.rules), describe)


def _identified(table: TableState, result: SeatResult, names_its_bots: bool) -> Occupant:
    player, seat = result.player, table.seats[result.seat]
    if player.person or player.bot:
        return player
    if isinstance(seat, Bot) and not (names_its_bots or player.name):
        return Occupant(bot=seat.level)
    # A hosted table recorded the display name, and a plain one the name as it was given.
    for person in sorted(table.people + table.departed, key=lambda person: person.id):
        sat_there = last_seat_of(table.seat_history, person.id) == result.seat
        recorded = person.display_name if table.policy.has_host else person.name
        if recorded == player.name and (sat_there or table.policy.has_host):
            return Occupant(person.id, person.display_name)
    return player
