import subprocess
from contextlib import ExitStack, contextmanager

import pytest

from tests.service.http_api import HttpApi
from tests.service.offline import Offline, OfflineClub
from tests.service.players import Api
from tests.service.servers import Cluster, ServerProcess
from tests.support import need
from tienlen import Deal, make_bot
from tienlen_service.server import background_server
from tienlen_service.settings import Club, Limits, Settings

# These drive other programs, or the store alone, so a second transport would add nothing.
GRPC_ONLY = {
    "test_server_games",
    "test_damage",
    "test_db_commands",
    "test_libraries",
    "test_released_databases",
    "test_examples",
    "test_migrations",
    "test_remote_table",
    "test_serve",
}
# Only gRPC has these two services.
GRPC_ONLY.add("test_health_and_reflection_are_slowed_and_not_refused")
GRPC_ONLY.add("test_a_client_has_only_so_many_health_and_reflection_streams")
# This one narrows a window that only HTTP/2 has.
GRPC_ONLY.add("test_a_reader_that_has_stopped_holds_nobody_up_and_misses_nothing")


def pytest_generate_tests(metafunc):
    """Runs each quick test that has a server in this process again over HTTP, as a slow test."""
    if "transport" in metafunc.fixturenames:
        test, transports = metafunc.definition, ["grpc"]
        if not ({test.path.stem, test.name} & GRPC_ONLY or test.get_closest_marker("slow")):
            transports.append(pytest.param("http", marks=pytest.mark.slow))
        metafunc.parametrize("transport", transports, scope="module")


def pytest_collection_modifyitems(items):
    """The transport and the store know nothing of each other, so one pairing is left out."""

    def is_needless(item):
        params = item.callspec.params if hasattr(item, "callspec") else {}
        return (params.get("transport"), params.get("db")) == ("http", "postgres")

    items[:] = [item for item in items if not is_needless(item)]


@contextmanager
def served(transport, **settings):
    """A server in this process, on real sockets, and a connection to it."""
    found, http_port = [], 0 if transport == "http" else None
    with (
        background_server(Settings(port=0, http_port=http_port, **settings), found.append),
        HttpApi(found[0]) if transport == "http" else Api(found[0].address) as api,
    ):
        yield api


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
def serve(stack, transport):
    """Starts a server in this process, on a real socket, and returns a connection to it."""

    def start(db, club=None, **limits):
        settings = {"db": db, "club": club or Club(), "limits": Limits(**limits)}
        return stack.enter_context(served(transport, **settings))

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
def shared_api(tmp_path_factory, transport):
    """One server for a module's many small cases."""
    with served(transport, db=str(tmp_path_factory.mktemp("shared") / "service.db")) as api:
        yield api


@pytest.fixture(scope="session")
def expert():
    """Compiles it, if need be, so that a server's workers find it in the cache."""
    bot = make_bot("expert")
    bot.choose(Deal.from_seed(42).view(0))
    return bot


@pytest.fixture
def certificates(tmp_path):
    for name in ("ours", "other"):
        command = f"req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name}"
        command += f" -addext subjectAltName=IP:127.0.0.1 -keyout {name}.key -out {name}.pem"
        subprocess.run(
            [need("openssl"), *command.split()], cwd=tmp_path, check=True, capture_output=True
        )
    return lambda name: str(tmp_path / name)


@pytest.fixture
def offline():
    with Offline() as api:
        yield api


@pytest.fixture
def club(db):
    with OfflineClub(db) as api:
        yield api
