"""Requests whose bodies are costly to receive, for a server on this machine."""

import gzip
import http.client
import socket
from contextlib import suppress

from tests.service.http_api import PATH
from tests.service.servers import PATIENCE

MEGABYTE = 1_000_000


def head(*headers, path=PATH + "GetRules"):
    lines = [f"POST {path} HTTP/1.1", "host: localhost", "content-type: application/json", *headers]
    return "\r\n".join([*lines, "", ""]).encode()


def plain(body, *headers, **where):
    return head(f"content-length: {len(body)}", *headers, **where) + body


def gzipped(body, *headers):
    return plain(body, "content-encoding: gzip", *headers)


def many_members(count, *headers):
    return gzipped(gzip.compress(b"") * count + gzip.compress(b"{}"), *headers)


def tiny_chunks(count, *headers, **where):
    chunks = b"1\r\n \r\n" * count + b"2\r\n{}\r\n0\r\n\r\n"
    return head("transfer-encoding: chunked", *headers, **where) + chunks


def unfinished(*headers):
    """All of a megabyte but its last byte, which is `}`."""
    return plain(b"{".rjust(MEGABYTE - 1) + b"}", *headers)[:-1]


def connect(port):
    return socket.create_connection(("127.0.0.1", port), PATIENCE)


def offer(connection, data):
    """Sends as much as the connection takes now, and returns the rest."""
    connection.setblocking(False)
    with suppress(BlockingIOError):
        while data:
            data = data[connection.send(data) :]
    connection.settimeout(PATIENCE)
    return data


def reply(connection):
    response = http.client.HTTPResponse(connection)
    response.begin()
    return response.status, response.read().decode()


def exchange(port, request):
    with connect(port) as connection:
        connection.sendall(request)
        return reply(connection)
