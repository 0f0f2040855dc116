"""A table's clock: whom it runs for, and for how long."""

from __future__ import annotations

from tienlen_service.tables.people import Person
from tienlen_service.tables.state import TableState

SHORT_SECONDS = 5.0  # the clock of someone who has already let it run out
IDLE_SECONDS = 600.0  # in a rated deal, the clock of someone whom nobody is waiting for


def length(table: TableState) -> float | None:
    """None while the table has no clock."""
    keeps_nobody_waiting = table.started and len(table.playing) <= 1 and not table.incoming
    if keeps_nobody_waiting and not table.policy.times_lone_player:
        return IDLE_SECONDS if table.policy.is_rated and table.in_mid_deal else None
    return table.options.turn_seconds


def awaited(table: TableState) -> list[Person]:
    """Those whose move or vote is due."""
    turn = table.match.deal.turn
    if turn is None:
        return [person for person in table.playing if not person.has_voted]
    return [person for person in table.seated if person is table.seats[turn]]


def wind(table: TableState) -> None:
    """Starts, shortens or stops the clock, to suit whom the table is waiting for."""
    if (seconds := length(table)) is None or not _should_run(table):
        table.deadline = None
        return
    if _is_short(table):
        seconds = min(seconds, SHORT_SECONDS)
    table.deadline = min(table.now + seconds, table.deadline or table.now + seconds)


def restore(table: TableState, seat: int) -> None:
    """For a seat that someone takes or returns to: a shortened clock starts again in full."""
    if table.match.deal.turn in (None, seat) and _is_short(table):
        table.deadline = None


def _is_short(table: TableState) -> bool:
    return all(person.timed_out for person in awaited(table))


def _should_run(table: TableState) -> bool:
    if not table.started or table.options.paused:
        return False
    if not table.match.deal.is_over:
        return bool(awaited(table))
    if table.match_over:
        # The standings stay until somebody wants to play again.
        present = [person for person in table.seated if person.is_present]
        return any(person.has_voted for person in present) if present else bool(table.incoming)
    if table.policy.is_rated:
        return bool(table.incoming) or any(person.has_voted for person in table.seated)
    # If everyone is away, bots would play the table for ever.
    return bool(table.incoming) or not all(person.is_away for person in table.seated)
