"""The bot of `play --bot`, which plays the user's seat at a server's table."""

from __future__ import annotations

from functools import partial

from tienlen.bots.lineup import Lineup
from tienlen.cards import mask_of
from tienlen.deal import start_deal
from tienlen.deal_setup import Setup
from tienlen.events import DealEnd, GameEvent, Redeal
from tienlen.match import HUMAN, Entry, MatchLog
from tienlen.move import Move
from tienlen.view import View, played_by_seat


class SeatBot:
    """It runs as in the arena, and raises `BotFault` for the same faults."""

    def __init__(self, spec: str, move_seconds: float | None) -> None:
        """A bot that cannot be loaded is a `ValueError`."""
        self._spec, self._lineup = spec, Lineup(spec, move_seconds=move_seconds)

    def choose(self, view: View) -> Move:
        return self._lineup.choose(view, self._spec, partial(self._match_of, view))

    def observe(self, event: GameEvent) -> None:
        if isinstance(event, DealEnd | Redeal):
            self._lineup.tell(event if isinstance(event, DealEnd) else None)

    def close(self) -> None:
        self._lineup.close()

    def _match_of(self, view: View) -> MatchLog:
        """The deal so far, with the other hands unknown, and a seed from which to fill them."""
        assert view.seat is not None
        seats = range(view.rules.seats)
        hands = played_by_seat(view)
        hands[view.seat] |= mask_of(view.hand)
        setup = Setup(
            view.rules,
            tuple(hands),
            None if view.lowest_opens else view.opener,
            tuple(now - net for now, net in zip(view.coins, view.net, strict=True)),
            view.number,
            unknown=tuple(seat for seat in seats if seat != view.seat),
        )
        deal = start_deal(setup, (move for _, move in view.history))
        players = tuple(self._spec if seat == view.seat else HUMAN for seat in seats)
        match = MatchLog("fault", view.rules, players)
        match.entries.append(Entry(deal, {0: players}))
        return match
