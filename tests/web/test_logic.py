"""The page's unit tests, which need only Node."""

import subprocess

from tests.support import ROOT, need


def test_the_pages_unit_tests_pass():
    command = [need("npm"), "test", "--silent"]
    done = subprocess.run(command, cwd=ROOT / "service", capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
