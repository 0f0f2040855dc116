from contextlib import ExitStack

import pytest

from tests.service.players import Api
from tests.service.servers import Cluster, ServerProcess
from tienlen import Deal, make_bot
from tienlen_service.server import background_server
from tienlen_service.settings import Limits, Settings


@pytest.fixture(scope="session")
def cluster():
    with Cluster() as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.slow)])
def db(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return str(tmp_path / "service.db")
    return request.getfixturevalue("cluster").new_database()


@pytest.fixture
def sqlite(tmp_path):
    """For what has nothing to do with the store."""
    return str(tmp_path / "service.db")


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def serve(stack):
    """Starts a server in this process, on a real socket, and returns a connection to it."""

    def start(db, **limits):
        port = stack.enter_context(
            background_server(Settings(port=0, db=db, limits=Limits(**limits)))
        )
        return stack.enter_context(Api(f"127.0.0.1:{port}"))

    return start


@pytest.fixture
def spawn(stack):
    """Starts `tienlen serve`, and returns the process and a connection to it."""

    def start(db, *flags):
        server = stack.enter_context(ServerProcess(db, *flags))
        return server, stack.enter_context(Api(server.address))

    return start


@pytest.fixture
def api(serve, db):
    return serve(db)


@pytest.fixture(scope="module")
def shared_api(tmp_path_factory):
    """One server for a module's many small cases."""
    settings = Settings(port=0, db=str(tmp_path_factory.mktemp("shared") / "service.db"))
    with background_server(settings) as port, Api(f"127.0.0.1:{port}") as api:
        yield api


@pytest.fixture(scope="session")
def expert():
    """Compiles it, if need be, so that a server's workers find it in the cache."""
    bot = make_bot("expert")
    bot.choose(Deal.from_seed(42).view(0))
    return bot
