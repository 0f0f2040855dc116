"""Finds why one move is worse than another, in what the playouts of the two show.

A reason is given only if the playouts bear it out, and it carries the figures that do.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from tienlen.bots import playouts
from tienlen.bots.candidates import is_sure
from tienlen.bots.network import Array
from tienlen.bots.position import has_declined, position_of
from tienlen.bots.search import WORLDS_A_ROUND, Measure, Search
from tienlen.cards import cards_of, mask_of
from tienlen.core.bits import TWOS, rank_counts, suits_of
from tienlen.core.combinations import is_chop, likeness
from tienlen.core.liability import holds_back, may_feed
from tienlen.core.state import State
from tienlen.findings import Explanation, Figure, Verdict
from tienlen.move import Move, move_mask
from tienlen.rules import rule_flags
from tienlen.view import View

FIGURE_ERRORS = 3.0  # a figure is quoted when its gap is this many standard errors
SMALLEST_GAP = 0.03  # and at least this share of the playouts
ROUND_GAP = 0.15  # what happens in one round must differ by this much to be the cause
SHARE_OF_LOSS = 1 / 3  # a payment is blamed only if it accounts for this much of the loss
USUALLY = 0.6

# Missing one of these on several turns is missing one chance, whatever the better move was.
_LASTING = {
    "missed_sure_win",
    "risked_freeze",
    "risked_liability",
    "left_unblocked",
    "kept_leftovers",
}


def explain(view: View, played: Move, best: Move, search: Search) -> Explanation:
    """The first cause that the playouts show, then the place whose chance differs most clearly."""
    comparison = _Comparison(view, played, best, search)
    reason = next(comparison.causes(), None) or comparison.description()
    said = {(figure.played, figure.best) for figure in reason.figures}
    places = [f for f in comparison.place_figures() if (f.played, f.best) not in said]
    return replace(reason, figures=(*reason.figures, *places))


def is_same_chance(one: Verdict, other: Verdict) -> bool:
    """Whether two mistakes of one deal let the same chance go."""
    assert one.reason and other.reason
    if one.reason.code == other.reason.code and one.reason.code in _LASTING:
        return one.reason.seat == other.reason.seat
    flags = rule_flags(one.view.rules)
    best = [likeness(move_mask(verdict.best.move), flags) for verdict in (one, other)]
    both_lead = one.view.table is None and other.view.table is None
    return best[0] == best[1] != 0 and (both_lead or one.reason.code == other.reason.code)


def measure_of(what: str, view: View, cards: int = 0, seat: int | None = None) -> Measure:
    """Whether what a figure names happens in each playout. `cards` and `seat` are the reason's."""
    me, won = view.seat, playouts.WON_ROUND
    measures: dict[str, Measure] = {
        "first": lambda rows: rows[:, playouts.PLACE] == 1,
        "top_two": lambda rows: rows[:, playouts.PLACE] <= 2,
        "last": lambda rows: rows[:, playouts.PLACE] == view.rules.seats,
        "out_next": lambda rows: rows[:, playouts.NEXT_OUT] == me,
        "round": lambda rows: rows[:, playouts.ROUND_WINNER] == me,
        "chop": lambda rows: rows[:, playouts.CHOP_INCOME] > 0,
        "chopped": lambda rows: rows[:, playouts.CHOP_COST] > 0,
        "frozen": lambda rows: rows[:, playouts.FROZEN] >> me & 1 == 1,
        "freeze": lambda rows: (rows[:, playouts.FROZEN] > 0) & (rows[:, playouts.PLACE] == 1),
        "leftovers": lambda rows: rows[:, playouts.LEFTOVERS_COST] > 0,
        "liable": lambda rows: rows[:, playouts.LIABILITY_COST] > 0,
        "seat_out": lambda rows: rows[:, playouts.OUT_THIS_ROUND] >> seat & 1 == 1,
        "played_whole": lambda rows: (_plays(rows) & ~won == cards).any(axis=1),
        "wins_later": lambda rows: ((_plays(rows) & cards > 0) & (_plays(rows) > won)).any(axis=1),
    }
    return measures[what]


