"""What a store holds, and its schema."""

from __future__ import annotations

from typing import NamedTuple

# Covers the columns below, the JSON in `state` and the packing of events.
SCHEMA_VERSION = 1

SCHEMA = (
    """CREATE TABLE tienlen_tables (
        id TEXT PRIMARY KEY,
        version BIGINT NOT NULL,
        listing INTEGER NOT NULL,
        due DOUBLE PRECISION,
        touched DOUBLE PRECISION NOT NULL,
        state TEXT NOT NULL,
        script TEXT NOT NULL,
        events {blob} NOT NULL
    )""",
    "CREATE INDEX tienlen_listed ON tienlen_tables (id, listing) WHERE listing > 0",
    "CREATE INDEX tienlen_due ON tienlen_tables (due) WHERE due IS NOT NULL",
    """CREATE TABLE tienlen_deals (
        table_id TEXT NOT NULL REFERENCES tienlen_tables ON DELETE CASCADE,
        ordinal BIGINT NOT NULL,
        number BIGINT NOT NULL,
        script TEXT NOT NULL,
        PRIMARY KEY (table_id, ordinal)
    )""",
    """CREATE TABLE tienlen_events (
        table_id TEXT NOT NULL REFERENCES tienlen_tables ON DELETE CASCADE,
        last_sequence BIGINT NOT NULL,
        events {blob} NOT NULL,
        PRIMARY KEY (table_id, last_sequence)
    )""",
)


class Listing:
    UNLISTED = 0
    FULL = 1
    OPEN = 2


class Row(NamedTuple):
    """A row of `tienlen_tables`."""

    id: str
    version: int  # 1 when new, and one more with each change
    listing: int
    due: float | None  # when a clock or a bot needs some server's attention
    touched: float
    state: str  # JSON: the seats, the clock and the counters
    script: str  # the current deal, and the seed
    events: bytes  # the latest ones


class FinishedDeal(NamedTuple):
    ordinal: int  # 1 for the table's first; a script may skip or repeat deals' numbers
    number: int
    script: str


class EventPage(NamedTuple):
    last_sequence: int
    events: bytes


class Change(NamedTuple):
    """Written whole, and only over the version before it."""

    row: Row
    deals: tuple[FinishedDeal, ...] = ()
    page: EventPage | None = None
