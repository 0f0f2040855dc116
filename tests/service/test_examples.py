"""Each client in service/examples/ plays a whole deal."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.service.http_api import listening
from tests.service.servers import query
from tests.support import ROOT, need
from tienlen.script import read_script

EXAMPLES = ROOT / "service/examples"


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def stored_deal(db):
    [(script,)] = query(db, "SELECT script FROM tienlen_deals")
    return read_script(script).deal


def assert_told_the_result(output, db):
    deal = stored_deal(db)
    assert output.splitlines()[-1] == f"place {deal.places[0]}, coins {deal.net[0]}"


@pytest.mark.parametrize("name", ["client.py", "node/client.js", "typescript/client.ts"])
def test_a_client_is_under_60_lines(name):
    assert len((EXAMPLES / name).read_text(encoding="utf-8").splitlines()) < 60


def test_python(serve, sqlite):
    assert_told_the_result(
        run(sys.executable, EXAMPLES / "client.py", serve(sqlite).address), sqlite
    )


@pytest.mark.slow
def test_node(serve, sqlite, tmp_path):
    shutil.copytree(ROOT / "proto", tmp_path / "proto")
    folder = shutil.copytree(EXAMPLES / "node", tmp_path / "service/examples/node")
    run(need("npm"), "install", "--ignore-scripts", "--no-audit", "--no-fund", cwd=folder)
    assert_told_the_result(run(need("node"), folder / "client.js", serve(sqlite).address), sqlite)


@pytest.mark.slow
def test_grpcurl(serve, sqlite):
    need("grpcurl")
    output = run("sh", EXAMPLES / "grpcurl.sh", serve(sqlite).address)
    assert re.search(r'"reason":\s*"leader_cannot_pass"', output)
    recorded = read_script(output[output.index("tienlen 1") :]).deal
    assert recorded.is_over and recorded.history == stored_deal(sqlite).history


@pytest.fixture(scope="module")
def typescript_client(tmp_path_factory):
    """Generated from the proto, and compiled with its types checked."""
    root = tmp_path_factory.mktemp("typescript")
    shutil.copytree(ROOT / "proto", root / "proto")
    made = shutil.ignore_patterns("node_modules", "build", "dist")
    folder = root / "service/examples/typescript"
    shutil.copytree(EXAMPLES / "typescript", folder, ignore=made)
    run(need("npm"), "install", "--ignore-scripts", "--no-audit", "--no-fund", cwd=folder)
    run("npm", "run", "build", cwd=folder)
    return folder / "dist/client.js"


@pytest.mark.slow
@pytest.mark.parametrize("protocol", ["connect", "grpc-web"])
def test_typescript(typescript_client, sqlite, protocol):
    with listening(sqlite) as server:
        output = run(need("node"), typescript_client, server.web_url(), protocol, "vi")
    assert output.startswith("[not_found] không ") and "\nVán 1\n" in output
    assert_told_the_result(output, sqlite)


@pytest.mark.slow
def test_curl(sqlite):
    need("curl")
    with listening(sqlite) as server:
        output = run("sh", EXAMPLES / "curl.sh", server.web_url())
    assert '"reason": "leader_cannot_pass"' in output and "\nYou: 3♠" in output
    recorded = read_script(output[output.index("tienlen 1") :]).deal
    assert recorded.is_over and recorded.history == stored_deal(sqlite).history
