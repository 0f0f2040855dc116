"""What a store holds. The SQL that makes its tables is in `migrations`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

Write = Callable[[Any], None]  # it takes the `Database`, in a transaction


class Listing:
    UNLISTED = 0
    FULL = 1
    OPEN = 2


class Row(NamedTuple):
    """A row of `tienlen_tables`. A column that a migration added has its default here too."""

    id: str
    version: int  # 1 when new, and one more with each change
    listing: int
    due: float | None  # when a clock or a bot needs some server's attention
    touched: float
    state: str  # JSON: the seats, the clock and the counters
    script: str  # the current deal, and the seed
    events: bytes  # the latest ones
    started: int = 1  # 0 while the table waits for its players; such a table expires sooner


class FinishedDeal(NamedTuple):
    ordinal: int  # 1 for the table's first; a script may skip or repeat deals' numbers
    number: int
    script: str


class EventPage(NamedTuple):
    last_sequence: int
    events: bytes


class StoredTable(NamedTuple):
    """All that the database holds for one table."""

    row: Row
    deals: list[FinishedDeal]
    pages: list[EventPage]


class Change(NamedTuple):
    """It is written in one transaction, and only if the stored row is the version before it."""

    row: Row
    deals: tuple[FinishedDeal, ...] = ()
    page: EventPage | None = None
    writes: tuple[Write, ...] = ()  # to the rows of profiles; one may refuse the whole change
