"""Deals the cards of a position that has no history, for the search to play out.

Players shed low cards first. So the played cards that nobody remembers are drawn with a weight for
each rank, and the opponents hold what is left.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, count

from tienlen.bots.position import mix, position_of, remember
from tienlen.cards import mask_of
from tienlen.core import state
from tienlen.core.bits import DECK, HAND_SIZE
from tienlen.core.combinations import strands_twos
from tienlen.core.state import HAND, MAX_SEATS, NOBODY, PLAYED, State
from tienlen.remembered import RememberedView

# How likely a card of each rank, from 3 to 2, is to be played next, in each quarter of a deal.
# `tests/bench/bench_remembered.py` fits them.
STAGE_CARDS = 13
SHEDDING_RATES = (
    (290, 125, 120, 100, 91, 86, 86, 82, 84, 81, 87, 92, 47),
    (99, 95, 93, 94, 89, 93, 93, 99, 99, 105, 107, 117, 115),
    (91, 85, 88, 86, 89, 89, 90, 94, 96, 106, 112, 122, 163),
    (85, 83, 83, 82, 85, 94, 88, 101, 104, 106, 128, 146, 191),
)


def worlds_of(view: RememberedView, rng: int) -> Iterator[State]:
    """Whole positions that fit the view, without end."""
    known = _known_position(view)
    for world in count():
        s = _dealt(known.copy(), view, mix(mix(rng, world), 0))
        hands = s[HAND : HAND + len(view.counts)]
        if not (s[state.RULES] & state.NO_LAST_TWO and any(strands_twos(h, 0) for h in hands)):
            yield s


def _known_position(view: RememberedView) -> State:
    s = position_of(view)
    s[state.WINNER] = view.places.index(1) if 1 in view.places else NOBODY
    s[state.FEEDER] = NOBODY
    s[state.PLACE : state.PLACE + len(view.places)] = view.places
    if view.owner is not None:
        s[state.WAITING] = s[state.ACTIVE] & ~s[state.PASSED] & ~(1 << view.owner)
        remember(s, view.owner, s[state.TABLE])
        for seat in range(view.owner + 1, len(view.counts)):
            if view.passed[seat]:
                remember(s, seat, 0)
    return s


def _dealt(s: State, view: RememberedView, rng: int) -> State:
    unseen = DECK & ~mask_of(view.hand) & ~mask_of(view.gone)
    pool = [card for card in range(52) if unseen >> card & 1]
    pool.sort(key=lambda card: mix(mix(rng, card), 0))
    del pool[: 52 - HAND_SIZE * len(view.counts)]  # two or three players leave these out
    seats = len(view.counts)
    s[PLAYED : PLAYED + seats] = [played & DECK for played in s[PLAYED : PLAYED + seats]]
    # Known cards may have gone at any time, so the draws are spread over the deal so far.
    total = HAND_SIZE * seats - sum(view.counts)
    players = [
        seat
        for seat, held in enumerate(view.counts)
        for _ in range(HAND_SIZE - held - s[PLAYED + seat].bit_count())
    ]
    for drawn, seat in enumerate(players):
        gone = drawn * total // len(players) * MAX_SEATS // seats
        rates, rng = SHEDDING_RATES[gone // STAGE_CARDS], mix(rng, 1)
        sums = list(accumulate(rates[card >> 2] for card in pool))
        s[PLAYED + seat] |= 1 << pool.pop(bisect_right(sums, rng % sums[-1]))
    for seat, held in enumerate(view.counts[1:], 1):
        s[HAND + seat] = sum(1 << pool.pop() for _ in range(held))
    return s
