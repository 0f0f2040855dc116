"""Compares the playouts of two moves: what happens more often after one, and what it is worth."""

from __future__ import annotations

from collections import Counter

from tienlen.bots import playouts
from tienlen.bots.network import Array
from tienlen.bots.playouts import WON_ROUND
from tienlen.bots.search import WORLDS_A_ROUND, Measure, Search
from tienlen.findings import Figure
from tienlen.move import Move
from tienlen.view import View

FIGURE_ERRORS = 3.0  # a figure is quoted when its gap is this many standard errors
SMALLEST_GAP = 0.03  # and at least this share of the playouts
SHARE_OF_LOSS = 1 / 3  # a cause must account for this much of the loss


def measure_of(what: str, view: View, cards: int = 0, seat: int | None = None) -> Measure:
    """Whether what a figure names happens in each playout. `cards` and `seat` are the reason's."""
    me = view.seat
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
        "played_whole": lambda rows: (_plays(rows) & ~WON_ROUND == cards).any(axis=1),
        "wins_later": lambda rows: _wins_with(rows, cards).any(axis=1),
        "stuck": lambda rows: _plays(rows).sum(axis=1) & cards != cards,
    }
    return measures[what]


class Comparison:
    def __init__(self, view: View, played: Move, best: Move, search: Search) -> None:
        self._view, self._search, self._moves = view, search, (best, played)
        worlds = min(len(search.playouts(move)) for move in self._moves)
        # A standard error from few worlds is itself unsure, so a gap must then be wider.
        self._errors = FIGURE_ERRORS + 2 * WORLDS_A_ROUND / worlds
        self._after_best, self._after_played = (search.playouts(m)[:worlds] for m in self._moves)
        self.hands = search.hands[:worlds]

    def more(self, what: str, least: float = SMALLEST_GAP, cards: int = 0) -> Figure | None:
        """The figure, if this happens clearly more often after the best move."""
        gap, error = self._search.edge(*self._moves, measure_of(what, self._view, cards))
        return self.figure(what, cards) if gap >= max(least, self._errors * error) else None

    def fewer(
        self, what: str, least: float = SMALLEST_GAP, cards: int = 0, seat: int | None = None
    ) -> Figure | None:
        """The figure, if this happens clearly less often after the best move."""
        gap, error = self._search.edge(*self._moves, measure_of(what, self._view, cards, seat))
        return self.figure(what, cards, seat) if -gap >= max(least, self._errors * error) else None

    def is_blamed(self, cost: int) -> bool:
        """Whether one of the payments in `bots.playouts` accounts for enough of the loss."""
        return self._accounts_for_loss(self._after_played[:, cost] - self._after_best[:, cost])

    def decides(self, what: str, cards: int = 0) -> bool:
        """Whether enough of the loss falls in worlds where this follows only one of the moves."""
        happens = measure_of(what, self._view, cards)
        differs = happens(self._after_best) != happens(self._after_played)
        return self._accounts_for_loss(self._losses() * differs)

    def costliest(self, cost: int, cards: int) -> int:
        """The cards that cause most of the extra payment. Both arguments are playout columns."""
        extra = (self._after_played[:, cost] - self._after_best[:, cost]).tolist()
        totals = Counter[int]()
        for priced, coins in zip(self._after_played[:, cards].tolist(), extra, strict=True):
            totals[priced] += max(coins, 0)
        return totals.most_common(1)[0][0]

    def plays_after_best(self) -> list[int]:
        """All that the seat plays in some playout, the commonest first."""
        counts = Counter((_plays(self._after_best) & ~WON_ROUND).ravel().tolist())
        return [cards for cards, _ in counts.most_common() if cards]

    def lead_after(self, cards: int) -> int:
        """The other cards that the seat most often leads, once these have won it a round."""
        won = _wins_with(self._after_best, cards)[:, :-1]
        leads = Counter((_plays(self._after_best)[:, 1:][won] & ~WON_ROUND).tolist())
        return next((lead for lead, _ in leads.most_common() if not lead & cards), 0)

    def round_winner(self) -> tuple[int, float]:
        """The play that most often wins this round for the seat after the best move, and how often.

        It can be a later play than the best move.
        """
        rows = self._after_best[self._after_best[:, playouts.ROUND_WINNER] == self._view.seat]
        firsts = (next(p for p in plays if p > WON_ROUND) for plays in _plays(rows).tolist())
        [(play, times)] = Counter(firsts).most_common(1)
        return play ^ WON_ROUND, times / len(self._after_best)

    def first_play(self) -> int:
        """What the seat most often plays first, after a best move that is a pass."""
        plays: Counter[int] = Counter((_plays(self._after_best)[:, 0] & ~WON_ROUND).tolist())
        return max(plays, key=plays.__getitem__)

    def _losses(self) -> Array:
        return self._after_best[:, playouts.COINS] - self._after_played[:, playouts.COINS]

    def _accounts_for_loss(self, coins: Array) -> bool:
        return int(coins.sum()) >= SHARE_OF_LOSS * int(self._losses().sum())

    def figure(self, what: str, cards: int = 0, seat: int | None = None) -> Figure:
        measure = measure_of(what, self._view, cards, seat)
        played, best = (int(measure(rows).sum()) for rows in (self._after_played, self._after_best))
        return Figure(what, played / len(self._after_best), best / len(self._after_best))


def _plays(rows: Array) -> Array:
    return rows[:, playouts.PLAYS :]


def _wins_with(rows: Array, cards: int) -> Array:
    wins: Array = (_plays(rows) & cards > 0) & (_plays(rows) > WON_ROUND)
    return wins
