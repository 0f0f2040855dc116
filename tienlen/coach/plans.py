"""Reads a plan from the playouts: how the rest of the hand tends to be played, and to what end."""

from __future__ import annotations

from collections import Counter

from tienlen.bots.playouts import PLACE, PLAY_COUNT, PLAYS, ROUND_WINNER, WON_ROUND
from tienlen.bots.search import Search
from tienlen.cards import mask_of
from tienlen.findings import Plan
from tienlen.move import PASS, Move, move_of
from tienlen.view import View


def plan_after(view: View, move: Move, search: Search) -> Plan:
    """The plays come from the playouts in which the seat goes out, and there may be none."""
    rows = search.playouts(move).tolist()
    places = Counter(row[PLACE] for row in rows)
    every = [row[PLAYS : PLAYS + row[PLAY_COUNT]] for row in rows]
    skipped, hand = move != PASS, mask_of(view.hand)
    lines = [line[skipped:] for line in every if sum(_cards(line)) == hand]
    plays: list[int] = []
    winners: list[int] = []
    if lines:
        [(split, _)] = Counter(frozenset(_cards(line)) for line in lines).most_common(1)
        lines = [line for line in lines if frozenset(_cards(line)) == split]
        [(order, _)] = Counter(tuple(_cards(line)) for line in lines).most_common(1)
        plays = list(order)
        wins = Counter(play for line in lines for play in line[:-1])
        winners = [play for play in plays[:-1] if 2 * wins[play | WON_ROUND] > len(lines)]
    return Plan(
        plays=tuple(map(move_of, plays)),
        winners=tuple(map(move_of, winners)),
        round=sum(row[ROUND_WINNER] == view.seat for row in rows) / len(rows),
        places=tuple(places[place + 1] / len(rows) for place in range(view.rules.seats)),
    )


def _cards(line: list[int]) -> list[int]:
    return [play & ~WON_ROUND for play in line]
