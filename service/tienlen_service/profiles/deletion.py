"""Deletes a profile, after taking its name out of every table that it has sat at.

Each step may be repeated, and the profile goes last, so a deletion that fails can be asked again.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import groupby
from operator import attrgetter

from tienlen.line_up import Occupant
from tienlen.notices import TableEvent
from tienlen.results import renamed
from tienlen.script import read_script, write_entry
from tienlen.wording.language import tr
from tienlen.wording.names import unique_name
from tienlen_service.callers import SERVER, current_caller
from tienlen_service.fairness import paced
from tienlen_service.refusals import Refusal
from tienlen_service.stores import profiles, seats
from tienlen_service.stores.database import Database
from tienlen_service.stores.store import Store
from tienlen_service.tables import places
from tienlen_service.tables.damage import reading
from tienlen_service.tables.deals import record_header
from tienlen_service.tables.hub import Hub
from tienlen_service.tables.state import TableState
from tienlen_service.wire.events import pack, unpack

_DEALS_AT_ONCE = 100


class _Renaming:
    """Replaces a profile's names at one table with default ones, such as "Player 2".

    `person_ids` are the ids that the profile has had there, of which there may be several.
    """

    def __init__(self, table: TableState, person_ids: set[int], profile_name: str) -> None:
        known = table.people + table.departed
        self._ids = person_ids
        self._old = {profile_name, *(h.name for h in table.seat_history if h.person in person_ids)}
        self._old.update(*((one.name, one.display_name) for one in known if one.id in person_ids))
        self._old.discard("")
        taken = [*(one.display_name for one in known), *(one.name for one in table.seat_history)]
        self._new = {one: unique_name("", one, taken) for one in person_ids}

    def name_of(self, who: Occupant) -> str:
        """The name to show now. Events and earlier releases' records have no ids, only names."""
        if who.person in self._ids:
            return self._new[who.person]
        return self._new[min(self._ids)] if not who.person and who.name in self._old else who.name

    def in_events(self, events: list[TableEvent]) -> list[TableEvent]:
        def in_event(event: TableEvent) -> TableEvent:
            name = getattr(event, "name", "")
            new = {"name": self.name_of(Occupant(name=name))}
            return replace(event, **new) if name in self._old else event  # type: ignore[arg-type]

        return list(map(in_event, events))

    def in_table(self, table: TableState, profile_id: str) -> None:
        for person in table.people + table.departed:
            if person.id in self._ids:
                person.name = person.display_name = self._new[person.id]
            if person.profile_id == profile_id:
                if table.person_with(person.id):
                    places.depart(table, person)
                person.profile_id = person.token_hash = ""
        table.dealt_to = tuple("" if one == profile_id else one for one in table.dealt_to)
        table.seat_history = tuple(
            one._replace(name=self.name_of(Occupant(one.person, one.name)))
            for one in table.seat_history
        )
        table.replace_log(self.in_events(table.log))
        table.match.entry.notes = renamed(table.match.entry.notes, self.name_of)


async def delete_profile(hub: Hub, store: Store, profile_id: str) -> None:
    if (profile := await store.query(profiles.find, profile_id)) is None:
        return
    current_caller.set(SERVER)  # or a retry would be refused at an already renamed daily table
    rows = await store.query(seats.of_profile, profile_id)
    for table_id, some in groupby(rows, attrgetter("table_id")):
        try:
            renaming = _Renaming(
                await hub.latest(table_id), {one.person for one in some}, profile.name
            )
            action: Callable[[TableState], None] = partial(renaming.in_table, profile_id=profile_id)
            _, table = await hub.change(table_id, action, is_call=False)
            await _rename_in_archive(store, table, renaming)
        except Refusal as refusal:
            if refusal.code not in ("no_such_table", "table_damaged"):
                raise
        await store.transact(seats.forget, profile_id, table_id)
    await store.transact(_delete, profile_id)


async def _rename_in_archive(store: Store, table: TableState, renaming: _Renaming) -> None:
    header, after = record_header(table.match.rules), 0
    while stored := await store.deals(table.id, after, _DEALS_AT_ONCE):
        changed = []
        async for deal in paced(stored):
            with reading(f"finished deal {deal.number}"):
                entry = read_script(header + deal.script).entry
            if (notes := renamed(entry.notes, renaming.name_of)) != entry.notes:
                changed.append(deal._replace(script=write_entry(replace(entry, notes=notes))))
        await store.rewrite(table.id, deals=changed)
        after = stored[-1].ordinal
    after = 0
    while page := await store.event_page(table.id, after):
        with reading("a page of its events"):
            events = unpack(page.events)
        if (new := renaming.in_events(events)) != events:
            await store.rewrite(table.id, pages=[page._replace(events=pack(new))])
        after = page.last_sequence


def _delete(db: Database, profile_id: str) -> None:
    if seats.of_profile(db, profile_id):
        raise Refusal("try_again", tr("the profile has just sat down somewhere: try again"), 0.1)
    profiles.delete(db, profile_id)
