"""The two ways in which a store fails: as a whole, or for one table."""

from __future__ import annotations

from tienlen.wording.language import tr, tr_noop
from tienlen_service.refusals import Refusal


class _StoreRefusal(Refusal):
    def __str__(self) -> str:
        """Translated only now, since the database's threads do not know the caller's language."""
        return tr(self.args[0])


class StorageError(_StoreRefusal):
    """The database cannot be used for now. Its own message, `cause`, is never sent to a client."""

    def __init__(self, cause: str, *, full: bool = False) -> None:
        if full:
            super().__init__("disk_full", tr_noop("the server's disk is full"), 1)
        else:
            super().__init__(
                "storage_unavailable", tr_noop("the server cannot use its database"), 1
            )
        self.cause = cause


class DamageError(_StoreRefusal):
    """The database works, but what it holds for a table is wrong. `cause` names no card."""

    def __init__(self, cause: str) -> None:
        super().__init__("table_damaged", tr_noop("the server's copy of this table is damaged"))
        self.cause = cause
