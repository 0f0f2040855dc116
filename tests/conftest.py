import os
import random
import signal

import pytest

from tests.released import RELEASES

# A run started in the background ignores Ctrl-C, and the programs under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
# Else every game and server under test would start a compiler of its own.
os.environ["TIENLEN_PRECOMPILE"] = "0"
# pexpect forks while a server runs here, and gRPC's fork handlers would crash or hang the child.
os.environ["GRPC_ENABLE_FORK_SUPPORT"] = "0"


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """Keeps every test away from the user's saves, settings and language."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("TIENLEN_HOME", str(home))
    monkeypatch.setenv("LANG", "C.UTF-8")
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "NO_COLOR", "FORCE_COLOR", "COLUMNS"):
        monkeypatch.delenv(name, raising=False)
    return home


@pytest.fixture(autouse=True)
def seeded_shuffles(request, monkeypatch):
    """A deal that a test gives no seed for is still the same in every run, within this process."""
    monkeypatch.setattr("tienlen.shuffle.urandom", random.Random(request.node.nodeid).randbytes)


@pytest.fixture(params=RELEASES)
def release(request):
    """Each released version in turn."""
    return request.param
