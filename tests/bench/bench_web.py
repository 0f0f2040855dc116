"""The HTTP port: the weight of the page, and Connect's speed beside gRPC's.

`python -m tests.bench.bench_web [--rounds N] [--seconds S]`
"""

import argparse
import asyncio
import tempfile

from connectrpc.client import ConnectClient
from connectrpc.compat import google_protobuf_binary_codec
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from google.protobuf.message_factory import GetMessageClass

from tests.bench.bench_service import IN_FLIGHT, connect, line, per_second, seated
from tests.bench.measure import paired, report
from tests.service.http_api import SERVICE
from tests.service.servers import ServerProcess
from tests.support import spare_port
from tests.web.weight import MOST_KB, all_files, first_game_files, kilobytes
from tienlen.v1.game_service_pb2_grpc import GameServiceStub


class ConnectStub:
    """Connect's own client in the shape of gRPC's stub: binary and, like gRPC, uncompressed."""

    def __init__(self, url):
        self._client = ConnectClient(
            url, codec=google_protobuf_binary_codec(), accept_compression=[], send_compression=None
        )
        for method in SERVICE.methods:
            setattr(self, method.name, self._caller(method))

    def _caller(self, method):
        info = MethodInfo(
            name=method.name,
            service_name=SERVICE.full_name,
            input=GetMessageClass(method.input_type),
            output=GetMessageClass(method.output_type),
            idempotency_level=IdempotencyLevel.UNKNOWN,
            stream_type=StreamType.UNARY,
        )
        return lambda request, metadata=(): self._client.execute_unary(
            request=request, method=info, headers=dict(metadata)
        )


def weight(port):
    first, whole = (kilobytes(port, paths) for paths in (first_game_files(), all_files()))
    figure = f"{first:.1f} KB of {whole:.1f} KB"
    line("the page's files for a first game, compressed", figure, f"under {MOST_KB} KB")


def speed(server, port, rounds, seconds):
    async def plays(stub):
        players = await seated(stub, IN_FLIGHT)
        return await per_second([player.play for player in players], seconds)

    async def over_connect():
        return await plays(ConnectStub(f"http://127.0.0.1:{port}"))

    async def over_grpc():
        async with connect(server) as channel:
            return await plays(GameServiceStub(channel))

    with asyncio.Runner() as runner:
        both = (lambda: runner.run(over_connect()), lambda: runner.run(over_grpc()))
        paired(*both, 2)  # fills the planner's caches
        ours, theirs, ratios = paired(*both, rounds)
    report(f"durable Play over Connect, binary, {IN_FLIGHT} in flight", ours, "calls/s")
    report("the same over gRPC", theirs, "calls/s")
    report("Connect as a share of gRPC", [100 * ratio for ratio in ratios], "%", "70%")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--seconds", type=float, default=2.5)
    options, port = parser.parse_args(), spare_port()
    # Not in the system's temporary folder, which may be memory, where fsync is free.
    with (
        tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as folder,
        ServerProcess(f"{folder}/service.db", "--http-port", port) as server,
    ):
        speed(server, port, options.rounds, options.seconds)
        weight(port)


if __name__ == "__main__":
    main()
