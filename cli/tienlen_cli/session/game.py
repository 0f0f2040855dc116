"""A game as its player has it: the table as far as it has been shown, and the hints on show."""

from __future__ import annotations

from collections import deque

from tienlen.bots.planner import group_hand
from tienlen.events import Event, Pass, Play
from tienlen.move import PASS, Move
from tienlen.view import is_to_move
from tienlen_cli.frontends.base import Frontend
from tienlen_cli.render.board import Frame
from tienlen_cli.storage.settings import Settings
from tienlen_cli.tables import Table


class Game:
    def __init__(
        self, table: Table, front: Frontend, settings: Settings, deals: int | None
    ) -> None:
        self.table, self.front, self.settings = table, front, settings
        self.scene = table.scene  # as far as the player has been shown
        self.events: list[Event] = []  # those of this deal
        self.hints: deque[Move] = deque()  # the first is the one on show
        self.deals_left = deals
        self.done = False

    @property
    def is_shared(self) -> bool:
        return self.scene.seat is None or sum(not p.bot for p in self.scene.players) > 1

    @property
    def is_my_turn(self) -> bool:
        return self.scene.view is not None and is_to_move(self.scene.view)

    @property
    def is_between_deals(self) -> bool:
        return self.scene.view is not None and self.scene.view.turn is None

    @property
    def passes_by_itself(self) -> bool:
        view = self.scene.view
        return self.settings.autopass and view is not None and view.legal_moves() == [PASS]

    @property
    def frame(self) -> Frame:
        hand = self.scene.view.hand if self.scene.view else ()
        if self.settings.sort == "groups":
            groups = tuple(move.cards for move in group_hand(hand))
        else:
            groups = (hand,) if hand else ()
        return Frame(self.scene, groups, self.hints[0].cards if self.hints else ())

    def rewound(self) -> None:
        """Forgets the moves that an undo has taken back."""
        if self.is_between_deals and self.deals_left is not None:
            self.deals_left += 1
        self.scene = self.table.scene
        assert self.scene.view
        moves = [at for at, event in enumerate(self.events) if isinstance(event, Play | Pass)]
        del self.events[moves[len(self.scene.view.history)] :]
        self.hints.clear()
