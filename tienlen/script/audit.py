"""Reads the figures that a record states, and compares them with those that its moves give."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from tienlen.deal import coins_of, has_unknown_leftovers
from tienlen.match import (
    NET_NOTE,
    REMATCH_NOTE,
    SUBJECT_NOTE,
    Entry,
    MatchLog,
    carried_over,
    following_number,
)
from tienlen.script import lexer


class Discrepancy(NamedTuple):
    figure: str  # "net" or "coins"
    deal: int
    recorded: tuple[int, ...]
    computed: tuple[int, ...]


def take_recorded_net(entry: Entry) -> None:
    """Takes a finished deal's last `note net` that has a figure for each seat out of its notes."""
    for index, note in reversed(list(enumerate(entry.notes))):
        if note.key == NET_NOTE and entry.deal.is_over:
            with suppress(ValueError):
                words = lexer.split_words(note.text)
                entry.recorded_net = lexer.read_numbers(words, entry.setup.rules.seats, NET_NOTE)
                del entry.notes[index]
                return


def discrepancies(match: MatchLog) -> Iterator[Discrepancy]:
    """Each deal whose `note net` is not what it pays, or whose `coins` do not follow."""
    before = None
    for entry in match.entries:
        setup = entry.setup
        if before and not _coins_follow(before, entry):
            yield Discrepancy("coins", setup.number, setup.coins, carried_over(before.paid_coins))
        if entry.paid_net != entry.deal.net and not has_unknown_leftovers(entry.deal):
            yield Discrepancy("net", setup.number, entry.paid_net, entry.deal.net)
        before = entry


def _coins_follow(before: Entry, entry: Entry) -> bool:
    if entry.setup.number != following_number(before.setup.number):
        return True  # The deals between are missing, as a server leaves out abandoned ones.
    starts_afresh = any(note.key in (REMATCH_NOTE, SUBJECT_NOTE) for note in entry.notes)
    if starts_afresh or has_unknown_leftovers(before.deal):
        return True
    # A wrong `note net` is reported once, whichever of the two figures the coins go on from.
    return entry.setup.coins in map(carried_over, (before.paid_coins, coins_of(before.deal)))
