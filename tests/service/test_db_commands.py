"""`tienlen db`, on databases that a server wrote."""

import json
import os
import re
import shutil
import sqlite3
import subprocess
import threading
from contextlib import closing
from pathlib import Path

import pytest

from tests.cli.playing import run
from tests.service.players import Api
from tests.service.servers import load_sample, query
from tests.support import TIENLEN, need
from tienlen.script import read_script
from tienlen_service.server import background_server
from tienlen_service.settings import Settings
from tienlen_service.stores.migrations import SCHEMA_VERSION

SAMPLE = Path(__file__).with_name("sample-v1.db")
SAMPLE_ID = "ia4gbqfckyxrbfblehpx"


def done(db, *words, status=0):
    result = run("db", *map(str, words), "--db", str(db))
    assert result.exit_code == status, result.output
    return result.stdout


def failed(db, *words):
    result = run("db", *map(str, words), "--db", str(db))
    assert (result.exit_code, result.stdout) == (1, "") and result.stderr.count("\n") == 1
    return result.stderr


def listed(db):
    return {one["id"]: one for one in map(json.loads, done(db, "tables", "--json").splitlines())}


def make_tables(db, count):
    """With a server that then stops cleanly."""
    with background_server(Settings(port=0, db=db)) as port, Api(f"127.0.0.1:{port}") as api:
        return {api.create(level="greedy").table_id for _ in range(count)}


