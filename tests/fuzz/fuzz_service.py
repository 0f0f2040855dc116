"""Fuzzes the service's requests: `python -m tests.fuzz.fuzz_service -max_total_time=60`.

It calls the service in this process, on a database in a temporary folder, and opens no socket.
An input is a byte that picks the call, a byte of switches, and the request's own bytes.
"""

import asyncio
import tempfile
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from google.protobuf.message import DecodeError
from google.protobuf.message_factory import GetMessageClass

from tests.fuzz.harness import fuzz, instrument
from tienlen import IllegalMove
from tienlen.rules import HOUSE_RULES
from tienlen.v1 import game_service_pb2 as pb
from tienlen.v1.profile_pb2 import CreateProfileRequest
from tienlen_service.callers import Caller, current_caller, profile_token
from tienlen_service.calls import call_groups
from tienlen_service.dispatch import handler
from tienlen_service.fairness import Quota, current_quota
from tienlen_service.invitations import Pages
from tienlen_service.profiles.gate import Gate
from tienlen_service.refusals import Refusal
from tienlen_service.settings import Club, Limits
from tienlen_service.stores.store import Store, open_database
from tienlen_service.study.reviewer import Reviewer
from tienlen_service.tables.hub import Hub
from tienlen_service.tables.maintenance import Maintenance
from tienlen_service.wire.errors import write_status
from tienlen_service.workers import Workers

METHODS = list(pb.DESCRIPTOR.services_by_name["GameService"].methods)
# The switches fill in what a fuzzer could never guess.
REAL_TABLE, REAL_TOKEN, REAL_TURN, NEW_TABLE, HOSTED, GUEST, MEMBER = 1, 2, 4, 8, 16, 32, 64
INPUTS_A_DATABASE = 500
SCRIPT = "seed 42\nseats human easy easy easy\nnote name-0 Lan\n3s\npass"
POSITION = {"rules": ["standard"], "seed": "42", "script": SCRIPT, "at_deal": 1, "at_move": 2}
FIELDS = {
    "CreateTable": {"name": "Lan", "start": POSITION, "humans": 2, "seat": 0, "turn_seconds": 30},
    "ListTables": {"page_size": 1, "include_full": True},
    "JoinTable": {"request_id": "0123456789abcdef", "name": "Minh", "seat": 1},
    "GetView": {"after_sequence": 0, "wait_seconds": 1, "view_each_move": True},
    "WatchEvents": {"after_sequence": 1, "view_each_move": True, "talk": True},
    "Play": {"move": {"play": {"cards": ["3s"]}}},
    "CheckMove": {"move": {"play": {"cards": ["3s", "4h"]}}},
    "GetRules": {"rules": ["count-cards", "red-two=40"]},
    "GetInvitation": {"page_url": "https://cards.example:8443/a?b#c"},
    "Redeal": {"deal_number": 1},
    "NextDeal": {"deal_number": 1},
    "SetLevel": {"level": "greedy"},
    "LeaveTable": {"give_up": True},
    "Rematch": {"deal_number": 1},
    "Say": {"text": "chào"},
    "UpdateTable": {
        "paused": True,
        "hints": True,
        "admits_latecomers": False,
        "deals": 1,
        "host": 0,
    },
    "RemovePlayer": {"player_id": 2},
    "GetRecord": {"page_token": "1", "page_size": 1},
    "ReplayScript": {"position": POSITION, "after_sequence": 1},
    "SuggestMove": {"position": POSITION, "level": "greedy", "bot_seed": "1"},
    "CreateProfile": {"name": "Lan", "device_name": "a phone", "request_id": "0123456789abcdef"},
    "RenameProfile": {"name": "Minh"},
    "CreateCode": {"recovery": True, "page_url": "https://cards.example"},
    "CheckCode": {"code": "https://cards.example/#code=ABCD-EFGH"},
    "AdoptProfile": {"code": "abcd efgh", "replaces": "abcdef"},
    "SignOut": {"device_id": "abcdef"},
    "ExportProfile": {"page_token": "2"},
    "ListDeals": {"page_size": 1, "page_token": "2", "records": True},
    "GetRanking": {"since": "2027-01-31", "page_size": 1, "page_token": "1"},
    "GetDaily": {"day": "2026-01-31"},
    "GetDeal": {"deal": {"record": SCRIPT, "seat": 1, "deal_number": 1}},
    "ReviewDeal": {"deal": {"past_deal_id": 1}},
    "ShareDeal": {"past_deal_id": 1, "move_number": 2, "page_url": "https://cards.example"},
    "WithdrawShare": {"past_deal_id": 1},
    "NextDrill": {"theme": "chops", "skip_ids": ["abc.1"]},
    "AnswerDrill": {"drill_id": "abc.0", "move": {"pass": {}}},
}
SAMPLES = [
    bytes([index, REAL_TABLE | REAL_TOKEN | REAL_TURN | switches])
    + GetMessageClass(method.input_type)(**FIELDS.get(method.name, {})).SerializeToString()
    for index, method in enumerate(METHODS)
    for switches in (0, NEW_TABLE | HOSTED, HOSTED | GUEST, MEMBER)
]
WORDS = [
    *HOUSE_RULES,
    "human",
    "medium",
    "random",
    "os:system",
    "pass",
    "wow",
    "♠",
    "\x1b",
    "\u202e",
]