class _Comparison:
    def __init__(self, view: View, played: Move, best: Move, search: Search) -> None:
        self._view, self._search, self._moves = view, search, (best, played)
        self._played, self._best = move_mask(played), move_mask(best)
        self._table = move_mask(view.table) if view.table else 0
        self._follows_suit = "follow-suit" in view.rules
        worlds = min(len(search.playouts(move)) for move in self._moves)
        # An error that comes from few worlds is itself unsure, so more of them are asked for.
        self._errors = FIGURE_ERRORS + 2 * WORLDS_A_ROUND / worlds
        self._after_best, self._after_played = (search.playouts(m)[:worlds] for m in self._moves)

    def causes(self) -> Iterator[Explanation]:
        """Those that hold, the most telling first."""
        played, best, s = self._played, self._best, position_of(self._view)
        if is_sure(s, best, {}) and (figure := self._more("out_next")) and figure.best == 1:
            yield Explanation("missed_sure_win", cards_of(best), None, (figure,))
        gave_up_chop = is_chop(best, self._table) and not is_chop(played, self._table)
        if gave_up_chop and (figure := self._more("chop")):
            yield Explanation("missed_chop", cards_of(best), None, (figure,))
        is_exposed = holds_back(s, played) or may_feed(s, played)
        if (
            is_exposed
            and (figure := self._fewer("liable"))
            and self._accounts_for_loss(_paid(playouts.LIABILITY_COST))
        ):
            yield Explanation("risked_liability", (), None, (figure,))
        if (figure := self._fewer("frozen")) and self._accounts_for_loss(self._coins_if("frozen")):
            yield Explanation("risked_freeze", (), None, (figure,))
        if (figure := self._more("freeze")) and self._accounts_for_loss(self._coins_if("freeze")):
            yield Explanation("missed_freeze", (), None, (figure,))
        for seat in range(self._view.rules.seats):
            is_blocked = best and seat != self._view.seat
            if is_blocked and (figure := self._fewer("seat_out", ROUND_GAP, seat)):
                yield Explanation("left_unblocked", (), seat, (figure,))
        for code, what, cost, cards in (
            ("risked_chop", "chopped", playouts.CHOP_COST, playouts.CHOPPED_CARDS),
            ("kept_leftovers", "leftovers", playouts.LEFTOVERS_COST, playouts.LEFTOVER_CARDS),
        ):
            if (figure := self._fewer(what)) and self._accounts_for_loss(_paid(cost)):
                yield Explanation(code, cards_of(self._costliest(cost, cards)), None, (figure,))
        if group := self._broken_combination():
            figure = self._figure("played_whole", group)
            yield Explanation("broke_combination", cards_of(group), None, (figure,))
        if (played & TWOS).bit_count() > (best & TWOS).bit_count():
            yield from self._kept_for_later("spent_two_early", played & TWOS & ~best)
        if best and (figure := self._more("round", ROUND_GAP)):
            if (weak_seat := self._seat_short_of_suit(s)) is not None:
                yield Explanation("missed_short_suit", cards_of(best), weak_seat, (figure,))
            code = "gave_up_lead" if played else "needless_pass"
            yield Explanation(code, cards_of(best), None, (figure,))
        if not best:
            yield from self._kept_for_later("should_wait", played)

    def description(self) -> Explanation:
        """Says only how the moves differ, for when the playouts show no one cause."""
        played, best = self._played, self._best
        if not played:
            return Explanation("needless_pass", cards_of(best))
        if not best:
            return Explanation("should_wait", cards_of(played))
        if self._changes_suit():
            return Explanation("led_wrong_suit", cards_of(best))
        is_higher = played.bit_count() == best.bit_count() and played > best
        return Explanation(
            "spent_high" if self._table and is_higher else "wrong_order", cards_of(best)
        )

    def place_figures(self) -> tuple[Figure, ...]:
        """The place whose chance the best move improves most, if it clearly improves any."""
        found = [self._more("first"), self._fewer("last")]
        if self._view.rules.seats == 4:
            found.append(self._more("top_two"))
        return tuple(sorted(filter(None, found), key=lambda f: -abs(f.best - f.played))[:1])

    def _changes_suit(self) -> bool:
        """Whether the two moves are leads of one size that ask for different suits."""
        played, best = self._played, self._best
        is_alike = played.bit_count() == best.bit_count() and not (played | best) & TWOS
        return self._follows_suit and is_alike and suits_of(played) != suits_of(best)

    def _seat_short_of_suit(self, s: State) -> int | None:
        """The opponent with fewest cards that failed to follow only the best lead's suit."""
        view = self._view
        seats = [
            seat
            for seat, place in enumerate(view.places)
            if seat != view.seat and not place and self._changes_suit()
            if has_declined(s, seat, self._best) and not has_declined(s, seat, self._played)
        ]
        return min(seats, key=view.counts.__getitem__, default=None)

    def _can_make(self, cards: int, group: int) -> bool:
        """Whether the cards hold the group, or its like in suits that serve as well."""
        if self._follows_suit:
            return not group & ~cards
        held, needed = rank_counts(cards), rank_counts(group)
        return all(held >> at & 15 >= needed >> at & 15 for at in range(0, 52, 4))

    def _kept_for_later(self, code: str, cards: int) -> Iterator[Explanation]:
        figure = self._figure("wins_later", cards)
        if figure.best >= USUALLY:
            yield Explanation(code, cards_of(cards), None, (figure,))

    def _broken_combination(self) -> int:
        """The longest that is usually played whole after the best move, and cannot be now."""
        counts = Counter((_plays(self._after_best) & ~playouts.WON_ROUND).ravel().tolist())
        left = mask_of(self._view.hand) ^ self._played
        broken = [
            group
            for group, count in counts.items()
            if count >= USUALLY * len(self._after_best)
            and group & ~TWOS
            and not self._can_make(left, group)
            and not self._can_make(self._played, group)
            # To play one straight in place of another is not to break it up.
            and (group != self._best or group.bit_count() > self._played.bit_count())
        ]
        return max(broken, key=lambda group: (group.bit_count(), counts[group]), default=0)

    def _costliest(self, cost: int, cards: int) -> int:
        """The cards that cost most in the worlds where the move played pays more for them."""
        extra = (self._after_played[:, cost] - self._after_best[:, cost]).tolist()
        totals = Counter[int]()
        for priced, coins in zip(self._after_played[:, cards].tolist(), extra, strict=True):
            totals[priced] += max(coins, 0)
        return totals.most_common(1)[0][0]

    def _coins_if(self, what: str) -> Measure:
        happens = measure_of(what, self._view)
        return lambda rows: rows[:, playouts.COINS] * happens(rows)

    def _accounts_for_loss(self, measure: Measure) -> bool:
        loss = self._search.edge(*self._moves).mean
        return self._search.edge(*self._moves, measure).mean >= SHARE_OF_LOSS * loss

    def _more(self, what: str, least: float = SMALLEST_GAP) -> Figure | None:
        """The figure, if this happens clearly more often after the best move."""
        gap, error = self._search.edge(*self._moves, measure_of(what, self._view))
        return self._figure(what) if gap >= max(least, self._errors * error) else None

    def _fewer(
        self, what: str, least: float = SMALLEST_GAP, seat: int | None = None
    ) -> Figure | None:
        gap, error = self._search.edge(*self._moves, measure_of(what, self._view, seat=seat))
        return self._figure(what, seat=seat) if -gap >= max(least, self._errors * error) else None

    def _figure(self, what: str, cards: int = 0, seat: int | None = None) -> Figure:
        measure = measure_of(what, self._view, cards, seat)
        played, best = (int(measure(rows).sum()) for rows in (self._after_played, self._after_best))
        return Figure(what, played / len(self._after_best), best / len(self._after_best))


def _plays(rows: Array) -> Array:
    return rows[:, playouts.PLAYS :]


def _paid(cost: int) -> Measure:
    return lambda rows: -rows[:, cost]
