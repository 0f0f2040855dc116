"""What a deployed server relies on: settings from the environment, and daily backups."""

import os
import time
from pathlib import Path

import pytest

from tests.cli.playing import run
from tests.service.http_api import fetch
from tests.service.players import Api
from tests.service.servers import ServerProcess, wait_until
from tests.service.test_db_commands import done, failed, listed, make_tables
from tests.support import spare_port
from tienlen_cli.commands.serve import serve
from tienlen_cli.files.daily_backups import daily_backups


@pytest.fixture
def db(tmp_path):
    make_tables(str(tmp_path / "service.db"), 1)
    return tmp_path / "service.db"


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def test_every_flag_has_a_variable_named_after_it():
    help_text = run("serve", "--help").stdout
    for option in serve.params:
        name = option.opts[0].replace("--", "tienlen-").replace("-", "_").upper()
        assert option.envvar == name and name in help_text


def test_a_flag_overrides_its_variable_and_an_empty_one_is_unset(monkeypatch):
    monkeypatch.setenv("TIENLEN_ALLOW_HOST", "A.example, b.example c.example,")
    monkeypatch.setenv("TIENLEN_WORKERS", "5")
    monkeypatch.setenv("TIENLEN_MAX_RATE", "0,5")
    monkeypatch.setenv("TIENLEN_PORT", "")
    given = serve.make_context("serve", ["--workers", "1"]).params
    assert given["allow_hosts"] == ("a.example", "b.example", "c.example")
    assert (given["workers"], given["max_rate"], given["port"]) == (1, 0.5, 50051)


def test_a_bad_variable_is_named(monkeypatch):
    monkeypatch.setenv("TIENLEN_HTTP_PORT", "eighty")
    result = run("serve")
    assert result.exit_code == 2 and "TIENLEN_HTTP_PORT" in result.stderr


def test_a_server_backs_up_as_it_starts_and_still_stops_cleanly(db, tmp_path):
    folder, port = tmp_path / "new" / "backups", spare_port()
    env = os.environ | {"TIENLEN_BACKUP_FOLDER": str(folder), "TIENLEN_HTTP_PORT": str(port)}
    with ServerProcess(db, env=env) as server:
        [made] = wait_until(lambda: server.logged("backed_up"))
        assert listed(made["file"]) == listed(db) and fetch(port, "/healthz").status == 200
        with Api(server.address) as api:
            api.create()
        assert server.terminate() == 0
    assert [path.name for path in tmp_path.glob("service.db*")] == ["service.db"]
    assert folder.stat().st_mode & 0o777 == 0o700


def test_one_backup_is_made_each_day_and_the_latest_are_kept(db, tmp_path, monkeypatch):
    folder, gmtime = tmp_path / "backups", time.gmtime
    folder.mkdir()
    others = ["other-19700101-000000.db", "service-mine.db"]
    for name in others:
        (folder / name).touch()
    for hours in (0, 12, 24, 25, 48, 72, 73):
        monkeypatch.setattr(time, "gmtime", lambda hours=hours: gmtime(hours * 3600))
        with daily_backups(db, folder, keep=3):
            pass
    kept = [f"service-1970010{day}-000000.db" for day in (2, 3, 4)]
    assert names_in(folder) == sorted(kept + others)


def test_a_failed_backup_deletes_nothing_and_is_tried_again(db, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr("tienlen_cli.files.daily_backups.CHECK_SECONDS", 0.02)
    folder, whole = tmp_path / "backups", db.read_bytes()
    folder.mkdir()
    (old := folder / "service-20000101-000000.db").touch()
    db.write_bytes(whole[:-4096] + b"\xff" * 4096)
    with daily_backups(db, folder, keep=1):
        wait_until(lambda: "backup_failed" in caplog.messages)
        assert old.exists()
        db.write_bytes(whole)
        wait_until(lambda: not old.exists())
    [name] = names_in(folder)
    assert listed(folder / name) == listed(db)


def test_a_backup_dated_in_the_future_never_displaces_the_new_one(db, tmp_path):
    folder = tmp_path / "backups"
    folder.mkdir()
    (folder / "service-29990101-000000.db").touch()
    made = Path(done(db, "backup", folder, "--keep", 1).rpartition(" to ")[2].rstrip(".\n"))
    assert names_in(folder) == [made.name] and listed(made) == listed(db)
    assert "exists" in failed(db, "backup", made, "--keep", 1)


@pytest.mark.slow
def test_daily_backups_of_postgres_are_refused():
    result = run("serve", "--db", "postgresql://127.0.0.1:1/x", "--backup-folder", "backups")
    assert result.exit_code == 2 and "pg_dump" in result.stderr
