"""What each of a seat's choices is worth, judged only by what the seat could know then.

Hints, `why`, the tutor, drills and reviews all take the best move from `choose`, and each loss and
reason from `judge_all`, so they agree.
Every result depends on the arguments alone. Importing this module loads the compiler.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from tienlen.bots.candidates import distinct_moves, sensible_moves
from tienlen.bots.hard import rate_moves
from tienlen.bots.position import position_of
from tienlen.bots.remembered import worlds_of
from tienlen.bots.search import FOR_QUOTING, Search
from tienlen.bots.stakes import coin_scale
from tienlen.coach.plans import plan_after
from tienlen.coach.reasons import explain, is_same_chance
from tienlen.core.movegen import Moves
from tienlen.deal import Deal, rewound
from tienlen.findings import Advice, MoveValue, Plan, Review, Verdict
from tienlen.move import Move, move_mask
from tienlen.remembered import RememberedView
from tienlen.view import View, knows_hand
from tienlen.wording.coach import unknown_hand_text

MOST_VALUED = 5  # moves at each choice
FEWEST_ROUNDS, MOST_ROUNDS = 3, 8  # of the search that picks the best move
JUDGING_ROUNDS = 8  # of the search that measures a loss
CLEAR_ERRORS = 3.0  # a difference is clear when it is this many standard errors
SMALLEST_MISTAKE = 1.0  # in coins, at the standard prices
COSTLY = 3.0  # the tutor stops a move that loses this many coins, at the standard prices
Z95 = 2.2  # Student's t at 95%, since an error is estimated from the search's twelve walks
_PICKING_SEED, _JUDGING_SEED = 0, 1


class Choice(NamedTuple):
    value: MoveValue
    plan: Plan


@lru_cache(maxsize=32)
def choose(view: View) -> Choice:
    """The best move of the seat to move."""
    racing, search = sensible_options(view), Search(view, _PICKING_SEED, FOR_QUOTING)
    for done in range(1, MOST_ROUNDS + 1):
        search.play_round(racing)
        best = max(racing, key=lambda move: search.value(move).mean)
        if done >= FEWEST_ROUNDS:
            racing = [m for m in racing if m == best or _may_gain(view, search, m, best)]
            if len(racing) == 1:
                break
    mean, error = search.value(best)
    return Choice(MoveValue(best, mean, Z95 * error), plan_after(view, best, search))


def advise_on(view: View, move: Move | None = None) -> tuple[Advice, Verdict | None]:
    """The advice on each sensible move, and from the same search the verdict on `move`, if any."""
    (best, plan), options = choose(view), sensible_options(view)
    moves = options if move is None or move in options else [*options, move]
    verdicts = _verdicts_on(view, tuple(moves))
    ranked = sorted(options, key=lambda option: (option != best.move, verdicts[option].loss))
    advice = Advice(tuple(verdicts[option] for option in ranked), plan)
    return advice, None if move is None else verdicts[move]


@lru_cache(maxsize=32)
def _verdicts_on(view: View, moves: tuple[Move, ...]) -> Mapping[Move, Verdict]:
    """Cached because a player often goes on to ask about each of the moves that were listed."""
    return dict(zip(moves, judge_all(view, moves), strict=True))


def is_costly(verdict: Verdict) -> bool:
    """Whether the tutor stops the move."""
    return verdict.reason is not None and verdict.loss >= COSTLY * coin_scale(verdict.view)


def judge(view: View, played: Move) -> Verdict:
    return judge_all(view, [played])[0]


def judge_all(view: View, moves: Sequence[Move]) -> list[Verdict]:
    """Measures each move's loss in fresh worlds, so that picking the best move cannot inflate it.

    The worlds are the same whichever moves are asked about, and so is the verdict on each.
    """
    best, search = choose(view).value, Search(view, _JUDGING_SEED, FOR_QUOTING)
    racing = [move for move in moves if move != best.move]
    for done in range(1, JUDGING_ROUNDS + 1):
        if racing:
            search.play_round([best.move, *racing])
        if done >= FEWEST_ROUNDS:
            racing = [move for move in racing if _may_gain(view, search, best.move, move)]
    return [_verdict(view, move, best, search) for move in moves]


def _verdict(view: View, move: Move, best: MoveValue, search: Search) -> Verdict:
    number = len(view.history) + 1
    if move == best.move:
        return Verdict(number, view, best, best, 0.0, 0.0, None)
    edge, error = search.edge(best.move, move)
    loss = max(edge, 0.0)
    played = MoveValue(move, best.coins - loss, Z95 * search.value(move).error)
    is_mistake = loss >= max(CLEAR_ERRORS * error, SMALLEST_MISTAKE * coin_scale(view))
    reason = explain(view, move, best.move, search) if is_mistake else None
    return Verdict(number, view, played, best if loss else played, loss, Z95 * error, reason)


def review_deal(
    deal: Deal, seat: int, on_progress: Callable[[int], object] = lambda judged: None
) -> Review:
    """The deal need not be over. `on_progress` gets the number of `real_choices` judged so far."""
    view, verdicts = deal.view(seat), []
    if not knows_hand(view):
        raise ValueError(unknown_hand_text(seat))
    for number in real_choices(deal, seat):
        verdicts.append(judge_move(deal, number))
        on_progress(len(verdicts))
    return review_of(deal, seat, verdicts)


def judge_move(deal: Deal, number: int) -> Verdict:
    seat, move = deal.history[number - 1]
    return judge(rewound(deal, number - 1).view(seat), move)


def review_of(deal: Deal, seat: int, verdicts: Sequence[Verdict]) -> Review:
    """`verdicts` are those on the seat's `real_choices`."""
    view, worth = deal.view(seat), _worth_of_cards(deal, seat)
    return Review(view.number, seat, counted_once(verdicts), view.net[seat], worth, deal.is_over)


