"""Nothing that leaves the server shows a hidden card, a live seed or a token."""

import grpc
import pytest

from tests.service.players import cards_in, finish_deal, read_until
from tests.service.servers import query, wait_until
from tienlen import Deal
from tienlen.script import read_script
from tienlen.v1.view_pb2 import PHASE_PLAYING
from tienlen_service.logs import json_logs

SEED = "a seed that must stay hidden"


def all_that_is_shown(person):
    shown = [person.look(), *person.history(), person.call("GetRecord")]
    stream = person.watch(after_sequence=0)
    shown += read_until(stream, person.view.sequence)
    stream.cancel()
    shown.append(person.api.call("ListTables", include_full=True))
    for attempt in (
        lambda: person.call("GetHints"),
        lambda: person.call("NextDeal", deal_number=1),
    ):
        try:
            shown.append(attempt())
        except grpc.RpcError as error:
            shown += [error.details(), error.trailing_metadata()]
    return [*shown, *person.replies]


@pytest.mark.parametrize("rules", ["standard", "three-players four-pairs-anytime"])
def test_each_sees_their_own_cards_and_those_played(api, rules):
    people = api.company(2, seed=SEED, rules=[rules], public=True)
    spectator, hands = api.spectate(people[0].table_id), Deal.from_seed(SEED, rules=rules).hands
    for _ in range(6):
        view = spectator.look()
        assert view.phase == PHASE_PLAYING and view.arranged
        played = {card for past in view.deal.history for card in past.move.play.cards}
        for person, own in zip([*people, spectator], [*hands[:2], ()], strict=True):
            shown = all_that_is_shown(person)
            assert cards_in(*shown) == played | set(own)
            assert SEED not in str(shown)
        people[view.deal.turn].play_any()


def test_an_abandoned_deal_and_a_deal_not_yet_begun_stay_hidden(api):
    host = api.create(
        humans=2, script=f"seed {SEED}\nrules no-instant-wins\nopener 0\nredeal\ndeal"
    )
    assert cards_in(*all_that_is_shown(host)) == set()
    guest = api.join(host.table_id)
    host.redeal(), guest.redeal()
    assert cards_in(*all_that_is_shown(api.spectate(host.table_id))) == set()


def test_a_record_has_the_finished_deals_and_never_the_seed(api, db):
    me = api.create()
    me.finish_deal()
    while me.view.phase != PHASE_PLAYING:
        me.next_deal()
    [(stored,)] = query(db, "SELECT script FROM tienlen_tables")
    seed = read_script(stored).seed
    record = read_script(me.call("GetRecord").text)
    assert record.seed is None and record.entry.setup.number == me.view.deal.number - 1
    assert len(seed) >= 32 and seed not in str([*me.history(), *me.replies])


def test_the_database_holds_neither_a_token_nor_what_would_give_one(api, db):
    host = api.create(humans=2, request_id="the host's request id")
    guest = api.join(host.table_id, request_id="the guest's request id")
    dump = str([query(db, f"SELECT * FROM tienlen_{name}") for name in ("meta", "tables")])
    assert host.table_id in dump
    assert not any(secret in dump for secret in (host.token, guest.token, "request id"))


def test_one_request_id_gives_other_secrets_on_another_database(serve, tmp_path):
    apis = [serve(str(tmp_path / name)) for name in "ab"]
    one, other = (api.create(request_id="0123456789abcdef") for api in apis)
    assert one.table_id != other.table_id and one.token != other.token


def test_the_log_is_json_and_holds_no_secret_even_after_damage(spawn, sqlite):
    server, api = spawn(sqlite, "--log-level", "debug")
    people = api.company(2, seed=SEED, name="Lan")
    with pytest.raises(grpc.RpcError):
        people[0].play("2s 2c 2d 2h")
    finish_deal(people)
    damage = "script = script || '2h 2d\n', version = version + 1"
    query(sqlite, f"UPDATE tienlen_tables SET {damage}")
    with pytest.raises(grpc.RpcError) as caught:
        people[0].look()
    assert caught.value.code() == grpc.StatusCode.DATA_LOSS
    assert not cards_in(caught.value.details())
    assert "does not replay" in wait_until(lambda: server.logged("table_damaged"))[0]["cause"]
    assert server.logged("refused") and server.logged("table_created")
    log = server.log_text()
    assert not cards_in(log)
    assert not any(s in log for s in (SEED, people[0].token, people[1].token, people[0].table_id))


def test_a_fault_is_logged_without_its_message(api, monkeypatch, capfd):
    def fail(view):
        raise ValueError(" ".join(view.hand))

    monkeypatch.setattr("tienlen_service.calls.playing.hints", fail)
    with json_logs("error"), pytest.raises(grpc.RpcError) as caught:
        api.create(seed="42").call("GetHints")
    log = capfd.readouterr().err
    assert caught.value.code() == grpc.StatusCode.INTERNAL and '"error": "ValueError"' in log
    assert not cards_in(log + caught.value.details())
