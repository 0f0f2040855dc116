"""Plays duplicate deals: each is played again and again, with one bot in each seat in turn."""

from __future__ import annotations

import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from tienlen.bots import BOT_NAMES, shared_bot
from tienlen.bots.lineup import Lineup
from tienlen.deal import Deal
from tienlen.deal_setup import Setup, starting_coins
from tienlen.match import Match
from tienlen.rules import Rules, rules_row
from tienlen.shuffle import deal_hands


class Contest(NamedTuple):
    """One `bot` against a table of `opponent`."""

    bot: str
    opponent: str
    rules: Rules
    seed: str

    def hands(self, number: int) -> tuple[int, ...]:
        return deal_hands(self.seed, number, (0,) * self.rules.seats)


@dataclass
class Clock:
    moves: int = 0
    seconds: float = 0.0
    longest: float = 0.0

    def add(self, other: Clock) -> None:
        self.moves += other.moves
        self.seconds += other.seconds
        self.longest = max(self.longest, other.longest)


@dataclass
class Tally:
    """How the single bot did."""

    coins: list[int] = field(default_factory=list)  # for each deal, summed over its seats
    places: list[int] = field(default_factory=lambda: [0] * 4)  # how often it came 1st, 2nd…
    clocks: tuple[Clock, Clock] = field(default_factory=lambda: (Clock(), Clock()))

    def add(self, other: Tally) -> None:
        self.coins += other.coins
        self.places = [a + b for a, b in zip(self.places, other.places, strict=True)]
        for ours, theirs in zip(self.clocks, other.clocks, strict=True):
            ours.add(theirs)


Play = Callable[[Contest, range], Tally]  # plays the deals with these numbers
Submit = Callable[[Play, Contest, range], Future[Tally]]  # has some worker do that


def play_in_python(contest: Contest, numbers: range) -> Tally:
    """Any bots. They are made afresh, so that no result depends on which process plays what."""
    tally, lineup = Tally(), Lineup(contest.bot, contest.opponent)
    for name in {contest.bot, contest.opponent}.intersection(BOT_NAMES):
        _warm_up(name)
    for number in numbers:
        tally.coins.append(0)
        for seat in range(contest.rules.seats):
            _play_deal(contest, number, seat, lineup, tally)
    return tally


@cache
def _warm_up(name: str) -> None:
    """Keeps a built-in bot's imports and compiling off its clock."""
    shared_bot(name).choose(Deal.from_seed("warm-up", rules="no-instant-wins", opener=0).view(0))


def _play_deal(contest: Contest, number: int, seat: int, lineup: Lineup, tally: Tally) -> None:
    rules = contest.rules
    names = tuple(contest.bot if at == seat else contest.opponent for at in range(rules.seats))
    match = Match(contest.seed, rules, names)
    match.start(Setup(rules, contest.hands(number), None, starting_coins(rules), number))
    deal = match.deal
    while (turn := deal.turn) is not None:
        started = time.perf_counter()
        lineup.play(match)
        took = time.perf_counter() - started
        tally.clocks[turn != seat].add(Clock(1, took, took))
    tally.coins[-1] += deal.net[seat]
    tally.places[deal.places[seat] - 1] += 1


def play_in_kernel(contest: Contest, numbers: range) -> Tally:
    """The same games as `play_in_python`, untimed, for the bots that the kernel has."""
    import numpy as np

    from tienlen.bots.kernel import duplicate_results

    hands = np.array([contest.hands(number) for number in numbers], np.int64)
    coins, places = duplicate_results(
        hands, rules_row(contest.rules), contest.bot, contest.opponent
    )
    return Tally(coins.sum(axis=1).tolist(), np.bincount(places.ravel() - 1, minlength=4).tolist())
