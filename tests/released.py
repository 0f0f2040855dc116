"""Each release, unpacked from git, so that tests and benchmarks can run it beside this code."""

import atexit
import os
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

from tests.support import ROOT, absent, need

RELEASES = {"1.0.0": "5285cbc", "1.1.0": "6323520"}
LATEST = list(RELEASES)[-1]


@cache
def released_tree(version):
    """A temporary folder that holds the release's files."""
    command = [need("git"), "archive", RELEASES[version]]
    archive = subprocess.run(command, cwd=ROOT, capture_output=True)
    if archive.returncode:
        absent(f"the git history of version {version}")
    folder = Path(tempfile.mkdtemp(prefix="tienlen-release-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    subprocess.run([need("tar"), "x"], cwd=folder, input=archive.stdout, check=True)
    return folder


def released_env(version):
    """The environment in which Python, and so `support.TIENLEN`, imports the release."""
    tree = released_tree(version)
    folders = os.pathsep.join(map(str, [tree, tree / "cli", tree / "service"]))
    # Without PYTHONSAFEPATH, `python -m` would find this checkout in the working folder first.
    return os.environ | {"PYTHONPATH": folders, "PYTHONSAFEPATH": "1"}
