"""What each of a seat's choices is worth, judged only by what the seat could know then.

Hints, `why`, the tutor, drills and reviews all take the best move from `advise`, so they agree.
Every result depends on the arguments alone. Importing this module loads the compiler.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

from tienlen.bots.candidates import distinct_moves, sensible_moves
from tienlen.bots.hard import rate_moves
from tienlen.bots.position import position_of
from tienlen.bots.search import Search
from tienlen.bots.stakes import coin_scale
from tienlen.coach.plans import plan_after
from tienlen.coach.reasons import explain, is_same_chance
from tienlen.core.movegen import Moves
from tienlen.deal import Deal, rewound
from tienlen.findings import Advice, MoveValue, Review, Verdict
from tienlen.move import Move, move_mask
from tienlen.view import View, knows_hand
from tienlen.wording.coach import unknown_hand_text

MOST_VALUED = 5  # moves at each choice
FEWEST_ROUNDS, MOST_ROUNDS = 3, 8  # of the search that picks the best move
JUDGING_ROUNDS = 8  # of the one that measures a loss
CLEAR_ERRORS = 3.0  # a difference is clear when it is this many standard errors
SMALLEST_MISTAKE = 1.0  # in coins, at the standard prices
_Z95 = 2.0
_PICKING_SEED, _JUDGING_SEED = 0, 1


@lru_cache(maxsize=32)
def advise(view: View) -> Advice:
    """The sensible moves of the seat to move, best first, with a reason and a plan."""
    moves = racing = sensible_options(view)
    search = Search(view, _PICKING_SEED)
    for done in range(1, MOST_ROUNDS + 1):
        search.play_round(racing)
        best = max(racing, key=lambda move: search.value(move).mean)
        if done >= FEWEST_ROUNDS:
            racing = [m for m in racing if m == best or _may_gain(view, search, m, best)]
            if len(racing) == 1:
                break
    # A move that was dropped has fewer worlds. It is valued by its gap to the best move in those.
    gaps = {move: max(search.edge(best, move).mean, 0.0) for move in moves}
    order = sorted(moves, key=lambda move: (move != best, gaps[move]))
    coins = search.value(best).mean
    values = tuple(replace(_value(search, move), coins=coins - gaps[move]) for move in order)
    is_clear = len(order) > 1 and _is_clearly_better(search, best, order[1])
    reason = explain(view, order[1], best, search) if is_clear else None
    return Advice(values, reason, plan_after(view, best, search))


def judge(view: View, played: Move) -> Verdict:
    """The loss is measured in fresh worlds, so that picking the best move does not inflate it."""
    advice, number = advise(view), len(view.history) + 1
    if played == advice.best:
        return Verdict(number, view, advice.moves[0], advice.moves[0], 0.0, 0.0, None)
    search = Search(view, _JUDGING_SEED)
    for done in range(1, JUDGING_ROUNDS + 1):
        search.play_round([played, advice.best])
        if done >= FEWEST_ROUNDS and not _may_gain(view, search, advice.best, played):
            break
    loss, error = search.edge(advice.best, played)
    is_mistake = loss >= max(CLEAR_ERRORS * error, SMALLEST_MISTAKE * coin_scale(view))
    return Verdict(
        number=number,
        view=view,
        played=_value(search, played),
        best=_value(search, advice.best if loss > 0 else played),
        loss=max(loss, 0.0),
        ci95=_Z95 * error,
        reason=explain(view, played, advice.best, search) if is_mistake else None,
    )


def review_deal(
    deal: Deal, seat: int, on_progress: Callable[[int], object] = lambda judged: None
) -> Review:
    """The deal need not be over. `on_progress` gets the number of `real_choices` judged so far."""
    view, verdicts = deal.view(seat), []
    if not knows_hand(view):
        raise ValueError(unknown_hand_text(seat))
    for number in real_choices(deal, seat):
        verdicts.append(judge(rewound(deal, number - 1).view(seat), deal.history[number - 1][1]))
        on_progress(len(verdicts))
    worth = _worth_of_cards(deal, seat)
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
    s = position_of(view)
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
    search = Search(start.view(seat), _JUDGING_SEED)
    for _ in range(JUDGING_ROUNDS):
        search.play_round([None])
    return search.value(None).mean


def _may_gain(view: View, search: Search, move: Move, other: Move) -> bool:
    """Whether `move` could yet prove better than `other` by as much as the smallest mistake."""
    edge, error = search.edge(move, other)
    return edge + CLEAR_ERRORS * error >= SMALLEST_MISTAKE * coin_scale(view)


def _is_clearly_better(search: Search, move: Move, other: Move) -> bool:
    edge, error = search.edge(move, other)
    return edge > 0 and edge >= CLEAR_ERRORS * error


def _value(search: Search, move: Move) -> MoveValue:
    mean, error = search.value(move)
    return MoveValue(move, mean, _Z95 * error)
