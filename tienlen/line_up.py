"""Who played each seat of a deal, as the deal's `seats` lines and notes record it."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from tienlen.match import HUMAN, SUBJECT_NOTE, Entry, MatchLog, Note


class Occupant(NamedTuple):
    """The person or the bot that plays a seat."""

    person: int = 0  # a person's number at a server's table; 0 for a bot, and in other records
    name: str = ""  # a person's, if it is known
    bot: str = ""  # empty for a person


LineUp = tuple[Occupant, ...]  # by seat
ANY_BOT = Occupant(bot="any")  # for naming a seat, which does not depend on the bot's level


def line_up_of(entry: Entry, moves: int | None = None) -> LineUp:
    """Who was playing after that many moves. By default, those whose result the deal is."""
    moves = len(entry.deal.history) if moves is None else moves
    players = entry.seats_at(moves) or (HUMAN,) * entry.setup.rules.seats
    notes = [note for note in entry.notes if note.at <= moves]
    return tuple(
        _person_in(seat, notes) if player == HUMAN else Occupant(bot=player)
        for seat, player in enumerate(players)
    )


def recorded_line_up(match: MatchLog, entry: Entry) -> LineUp:
    """As `line_up_of`, with the names that the record's header gives."""
    return line_up_of(replace(entry, notes=match.notes + entry.notes))


def subject_seat(match: MatchLog, entry: Entry) -> int:
    """The seat that a record is about; else the first person's whose hand is known."""
    seats = entry.seats_at(0) or (HUMAN,) * match.rules.seats
    subject = {note.key: note.text for note in match.notes + entry.notes}.get(SUBJECT_NOTE)
    unknown = entry.setup.unknown
    return min(
        range(len(seats)), key=lambda at: (at in unknown, str(at) != subject, seats[at] != HUMAN)
    )


def notes_for(seat: int, person: Occupant, moves: int) -> list[Note]:
    """The notes that say that a person plays the seat after that many moves."""
    number = Note(f"person-{seat}", str(person.person), moves)
    return [number, Note(f"name-{seat}", person.name, moves)] if person.name else [number]


def _person_in(seat: int, notes: list[Note]) -> Occupant:
    person = Occupant()
    for key, text, _ in notes:
        if key == f"person-{seat}" and text.isdecimal():
            person = Occupant(int(text))
        elif key == f"name-{seat}":
            person = person._replace(name=text)
    return person
