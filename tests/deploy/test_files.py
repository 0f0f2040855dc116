"""The unit, the compose file and the scripts, as their own tools read them."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.deploy.shipped import DEPLOY, run, variables_in
from tests.support import ROOT, need
from tienlen_cli.commands.serve import serve


def test_every_shipped_setting_is_one_that_serve_reads():
    known = {option.envvar for option in serve.params} | {"TIENLEN_HOME"}
    text = "".join(path.read_text() for path in DEPLOY.iterdir())
    assert {"TIENLEN_MEMBERS_ONLY"} < set(re.findall("TIENLEN_[A-Z_]+", text)) <= known


def test_the_example_settings_are_valid(monkeypatch):
    examples = re.findall("^#(TIENLEN_.*)=(.*)", (DEPLOY / "settings.env").read_text(), re.M)
    for name, value in [*variables_in(DEPLOY / "defaults.env").items(), *examples]:
        monkeypatch.setenv(name, value)
    assert examples and serve.make_context("serve", []).params["members_only"] is True


@pytest.mark.slow
def test_systemd_accepts_the_units(tmp_path):
    unit = (DEPLOY / "tienlen.service").read_text()
    (tmp_path / "tienlen.service").write_text(  # it checks that the program exists
        unit.replace("/opt/tienlen/current/bin/tienlen", sys.executable)
    )
    (tmp_path / "caddy.service.d").mkdir()
    shutil.copy(DEPLOY / "caddy.conf", tmp_path / "caddy.service.d")
    shutil.copy("/lib/systemd/system/caddy.service", tmp_path)
    command = [need("systemd-analyze"), "verify", *tmp_path.glob("*.service")]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout + done.stderr) == (0, "")  # a misspelt key only warns


@pytest.mark.slow
def test_systemd_rates_the_unit_as_hardened():
    """On its scale, 0 is the safest and a unit with no settings has 96."""
    unit = DEPLOY / "tienlen.service"
    run(need("systemd-analyze"), "security", "--offline=yes", "--threshold=15", unit)


@pytest.mark.slow
def test_compose_gives_both_containers_the_settings(tmp_path):
    (tmp_path / "etc/tienlen").mkdir(parents=True)
    settings = "TIENLEN_ALLOW_HOST=cards.example.org\nTIENLEN_MEMBERS_ONLY=false\n"
    (tmp_path / "etc/tienlen/settings.env").write_text(settings)
    command = [need("docker-compose"), "--file", DEPLOY / "compose.yaml", "config", "--format=json"]
    config = json.loads(run(*command, env=os.environ | {"DESTDIR": str(tmp_path)}))
    expected = variables_in(DEPLOY / "defaults.env")
    expected |= variables_in(tmp_path / "etc/tienlen/settings.env")
    server, caddy = config["services"]["tienlen"], config["services"]["caddy"]
    assert server["environment"] == caddy["environment"] == expected
    assert server["network_mode"] == caddy["network_mode"] == "host"
    assert server["build"]["context"] == str(ROOT)
    assert (ROOT / server["build"]["dockerfile"]).exists()
    assert caddy["volumes"][0]["source"] == str(DEPLOY / "Caddyfile")
    [volume] = server["volumes"]
    assert (config["volumes"][volume["source"]]["name"], volume["target"]) == (
        "tienlen_data",
        "/data",
    )


@pytest.mark.slow
def test_the_scripts_pass_shellcheck():
    run(need("shellcheck"), "--check-sourced", "--external-sources", DEPLOY / "deploy.sh", cwd=ROOT)
    run(
        "shellcheck", "--exclude=SC2154", DEPLOY / "with-systemd.sh"
    )  # deploy.sh sets its variables
