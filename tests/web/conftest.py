from contextlib import ExitStack

import pytest

from tests.web.browser import Visitor, WebServer, chromium


# Not for the whole session: while Playwright runs, no other test could start an event loop.
@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with WebServer(tmp_path_factory.mktemp("web") / "service.db") as server:
        yield server


@pytest.fixture
def visit(browser, server):
    """Makes visitors. A fault in the page's scripts, or a breach of its policy, fails the test."""
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(Visitor(browser, server, **options))
