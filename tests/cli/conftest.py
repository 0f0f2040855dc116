from contextlib import ExitStack, contextmanager

import pytest

from tests.cli.playing import running
from tienlen_service.server import background_server
from tienlen_service.settings import Settings


@pytest.fixture
def server(tmp_path):
    with background_server(Settings(port=0, db=str(tmp_path / "tables.db"))) as port:
        yield f"127.0.0.1:{port}"


@pytest.fixture
def page(tmp_path):
    """The address of a server's page."""
    found = []
    with background_server(
        Settings(port=0, http_port=0, db=str(tmp_path / "page.db")), found.append
    ):
        yield found[0].web_url()


@pytest.fixture
def start():
    with ExitStack() as exits:
        yield lambda *arguments: exits.enter_context(running(*arguments))


@pytest.fixture
def elsewhere(tmp_path, monkeypatch):
    """Within it, commands run as on a second machine."""

    @contextmanager
    def other_home():
        with monkeypatch.context() as patch:
            patch.setenv("TIENLEN_HOME", str(tmp_path / "elsewhere"))
            yield

    return other_home
