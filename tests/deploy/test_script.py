"""deploy.sh, in a clone of its own, with stand-ins for Docker, systemd, apt and curl."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.deploy.shipped import DEPLOY, DOMAIN, run, variables_in
from tests.service.test_db_commands import listed, make_tables
from tests.support import need

STAND_INS = "apt-cache apt-get curl id journalctl python3 runuser sleep ss systemctl useradd"
HARMLESS = "bash cat chmod dirname env find git grep install ln mkdir mktemp realpath rm sed sort"
HARMLESS += " stat tail tr"
START = {"": " up ", "--systemd": "systemctl restart"}
BUILD = {"": " build ", "--systemd": "pip install"}

slow = pytest.mark.slow
each_method = pytest.mark.parametrize("method", ["", "--systemd"], ids=["docker", "systemd"])


class Machine:
    """Only the programs listed above are on its path, so the script cannot reach the real ones."""

    def __init__(self, root):
        self.root, self.upstream, programs = root, root / "upstream", root / "bin"
        self.settings = root / "etc/tienlen/settings.env"
        self.data = root / "var/lib/tienlen"
        self.db = str(self.data / "service.db")
        programs.mkdir()
        for name in STAND_INS.split():
            (programs / name).symlink_to(Path(__file__).with_name("stand_in.sh"))
        for name in HARMLESS.split():
            (programs / name).symlink_to(need(name))
        shutil.copytree(DEPLOY, self.upstream / "service/deploy")
        run("git", "init", self.upstream)
        self.commit()
        run("git", "clone", self.upstream, root / "my clone")
        self._env = {"PATH": programs, "DESTDIR": root, "LANG": "C.UTF-8", "HOME": root}
        self._env["TIENLEN"] = Path(sys.executable).with_name("tienlen")

    def commit(self):
        author = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        run("git", "add", ".", cwd=self.upstream)
        run("git", *author, "commit", "--message=Change", cwd=self.upstream)

    def deploy(self, *words, status=0, **env):
        (self.root / "calls").write_text("")
        command = [self.root / "my clone/service/deploy/deploy.sh", *filter(None, words)]
        done = subprocess.run(command, env=self._env | env, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        self.calls = (self.root / "calls").read_text()
        return done

    def called_in_order(self, *parts):
        places = [self.calls.index(part) for part in parts]
        return places == sorted(places)


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


@each_method
def test_one_command_ends_with_the_clubs_link(machine, method):
    done = machine.deploy("install", f"https://{DOMAIN.title()}/", method)
    assert done.stdout.splitlines()[-1].startswith(f"https://{DOMAIN}/#invite=")
    steps = "apt-get install", BUILD[method], START[method], f"https://{DOMAIN}/healthz"
    assert machine.called_in_order(*steps)
    assert variables_in(machine.settings) == {
        "TIENLEN_ALLOW_HOST": DOMAIN,
        "TIENLEN_MEMBERS_ONLY": "true",
    }


@pytest.mark.parametrize(
    "words",
    [
        *([], ["instal", DOMAIN], ["install"], ["install", DOMAIN, DOMAIN], ["restore"]),
        *(["install", DOMAIN, "--opne"], ["upgrade", "now"], ["install", "192.0.2.1"]),
        *(["install", name] for name in ("cards", "a.org:443", "a b.org", "tiếnlên.vn", "a.org/b")),
    ],
    ids=" ".join,
)
def test_wrong_usage_changes_nothing(machine, words):
    assert machine.deploy(*words, status=2).stderr
    assert machine.calls in ("", "id -u\n") and not (machine.root / "etc").exists()


def test_what_stands_in_the_way_is_named_before_anything_changes(machine):
    assert "sudo" in machine.deploy("install", DOMAIN, status=1, USER_ID="1000").stderr
    assert "--own-proxy" in machine.deploy("install", DOMAIN, status=1, LISTENING="*:80").stderr
    assert "install DOMAIN" in machine.deploy("upgrade", status=1).stderr
    assert "apt-get" not in machine.calls and not (machine.root / "etc").exists()


@slow
@pytest.mark.parametrize(
    ("failing", "advice", "method"),
    [
        ("compose version", "--systemd", "--systemd"),
        ("curl.*http://", "did not start", ""),
        ("curl.*https://", "ports 80 and 443", ""),
    ],
)
def test_a_failed_install_says_why_and_can_be_run_again(machine, failing, advice, method):
    failed = machine.deploy("install", DOMAIN, status=1, FAILING=failing)
    assert advice in failed.stderr and "#invite" not in failed.stdout
    assert "#invite" in machine.deploy("install", DOMAIN, method, LISTENING="*:80").stdout


@slow
def test_installing_again_changes_only_what_it_is_told_to(machine):
    machine.deploy("install", DOMAIN, "--open")
    machine.settings.write_text(machine.settings.read_text() + "TIENLEN_HTTP_PORT=8181")
    machine.deploy("install", f"new.{DOMAIN}")
    assert "apt-get" not in machine.calls and "127.0.0.1:8181/healthz" in machine.calls
    assert machine.called_in_order("db backup", " build ")
    expected = {"TIENLEN_ALLOW_HOST": f"new.{DOMAIN}", "TIENLEN_HTTP_PORT": "8181"}
    assert variables_in(machine.settings) == expected | {"TIENLEN_MEMBERS_ONLY": "false"}
    machine.deploy("install", f"new.{DOMAIN}", "--members-only")
    assert variables_in(machine.settings) == expected | {"TIENLEN_MEMBERS_ONLY": "true"}
    for option in ("--systemd", "--own-proxy"):
        assert "move its data" in machine.deploy("install", DOMAIN, option, status=1).stderr


@slow
@each_method
def test_with_its_own_proxy_a_machine_gets_no_caddy(machine, method):
    machine.deploy("install", DOMAIN, "--own-proxy", method, LISTENING="*:443")
    assert "caddy" not in machine.calls.replace(str(machine.root), "")
    assert not list(machine.root.glob("etc/systemd/system/caddy*"))


@slow
@each_method
def test_an_upgrade_takes_a_backup_first_and_a_failure_leaves_the_server_running(machine, method):
    machine.deploy("install", DOMAIN, method)
    tables = make_tables(machine.db, 2)
    with open(machine.upstream / "service/deploy/deploy.sh", "a") as script:
        script.write("echo the new script ran\n")
    machine.commit()
    machine.deploy("upgrade", status=1, FAILING="db backup")
    assert "pull" not in machine.calls
    machine.deploy("upgrade", status=1, FAILING=BUILD[method])
    assert START[method] not in machine.calls and " stop" not in machine.calls
    run("git", "reset", "--hard", "HEAD^", cwd=machine.root / "my clone")
    assert "the new script ran" in machine.deploy("upgrade").stdout
    assert machine.called_in_order("db backup", "pull --ff-only", BUILD[method], START[method])
    assert set(listed(max(machine.data.glob("backups/on-demand/*")))) == tables
    assert len(list(machine.root.glob("opt/tienlen/build-*"))) == bool(method)


@slow
@each_method
def test_a_listed_backup_is_restored_and_a_bad_one_changes_nothing(machine, method):
    machine.deploy("install", DOMAIN, method)
    early = make_tables(machine.db, 1)
    backup = machine.deploy("backup").stdout.splitlines()[-1]
    late = make_tables(machine.db, 1)
    assert "no file" in machine.deploy("restore", "missing.db", status=1).stderr
    (machine.root / "live.db").write_bytes(Path(backup).read_bytes())
    (machine.root / "live.db-wal").write_text("its latest moves")
    assert "db backup" in machine.deploy("restore", machine.root / "live.db", status=1).stderr
    assert "as it was" in machine.deploy("restore", machine.settings, status=1).stderr
    assert machine.called_in_order(" stop", START[method])
    assert set(listed(machine.db)) == early | late
    machine.deploy("restore", backup)
    assert machine.called_in_order(" stop", "db restore", START[method])
    assert set(listed(machine.db)) == early and not (machine.data / "restoring.db").exists()
    assert "Checked 1 table." in machine.deploy("db", "check").stdout
    assert machine.deploy("link").stdout.splitlines()[-1].startswith(f"https://{DOMAIN}/#invite=")
