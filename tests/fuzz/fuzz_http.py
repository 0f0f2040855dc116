"""Fuzzes HTTP requests: `python -m tests.fuzz.fuzz_http -max_total_time=60`.

It starts a server in this process, on loopback, and sends each input on a connection of its own.
Placeholders fill in what a fuzzer could never guess: a table's id, its token, and a body's length.
"""

import gzip
import json
import logging
import socket
import tempfile
from contextlib import contextmanager, suppress
from logging.handlers import BufferingHandler
from pathlib import Path

from google.protobuf.json_format import MessageToJson
from google.protobuf.message_factory import GetMessageClass

from tests.fuzz import fuzz_service
from tests.fuzz.harness import fuzz, instrument
from tests.service.http_api import PATH, envelope, post
from tienlen_service.server import background_server
from tienlen_service.settings import Limits, Settings

TABLE = "TABLETABLETABLETABLE"  # as long as an id, so that it can stand in a binary message
ORIGIN = "https://friend.example"
SILENCE_SECONDS = 0.03  # after that, the request is taken to be unfinished, or to be a stream


def request(line, body=b"", **headers):
    headers = {"host": "localhost", "connection": "close", "content_length": "LENGTH"} | headers
    head = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items())
    return f"{line} HTTP/1.1\r\n{head}\r\n".encode() + body


def calls(method):
    """The method's sample request, in each protocol."""
    message = GetMessageClass(method.input_type)(**fuzz_service.FIELDS.get(method.name, {}))
    if hasattr(message, "table_id"):
        message.table_id = TABLE
    text, binary = MessageToJson(message, indent=None).encode(), message.SerializeToString()
    bodies = {"grpc-web+proto": envelope(binary), "json": text, "proto": binary}
    if method.server_streaming:
        bodies = {"grpc-web": envelope(binary), "connect+json": envelope(text)}
    headers = {"authorization": "Bearer TOKEN", "accept_language": "vi-VN,fr;q=0.9"}
    for kind, body in bodies.items():
        line = f"POST {PATH}{method.name}"
        yield request(line, body, content_type=f"application/{kind}", **headers)


LIST, JSON = f"POST {PATH}ListTables", {"content_type": "application/json"}
SAMPLES = [
    *(sample for method in fuzz_service.METHODS for sample in calls(method)),
    request("GET /?table=x", accept_encoding="gzip", if_none_match='W/"x"'),
    request(f"OPTIONS {PATH}Play", origin=ORIGIN, access_control_request_method="POST"),
    request(LIST, gzip.compress(b"{}"), content_encoding="gzip", accept_encoding="gzip", **JSON),
    request(LIST, b"{}", x_forwarded_for="192.0.2.1, [::1]:5", connect_timeout_ms=500, **JSON),
    request(LIST, envelope(b""), content_type="application/grpc-web", grpc_timeout="5S"),
    request(LIST, envelope(b""), content_type="application/grpc"),
    request(LIST, b"2\r\n{}\r\n0\r\n\r\n", transfer_encoding="chunked", **JSON),
    request(LIST, b"{}", connection="keep-alive", expect="100-continue", **JSON)
    + request("HEAD /"),
    request("GET /", b"no chunk\r\n", transfer_encoding="chunked"),
]
WORDS = [
    *("\r\n", "transfer-encoding: chunked", "expect: 100-continue", "upgrade: websocket"),
    *("grpc-encoding: gzip", "connect-content-encoding: gzip", "x-forwarded-proto: wss"),
    *("null", "true", "NaN", "-1", "1e999", "[]", "{}", "\\ud800", "\\u0000", "%ff", "é"),
]


class Rig:
    def __init__(self, port, errors):
        self._port, self._errors = port, errors
        fields = {"start": {"seed": "42"}, "level": "easy", "public": True}
        self._table = json.loads(post(port, "CreateTable", fields).data)

    def check(self, data):
        """Whatever a client sends, the server neither answers 500 nor logs an error."""
        if b"expert" in data.lower():  # it would only slow the search down
            return
        data = data.replace(TABLE.encode(), self._table["view"]["tableId"].encode())
        data = data.replace(b"TOKEN", self._table["token"].encode())
        data = data.replace(b"LENGTH", b"%d" % len(data.partition(b"\r\n\r\n")[2]))
        answer = b""
        with socket.create_connection(("127.0.0.1", self._port)) as connection:
            connection.settimeout(SILENCE_SECONDS)
            with suppress(TimeoutError, ConnectionError):
                connection.sendall(data)
                while more := connection.recv(1 << 16):
                    answer += more
        assert not answer.startswith(b"HTTP/1.1 500"), answer
        assert not self._errors, [vars(record) for record in self._errors]


@contextmanager
def rig():
    errors, found = BufferingHandler(1000), []
    errors.setLevel(logging.ERROR)
    logging.getLogger().addHandler(errors)
    try:
        with tempfile.TemporaryDirectory(prefix="tienlen-fuzz-") as folder:
            settings = Settings(
                db=str(Path(folder, "fuzz.db")),
                port=0,
                http_port=0,
                allow_origins=(ORIGIN,),
                trusted_proxies=("127.0.0.1",),
                limits=Limits(max_expert_queue=0),  # so that no process is started
            )
            with background_server(settings, found.append):
                yield Rig(found[0].http_port, errors.buffer)
        assert not errors.buffer, "a request's error was logged after its check"
    finally:
        logging.getLogger().removeHandler(errors)


if __name__ == "__main__":
    with rig() as running:
        instrument("tienlen_service.", "connectrpc.", "uvicorn.", "starlette.")
        fuzz(running.check, SAMPLES, WORDS)