def real_choices(deal: Deal, seat: int) -> list[int]:
    """The numbers of the seat's moves at which it had more than one distinct option."""
    numbers, again = [], rewound(deal, 0)
    for number, (mover, move) in enumerate(deal.history, 1):
        if mover == seat and has_choice(again.view(seat)):
            numbers.append(number)
        again.apply(move)
    return numbers


def has_choice(view: View) -> bool:
    return distinct_moves(position_of(view, with_memory=False), {}) > 1


def counted_once(verdicts: Sequence[Verdict]) -> tuple[Verdict, ...]:
    """A chance that was missed on several turns stays a mistake only where it cost most."""
    counted: list[Verdict] = []
    repeats = {}
    for verdict in sorted((v for v in verdicts if v.reason), key=lambda v: -v.loss):
        if first := next((other for other in counted if is_same_chance(verdict, other)), None):
            repeats[verdict.number] = replace(verdict, reason=None, repeat_of=first.number)
        else:
            counted.append(verdict)
    return tuple(repeats.get(verdict.number, verdict) for verdict in verdicts)


def sensible_options(view: View) -> list[Move]:
    """The moves that `hard` weighs, then the others, each in the order that it likes them."""
    s = next(worlds_of(view, 0)) if isinstance(view, RememberedView) else position_of(view)
    moves: Moves = {}
    rated = [move for move, _ in rate_moves(s, moves, distinct_moves(s, moves))]
    weighed = {moves[i] for i in range(sensible_moves(s, moves, {}))}
    return sorted(rated, key=lambda move: move_mask(move) not in weighed)[:MOST_VALUED]


def _worth_of_cards(deal: Deal, seat: int) -> float:
    """What the hand is worth from the start, or from another seat's opening play."""
    start = rewound(deal, 0)
    if start.is_over:
        return start.net[seat]
    if start.turn != seat and deal.history:
        start = rewound(deal, 1)
    search = Search(start.view(seat), _JUDGING_SEED, FOR_QUOTING)
    for _ in range(JUDGING_ROUNDS):
        search.play_round([None])
    return search.value(None).mean


def _may_gain(view: View, search: Search, move: Move, other: Move) -> bool:
    """Whether `move` could yet prove better than `other` by as much as the smallest mistake."""
    edge, error = search.edge(move, other)
    return edge + CLEAR_ERRORS * error >= SMALLEST_MISTAKE * coin_scale(view)
