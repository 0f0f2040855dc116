"""The state of a game on the screen: the table as far as it has been shown, and the hints."""

from __future__ import annotations

from collections import deque
from functools import cached_property
from typing import TYPE_CHECKING

from tienlen import referee
from tienlen.bots.planner import group_hand
from tienlen.errors import IllegalMove
from tienlen.events import GameEvent, Pass, Play
from tienlen.move import PASS, Move
from tienlen.view import View, is_to_move
from tienlen.wording.language import tr
from tienlen_cli.frontends.base import Frontend
from tienlen_cli.parsing import BadLine
from tienlen_cli.parsing.commands import Controls
from tienlen_cli.render.board import Frame
from tienlen_cli.storage.settings import UserSettings
from tienlen_cli.tables import Lobby, Named, Table

if TYPE_CHECKING:
    from tienlen_cli.coach.advisor import Advisor


class Game:
    def __init__(
        self,
        table: Table,
        frontend: Frontend,
        controls: Controls,
        settings: UserSettings,
        deals: int | None,
    ) -> None:
        self.table, self.frontend, self.settings = table, frontend, settings
        self.controls = controls
        self.scene = table.scene  # as far as the player has been shown
        self.events: list[Named[GameEvent]] = []  # those of this deal
        self.hints: deque[Move] = deque()  # the first is the one on show
        self.last_tutored: tuple[View, Move] | None = None  # the last move that the tutor judged
        self.deals_left = deals
        self.done = False
        self.has_quit = False  # False if the deals or the input ran out
        self.gives_seat_up = False

    @cached_property
    def advisor(self) -> Advisor | None:
        """None in a pipe, whose hints do not wait for a search."""
        if not self.frontend.attended:
            return None
        from tienlen_cli.coach.advisor import Advisor

        return Advisor()

    @property
    def lobby(self) -> Lobby:
        """Refuses at a table where no other person can come."""
        if self.table.lobby is None:
            raise BadLine("not_hosted", tr("that needs a table with other people"))
        return self.table.lobby

    @property
    def is_my_turn(self) -> bool:
        view = self.scene.view
        return view is not None and is_to_move(view) and not self.scene.is_paused

    @property
    def will_autopass(self) -> bool:
        view = self.scene.view
        must_pass = self.is_my_turn and view is not None and view.legal_moves() == [PASS]
        return self.settings.autopass and must_pass

    @property
    def frame(self) -> Frame:
        view = self.scene.view
        hand = view.hand if view else ()
        if view and self.settings.sort == "groups":
            groups = tuple(move.cards for move in group_hand(hand, view.rules))
        else:
            groups = (hand,) if hand else ()
        return Frame(self.scene, groups, self.hints[0].cards if self.hints else ())

    def seated_view(self) -> View:
        """Refuses unless the player has a seat and the match has begun."""
        if self.scene.seat is None:
            raise IllegalMove("no_such_seat", seat="")
        if self.scene.view is None:
            raise BadLine("not_started", tr("the game starts when every seat is taken"))
        return self.scene.view

    def view_at_turn(self) -> View:
        """Refuses unless it is the player's turn."""
        view = self.seated_view()
        assert view.seat is not None
        referee.check_turn(view.seat, view.turn, view.rules.seats)
        return view

    def think_ahead(self) -> None:
        """Has the coach search while the player thinks, where a hint may be asked for."""
        if self.advisor and self.is_my_turn and self.scene.allowed.hints:
            self.advisor.start(self.view_at_turn())

    def forget_undone_moves(self) -> None:
        if self.scene.is_between_deals and self.deals_left is not None:
            self.deals_left += 1
        self.scene = self.table.scene
        assert self.scene.view
        moves = [at for at, one in enumerate(self.events) if isinstance(one.event, Play | Pass)]
        del self.events[moves[len(self.scene.view.history)] :]
        self.hints.clear()
