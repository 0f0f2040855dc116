"""Plays duplicate deals: each is played again and again, with one bot in each seat in turn."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from tienlen.bots import BOT_NAMES, shared_bot
from tienlen.bots.lineup import BotSpec, Lineup, name_of
from tienlen.deal import Deal
from tienlen.deal_setup import Setup, lone_opener, starting_coins
from tienlen.match import Entry, MatchLog
from tienlen.rules import Rules
from tienlen.shuffle import deal_hands


class Contest(NamedTuple):
    """One bot against a table."""

    bot: BotSpec
    opponents: tuple[BotSpec, ...]  # one for each other seat, in turn order after the bot
    rules: Rules
    seed: str
    move_seconds: float | None = None
    keeps_games: bool = False

    @property
    def table(self) -> tuple[BotSpec, ...]:
        return self.bot, *self.opponents

    def setup(self, number: int) -> Setup:
        rules, hands = self.rules, deal_hands(self.seed, number, (0,) * self.rules.seats)
        return Setup(rules, hands, lone_opener(rules, number), starting_coins(rules), number)


class DealResult(NamedTuple):
    """How the bot did in one deal. Each list has an item for each seat that it took."""

    coins: list[int]
    places: list[int]
    games: list[Entry]  # empty unless the contest keeps them


@dataclass
class MoveTimes:
    moves: int = 0
    seconds: float = 0.0
    longest: float = 0.0

    def add(self, other: MoveTimes) -> None:
        self.moves += other.moves
        self.seconds += other.seconds
        self.longest = max(self.longest, other.longest)


class Batch(NamedTuple):
    deals: list[DealResult]
    times: dict[str, MoveTimes]  # by the bots' names


def play_in_python(contest: Contest, numbers: range) -> Batch:
    """Plays with any bots.

    They are made afresh for each seat that the measured bot takes. So none sees a deal twice, and
    no result depends on which process plays which batch.
    """
    for spec in contest.table:
        if spec in BOT_NAMES:
            _warm_up(spec)
    batch = Batch([DealResult([], [], []) for _ in numbers], defaultdict(MoveTimes))
    rules, setups = contest.rules, list(map(contest.setup, numbers))
    for seat in range(rules.seats):
        seated = [contest.table[at - seat] for at in range(rules.seats)]
        names = tuple(map(name_of, seated))
        with Lineup(move_seconds=contest.move_seconds) as lineup:
            for setup, result in zip(setups, batch.deals, strict=True):
                match = MatchLog(contest.seed, rules, names)
                match.start(setup)
                while (turn := match.deal.turn) is not None:
                    lineup.play(match, seated[turn])
                    if (seconds := lineup.last_move_seconds) is not None:
                        batch.times[names[turn]].add(MoveTimes(1, seconds, seconds))
                result.coins.append(match.deal.net[seat])
                result.places.append(match.deal.places[seat])
                if contest.keeps_games:
                    result.games.append(match.entry)
    return batch


@cache
def _warm_up(name: str) -> None:
    """Keeps a built-in bot's imports and compiling out of its times."""
    shared_bot(name).choose(Deal.from_seed("warm-up", rules="no-instant-wins", opener=0).view(0))


def play_in_kernel(contest: Contest, numbers: range) -> Batch:
    """Plays the same games as `play_in_python`, untimed, for the bots that the kernel has."""
    from tienlen.bots.kernel import duplicate_results

    table = list(map(name_of, contest.table))
    coins, places = duplicate_results(list(map(contest.setup, numbers)), table)
    results = zip(coins.tolist(), places.tolist(), strict=True)
    return Batch([DealResult(*result, []) for result in results], {})


class Task(NamedTuple):
    """One batch of one contest."""

    contest: Contest
    numbers: range
    in_kernel: bool
    position: int  # of the contest among those that are run together

    def play(self) -> Batch:
        return (play_in_kernel if self.in_kernel else play_in_python)(self.contest, self.numbers)


class Pool(NamedTuple):
    submit: Callable[[Task], Future[Batch]]
    size: int
