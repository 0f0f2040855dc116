"""The yardstick of `bench_service`: the same kind of server, which only sends a request back."""

import argparse

import grpc

from tienlen.v1.game_service_pb2 import PlayRequest
from tienlen_service.server import run_loop, tune_garbage_collector
from tienlen_service.settings import Limits
from tienlen_service.transports.grpc import grpc_server

METHOD = "/bench.Echo/Echo"


async def echo(request, context):
    return request


async def serve(port):
    handler = grpc.unary_unary_rpc_method_handler(
        echo, PlayRequest.FromString, PlayRequest.SerializeToString
    )
    server = grpc_server(Limits())
    server.add_generic_rpc_handlers(
        [grpc.method_handlers_generic_handler("bench.Echo", {"Echo": handler})]
    )
    server.add_insecure_port(f"127.0.0.1:{port}")
    await server.start()
    tune_garbage_collector()
    print(f"listening on 127.0.0.1:{port}", flush=True)
    await server.wait_for_termination()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", required=True)
    run_loop(serve(parser.parse_known_args()[0].port))
