"""House rules, prices and unknown hands, through the service."""

import json
import subprocess

import pytest

from tests.released import released_env
from tests.service.players import kinds, refused
from tests.support import TIENLEN
from tienlen import read_record
from tienlen.events import Payment, Reason
from tienlen_service.wire.events import pack, unpack

OLD, NEW, PRICED = ["count-cards"], ["weak-quad"], ["red-two=40"]
MINE = "3s 3h 4c 4d 5s 7h 8d 9h 10c Jd Qd Kh 2h"
REAL_TABLE = f"rules two-players\nopener 0\nhand 0: {MINE}\nhand 1: ?\n0: 3s\n1: 6s\n0: 7h\n"
FINISHED = REAL_TABLE + "pass\n8d 9h 10c Jd Qd Kh\npass\n3h 4c 5s\npass\n4d\npass\n2h\n"


def public_tables(api):
    for rules in (OLD, NEW, PRICED):
        api.create(humans=2, public=True, rules=rules)


def test_newer_rules_are_listed_only_to_a_client_that_knows_them(api):
    public_tables(api)
    assert [table.rules for table in api.call("ListTables").tables] == [OLD]
    every = api.call("ListTables", knows_newer_rules=True).tables
    assert sorted(list(table.rules) for table in every) == [OLD, PRICED, NEW]


@pytest.mark.slow
def test_each_release_of_the_command_lists_what_it_knows(serve, sqlite):
    api = serve(sqlite)
    public_tables(api)
    command = [*TIENLEN, "tables", "--server", api.address, "--json"]
    known = [(released_env("1.0.0"), [OLD]), (released_env("1.1.0"), [OLD, PRICED, NEW])]
    for env, expected in [*known, (None, [OLD, PRICED, NEW])]:
        lines = subprocess.run(command, env=env, capture_output=True, check=True).stdout
        assert sorted(json.loads(line)["rules"] for line in lines.splitlines()) == expected


def test_a_table_pays_its_own_prices_and_its_record_says_so(shared_api):
    player = shared_api.create(seed="42", rules=["last=7", "third=3", "coins=50", "standard"])
    player.finish_deal()
    assert player.look().rules == ["last=7", "third=3", "coins=50"]
    paid = [event.payment for event in player.history() if event.payment.reason == "place"]
    assert sorted((payment.place, payment.coins) for payment in paid) == [(3, 3), (4, 7)]
    record, net = player.call("GetRecord").text, player.look().deal.net
    assert f"note net {' '.join(map(str, net))}\n" in record
    assert list(read_record(record).coins) == player.look().deal.coins


def test_a_mistake_names_the_nearest_rule(shared_api):
    with refused("INVALID_ARGUMENT", "bad_rules") as caught:
        shared_api.create(rules=["red-too=40"])
    assert "the nearest known one is red-two" in caught.value.details()


def test_payments_that_the_first_release_stored_still_show_third_place():
    stored = [Payment(1, 0, coins, Reason.PLACE, (), 0) for coins in (10, 20)]
    assert [payment.place for payment in unpack(pack(stored))] == [3, 0]


def test_a_script_with_an_unknown_hand_replays_without_it(shared_api):
    reply = shared_api.call("ReplayScript", position={"script": REAL_TABLE})
    assert reply.events[0].deal.hands[1].cards == ["6s"]
    assert reply.deal.turn == 1 and not reply.deal.hand and not reply.deal.legal_moves
    ended = shared_api.call("ReplayScript", position={"script": FINISHED})
    assert kinds(ended.events)[-2:] == ["unknown_leftovers", "deal_end"]


def test_playing_an_unknown_hand_needs_a_seed(shared_api):
    with refused("INVALID_ARGUMENT", "bad_script", cause="unknown_hand"):
        shared_api.create(script=REAL_TABLE)
    with refused("INVALID_ARGUMENT", "bad_script", cause="unknown_hand"):
        shared_api.call("SuggestMove", position={"script": REAL_TABLE})
    assert shared_api.call("SuggestMove", position={"script": REAL_TABLE, "seed": "1"}).seat == 1
    player = shared_api.create(script=REAL_TABLE, seed="1")
    player.finish_deal()
    assert "?" not in player.call("GetRecord").text


def test_a_table_goes_on_from_a_finished_deal_with_the_next(shared_api):
    deal = shared_api.create(script=FINISHED).look().deal
    assert (deal.number, deal.coins) == (2, [1020, 980])
