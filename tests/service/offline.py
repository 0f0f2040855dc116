"""The service's own calls and hub, with no server, no database and a clock that the test sets."""

import asyncio
import math
from contextlib import contextmanager, nullcontext
from unittest.mock import Mock

import pytest
from google.protobuf.message_factory import GetMessageClass

from tests.service.players import SERVICE, Api
from tienlen.errors import CodedError
from tienlen.wording.language import ENGLISH, set_language
from tienlen_service.calls import call_groups
from tienlen_service.dispatch import handler
from tienlen_service.fairness import Quota, current_quota
from tienlen_service.invitations import Pages
from tienlen_service.profiles.gate import Gate
from tienlen_service.settings import Club, Limits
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
        self.workers = Mock()
        self.restart()

    def restart(self):
        limits = Limits()
        self.hub = Hub(self.store, self.workers, limits, Club(), lambda: self.now)
        maintenance = Maintenance(self.hub, self.store, limits)
        self._groups = call_groups(
            self.hub,
            self.store,
            maintenance,
            self.workers,
            Gate(self.hub, self.store),
            Pages(),
            limits,
        )
        self._quota = Quota("a test", limits)

    def call(self, method, token=None, *, language=ENGLISH, **fields):
        async def call():
            set_language(language), words.wanted.set(True), current_quota.set(self._quota)
            request = GetMessageClass(SERVICE.methods_by_name[method].input_type)(**fields)
            reply = await handler(self._groups, method)(request, token)
            await words.add_words(reply)
            return reply

        return self._runner.run(call())

    def wait(self, seconds, *connected):
        """Lets time pass. Only those people's clients go on calling meanwhile."""
        for second in range(seconds):
            self.now += 1
            self.hub.seconds_up()
            for person in connected if second % 10 == 0 else ():
                person.catch_up()
            for row in list(self.store.rows.values()):
                if row.due and row.due <= self.now:
                    self._runner.run(self.hub._make_due_moves(row.id))
        for person in connected:
            person.catch_up()

    def __exit__(self, *raised):
        self._runner.close()


@contextmanager
def refused(code, **params):
    with pytest.raises(CodedError) as caught:
        yield
    assert caught.value.code == code and params.items() <= caught.value.params.items()
