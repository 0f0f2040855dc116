"""Tells a damaged row from a sound one, so that the damage stays with its own table."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from tienlen.bots import BOT_NAMES
from tienlen.script import ScriptError
from tienlen_service.stores.errors import DamageError
from tienlen_service.stores.schema import Row
from tienlen_service.tables.people import Bot
from tienlen_service.tables.rows import from_row
from tienlen_service.tables.state import TableState


def checked_table(row: Row) -> TableState:
    """The row's table. Raises `DamageError`."""
    with reading("its row"):
        table = from_row(row)
        counters = table.version, table.turn_id, table.finished, table.deal_after, table.log_after
        times = table.now, table.deadline or 0, table.options.turn_seconds or 0
        if not (
            all(isinstance(counter, int) and counter >= 0 for counter in counters)
            and all(0 <= seconds < 1e11 for seconds in times)
            and table.deal_after <= table.sequence
            and len(table.seats) == table.match.rules.seats
            and (len(table.dealt_to) == len(table.seats) or not table.started)
            and all(seat.level in BOT_NAMES for seat in table.seats if isinstance(seat, Bot))
            and all(one.seat in range(len(table.seats)) for one in table.seat_history)
            and len(table.match.entries) == 1
        ):
            raise DamageError("the parts of its row do not agree")
    return table


@contextmanager
def reading(part: str) -> Iterator[None]:
    """Turns any error into a `DamageError`, without its message, which may name a hidden card."""
    try:
        yield
    except DamageError:
        raise
    except ScriptError as error:
        raise DamageError(f"{part} does not replay: {error.code} at line {error.line}") from None
    except Exception as error:
        raise DamageError(f"{part} cannot be read: {type(error).__name__}") from None
