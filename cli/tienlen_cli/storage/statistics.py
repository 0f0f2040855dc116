"""Adds up the saved games."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from tienlen_cli.storage.outcomes import Outcome, saved_outcomes
from tienlen_cli.storage.records import is_from_a_server


@dataclass
class Tally:
    """Finished deals."""

    deals: int = 0
    net: int = 0
    undone: int = 0
    places: Counter[int] = field(default_factory=Counter)

    def add(self, outcome: Outcome) -> None:
        self.deals += 1
        self.net += outcome.net
        self.undone += outcome.undone
        self.places[outcome.place] += 1


@dataclass
class Statistics:
    total: Tally = field(default_factory=Tally)
    levels: dict[str, Tally] = field(default_factory=dict)
    counts: Counter[str] = field(default_factory=Counter)
    winnings: list[int] = field(default_factory=lambda: [0])  # in all, after each deal
    keys: list[str] = field(default_factory=list)  # of the finished deals' reviews
    balance: int | None = None  # in the latest game
    damaged: Counter[str] = field(default_factory=Counter)  # deals left out, by file

    def add(self, outcome: Outcome) -> None:
        self.counts.update(outcome.counts)
        if outcome.place:
            self.total.add(outcome)
            self.keys.append(outcome.key)
            self.levels.setdefault(outcome.level, Tally()).add(outcome)
        if outcome.place or "redeals" in outcome.counts:  # chops stay paid after a redeal
            self.winnings.append(self.winnings[-1] + outcome.net)
        self.balance = outcome.balance


def gather() -> tuple[Statistics, Statistics]:
    """Those of the local games, and those of the deals played on servers."""
    local, on_servers = Statistics(), Statistics()
    for path, outcome in saved_outcomes():
        statistics = on_servers if is_from_a_server(path) else local
        if outcome is None:
            statistics.damaged[path] += 1
        else:
            statistics.add(outcome)
    return local, on_servers
