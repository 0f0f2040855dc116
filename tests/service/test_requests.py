"""Bad requests, and the calls that need no table."""

import math
import sys

import pytest

from tests.service.players import refused, text_of
from tests.support import ROOT
from tienlen import Deal, make_bot
from tienlen.v1 import game_service_pb2 as pb
from tienlen.wording.refusals import REASONS
from tienlen_service.refusals import STATUSES

SERVICE = pb.DESCRIPTOR.services_by_name["GameService"]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"humans": 5}, "bad_request"),
        ({"humans": -1}, "bad_request"),
        ({"humans": 3, "rules": ["two-players"]}, "bad_request"),
        ({"humans": 1, "seats": ["human", "easy", "easy", "easy"]}, "bad_request"),
        ({"seats": ["human", "easy"]}, "bad_request"),
        ({"level": "grandmaster"}, "bad_request"),
        ({"request_id": "1"}, "bad_request"),
        ({"turn_seconds": 0}, "bad_request"),
        ({"turn_seconds": math.nan}, "bad_request"),
        ({"seed": "two\nlines"}, "bad_request"),
        ({"seed": "x" * 1001}, "bad_request"),
        ({"start": {"seed": "1", "at_deal": 2}}, "bad_request"),
        ({"start": {"seed": "1", "at_move": -1, "at_deal": 1}}, "bad_request"),
        ({"rules": ["two-players", "three-players"]}, "bad_rules"),
        ({"script": "seed 1", "seed": "2"}, "bad_script"),
        ({"script": "seed 1\nrules count-cards", "rules": ["standard"]}, "bad_script"),
        ({"script": "seed 1\ncoins 1000000000000000 1 1 1"}, "bad_script"),
        ({"script": "\0" * 100}, "bad_script"),
        ({"name": "x" * 33}, "bad_name"),
        *(({"name": f"a{c}b"}, "bad_name") for c in "\0\t\n\x1b\x7f\x9b\u2028\u202e\u200b"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_a_bad_table_is_refused(shared_api, fields, reason):
    with refused("INVALID_ARGUMENT", reason):
        shared_api.create(**fields)


def test_an_unknown_rule_gets_the_nearest_known_one(shared_api):
    with refused("INVALID_ARGUMENT", "bad_rules") as caught:
        shared_api.create(rules=["count-card"])
    assert "count-cards" in caught.value.details()


@pytest.mark.parametrize("table_id", ["a" * 20, "A" * 20, "\0", "é" * 50_000, "' OR 1=1"], ids=len)
def test_an_unknown_table_is_not_found(api, table_id):
    with refused("NOT_FOUND", "no_such_table"):
        api.call("GetView", table_id=table_id)


@pytest.mark.parametrize(
    ("method", "fields", "field"),
    [
        ("Play", {"move": {"play": {"cards": ["3s"]}}}, "turn_id"),
        ("Redeal", {}, "deal_number"),
        ("NextDeal", {"deal_number": 2}, "deal_number"),
        ("SetLevel", {}, "level"),
        ("GetView", {"wait_seconds": math.inf}, "wait_seconds"),
        ("GetRecord", {"page_token": "²"}, "page_token"),
        ("GetRecord", {"page_size": -1}, "page_size"),
    ],
)
def test_a_bad_field_is_named(shared_api, method, fields, field):
    with refused("INVALID_ARGUMENT", "bad_request", field=field):
        shared_api.create(seed="42").call(method, **fields)


@pytest.mark.parametrize("method", [m.name for m in SERVICE.methods if not m.server_streaming])
def test_bytes_that_are_no_message_are_refused(shared_api, method):
    with refused("INVALID_ARGUMENT", "bad_request"):
        shared_api.channel.unary_unary(f"/{SERVICE.full_name}/{method}")(b"\xff\xff\xff")


def test_a_request_never_imports_code_or_reads_a_file(shared_api, tmp_path, monkeypatch):
    (tmp_path / "planted.py").write_text("class Bot: ...")
    (tmp_path / "script.txt").write_text("seed 1")
    monkeypatch.syspath_prepend(tmp_path)  # the server shares this interpreter
    me = shared_api.create(script="seed 42\nseats human planted:Bot planted:Bot planted:Bot")
    me.finish_deal()
    for attempt in (
        lambda: shared_api.create(level="planted:Bot"),
        lambda: shared_api.create(seats=["human", *["planted:Bot"] * 3]),
        lambda: me.call("SetLevel", level="planted:Bot"),
        lambda: shared_api.call("SuggestMove", level="planted:Bot"),
    ):
        with refused("INVALID_ARGUMENT", "bad_request"):
            attempt()
    assert "planted" not in sys.modules
    with refused("INVALID_ARGUMENT", "bad_script"):
        shared_api.create(script=str(tmp_path / "script.txt"))


def test_replay_shows_every_hand_and_the_legal_moves_where_it_stops(shared_api):
    reply = shared_api.call("ReplayScript", position={"script": "seed 42\n3s"})
    deal = Deal.from_seed(42)
    assert [tuple(hand.cards) for hand in reply.events[0].deal.hands] == list(deal.hands)
    deal.apply("3s")
    assert list(map(text_of, reply.deal.legal_moves)) == list(map(str, deal.legal_moves()))


def test_a_scripts_fault_names_its_line_and_the_engines_code(shared_api):
    with refused("INVALID_ARGUMENT", "bad_script", line="3", cause="card_not_held"):
        shared_api.call("ReplayScript", position={"script": "seed 42\n3s\n3c"})


def test_a_long_replay_comes_in_pages_that_a_default_client_takes(shared_api):
    position = {"script": "seed 1\nrules no-instant-wins\n" + "deal\nredeal\n" * 5001}
    first = shared_api.call("ReplayScript", position=position)
    rest = shared_api.call("ReplayScript", position=position, after_sequence=len(first.events))
    assert (len(first.events), first.sequence) == (10_000, 10_002)
    assert [event.sequence for event in rest.events] == [10_001, 10_002]
    with refused("INVALID_ARGUMENT", "bad_script", line="10005"):  # it crosses from the worker
        shared_api.call("ReplayScript", position={"script": position["script"] + "nonsense"})


@pytest.mark.parametrize(("level", "seed"), [("hard", ""), ("random", ""), ("random", "7")])
def test_a_bot_answers_as_it_does_in_python(shared_api, level, seed):
    reply = shared_api.call("SuggestMove", position={"seed": "42"}, level=level, bot_seed=seed)
    assert text_of(reply.move) == str(make_bot(level, seed or 0).choose(Deal.from_seed(42).view(0)))
    assert reply.move == reply.candidates[0].move and reply.unit and reply.HasField("seat")


def test_a_bot_has_no_move_once_the_deal_is_over(shared_api):
    with refused("FAILED_PRECONDITION", "deal_over"):
        shared_api.call("SuggestMove", position={"script": "seed 1\nhand 0: 2s 2c 2d 2h"})


def test_the_docs_list_every_call_and_code():
    pages = "service", "profiles"
    docs = "".join((ROOT / f"docs/{page}.md").read_text(encoding="utf-8") for page in pages)
    names = [*(method.name for method in SERVICE.methods), *STATUSES.keys() - REASONS.keys()]
    assert [name for name in names if f"`{name}`" not in docs] == []
