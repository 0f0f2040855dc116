"""What tests in several folders share."""

import os
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
TIENLEN = [sys.executable, "-m", "tienlen_cli"]


def absent(what):
    """Skips the test, except in CI, which must have everything."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}, which is not installed")


def need(program):
    """The path of a program that the test cannot do without."""
    return shutil.which(program) or absent(program)


def need_module(name):
    if find_spec(name) is None:
        absent(f"the Python package {name}")
