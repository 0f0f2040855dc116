"""A past deal as a record, with its people's present names."""

from __future__ import annotations

from tienlen.match import SUBJECT_NOTE, Note
from tienlen.script import read_script, write_record
from tienlen_service.stores.history import OwnDeal


def record_of(own: OwnDeal) -> str:
    match = read_script(own.deal.script)
    named = [Note(f"name-{at}", one.name) for at, one in enumerate(own.line_up) if one.name]
    match.entry.notes += [*named, Note(SUBJECT_NOTE, str(own.seat))]
    return write_record(match)
