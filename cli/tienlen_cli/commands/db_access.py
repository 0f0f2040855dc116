"""Opens a server's database for the commands of `tienlen db`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from tienlen_cli.files import BadFile

if TYPE_CHECKING:
    from tienlen_service.stores.database import Database


@contextmanager
def opened(where: str, *, read_only: bool = False) -> Iterator[Database]:
    from tienlen_service.settings import StartError
    from tienlen_service.stores.errors import DamageError, StorageError
    from tienlen_service.stores.store import open_database

    try:
        with closing(open_database(where, read_only=read_only)) as database:
            yield database
    except StartError as error:
        raise BadFile(str(error)) from None
    except (StorageError, DamageError) as error:
        raise BadFile(f"cannot read the database {database.name}: {error.cause}") from None
