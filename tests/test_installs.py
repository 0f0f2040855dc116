"""Every way of installing gives the whole product, away from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.service.http_api import fetch, post
from tests.support import ROOT, need, need_module

pytestmark = pytest.mark.slow

UV = [sys.executable, "-m", "uv"]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=900, **options)
    assert done.returncode == 0, f"{command}\n{done.stdout}\n{done.stderr}"
    return done.stdout


def build(kind, folder):
    need_module("build")
    run(sys.executable, "-m", "build", f"--{kind}", "--outdir", folder / "dist", ROOT)
    (built,) = (folder / "dist").iterdir()
    return built


def install(source, folder):
    need_module("uv")
    run(*UV, "venv", "--python", sys.executable, folder / "env")
    run(*UV, "pip", "install", "--python", folder / "env", source)
    return folder / "env/bin/tienlen"


def from_wheel(folder):
    wheel = build("wheel", folder)
    names = zipfile.ZipFile(wheel).namelist()
    for package in ("tienlen", "tienlen_cli", "tienlen_service"):
        assert f"{package}/py.typed" in names
    return install(wheel, folder)


def from_sdist(folder):
    return install(build("sdist", folder), folder)


def from_git(folder):
    need("git")
    if not (ROOT / ".git").exists():
        pytest.skip("needs a git checkout")
    return install(f"git+{ROOT.as_uri()}", folder)


def with_pipx(folder):
    need_module("pipx")
    places = {f"PIPX_{name}": str(folder / name.lower()) for name in ("HOME", "BIN_DIR", "MAN_DIR")}
    wheel = build("wheel", folder)
    run(sys.executable, "-m", "pipx", "install", wheel, env=os.environ | places)
    return folder / "bin_dir/tienlen"


def play_a_deal(tienlen, folder):
    command = [tienlen, "play", "--level", "hard", "--seed", "42", "--deals", "1", "--json"]
    with subprocess.Popen(
        [*command, "--record", "game.txt"],
        cwd=folder,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as game:
        for event in map(json.loads, game.stdout):
            if event["type"] == "turn":
                print(" ".join(event["legal"][0]) or "pass", file=game.stdin, flush=True)
    assert game.returncode == 0
    return event


def assert_serves_the_page(port):
    page = ROOT / "service/tienlen_service/web"
    assert fetch(port).data == (page / "index.html").read_bytes()
    for path in filter(Path.is_file, page.rglob("*")):
        assert fetch(port, f"/{path.relative_to(page).as_posix()}").data == path.read_bytes()
    table = json.loads(post(port, "CreateTable", accept_language="vi").data)
    assert "Ván 1" in [event["text"] for event in table["events"]]


@pytest.fixture
def node_was_run(tmp_path, monkeypatch):
    """Hides Node behind programs that fail. Returns the file that they leave."""
    trace, folder = tmp_path / "node-was-run", tmp_path / "no-node"
    folder.mkdir()
    for name in ("node", "npm", "npx"):
        (folder / name).write_text(f"#!/bin/sh\n: > '{trace}'\nexit 127\n")
        (folder / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)
    return trace


@pytest.mark.parametrize("way", [from_wheel, from_sdist, from_git, with_pipx])
def test_an_install_plays_replays_analyzes_and_serves(way, tmp_path, node_was_run):
    tienlen = way(tmp_path)
    end = play_a_deal(tienlen, tmp_path)
    assert end["type"] == "deal_end"

    replayed = run(tienlen, "replay", "game.txt", "--json", cwd=tmp_path)
    assert json.loads(replayed.splitlines()[-1]) == end

    cache = {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    assert "coins" in run(tienlen, "analyze", "game.txt", cwd=tmp_path, env=os.environ | cache)
    assert list((tmp_path / "cache").rglob("*.nbc"))
    assert not [path for path in tmp_path.rglob("*.nbc") if "site-packages" in path.parts]

    assert "tứ quý" in run(tienlen, "rules", "--lang", "vi", cwd=tmp_path).lower()

    serve = [tienlen, "serve", "--port", "0", "--http-port", "0"]
    with subprocess.Popen(serve, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().removeprefix("listening on ").strip()
            assert_serves_the_page(int(server.stdout.readline().rpartition(":")[2]))
            remote = [tienlen, "play", "--server", address, "--seed", "42", "--json"]
            assert '"turn"' in run(*remote, input="", cwd=tmp_path)
        finally:
            server.terminate()
    assert server.returncode == 0
    assert not node_was_run.exists()


def test_make_play_sets_itself_up_in_a_fresh_copy(tmp_path):
    need("make")
    copy = tmp_path / "copy"
    skipped = shutil.ignore_patterns(".*", "build", "__pycache__", "node_modules")
    shutil.copytree(ROOT, copy, ignore=skipped)
    python = Path(sys.executable).resolve()
    env = {name: value for name, value in os.environ.items() if not name.startswith("MAKE")}
    flags = [f"PYTHON={python}", "ARGS=--seed 42 --json"]
    assert '"turn"' in run("make", "-s", "play", *flags, cwd=copy, input="", env=env)


@pytest.mark.parametrize(
    "platform",
    [
        "x86_64-unknown-linux-gnu",
        "aarch64-unknown-linux-gnu",
        "x86_64-apple-darwin",
        "aarch64-apple-darwin",
        "x86_64-pc-windows-msvc",
    ],
)
def test_what_pip_would_install_has_wheels(platform):
    """pip takes the newest release, wheel or not, so the second step may not fall back."""
    need_module("uv")
    resolve = [*UV, "pip", "compile", "--python-version", "3.11", "--python-platform", platform]
    newest = run(*resolve, ROOT / "pyproject.toml")
    run(*resolve, "--only-binary", ":all:", "-", input=newest)
