"""Shows recorded moves on a screen, and then those that bots go on to make."""

from __future__ import annotations

import sys
from collections import defaultdict

from tienlen.bots import BOT_NAMES, DEFAULT_LEVEL, shared_bot
from tienlen.bots.lineup import Lineup
from tienlen.deal import events_of, start_deal
from tienlen.match import HUMAN, Entry, MatchLog, Note
from tienlen.view import View, knows_hand
from tienlen_cli.replay.screen import ExplainedMove, Screen, Weighing
from tienlen_cli.replay.stepping import Stepper


class UnknownPlayer(Exception):
    """A script's `seats` names a bot that only a flag may load."""


class Replayer:
    def __init__(
        self, screen: Screen, *, level: str | None, explain: bool, stepper: Stepper | None
    ) -> None:
        """`level` takes every seat, whatever a script says. A bad one is a `ValueError`."""
        self.screen = screen
        self.has_explained = False
        self._level = level
        self._explain = explain
        self._stepper = stepper
        self._lineup = Lineup(level)

    def show(self, entry: Entry) -> None:
        """A deal as far as it has gone."""
        deal = start_deal(entry.setup)
        self.screen.opening(entry, deal, events_of(deal))
        notes: dict[int, list[Note]] = defaultdict(list)
        for note in entry.notes:
            notes[note.at].append(note)
        for note in notes.get(0, ()):
            self.screen.note(note)
        seats = entry.seatings.get(0)
        for made, (seat, move) in enumerate(entry.deal.history, 1):
            self._pause()
            view = deal.view(seat)
            weighing = self._weigh(self._level or (seats[seat] if seats else HUMAN), view)
            self.screen.move(ExplainedMove(view, move, deal.apply(move), deal, weighing))
            if made in entry.seatings:
                seats = entry.seatings[made]
                self.screen.seats(seats)
            for note in notes.get(made, ()):
                self.screen.note(note)
        if entry.abandoned:
            self.screen.redeal(deal)

    def seat_bots(self, match: MatchLog) -> None:
        """Puts a bot in each seat from the next move on."""
        named = match.players
        seats = tuple(self._level or (DEFAULT_LEVEL if name == HUMAN else name) for name in named)
        for seat, name in enumerate(seats):
            if name not in BOT_NAMES and not self._level:
                raise UnknownPlayer(
                    f"seat {seat} is played by {name}, which is not one of {', '.join(BOT_NAMES)}."
                    " A script cannot load a bot: choose one with --level"
                )
        if seats != match.seats:
            match.reseat(seats)

    def play_out(self, match: MatchLog, *, shown: bool = True, until: int | None = None) -> None:
        """Has the bots of `seat_bots` finish the deal, or stop before the move `until`."""
        deal = match.deal
        while match.seats and deal.turn is not None and len(deal.history) + 1 != until:
            name, view = match.seats[deal.turn], deal.view(deal.turn)
            if shown:
                self._pause()
            weighing = self._weigh(name, view) if shown else None
            if weighing:
                events = deal.apply(weighing.candidates[0].move)
            else:
                events = self._lineup.play(match)
            if shown:
                self.screen.move(ExplainedMove(view, deal.history[-1][1], events, deal, weighing))
                sys.stdout.flush()  # the next bot may think for a while

    def _weigh(self, name: str, view: View) -> Weighing | None:
        if not self._explain or name not in BOT_NAMES or not knows_hand(view):
            return None
        self.has_explained = True
        bot = shared_bot(name)
        return Weighing(name, bot.unit, bot.weigh(view))

    def _pause(self) -> None:
        if self._stepper:
            self._stepper.wait()
