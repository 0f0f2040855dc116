"""Gzipped requests, which are decompressed only once their call has been admitted."""

from __future__ import annotations

import zlib

from connectrpc.code import Code
from connectrpc.compression.gzip import GzipCompression
from connectrpc.errors import ConnectError

from tienlen_service.dispatch import TransportError
from tienlen_service.fairness import READ_BYTES, paced

_GZIP_FORMAT = 16 + zlib.MAX_WBITS


class Gzipped(bytes):
    """A message that has yet to be decompressed."""


class DeferredGzip(GzipCompression):
    """Only marks a request as gzipped, so that `dispatch` decompresses it and charges for that."""

    def decompress(
        self, data: bytes | bytearray | memoryview, read_max_bytes: int | None = None
    ) -> bytes:
        return Gzipped(data)


class _BadGzip(ConnectError, TransportError):
    pass


async def gunzip(data: bytes, *, limit: int) -> bytes:
    """Works in small slices, so that other calls run between them.

    zlib copies all the input that follows a member, so slices also keep many members linear.
    """
    message, member = bytearray(), zlib.decompressobj(_GZIP_FORMAT)
    async for start in paced(range(0, len(data), READ_BYTES)):
        unread = data[start : start + READ_BYTES]
        while unread:
            if member.eof:
                member = zlib.decompressobj(_GZIP_FORMAT)
            try:
                message += member.decompress(unread, limit + 1 - len(message))
            except zlib.error as error:
                raise _BadGzip(Code.INVALID_ARGUMENT, f"decompress: {error}") from None
            if len(message) > limit:
                cause = f"message is larger than configured max {limit}"
                raise _BadGzip(Code.RESOURCE_EXHAUSTED, cause)
            unread = member.unused_data
    if data and not member.eof:
        raise _BadGzip(Code.INVALID_ARGUMENT, "decompress: the data ends too soon")
    return bytes(message)
