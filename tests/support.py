"""What tests in several folders share."""

import asyncio
import os
import random
import shutil
import socket
import sys
import threading
from importlib.util import find_spec
from pathlib import Path

import pytest

from tienlen.rules import HOUSE_RULES, MAX_PRICE, PRESETS, PRICES, Rules, excluded_by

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


def random_rules(rng):
    """A few house rules and some prices, of which many are the lowest or the highest allowed."""
    names = []
    for name in rng.sample(list(HOUSE_RULES), rng.randint(0, 6)):
        if set(names).isdisjoint(excluded_by(name)):
            names.append(name)
    for name in rng.sample(list(PRICES), rng.choice([0, 3, len(PRICES)])):
        choices = [PRICES[name].lowest, MAX_PRICE, rng.randint(1, 100), rng.randint(1, 100)]
        names.append(f"{name}={rng.choice(choices)}")
    return Rules(names)


def every_mix():
    """Both games, each house rule alone, both extremes of price, and random mixes."""
    lowest = [f"{name}={price.lowest}" for name, price in PRICES.items()]
    highest = [f"{name}={MAX_PRICE}" for name in PRICES]
    every_liability = "northern bombs-anytime frozen-pays-all feeder-pays-all"
    rng = random.Random("mixes")
    plain = map(Rules, [*PRESETS, *HOUSE_RULES, every_liability, lowest, highest])
    return [*plain, *(random_rules(rng) for _ in range(32))]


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


def noted_sleeps(monkeypatch):
    """Skips and lists this thread's `asyncio.sleep`s. A server in another thread still sleeps."""
    noted, sleep, thread = [], asyncio.sleep, threading.current_thread()

    async def note(seconds):
        is_ours = threading.current_thread() is thread
        if is_ours:
            noted.append(seconds)
        await sleep(0 if is_ours else seconds)

    monkeypatch.setattr(asyncio, "sleep", note)
    return noted
