"""A damaged table fails alone, and both the log and `db check` name it."""

import asyncio
import time

import pytest

from tests.cli.playing import run
from tests.service.players import refused
from tests.service.servers import query, wait_until
from tienlen.script import read_script
from tienlen_service.stores.errors import DamageError
from tienlen_service.stores.schema import Change, FinishedDeal, Row
from tienlen_service.stores.store import Store, open_database

ROW_DAMAGE = [
    "state = '{'",
    "state = '[]'",
    """state = replace(state, '"medium"', '"nobody"')""",
    """state = replace(state, '"sequence":', '"sequence":-')""",
    "script = ''",
    "script = script || '0: 2h 2h'",
    "script = replace(script, 'rules standard', 'rules two-players')",
    "events = substr(events, 1, 5)",
]
ONLY_IN_SQLITE = ["state = CAST(x'ff' AS TEXT)", "script = x'ff'", "version = 'x'", "touched = 'x'"]
ONE_MOVE_LEFT = """
seed 1
rules two-players no-instant-wins
hand 0: 3s 4s 5s 6s 7s 8s 9s 10s Js Qs Ks As 2h
0: 3s 4s 5s 6s 7s 8s 9s 10s Js Qs Ks As
1: pass
"""
ARCHIVE_DAMAGE = [
    "DELETE FROM tienlen_deals WHERE ordinal = 2",
    "UPDATE tienlen_deals SET script = script || '0: 2h' WHERE ordinal = 2",
    "UPDATE tienlen_deals SET script = substr(script, 1, 300) WHERE ordinal = 2",
    "UPDATE tienlen_deals SET script = replace(script, 'note net ', 'note net 1 2 3 -6 # ')",
    "DELETE FROM tienlen_events",
    "UPDATE tienlen_events SET events = substr(events, 1, 5)",
]


def logged_damage(caplog):
    return [record.facts["table"] for record in caplog.records if record.msg == "table_damaged"]


def named_by_check(db):
    result = run("db", "check", "--db", db)
    assert result.exit_code == 1, result.output
    return sorted(line.split()[1] for line in result.stdout.splitlines()[:-1])


def test_rows_that_cannot_be_read_fail_alone(serve, db, caplog):
    first = serve(db)
    kinds = ROW_DAMAGE + ONLY_IN_SQLITE * db.endswith(".db")
    damaged = [first.create(humans=2, public=True).table_id for _ in kinds]
    sound = first.create(humans=2, public=True)
    for table_id, damage in zip(damaged, kinds, strict=True):
        query(db, f"UPDATE tienlen_tables SET version = 9 WHERE id = '{table_id}'")
        query(db, f"UPDATE tienlen_tables SET {damage} WHERE id = '{table_id}'")
    for _ in range(2):
        assert [table.table_id for table in first.call("ListTables").tables] == [sound.table_id]
        for table_id in damaged:
            with refused("DATA_LOSS", "table_damaged"):
                first.join(table_id)
    assert first.health() == "SERVING" and "storage_failed" not in caplog.messages
    assert sorted(logged_damage(caplog)) == sorted(table_id[:6] for table_id in damaged)
    assert named_by_check(db) == sorted(damaged)
    listing = run("db", "tables", "--db", db).stdout
    assert (listing.count(" damaged "), listing.count(" waiting ")) == (len(damaged), 1)


def test_a_table_that_cannot_be_saved_holds_back_no_clock(serve, db, caplog, monkeypatch):
    monkeypatch.setattr("tienlen_service.tables.maintenance._DUE_AT_ONCE", 1)
    api = serve(db)
    stuck = api.create(humans=2, script=ONE_MOVE_LEFT, turn_seconds=0.1)
    # Its first deal is in the record already, so the move that ends the deal can never be saved.
    query(db, f"INSERT INTO tienlen_deals VALUES ('{stuck.table_id}', 1, 1, '')")
    api.join(stuck.table_id)
    wait_until(lambda: logged_damage(caplog))
    timed = api.company(2, seed="42", turn_seconds=0.1)[0]
    wait_until(lambda: len(timed.look().deal.history) > 1)
    assert logged_damage(caplog) == [stuck.table_id[:6]]
    assert "storage_failed" not in caplog.messages


def test_the_rest_of_a_batch_is_saved(db):
    def change(table_id):
        deal = FinishedDeal(1, 1, "")
        deals = (deal, deal) if table_id == "c" else (deal,)
        return Change(Row(table_id, 1, 0, None, time.time(), "{}", "", b""), deals)

    async def save_together():
        store = Store(open_database(db))
        try:
            saves = [store.save(change(table_id), lambda: None) for table_id in "abcde"]
            return await asyncio.gather(*saves, return_exceptions=True)
        finally:
            await store.close()

    outcomes = asyncio.run(save_together())
    assert isinstance(outcomes.pop(2), DamageError) and outcomes == [True] * 4
    assert query(db, "SELECT id FROM tienlen_tables ORDER BY id") == [(one,) for one in "abde"]


@pytest.mark.parametrize("damage", ARCHIVE_DAMAGE)
def test_check_finds_damage_among_the_finished_deals_and_old_events(api, db, damage):
    table = api.create(humans=0, level="greedy", seed="42")
    table.next_deal(), table.next_deal()
    api.create(seed="42")  # an instant win would give this table a finished deal to damage too
    query(db, damage)
    assert named_by_check(db) == [table.table_id]
    if "tienlen_events" in damage:
        with refused("DATA_LOSS", "table_damaged"):
            table.history()


def test_export_saves_the_finished_deals_of_a_damaged_table(api, db):
    table = api.create(humans=0, level="greedy", rules=["count-cards"])
    record = table.call("GetRecord").text
    query(db, "UPDATE tienlen_tables SET state = '', script = script || 'junk'")
    result = run("db", "export", table.table_id, "--db", db)
    assert (result.exit_code, result.stdout) == (0, record) and read_script(record).deal.is_over
    assert f"table {table.table_id} is damaged" in result.stderr
