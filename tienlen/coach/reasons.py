"""Finds why one move is worse than another.

The playouts of the two moves decide which cause it is, and the reason carries their figures. What
it says to the player are facts about the cards, which `facts` reads off the position.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from tienlen.bots import playouts
from tienlen.bots.candidates import is_sure
from tienlen.bots.position import has_declined, position_of
from tienlen.bots.search import Search
from tienlen.cards import cards_of, mask_of
from tienlen.coach.comparison import Comparison
from tienlen.coach.facts import Facts
from tienlen.core.bits import HAND_SIZE, TWOS, rank_counts, suits_of
from tienlen.core.combinations import bomb_of, choppers, is_chop, is_priced, likeness
from tienlen.findings import Explanation, Fact, FactKind, Figure, Verdict
from tienlen.move import Move, move_mask
from tienlen.rules import rule_flags
from tienlen.view import View

CLEAR_GAP = 0.15  # a chance must differ by this much between the two moves to be a cause
USUALLY = 0.5

# Missing one of these on several turns is missing one chance, whatever the better move was.
_LASTING = {
    "missed_sure_win",
    "risked_freeze",
    "risked_liability",
    "left_unblocked",
    "kept_leftovers",
}
_THIS_ROUND = {FactKind.TOO_FEW_CARDS, FactKind.ALL_HAVE_PASSED}  # they say nothing of a later one


def explain(view: View, played: Move, best: Move, search: Search) -> Explanation:
    """The first cause that the playouts show, then the place whose chance differs most clearly."""
    causes = _Causes(view, played, best, search)
    reason = next(causes.all(), None) or causes.none_found()
    said = {(figure.played, figure.best) for figure in reason.figures}
    places = [f for f in causes.place_figures() if (f.played, f.best) not in said]
    facts = (*reason.facts, *causes.declined_chop())
    return replace(reason, figures=(*reason.figures, *places), facts=facts)


def has_cause(reason: Explanation) -> bool:
    return reason.facts[0].kind != FactKind.NO_CAUSE


def is_same_chance(one: Verdict, other: Verdict) -> bool:
    """Whether two mistakes of one deal let the same chance go."""
    assert one.reason and other.reason
    if one.reason.code == other.reason.code and one.reason.code in _LASTING:
        return one.reason.seat == other.reason.seat
    flags = rule_flags(one.view.rules)
    best = [likeness(move_mask(verdict.best.move), flags) for verdict in (one, other)]
    both_lead = one.view.table is None and other.view.table is None
    return best[0] == best[1] != 0 and (both_lead or one.reason.code == other.reason.code)


class _Causes:
    def __init__(self, view: View, played: Move, best: Move, search: Search) -> None:
        self._view, self._s, self._facts = view, position_of(view), Facts(view)
        self._compared = Comparison(view, played, best, search)
        self._played, self._best = move_mask(played), move_mask(best)
        self._hand = mask_of(view.hand)
        self._table = move_mask(view.table) if view.table else 0
        self._follows_suit = "follow-suit" in view.rules

    def all(self) -> Iterator[Explanation]:
        """The causes that apply, the most important first."""
        yield from self._sure_win()
        yield from self._missed_chop()
        yield from self._liability()
        yield from self._freezes()
        yield from self._unblocked()
        yield from self._risked_chop()
        yield from self._leftovers()
        yield from self._spent_bomb()
        yield from self._broken_combination()
        if (self._played & TWOS).bit_count() > (self._best & TWOS).bit_count():
            yield from self._kept_for_later("spent_two_early", self._played & TWOS & ~self._best)
        yield from self._lead()
        if self._played > self._best:
            code = "spent_high" if self._best else "should_wait"
            yield from self._kept_for_later(code, self._played & ~self._best)
        yield from self._hard_to_shed()

    def none_found(self) -> Explanation:
        """The reason where no cause applies. Its code says only how the moves differ."""
        played, best = self._played, self._best
        if not (played and best):
            code = "should_wait" if played else "needless_pass"
        elif self._changes_suit():
            code = "led_wrong_suit"
        else:
            is_higher = played.bit_count() == best.bit_count() and played > best
            code = "spent_high" if self._table and is_higher else "wrong_order"
        fact = Fact(FactKind.NO_CAUSE, cards_of(best), others=cards_of(played))
        return Explanation(code, cards_of(best or played), facts=(fact,))

    def declined_chop(self) -> Iterator[Fact]:
        if is_chop(self._played, self._table) and not is_chop(self._best, self._table):
            yield self._facts.chop_income(FactKind.CHOP_DECLINED, self._played)

    def place_figures(self) -> tuple[Figure, ...]:
        """The place whose chance the best move improves most, if it clearly improves any."""
        found = [self._compared.more("first"), self._compared.fewer("last")]
        if self._view.rules.seats == 4:
            found.append(self._compared.more("top_two"))
        return tuple(sorted(filter(None, found), key=lambda f: -abs(f.best - f.played))[:1])

    def _sure_win(self) -> Iterator[Explanation]:
        best = self._best
        if is_sure(self._s, best, {}) and (figure := self._compared.more("out_next")):
            facts = [*self._facts.strength(best), *self._lead_for(best)] * (best != self._hand)
            facts.append(Fact(FactKind.SURE_WAY_OUT, cards_of(best)))
            if figure.best == 1:
                yield _reason("missed_sure_win", best, figure, facts)

    def _missed_chop(self) -> Iterator[Explanation]:
        best = self._best
        gave_up_chop = is_chop(best, self._table) and not is_chop(self._played, self._table)
        if gave_up_chop and (figure := self._compared.more("chop")):
            facts = [self._facts.chop_income(FactKind.CHOP_EARNS, best), *self._lead_for(best)]
            yield _reason("missed_chop", best, figure, facts)

    def _liability(self) -> Iterator[Explanation]:
        facts = list(self._facts.liability(self._played, self._best))
        figure = self._compared.fewer("liable") if facts else None
        if figure and self._compared.is_blamed(playouts.LIABILITY_COST):
            yield _reason("risked_liability", 0, figure, facts)

    def _freezes(self) -> Iterator[Explanation]:
        best = cards_of(self._best)
        if (figure := self._compared.fewer("frozen")) and self._compared.decides("frozen"):
            facts = [*self._facts.shortest_hand(HAND_SIZE - 3), Fact(FactKind.MUST_GET_IN, best)]
            yield _reason("risked_freeze", 0, figure, facts)
        if (figure := self._compared.more("freeze")) and self._compared.decides("freeze"):
            facts = [*self._facts.yet_to_play(), *self._facts.strength(self._best)]
            facts.append(Fact(FactKind.MAY_FREEZE, best, others=cards_of(self._played)))
            yield _reason("missed_freeze", 0, figure, facts)

    def _unblocked(self) -> Iterator[Explanation]:
        for seat in self._facts.opponents if self._best else ():
            least = CLEAR_GAP / 2 if self._view.counts[seat] <= 2 else CLEAR_GAP
            if figure := self._compared.fewer("seat_out", least, seat=seat):
                blocking = self._facts.blocking(seat, self._best, self._played)
                facts = [self._facts.cards_left(seat), blocking]
                yield _reason("left_unblocked", 0, figure, facts, seat)

    def _risked_chop(self) -> Iterator[Explanation]:
        figure = self._compared.fewer("chopped")
        if figure and self._compared.is_blamed(playouts.CHOP_COST):
            cards = self._compared.costliest(playouts.CHOP_COST, playouts.CHOPPED_CARDS)
            facts = [self._facts.sign_of_a_bomb(self._likeliest_chopper(cards))]
            facts.append(self._facts.chop_cost(cards, self._played))
            if cards & self._best and not is_priced(self._best):
                facts.append(Fact(FactKind.CANNOT_BE_CHOPPED, cards_of(self._best)))
            yield _reason("risked_chop", cards, figure, facts)

    def _leftovers(self) -> Iterator[Explanation]:
        figure = self._compared.fewer("leftovers")
        if figure and self._compared.is_blamed(playouts.LEFTOVERS_COST):
            cards = self._compared.costliest(playouts.LEFTOVERS_COST, playouts.LEFTOVER_CARDS)
            remedy = self._facts.leftovers_remedy(cards, self._best)
            facts = [*self._facts.shortest_hand(), self._facts.leftovers_cost(cards), remedy]
            yield _reason("kept_leftovers", cards, figure, facts)

    def _broken_combination(self) -> Iterator[Explanation]:
        """The move played breaks a combination that is played whole after the best move."""
        played, best = self._played, self._best
        for group in self._compared.plays_after_best():
            is_lost = not (
                self._can_make(self._hand ^ played, group) or self._can_make(played, group)
            )
            # To play one straight in place of another is not to break it up.
            is_smaller = group.bit_count() > played.bit_count() or not group & best
            if not (is_lost and is_smaller and group & ~TWOS and group & played):
                continue
            figure = self._compared.more("played_whole", cards=group)
            if figure and self._compared.decides("played_whole", group):
                splits = FactKind.SPLITS_BOMB if bomb_of(group) else FactKind.SPLITS
                keeps = FactKind.KEEPS_IT_WHOLE if best else FactKind.PASS_KEEPS_IT
                kind = FactKind.PLAY_IT_WHOLE if group == best else keeps
                facts = [Fact(splits, cards_of(played), others=cards_of(group))]
                yield _reason(
                    "broke_combination", group, figure, [*facts, Fact(kind, cards_of(best))]
                )

    def _lead(self) -> Iterator[Explanation]:
        best = self._best
        if not (best and (figure := self._compared.more("round", CLEAR_GAP))):
            return
        winner, share = self._compared.round_winner()
        if winner == best:
            kind = FactKind.WINS_LEAD if share >= USUALLY else FactKind.MAY_WIN_LEAD
            outcome = [Fact(kind, cards_of(best))]
        else:
            outcome = [Fact(FactKind.TAKES_LEAD_BACK, cards_of(best), others=cards_of(winner))]
        outcome += self._lead_for(winner)
        if (seat := self._seat_short_of_suit()) is not None:
            facts = [Fact(FactKind.DID_NOT_FOLLOW, cards_of(best), seat), *outcome]
            yield _reason("missed_short_suit", best, figure, facts, seat)
        facts = list(self._facts.strength(best, self._played)) if winner == best else []
        facts = [*(facts or self._facts.shortest_hand()), *outcome]
        yield _reason("gave_up_lead" if self._played else "needless_pass", best, figure, facts)

    def _kept_for_later(self, code: str, cards: int) -> Iterator[Explanation]:
        """The cards win a later round after the best move, and are worth more for that."""
        won = self._compared.figure("wins_later", cards)
        if cards and won.best >= USUALLY:
            kind = FactKind.KEEP_FOR_LEAD if self._best else FactKind.PASS_AND_KEEP
            keep = Fact(kind, cards_of(cards), others=cards_of(self._best))
            facts = [f for f in self._facts.strength(self._played) if f.kind not in _THIS_ROUND]
            if self._compared.figure("round").played < USUALLY:
                facts.append(Fact(FactKind.BEATEN_NOW, cards_of(self._played)))
            facts.append(keep)
            first = 0 if self._best else self._compared.first_play()
            if first and not first & (cards | self._compared.lead_after(cards)):
                facts.append(Fact(FactKind.SHED_FIRST, cards_of(first)))
            yield _reason(code, cards, won, [*facts, *self._lead_for(cards)][-4:])

    def _spent_bomb(self) -> Iterator[Explanation]:
        """A bomb that is led could have waited for a 2."""
        twos = list(self._facts.twos_out())
        if twos and not self._table and bomb_of(self._played) and not self._played & self._best:
            figure = self._compared.more("chop")
            if figure and self._compared.decides("chop"):
                facts = [*twos, Fact(FactKind.KEEP_BOMB, cards_of(self._played))]
                yield _reason("missed_chop", self._played, figure, facts)

    def _hard_to_shed(self) -> Iterator[Explanation]:
        """The best move's cards are often never played, unless they are played now."""
        cards = self._best & ~self._played
        figure = self._compared.fewer("stuck", CLEAR_GAP / 2, cards) if cards else None
        is_lower = not self._played or self._best & -self._best < self._played & -self._played
        if figure and is_lower and self._compared.decides("stuck", cards):
            kind = FactKind.SHED_NOW if self._table else FactKind.LEAD_IT_NOW
            code = "wrong_order" if self._played else "needless_pass"
            facts = [Fact(kind, cards_of(cards), others=cards_of(self._played))]
            yield _reason(code, cards, figure, [*self._facts.shortest_hand(), *facts])

    def _lead_for(self, cards: int) -> Iterator[Fact]:
        """What winning a round with those cards is for."""
        if lead := self._compared.lead_after(cards):
            is_last = lead | cards | self._best == self._hand
            kind = FactKind.LEAD_TO_GO_OUT if is_last else FactKind.LEAD_FOR
            yield Fact(kind, cards_of(lead), others=cards_of(cards))

    def _likeliest_chopper(self, cards: int) -> int:
        flags = rule_flags(self._view.rules)

        def worlds_with_a_bomb(seat: int) -> int:
            hands = self._compared.hands[:, seat].tolist()
            return sum(choppers(cards, hand, HAND_SIZE, flags) > 0 for hand in hands)

        # A seat that has passed can still chop cards that are played in a later round.
        is_now = cards == self._played and "bombs-anytime" not in self._view.rules
        seats = [at for at in self._facts.opponents if not (is_now and self._view.passed[at])]
        return max(seats or self._facts.opponents, key=worlds_with_a_bomb)

    def _changes_suit(self) -> bool:
        """Whether the two moves are leads of one size that ask for different suits."""
        played, best = self._played, self._best
        is_alike = played.bit_count() == best.bit_count() and not (played | best) & TWOS
        return self._follows_suit and is_alike and suits_of(played) != suits_of(best)

    def _seat_short_of_suit(self) -> int | None:
        """The opponent with fewest cards that failed to follow only the best lead's suit."""
        seats = [
            seat
            for seat in (self._facts.opponents if self._changes_suit() else ())
            if has_declined(self._s, seat, self._best)
            and not has_declined(self._s, seat, self._played)
        ]
        return min(seats, key=self._view.counts.__getitem__, default=None)

    def _can_make(self, cards: int, group: int) -> bool:
        """Whether the cards hold the group, or its like in suits that serve as well."""
        if self._follows_suit:
            return not group & ~cards
        held, needed = rank_counts(cards), rank_counts(group)
        return all(held >> at & 15 >= needed >> at & 15 for at in range(0, 52, 4))


def _reason(
    code: str, cards: int, figure: Figure, facts: Iterable[Fact], seat: int | None = None
) -> Explanation:
    return Explanation(code, cards_of(cards), seat, (figure,), tuple(facts))
