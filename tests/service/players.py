"""Clients built from the generated stubs alone, as a stranger's would be."""

import re
from contextlib import contextmanager

import grpc
import pytest
from google.protobuf.message_factory import GetMessageClass
from google.rpc.error_details_pb2 import ErrorInfo
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_status import rpc_status

from tests.service.servers import PATIENCE, wait_until
from tienlen.v1 import game_service_pb2 as pb
from tienlen.v1.game_service_pb2_grpc import GameServiceStub
from tienlen.v1.view_pb2 import PHASE_DEAL_OVER, PHASE_PLAYING, Move

SERVICE = pb.DESCRIPTOR.services_by_name["GameService"]
CARD = re.compile(r"\b(?:10|[2-9JQKA])[scdh♠♣♦♥](?!\w)")
OPTIONS = [
    ("grpc.enable_http_proxy", 0),
    ("grpc.use_local_subchannel_pool", 1),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 200),
]


def move(text):
    return Move(**{"pass": {}} if text == "pass" else {"play": {"cards": text.split()}})


def text_of(message):
    return " ".join(message.play.cards) or "pass"


def cards_in(*things):
    """Whatever field they are in, so that a new field is covered too."""
    found = CARD.findall(" ".join(map(str, things)))
    return {card.translate(str.maketrans("♠♣♦♥", "scdh")) for card in found}


def kinds(events):
    return [event.WhichOneof("type") for event in events]


def error_info(error):
    info = ErrorInfo()
    status = rpc_status.from_call(error)
    if status:
        status.details[0].Unpack(info)
    return info


@contextmanager
def refused(status, reason, **params):
    with pytest.raises(grpc.RpcError) as caught:
        yield caught
    info = error_info(caught.value)
    assert (caught.value.code().name, info.reason, info.domain) == (status, reason, "tienlen")
    assert params.items() <= dict(info.metadata).items()


class Api:
    def __init__(self, address, options=()):
        self.address = address
        self.channel = grpc.insecure_channel(address, [*options, *OPTIONS])
        self.stub = GameServiceStub(self.channel)

    def call(self, method, token=None, *, language=None, secret=None, **fields):
        request = GetMessageClass(SERVICE.methods_by_name[method].input_type)(**fields)
        metadata = [("authorization", f"Bearer {token}")] if token else []
        metadata += [("accept-language", language)] if language else []
        metadata += [("tienlen-profile", secret)] if secret else []
        return getattr(self.stub, method)(request, metadata=metadata, timeout=PATIENCE)

    def create(self, *, seed=None, script="", rules=(), **fields):
        if "start" not in fields:
            fields["start"] = {"seed": seed, "script": script, "rules": rules}
        reply = self.call("CreateTable", **fields)
        return Player(self, reply.view.table_id, reply.token, reply)

    def join(self, table_id, **fields):
        reply = self.call("JoinTable", table_id=table_id, **fields)
        return Player(self, table_id, reply.token, reply)

    def member(self, name="", **fields):
        return Device(self, self.call("CreateProfile", name=name, **fields))

    def spectate(self, table_id):
        return Player(self, table_id, None, self.call("GetView", table_id=table_id))

    def company(self, humans=4, **fields):
        """A table's people, by seat."""
        first = self.create(humans=humans, **fields)
        return [first, *(self.join(first.table_id) for _ in range(humans - 1))]

    def health(self):
        request = health_pb2.HealthCheckRequest(service="tienlen.v1.GameService")
        reply = health_pb2_grpc.HealthStub(self.channel).Check(request, timeout=PATIENCE)
        return health_pb2.HealthCheckResponse.ServingStatus.Name(reply.status)

    def __enter__(self):
        return self

    def __exit__(self, *raised):
        self.channel.close()


class Device:
    """One that holds a profile."""

    def __init__(self, api, reply):
        self.api, self.id, self.secret = api, reply.profile.id, reply.secret

    def call(self, method, token=None, **fields):
        return self.api.call(method, token, secret=self.secret, **fields)

    def create(self, **fields):
        return self.api.create(secret=self.secret, **fields)

    def join(self, table_id, **fields):
        return self.api.join(table_id, secret=self.secret, **fields)

    def another(self):
        """A second device for the same profile."""
        return Device(self.api, self.api.call("AdoptProfile", code=self.call("CreateCode").code))

    @property
    def profile(self):
        return self.call("GetProfile").profile


class Player:
    """Keeps the last view, and every reply."""

    def __init__(self, api, table_id, token, reply):
        self.api, self.table_id, self.token = api, table_id, token
        self.replies, self.view = [reply], reply.view

    def through(self, api):
        """The same person, at another server."""
        return Player(api, self.table_id, self.token, pb.GetViewResponse(view=self.view))

    def call(self, method, **fields):
        reply = self.api.call(method, self.token, table_id=self.table_id, **fields)
        if method != "WatchEvents":
            self.replies.append(reply)
            self.view = getattr(reply, "view", self.view)
        return reply

    def look(self):
        return self.call("GetView").view

    def catch_up(self):
        """As `look`, but asks only for the events since the last view."""
        return self.call("GetView", after_sequence=self.view.sequence).view

    def history(self):
        events = []
        while len(events) < self.view.sequence or not events:
            events += self.call("GetView", after_sequence=len(events)).events
        return events

    def play(self, text):
        return self.call("Play", turn_id=self.look().turn_id, move=move(text))

    def play_any(self):
        return self.call("Play", turn_id=self.view.turn_id, move=self.view.deal.legal_moves[0])

    def next_deal(self):
        return self.call("NextDeal", deal_number=self.view.deal.number)

    def redeal(self, **fields):
        return self.call("Redeal", deal_number=self.look().deal.number, **fields)

    def wait(self):
        return self.call("GetView", after_sequence=self.view.sequence, wait_seconds=30)

    def step(self):
        """Whatever comes next for a person who is alone with bots."""
        if self.view.phase == PHASE_DEAL_OVER:
            return self.next_deal()
        return self.play_any() if self.view.deal.legal_moves else self.wait()

    def finish_deal(self):
        while self.view.phase == PHASE_PLAYING:
            self.step()

    def watch(self, **fields):
        return self.call("WatchEvents", **fields)


def friends(api, *names, **fields):
    """A hosted table's people, by seat."""
    fields = {"humans": len(names), "seed": "42", "level": "greedy"} | fields
    host = api.create(hosted=True, name=names[0], **fields)
    return [host, *(api.join(host.table_id, name=name) for name in names[1:])]


def finish_deal(people):
    """Plays out a deal at which several people sit."""
    while (view := people[0].look()).phase == PHASE_PLAYING:
        mover = next(person for person in people if person.view.seat == view.deal.turn)
        mover.look()
        mover.play_any()
    for person in people:
        person.look()


def go_on(people):
    """Has each of them vote for the next deal."""
    for person in people:
        person.look()
        person.next_deal()


def poll_until(table, condition):
    """The events of a command line's table, until its scene meets the condition."""
    events = []

    def met():
        events.extend(named.event for named in table.poll(0.05))
        return condition(table.scene)

    wait_until(met)
    return events


def read_until(stream, sequence):
    """The stream's events, up to and including that one."""
    events = []
    while not events or events[-1].sequence < sequence:
        events += next(stream).events
    return events