def files_in(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def test_tables_lists_private_ones_too_and_export_is_the_record(api, db):
    bots = api.create(humans=0, level="greedy", seed="secret", rules=["count-cards"])
    bots.next_deal()
    waiting = api.create(humans=2, name="Lân", public=True)
    found = listed(db)
    assert {one: (f["phase"], f["public"], f["deals"]) for one, f in found.items()} == {
        bots.table_id: ("deal_over", False, 2),
        waiting.table_id: ("waiting", True, 0),
    }
    assert list(found[bots.table_id]) == [
        "id",
        "changed",
        "phase",
        "public",
        "deals",
        "rules",
        "players",
    ]
    [line] = [line for line in done(db, "tables").splitlines() if waiting.table_id in line]
    assert line.split()[2:] == ["waiting", "public", "0", "Lân,", "-,", "(medium),", "(medium)"]
    for table in (bots, waiting):
        assert done(db, "export", table.table_id[:6].upper()) == table.call("GetRecord").text
    assert done(db, "check") == "Checked 2 tables. Damaged: 0.\n"
    assert bots.table_id in failed(db, "export", "")
    for nobody in ("%", "_" * 6, "1", "\udcff\0"):
        assert "no table's id starts with" in failed(db, "export", nobody)


@pytest.mark.parametrize("version", [1, 99])
def test_reading_changes_nothing_at_any_version(db, tmp_path_factory, tmp_path, version):
    load_sample(SAMPLE, db, tmp_path_factory.mktemp("sample"))
    query(db, f"UPDATE tienlen_meta SET value = '{version}' WHERE name = 'schema'")
    before = files_in(tmp_path), query(db, "SELECT * FROM tienlen_meta, tienlen_tables")
    assert listed(db)[SAMPLE_ID]["players"][0]["name"] == "Lân"
    assert read_script(done(db, "export", SAMPLE_ID[:6])).deal.net == (-6, -2, 16, -8)
    assert "Damaged: 0" in done(db, "check")
    assert ("newer release" in run("db", "check", "--db", db).stderr) == (version == 99)
    assert (files_in(tmp_path), query(db, "SELECT * FROM tienlen_meta, tienlen_tables")) == before


def test_migrate_says_what_it_did(db, tmp_path):
    load_sample(SAMPLE, db, tmp_path)
    assert done(db, "migrate") == f"Migrated the schema from version 1 to {SCHEMA_VERSION}.\n"
    assert done(db, "migrate") == f"The schema is already at version {SCHEMA_VERSION}.\n"


@pytest.mark.parametrize("words", ["tables", "check", "export a", "backup copy.db"])
def test_what_is_not_our_database_is_named_and_left_alone(tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    Path("letter").write_text("Dear Lan,\n" * 100)
    query("recipes", "CREATE TABLE recipes (name)")
    before = files_in(tmp_path)
    assert "No such file" in failed("missing", *words.split())
    assert "folder" in failed(".", *words.split())
    assert "not a database" in failed("letter", *words.split())
    assert "not the database of a tienlen server" in failed("recipes", *words.split())
    assert files_in(tmp_path) == before


def test_a_backup_taken_under_load_is_whole_and_private(serve, sqlite, tmp_path):
    api, stop = serve(sqlite), threading.Event()
    table = api.create(humans=0, level="greedy")

    def keep_playing():
        while not stop.is_set():
            table.next_deal()

    playing = threading.Thread(target=keep_playing)
    playing.start()
    try:
        for _ in range(3):
            finished = table.view.deal.number
            done(sqlite, "backup", tmp_path / "copy.db", "--force")
            assert listed(tmp_path / "copy.db")[table.table_id]["deals"] >= finished
            assert "Damaged: 0" in done(tmp_path / "copy.db", "check")
    finally:
        stop.set()
        playing.join()
    assert [path.name for path in tmp_path.glob("*copy*")] == ["copy.db"]
    assert (tmp_path / "copy.db").stat().st_mode & 0o777 == 0o600


def test_a_backup_replaces_nothing_by_accident(serve, sqlite, tmp_path):
    table, other = serve(sqlite).create(), str(tmp_path / "other.db")
    serve(other)
    (tmp_path / "link").symlink_to(sqlite)
    assert "add --force" in failed(sqlite, "backup", other)
    assert "in use" in failed(sqlite, "backup", other, "--force")
    for own in (sqlite, f"{sqlite}-wal", tmp_path / "link"):
        assert "same database" in failed(sqlite, "backup", own, "--force")
    assert "No such file" in failed(sqlite, "backup", tmp_path / "missing" / "copy.db")
    assert table.look().table_id == table.table_id


@pytest.mark.parametrize("ending", ["stopped", "crashed", "overwritten", "deleted"])
def test_a_restore_gives_exactly_the_backup_and_keeps_what_it_replaced(tmp_path, ending):
    db, backup = str(tmp_path / "service.db"), tmp_path / "backup.db"
    early = make_tables(db, 3)
    done(db, "backup", backup)
    with background_server(Settings(port=0, db=db)) as port, Api(f"127.0.0.1:{port}") as api:
        late = {api.create().table_id for _ in range(10)}
        assert "in use" in failed(db, "restore", backup)
        assert api.health() == "SERVING" and set(listed(db)) == early | late
        at_a_crash = files_in(tmp_path)
    if ending != "stopped":
        for name, content in at_a_crash.items():
            (tmp_path / name).write_bytes(content)
    if ending == "overwritten":
        Path(db).write_bytes(b"junk" * 5000)
    if ending == "deleted":
        os.remove(db)

    output = done(db, "restore", backup)
    assert [path.name for path in tmp_path.glob("service.db-*")] == []
    assert os.stat(db).st_mode & 0o777 == 0o600
    assert set(listed(db)) == early and "Damaged: 0" in done(db, "check")
    assert make_tables(db, 1) | early == set(listed(db))
    if ending in ("stopped", "crashed"):
        assert len(list(tmp_path.glob("*.replaced-*"))) == 1
        assert set(listed(output.rpartition(" is now ")[2].rstrip(".\n"))) == early | late


def test_restores_in_the_same_second_each_keep_their_file(sqlite, tmp_path):
    made = make_tables(sqlite, 1)
    for _ in range(3):
        done(sqlite, "restore", shutil.copy(SAMPLE, tmp_path))
    kept = [set(listed(path)) for path in sorted(tmp_path.glob("service.db.replaced-*"))]
    assert kept == [made, {SAMPLE_ID}, {SAMPLE_ID}]


def test_a_bad_backup_is_not_restored(sqlite, tmp_path):
    make_tables(sqlite, 1)
    whole = SAMPLE.read_bytes()
    bad = {"empty": b"", "cut": whole[:-5000], "torn": whole[:-4096] + b"\xff" * 4096}
    for name, content in (bad | {"newer": whole}).items():
        (tmp_path / name).write_bytes(content)
    query(str(tmp_path / "newer"), "UPDATE tienlen_meta SET value = '99' WHERE name = 'schema'")
    with closing(sqlite3.connect(tmp_path / "recipes")) as other:
        other.execute("CREATE TABLE recipes (name)")
    before = files_in(tmp_path)
    for name in (*bad, "newer", "recipes", "missing", "service.db"):
        assert name in failed(sqlite, "restore", tmp_path / name)
    assert "another program" in failed(tmp_path / "recipes", "restore", sqlite)
    assert files_in(tmp_path) == before


@pytest.mark.slow
@pytest.mark.parametrize("verb", ["backup", "restore"])
def test_for_postgres_they_name_its_own_tools(cluster, tmp_path, verb):
    db = cluster.new_database().replace("@", ":hunter2@")
    message = failed(db, verb, tmp_path / "copy")
    assert "pg_dump" in message and "hunter2" not in message and not files_in(tmp_path)


@pytest.mark.slow
def test_a_role_that_cannot_create_serves_once_another_has_migrated(serve, cluster, tmp_path):
    db = cluster.new_database()
    schema, limited = db.rpartition("%3D")[2], db.replace("tienlen@", "limited@")
    load_sample(SAMPLE, db, tmp_path)
    query(db, f"CREATE ROLE limited LOGIN; GRANT USAGE ON SCHEMA {schema} TO limited")
    query(db, f"GRANT SELECT ON ALL TABLES IN SCHEMA {schema} TO limited")
    assert "Damaged: 0" in done(limited, "check")
    query(db, f"GRANT INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA {schema} TO limited")
    assert "tienlen db migrate" in failed(limited, "migrate")
    done(db, "migrate")
    serve(limited).create().finish_deal()


def test_a_new_database_is_reported_with_its_full_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert f"no database at {tmp_path / 'typo.db'}, so" in done("typo.db", "migrate")
    assert "no database" not in done("typo.db", "migrate")
    assert f"no database at {tmp_path / 'slip.db'}, so" in done("slip.db", "restore", "typo.db")
    assert "no database" not in done("slip.db", "restore", "typo.db")


# Mounts a small disk, which only this process sees, and fills its blocks and perhaps its inodes.
ON_A_FULL_DISK = """
mount -t tmpfs -o size=2m,nr_inodes=20 small disk && cp files/* disk || exit
cat /dev/zero > disk/filler 2> /dev/null
[ "$1" = blocks ] || touch disk/{1..20} 2> /dev/null
shift
set -e
for words in check "export $TABLE" "backup copy.db"; do "$@" db $words --db disk/service.db; done
for file in files/*; do cmp "$file" "disk/${file#*/}"; done
! "$@" db backup disk/copy.db --db disk/service.db
"""


@pytest.mark.slow
@pytest.mark.parametrize("lacking", ["blocks", "inodes"])
@pytest.mark.parametrize("ending", ["stopped", "crashed"])
def test_a_database_on_a_full_disk_can_be_read(sqlite, tmp_path, ending, lacking):
    for name in ("disk", "files"):
        (tmp_path / name).mkdir()
    with background_server(Settings(port=0, db=sqlite)) as port, Api(f"127.0.0.1:{port}") as api:
        table = api.create(humans=0, level="greedy", seed="42")
        record = table.call("GetRecord").text
        if ending == "crashed":
            for name in (sqlite, f"{sqlite}-wal"):
                shutil.copy(name, tmp_path / "files")
    if ending == "stopped":
        shutil.copy(sqlite, tmp_path / "files")
    command = [need("unshare"), "-rm", "bash", "-c", ON_A_FULL_DISK, "-", lacking, *TIENLEN]
    env = os.environ | {"TABLE": table.table_id}
    result = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert result.stdout.startswith("Checked 1 table. Damaged: 0.\n" + record)
    assert set(listed(tmp_path / "copy.db")) == {table.table_id}
    assert re.search("disk is full|No space left", result.stderr)
