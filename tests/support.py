"""What tests in several folders share."""

import os
import shutil
import socket
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from tienlen.rules import HOUSE_RULES, Rules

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


def every_mix():
    """Every allowed mix of house rules, the standard game first."""
    mixes = (
        {name for name, flag in HOUSE_RULES.items() if flags & flag}
        for flags in range(1 << len(HOUSE_RULES))
    )
    return [Rules(names) for names in mixes if not names >= {"two-players", "three-players"}]


def spare_port():
    """One that can be bound again after a restart: no outgoing connection is given one so low."""
    for port in range(20000 + int.from_bytes(os.urandom(2)) % 10000, 32000):
        with socket.socket() as trial:
            try:
                trial.bind(("127.0.0.1", port))
            except OSError:
                continue
            return port
    raise AssertionError("no spare port")
