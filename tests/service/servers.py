"""Real server processes, and a PostgreSQL cluster of the tests' own. All on loopback."""

import glob
import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.support import TIENLEN, absent, need_module, spare_port

PATIENCE = 60
EXPERT_PATIENCE = 300  # its first use on a machine compiles

# `subprocess.run(user=…)` would fork this process, and gRPC's threads can crash the child.
AS_NOBODY = """
import os, pwd, sys
os.setuid(pwd.getpwnam("nobody").pw_uid)
os.execv(sys.argv[1], sys.argv[1:])
"""


def wait_until(condition, what="the condition", patience=PATIENCE):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + patience
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return value


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


class ServerProcess:
    """`tienlen serve`, which comes back on the same port. Use it in a `with`."""

    def __init__(self, db, *flags, command=(*TIENLEN, "serve"), env=None, port=None):
        self.port = port or spare_port()
        self.address = f"127.0.0.1:{self.port}"
        self.command = [*command, "--port", str(self.port), "--db", str(db), *map(str, flags)]
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self.process, self._env = None, env

    def start(self):
        self.process = subprocess.Popen(
            self.command, stdout=subprocess.PIPE, stderr=self._log, text=True, env=self._env
        )
        with self.process.stdout as output:
            assert output.readline() == f"listening on {self.address}\n", self.log_text()
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def terminate(self, number=signal.SIGTERM):
        self.process.send_signal(number)
        return self.process.wait(PATIENCE)

    def log_text(self):
        # Without seeking, since the server writes at the same file position.
        return os.pread(self._log.fileno(), 1 << 24, 0).decode()

    def logged(self, event):
        lines = (json.loads(line) for line in self.log_text().splitlines())
        return [line for line in lines if line["event"] == event]

    def worker(self):
        """The id of the server's one worker process."""
        children = Path(f"/proc/{self.process.pid}/task").glob("*/children")
        ids = [int(one) for path in children for one in path.read_text().split()]
        [found] = [one for one in ids if b"spawn_main" in Path(f"/proc/{one}/cmdline").read_bytes()]
        return found

    def megabytes(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmRSS:")[2].split()[0]) * 1024 / 1e6

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *raised):
        self.kill()
        self._log.close()


class Cluster:
    """PostgreSQL in a temporary folder. Use it in a `with`."""

    def __init__(self):
        need_module("psycopg")
        debian = sorted(glob.glob("/usr/lib/postgresql/*/bin/pg_ctl"))
        pg_ctl = debian[-1] if debian else shutil.which("pg_ctl") or absent("PostgreSQL")
        self._bin = Path(pg_ctl).parent
        self._user = "nobody" if os.geteuid() == 0 else None  # it will not run as root
        self._folder = tempfile.mkdtemp(prefix="tienlen-postgres-")
        self._databases = 0
        self.port = spare_port()

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        options += " -c fsync=off"  # the tests kill processes, and never the machine
        self._run("pg_ctl", "-w", "-l", f"{self._folder}/log", "-o", options, "start")

    def crash(self):
        self._run("pg_ctl", "-w", "-m", "immediate", "stop")

    def new_database(self):
        """A schema of its own, which is far quicker to make and to delete than a database."""
        self._databases += 1
        query(self.url("postgres"), f"CREATE SCHEMA test{self._databases}")
        return self.url("postgres") + f"?options=-csearch_path%3Dtest{self._databases}"

    def url(self, name):
        return f"postgresql://tienlen@127.0.0.1:{self.port}/{name}"

    def __enter__(self):
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run("initdb", "-U", "tienlen", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync")
        self.start()
        return self

    def __exit__(self, *raised):
        try:
            self.crash()
        finally:
            shutil.rmtree(self._folder)

    def _run(self, program, *arguments):
        command = [self._bin / program, "-D", f"{self._folder}/data", *arguments]
        if self._user:
            command = [sys.executable, "-ISc", AS_NOBODY, *command]
        done = subprocess.run(command, cwd=self._folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr


def query(db, sql):
    """Runs a statement on either kind of database, behind its server's back."""
    if db.startswith("postgresql://"):
        import psycopg

        connection = psycopg.connect(db, autocommit=True)
    else:
        connection = sqlite3.connect(db, isolation_level=None, timeout=PATIENCE)
    with closing(connection):
        cursor = connection.execute(sql)
        return cursor.fetchall() if cursor.description else []


def load_sample(sample, db, folder):
    """Fills an empty database of either kind from a frozen SQLite file, at that file's version."""
    if not db.startswith("postgresql://"):
        shutil.copy(sample, db)
        return
    import psycopg

    copy = str(shutil.copy(sample, folder))
    with psycopg.connect(db) as connection:
        schema = "SELECT type, name, sql FROM sqlite_master WHERE sql NOT NULL ORDER BY rowid"
        for kind, name, sql in query(copy, schema):
            connection.execute(sql.replace("BLOB", "BYTEA"))
            for row in query(copy, f"SELECT * FROM {name}") if kind == "table" else ():
                connection.execute(
                    f"INSERT INTO {name} VALUES ({','.join(['%s'] * len(row))})", row
                )
