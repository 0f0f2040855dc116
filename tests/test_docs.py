"""Runs the samples in the README and the docs.

Each `python` block runs. So does each `$` line of a `console` block, and the lines under it must
appear in its output, in order; `…` matches anything. A block with a `title` is saved as that file.
The commands of an `sh` block wait for people or name other machines, so they are only parsed.
"""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT, need_module
from tienlen_cli.main import tienlen

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r'^```(\w*)(?: title="([^"]+)")?\n(.*?)^```$', re.M | re.S)
COMPILES = re.compile(r"\$ .*tienlen (analyze|arena|hint)|\$ .*expert|tienlen\.review")


def pages():
    for page in PAGES:
        text = page.read_text(encoding="utf-8")
        if re.search("^```(python|console)", text, re.M):
            marks = [pytest.mark.slow] if COMPILES.search(text) else []
            yield pytest.param(page, id=page.name, marks=marks)


def run(command, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        command,
        shell=isinstance(command, str),
        cwd=folder,
        env=os.environ | {"PATH": path},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=600,
    )
    assert done.returncode == 0, f"{command}\n{done.stdout}"
    return done.stdout


def assert_shows(output, expected):
    lines = iter(output.splitlines())
    for line in filter(lambda line: line.strip(" …"), expected):
        pattern = ".*".join(map(re.escape, line.strip().split("…")))
        assert any(re.search(pattern, found) for found in lines), f"{line!r} is not in\n{output}"


@pytest.mark.parametrize("page", list(pages()))
def test_the_samples_run(page, tmp_path):
    for language, title, body in BLOCK.findall(page.read_text(encoding="utf-8")):
        if title:
            (tmp_path / title).write_text(body, encoding="utf-8")
        if language == "python":
            run([sys.executable, "-c", body], tmp_path)
        elif language == "console":
            for sample in re.split(r"^\$ ", body, flags=re.M)[1:]:
                command, *expected = sample.splitlines()
                assert_shows(run(command, tmp_path), expected)


@pytest.mark.slow
def test_the_api_sample_and_a_users_bot_pass_a_strict_type_check(tmp_path):
    need_module("mypy")
    blocks = BLOCK.findall((ROOT / "docs" / "python.md").read_text(encoding="utf-8"))
    [sample] = [body for _, _, body in blocks if "view.sample" in body]
    sample += """
class Mine:
    def choose(self, view: tienlen.View) -> list[str] | str:
        return list(bot.choose(view).cards) or "pass"

bots: list[tienlen.Bot] = [bot, Mine()]
"""
    run([sys.executable, "-m", "mypy", "--strict", "-c", sample], tmp_path)


def test_the_commands_that_cannot_be_run_are_well_formed():
    blocks = [block for page in PAGES for block in BLOCK.findall(page.read_text("utf-8"))]
    shell = "".join(body for language, _, body in blocks if language == "sh")
    lines = re.findall("^tienlen (.*)", shell, re.M)
    assert len(lines) > 10
    for line in lines:
        name, *arguments = shlex.split(line, comments=True)
        tienlen.get_command(None, name).make_context(name, arguments)


def anchors_in(page):
    headings = re.findall("^#+ (.*)", BLOCK.sub("", page.read_text(encoding="utf-8")), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    def exists(name, anchor):
        target = page.parent / name if name else page
        return target.exists() and (not anchor or anchor in anchors_in(target))

    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not exists(*link)] == []


def test_the_make_targets_named_exist():
    targets = re.findall(r"^([a-z-]+):.*##", (ROOT / "Makefile").read_text("utf-8"), re.M)
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert {"play", "test"} <= set(re.findall(r"(?:`|^)make ([a-z-]+)", text, re.M)) <= {*targets}
