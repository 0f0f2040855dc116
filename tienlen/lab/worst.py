"""Keeps the games in which a bot did worst, as one record."""

from __future__ import annotations

import heapq
from statistics import fmean
from typing import NamedTuple

from tienlen.lab.duplicate import Contest, DealResult
from tienlen.match import SUBJECT_NOTE, Entry, MatchLog, Note
from tienlen.script import write_record


class Loss(NamedTuple):
    coins: float  # below what the baseline, or the table, made of the same cards
    number: int
    seat: int
    game: Entry


class WorstGames:
    """Holds at most one game of each deal, so that a deal's number finds it in the record."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._kept: list[Loss] = []

    def add(self, result: DealResult, baseline: DealResult | None) -> None:
        seats, games = range(len(result.games)), result.games
        usual = (
            baseline.coins
            if baseline
            else [
                fmean(games[other].deal.net[seat] for other in seats if other != seat)
                for seat in seats
            ]
        )
        seat = max(seats, key=lambda seat: usual[seat] - result.coins[seat])
        if (coins := usual[seat] - result.coins[seat]) > 0:
            heapq.heappush(self._kept, Loss(coins, games[seat].setup.number, seat, games[seat]))
            if len(self._kept) > self._most:
                heapq.heappop(self._kept)

    @property
    def losses(self) -> list[Loss]:
        """The largest first."""
        return sorted(self._kept, reverse=True)

    def record(self, contest: Contest) -> str:
        match = MatchLog(contest.seed, contest.rules)
        for loss in self.losses:
            loss.game.notes = [Note(SUBJECT_NOTE, str(loss.seat))]
            match.entries.append(loss.game)
        return write_record(match)
