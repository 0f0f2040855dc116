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
    plays = _commonest_order([_cards(line) for line in lines])
    # Every playout counts here: those in which the seat goes out would flatter its cards.
    made = Counter(play for line in every for play in line)
    winners = [play for play in plays[:-1] if made[play | WON_ROUND] > 2 * made[play]]
    return Plan(
        plays=tuple(map(move_of, plays)),
        winners=tuple(map(move_of, winners)),
        round=sum(row[ROUND_WINNER] == view.seat for row in rows) / len(rows),
        places=tuple(places[place + 1] / len(rows) for place in range(view.rules.seats)),
    )


def _commonest_order(lines: list[list[int]]) -> tuple[int, ...]:
    """The commonest way to split the hand into plays, in the order in which it is most played."""
    if not lines:
        return ()
    [(split, _)] = Counter(map(frozenset, lines)).most_common(1)
    return Counter(tuple(line) for line in lines if frozenset(line) == split).most_common(1)[0][0]


def _cards(line: list[int]) -> list[int]:
    return [play & ~WON_ROUND for play in line]