class Rig:
    """A service with a table, which later inputs find as earlier ones left it."""

    def __init__(self, gate, *groups):
        self._gate, self._groups, self._secret = gate, groups, ""
        self._table = self._guest = None

    async def check(self, data):
        """Any request gets a reply or a refusal that can be sent, and never a fault."""
        current_quota.set(Quota("fuzzer", Limits()))
        if len(data) < 2 or b"expert" in data.lower():  # it would only slow the search down
            return
        method, switches = METHODS[data[0] % len(METHODS)], data[1]
        try:
            request = GetMessageClass(method.input_type).FromString(data[2:])
        except DecodeError:
            return
        current_caller.set(Caller())
        if self._table is None or switches & NEW_TABLE:
            await self._open_table(hosted=bool(switches & HOSTED))
        person = self._guest if switches & GUEST else self._table
        token = person.token if switches & REAL_TOKEN else None
        if switches & REAL_TABLE and hasattr(request, "table_id"):
            request.table_id = self._table.view.table_id
        if switches & REAL_TURN and hasattr(request, "turn_id"):
            now = pb.GetViewRequest(table_id=self._table.view.table_id)
            request.turn_id = (await handler(self._groups, "GetView")(now, None)).view.turn_id
        try:
            secret = await self._member() if switches & MEMBER else ""
            current_caller.set(await self._gate.admit(method.name, request, token, secret))
            await self._call(method, request, token)
        except (Refusal, IllegalMove) as refusal:
            status = write_status(refusal)
            assert status.message.isprintable()
            assert refusal.code not in ("internal", "storage_unavailable", "table_damaged")

    async def _member(self):
        """The secret of a profile that has finished a rated deal."""
        if not (await self._gate.admit("GetClub", None, None, self._secret)).device:
            made = await handler(self._groups, "CreateProfile")(CreateProfileRequest(), None)
            self._secret = made.secret
            current_caller.set(await self._gate.admit("GetClub", None, None, self._secret))
            rated = await handler(self._groups, "CreateTable")(
                pb.CreateTableRequest(rated=True), None
            )
            leaving = pb.LeaveTableRequest(table_id=rated.view.table_id, give_up=True)
            await handler(self._groups, "LeaveTable")(
                leaving, profile_token(leaving.table_id, made.profile.id)
            )
        return self._secret

    async def _open_table(self, hosted):
        """A hosted table has a latecomer."""
        request = pb.CreateTableRequest(
            start={"seed": "42"}, level="easy", public=True, hosted=hosted
        )
        self._table = self._guest = await handler(self._groups, "CreateTable")(request, None)
        if hosted:
            joining = pb.JoinTableRequest(table_id=self._table.view.table_id)
            self._guest = await handler(self._groups, "JoinTable")(joining, None)

    async def _call(self, method, request, token):
        async def reply():
            call = handler(self._groups, method.name)
            if method.server_streaming:
                async for message in call(request, token):
                    message.SerializeToString()
            else:
                (await call(request, token)).SerializeToString()

        if method.server_streaming or getattr(request, "wait_seconds", 0):
            with suppress(TimeoutError):
                await asyncio.wait_for(reply(), 0.01)
        else:
            await reply()


class BusyWorkers(Workers):
    """They start no process."""

    async def _queue(self, *job):
        raise Refusal("workers_busy", "the workers are busy", 1)


@asynccontextmanager
async def rig():
    with tempfile.TemporaryDirectory(prefix="tienlen-fuzz-") as folder:
        store, limits = Store(open_database(str(Path(folder, "fuzz.db")))), Limits()
        workers = BusyWorkers(1, 1)
        hub = Hub(store, workers, limits, Club())
        try:
            gate = Gate(hub, store)
            parts = (
                Maintenance(hub, store, limits),
                workers,
                gate,
                Reviewer(store, workers),
                Pages(),
                limits,
            )
            yield Rig(gate, *call_groups(hub, store, *parts))
        finally:
            hub.stop()
            workers.close()
            await store.close()


def checker():
    """A generator that checks each input that it is sent."""
    with asyncio.Runner() as runner:
        while True:
            manager = rig()
            current = runner.run(manager.__aenter__())
            try:
                for _ in range(INPUTS_A_DATABASE):
                    runner.run(current.check((yield)))
            finally:
                runner.run(manager.__aexit__(None, None, None))


if __name__ == "__main__":
    instrument("tienlen.", "tienlen_service.")
    checks = checker()
    next(checks)
    fuzz(checks.send, SAMPLES, WORDS)
