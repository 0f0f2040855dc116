"""The service's own calls and hub, with no server, no database and a clock that the test sets."""

import asyncio
import math
from collections.abc import AsyncGenerator
from contextlib import aclosing, contextmanager, nullcontext
from datetime import UTC
from unittest.mock import AsyncMock, Mock

import pytest
from google.protobuf.message_factory import GetMessageClass

from tests.service.players import SERVICE, Api
from tienlen.errors import CodedError
from tienlen.wording.language import ENGLISH, set_language
from tienlen_service.callers import SERVER, current_caller
from tienlen_service.calls import call_groups
from tienlen_service.dispatch import handler
from tienlen_service.fairness import Quota, current_quota
from tienlen_service.invitations import Pages
from tienlen_service.profiles import expiry
from tienlen_service.profiles.gate import Gate
from tienlen_service.settings import Club, Limits
from tienlen_service.stores.database import Database
from tienlen_service.stores.store import Store, open_database
from tienlen_service.study.reviewer import Reviewer
from tienlen_service.tables.hub import Hub
from tienlen_service.tables.maintenance import Maintenance
from tienlen_service.wire import words


class MemoryStore:
    key, healthy_since = "a key", -math.inf

    def __init__(self):
        self.rows, self.finished, self.pages, self.said = {}, [], [], []

    def logging_damage(self, table_id):
        return nullcontext()

    async def load(self, table_id):
        return self.rows.get(table_id)

    async def save(self, change, on_saved):
        row = self.rows[change.row.id] = change.row
        self.finished += [(row.id, deal) for deal in change.deals]
        self.pages += [(row.id, change.page)] if change.page else []
        on_saved()
        return True

    async def listed(self, listing, since, after_id, limit):
        return [row for row in self.rows.values() if row.listing >= listing]

    async def event_page(self, table_id, after):
        return next(p for of, p in self.pages if of == table_id and p.last_sequence > after)

    async def deals(self, table_id, after, limit):
        return [deal for of, deal in self.finished if of == table_id][after : after + limit]

    async def deal(self, table_id, number):
        deals = reversed(await self.deals(table_id, 0, len(self.finished)))
        return next((deal.script for deal in deals if number in (0, deal.number)), None)

    async def broadcast(self, table_id, message):
        self.said.append(message)


class Offline(Api):
    """Raises the service's own errors. Words are in English unless a call names a language."""

    def __init__(self):
        self.now, self.store, self._runner = 1_800_000_000.0, MemoryStore(), asyncio.Runner()
        self.workers, self.club, self.limits = Mock(), Club(), Limits()
        self.restart()

    def restart(self):
        self.hub = Hub(self.store, self.workers, self.limits, self.club, lambda: self.now)
        self.maintenance = Maintenance(self.hub, self.store, self.limits)
        self.gate, pages = Gate(self.hub, self.store), Pages()
        self.reviewer = Reviewer(self.store, self.workers)
        parts = self.maintenance, self.workers, self.gate, self.reviewer, pages, self.limits
        self._groups = call_groups(self.hub, self.store, *parts)
        self._quota = Quota("a test", self.limits)

    def call(self, method, token=None, *, language=ENGLISH, secret="", **fields):
        async def call():
            set_language(language), words.wanted.set(True), current_quota.set(self._quota)
            request = GetMessageClass(SERVICE.methods_by_name[method].input_type)(**fields)
            caller = await self.gate.admit(method, request, token or None, secret)
            current_caller.set(caller)
            reply = handler(self._groups, method)(request, caller.table_token)
            if isinstance(reply, AsyncGenerator):  # a stream gives only its first message
                async with aclosing(reply) as replies:
                    return await anext(replies)
            reply = await reply
            await words.add_words(reply)
            return reply

        return self._runner.run(call())

    def run(self, work):
        """Runs something as the server itself would."""

        async def run():
            current_caller.set(SERVER), current_quota.set(self._quota)
            return await work

        return self._runner.run(run())

    def wait(self, seconds, *connected):
        """Lets time pass. Only those people's clients go on calling meanwhile."""
        for second in range(seconds):
            self.now += 1
            self.hub.seconds_up()
            for person in connected if second % 10 == 0 else ():
                person.catch_up()
            for row in list(self.store.rows.values()):
                if row.due and row.due <= self.now:
                    self.run(self.hub._make_due_moves(row.id))
        for person in connected:
            person.catch_up()

    def __exit__(self, *raised):
        self._runner.close()


class OfflineClub(Offline):
    """The same with a real database, which profiles need. Workers' jobs are done on the spot."""

    def __init__(self, db, club=None, **limits):
        self.now, self._runner = 1_800_000_000.0, asyncio.Runner()
        self.store, self.workers = Store(open_database(db)), Mock()
        self.club, self.limits = club or Club(timezone=UTC), Limits(**limits)
        for kind in ("run", "run_move", "run_long", "run_hint", "run_idle"):
            setattr(self.workers, kind, AsyncMock(side_effect=lambda work, *given: work(*given)))
        self.store.healthy_since = -math.inf
        self.restart()

    def wait(self, seconds, *connected):
        """Jumps from each time at which something is due to the next."""
        end, sql = self.now + seconds, "SELECT min(due) FROM tienlen_tables"
        while self.now < end:
            due = self.run(self.store.query(Database.value, sql)) or end
            self.now = max(self.now, min(due, end, self.now + 10 if connected else end))
            self.hub._last_awake, self.hub._awake_since = self.now, -math.inf  # no outage
            for person in connected:
                person.catch_up()
            for table_id in self.run(self.store.due(self.now, 100)):
                self.run(self.hub._make_due_moves(table_id))

    def finish_background_work(self):
        async def finish():
            await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

        self.run(finish())

    def expire(self):
        self.run(self.maintenance._expire())
        self.run(expiry.expire(self.hub, self.store, self.limits))
        self.run(self.gate.check())

    def __exit__(self, *raised):
        self.run(self.store.close())
        self._runner.close()


@contextmanager
def refused(code, **params):
    with pytest.raises(CodedError) as caught:
        yield
    assert caught.value.code == code and params.items() <= caught.value.params.items()
