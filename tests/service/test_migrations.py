"""The schema changes in numbered steps, all or none, whoever else is starting."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from tests.service.servers import load_sample, query
from tienlen_service.settings import StartError
from tienlen_service.stores.migrations import MIGRATIONS, SCHEMA_VERSION, Migration
from tienlen_service.stores.store import open_database

SAMPLE = Path(__file__).with_name("sample-v1.db")


def prepare(db):
    with closing(open_database(db)) as database:
        return database.prepare()


def stored_version(db):
    [(version,)] = query(db, "SELECT value FROM tienlen_meta WHERE name = 'schema'")
    return int(version)


@pytest.mark.parametrize("from_sample", [False, True])
def test_servers_that_start_together_migrate_once(db, tmp_path, from_sample):
    if from_sample:
        load_sample(SAMPLE, db, tmp_path)
    with ThreadPoolExecutor(4) as threads:
        assert len(set(threads.map(prepare, [db] * 4))) == 1
    assert stored_version(db) == SCHEMA_VERSION
    assert query(db, "SELECT count(started) FROM tienlen_tables") == [(int(from_sample),)]


def test_a_migration_that_fails_half_way_changes_nothing(db, tmp_path, monkeypatch):
    load_sample(SAMPLE, db, tmp_path)
    before = query(db, "SELECT * FROM tienlen_tables")
    failing = Migration(("DELETE FROM tienlen_tables", "DROP TABLE no_such_table"))
    monkeypatch.setattr("tienlen_service.stores.database.MIGRATIONS", (*MIGRATIONS, failing))
    with pytest.raises(StartError, match=r"cannot migrate .*no_such_table"):
        prepare(db)
    assert (stored_version(db), query(db, "SELECT * FROM tienlen_tables")) == (1, before)


def test_a_newer_schema_is_refused_and_left_alone(serve, db):
    prepare(db)
    query(db, "UPDATE tienlen_meta SET value = '99' WHERE name = 'schema'")
    with pytest.raises(StartError, match=r"schema version 99.*upgrade"):
        serve(db)
    assert stored_version(db) == 99
