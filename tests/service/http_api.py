"""A client of the HTTP port, written from the protocols' descriptions with `http.client`.

It looks like a gRPC stub and raises gRPC's errors, so that one suite runs over every transport.
"""

import base64
import http.client
import json
import socket
import struct
from contextlib import closing, contextmanager, suppress
from urllib.parse import unquote

import grpc
from google.protobuf import json_format
from google.protobuf.message_factory import GetMessageClass
from google.rpc import code_pb2, status_pb2

from tests.service.players import SERVICE, Api
from tests.service.servers import PATIENCE
from tienlen_service.server import background_server
from tienlen_service.settings import Settings

PATH = f"/{SERVICE.full_name}/"
PROTOCOLS = ("connect+json", "connect+proto", "grpc-web+proto")


@contextmanager
def listening(db, **settings):
    """A server in this process, with both of its ports. Yields where it answers."""
    found = []
    with background_server(Settings(db=db, port=0, http_port=0, **settings), found.append):
        yield found[0]


def fetch(port, path="/", body=None, method=None, **headers):
    """One request to this machine. Returns the response, with its body as `data`."""
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
        connection.request(method or ("GET" if body is None else "POST"), path, body, headers)
        response = connection.getresponse()
        response.data = response.read()
    return response


def post(port, method, fields=None, **headers):
    """A call as `curl` would make it."""
    body = json.dumps(fields or {})
    return fetch(port, PATH + method, body, **{"content_type": "application/json"} | headers)


def envelope(data):
    return struct.pack(">BI", 0, len(data)) + data


class HttpApi(Api):
    """Makes the game's calls over HTTP. `address` and `health` are still those of gRPC."""

    def __init__(self, server, protocol=PROTOCOLS[0]):
        super().__init__(server.address)
        self.stub = _Stub(server.http_port, protocol)


class HttpError(grpc.RpcError):
    def __init__(self, status):
        super().__init__(str(status))
        self._status = status

    def code(self):
        return grpc.StatusCode[code_pb2.Code.Name(self._status.code)]

    def details(self):
        return self._status.message

    def trailing_metadata(self):
        return [("grpc-status-details-bin", self._status.SerializeToString())]


class _Stub:
    def __init__(self, port, protocol):
        self._port, self._protocol = port, protocol

    def __getattr__(self, name):
        method = SERVICE.methods_by_name[name]

        def call(request, metadata=(), timeout=PATIENCE):
            replies = _Replies(self._port, self._protocol, method, request, metadata, timeout)
            if method.server_streaming:
                return replies
            [reply] = replies
            return reply

        return call


class _Replies:
    """One call, on a connection of its own. The request is sent at once, as gRPC sends it."""

    def __init__(self, port, protocol, method, request, metadata, timeout):
        self._web, self._json = protocol.startswith("grpc-web"), protocol.endswith("json")
        self._framed = self._web or method.server_streaming
        self._reply_type = GetMessageClass(method.output_type)
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=timeout)
        body = json_format.MessageToJson(request).encode() if self._json else None
        body = request.SerializeToString() if body is None else body
        kind = protocol if self._framed else protocol.partition("+")[2]
        headers = dict(metadata) | {"content-type": f"application/{kind}"}
        body = envelope(body) if self._framed else body
        self._connection.request("POST", PATH + method.name, body, headers)
        self._socket = self._connection.sock
        self._messages = self._read()

    def __iter__(self):
        return self

    def __next__(self):
        try:
            data = next(self._messages)
        except TimeoutError:
            raise HttpError(status_pb2.Status(code=code_pb2.DEADLINE_EXCEEDED)) from None
        except (OSError, struct.error, http.client.HTTPException):
            raise HttpError(status_pb2.Status(code=code_pb2.UNAVAILABLE)) from None
        if self._json:
            return json_format.Parse(data, self._reply_type())
        return self._reply_type.FromString(data)

    def cancel(self):
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def __del__(self):
        self._connection.close()

    def _read(self):
        with closing(self._connection), self._connection.getresponse() as response:
            if not self._framed:
                if response.status != 200:
                    raise _connect_error(json.load(response))
                yield response.read()
                return
            while True:
                flags, size = struct.unpack(">BI", response.read(5))
                data = response.read(size)
                if flags:
                    break
                yield data
        if self._web:
            _check_trailers(dict(line.split(": ", 1) for line in data.decode().splitlines()))
        elif error := json.loads(data).get("error"):
            raise _connect_error(error)


def _connect_error(error):
    code = code_pb2.Code.Value(error["code"].upper().replace("CANCELED", "CANCELLED"))
    status = status_pb2.Status(code=code, message=error["message"])
    for detail in error.get("details", ()):
        value = base64.b64decode(detail["value"] + "==")
        status.details.add(type_url=f"type.googleapis.com/{detail['type']}", value=value)
    return HttpError(status)


def _check_trailers(trailers):
    if code := int(trailers["grpc-status"]):
        details = base64.b64decode(trailers.get("grpc-status-details-bin", "") + "==")
        status = status_pb2.Status.FromString(details)
        status.code, status.message = code, unquote(trailers["grpc-message"])
        raise HttpError(status)
