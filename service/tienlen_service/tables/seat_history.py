"""Who had each seat when, so that a past event names those who were there at the time."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tienlen.line_up import ANY_BOT, LineUp, Occupant

# A table keeps only so many handovers, since they are saved with every move. An event from before
# them names a seat by its number.
_KEPT = 200
UNKNOWN = Occupant()


class Handover(NamedTuple):
    """A seat passed to a person, or to a bot if `person` is 0."""

    after: int  # the sequence number of the last event before it
    seat: int
    person: int = 0
    name: str = ""
    # How many of the deal's moves had been made when its cards passed too. None if they did not:
    # someone who sits down in mid-deal plays that deal only from their first move.
    moves: int | None = None

    @property
    def occupant(self) -> Occupant:
        return Occupant(self.person, self.name) if self.person else ANY_BOT


def with_handover(history: Sequence[Handover], handover: Handover) -> tuple[Handover, ...]:
    """The oldest goes if there are too many, but never one that says who has a seat now."""
    kept = [*history, handover]
    if len(kept) > _KEPT:
        latest = {(one.seat, one.moves is None): one for one in kept}
        kept.remove(next(one for one in kept if one not in latest.values()))
    return tuple(kept)


def players_at(history: Sequence[Handover], seats: int, sequence: int) -> LineUp:
    """Who was playing each seat's cards at that event."""
    return holders_at([one for one in history if one.moves is not None], seats, sequence)


def holders_at(history: Sequence[Handover], seats: int, sequence: int) -> LineUp:
    """Who held each seat at that event. For a vacant seat, its last holder."""
    found = [UNKNOWN] * seats
    for handover in history:
        if handover.after < sequence:
            found[handover.seat] = handover.occupant
    return tuple(found)


def last_seat_of(history: Sequence[Handover], person: int) -> int | None:
    return next((one.seat for one in reversed(history) if one.person == person), None)


def last_person_in(history: Sequence[Handover], seat: int) -> int:
    """Their id, or 0 if nobody has had the seat."""
    return next((one.person for one in reversed(history) if one.seat == seat and one.person), 0)
