"""The engine's values as the messages of `tienlen.v1`, and back."""

from typing import Any


def optional(message: Any, field: str) -> Any:
    """An `optional` field's value, or None where protobuf would give a zero."""
    return getattr(message, field) if message.HasField(field) else None
