"""Fetches the record of each deal that the player finishes at a server's table."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from tienlen.events import DealEnd, Dealt, GameEvent
from tienlen.line_up import line_up_of
from tienlen.match import Entry
from tienlen.script import ScriptError, read_script
from tienlen.v1.game_service_pb2 import GetRecordRequest
from tienlen.v1.view_pb2 import View
from tienlen_cli.tables import Named
from tienlen_service.client import Client
from tienlen_service.refusals import Refusal

KeepDeal = Callable[[str, Entry, int], None]  # takes the table's id, the deal and the player's seat

_CALL_SECONDS = 2  # the game waits meanwhile


class FinishedDeals:
    """`entered` is the first view.

    A deal that was over by then is kept only if a hosted table's record says that it is the
    player's. Such a table plays on for a person who has stepped out.
    """

    def __init__(self, client: Client, entered: View, keep: KeepDeal) -> None:
        self._client, self._table_id, self._keep = client, entered.table_id, keep
        is_played_out = entered.deal.history and not entered.deal.HasField("turn")
        self._skipped = entered.deal.number if is_played_out else None
        # Each of these holds pairs of a deal's number and the player's seat.
        self._playing: list[tuple[int, int]] = []
        self._unfetched: list[tuple[int, int]] = []
        self._player_id = entered.player_id
        self._may_have_missed = bool(entered.player_id and entered.last_deal_played)

    def follow(self, events: list[Named[GameEvent]]) -> None:
        for event, _, own_seat in events:
            if isinstance(event, Dealt):  # it shows only the player's own hand
                seats = [seat for seat, hand in enumerate(event.hands) if hand]
                self._playing = [(event.number, s) for s in seats if event.number != self._skipped]
            # Whoever takes a seat in mid-deal sees its hand, but has that deal only if they move.
            elif isinstance(event, DealEnd) and own_seat is not None:
                self._unfetched += self._playing
                self.fetch()

    def fetch(self) -> None:
        """If the server cannot be reached, the deals wait for the next call."""
        with suppress(Refusal):
            if self._may_have_missed:
                self._keep_from_record()
                self._may_have_missed = False
            while self._unfetched:
                number, seat = self._unfetched[0]
                request = GetRecordRequest(table_id=self._table_id, deal_number=number)
                text = self._client.call(request, timeout=_CALL_SECONDS).text
                del self._unfetched[0]
                with suppress(ScriptError, IndexError):
                    # A server of version 1.0 sends the whole record.
                    found = [e for e in read_script(text).entries if e.setup.number == number]
                    self._keep(self._table_id, found[-1], seat)

    def _keep_from_record(self) -> None:
        with suppress(ScriptError):
            for entry in read_script(self._client.record(self._table_id)).entries:
                for seat, occupant in enumerate(line_up_of(entry)):
                    if occupant.person == self._player_id:
                        self._keep(self._table_id, entry, seat)
