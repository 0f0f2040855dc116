"""The coach's sentences: reasons with their figures, plans, and what a deal's result came from."""

from __future__ import annotations

from collections.abc import Sequence

from tienlen.cards import RANKS, with_symbols
from tienlen.findings import Advice, Explanation, Plan, Review, Verdict
from tienlen.move import Move
from tienlen.wording.labels import move_name, place_name
from tienlen.wording.language import tr, tr_noop
from tienlen.wording.numbers import percent, signed
from tienlen.wording.text import sentence

# For each code: the name of that kind of mistake, and what is said of one.
_REASONS = {
    "missed_sure_win": (
        tr_noop("Missing a sure way out"),
        tr_noop("{cards} is a sure way to go out"),
    ),
    "missed_chop": (tr_noop("Missing a chop"), tr_noop("you can chop with {cards}")),
    "risked_freeze": (
        tr_noop("Risking a freeze"),
        tr_noop("you have played no card, and risk being frozen"),
    ),
    "risked_liability": (
        tr_noop("Risking đền"),
        tr_noop("it risks making you pay for the whole table"),
    ),
    "missed_freeze": (
        tr_noop("Missing a freeze"),
        tr_noop("it is less likely to freeze an opponent"),
    ),
    "left_unblocked": (tr_noop("Not blocking"), tr_noop("it makes it easier for {name} to go out")),
    "risked_chop": (tr_noop("Risking a chop"), tr_noop("it risks having {cards} chopped")),
    "kept_leftovers": (
        tr_noop("Keeping 2s and bombs too long"),
        tr_noop("it risks leaving you with {cards} to pay for"),
    ),
    "broke_combination": (tr_noop("Breaking a combination"), tr_noop("it breaks up {cards}")),
    "spent_two_early": (tr_noop("Spending a 2 early"), tr_noop("it spends {cards} too early")),
    "gave_up_lead": (
        tr_noop("Giving up the lead"),
        tr_noop("{cards} is more likely to win the round"),
    ),
    "missed_short_suit": (
        tr_noop("Overlooking a suit that someone lacks"),
        tr_noop("{name} did not follow the suit of {cards} before"),
    ),
    "led_wrong_suit": (
        tr_noop("Leading the wrong suit"),
        tr_noop("it is better to lead another suit, with {cards}"),
    ),
    "needless_pass": (
        tr_noop("Passing needlessly"),
        tr_noop("passing gives up a chance to shed {cards}"),
    ),
    "should_wait": (
        tr_noop("Playing instead of waiting"),
        tr_noop("it is better to pass, and keep {cards} for later"),
    ),
    "spent_high": (
        tr_noop("Playing higher than needed"),
        tr_noop("{cards} is enough, and keeps your higher cards"),
    ),
    "wrong_order": (
        tr_noop("Shedding the wrong cards first"),
        tr_noop("it is better to get rid of {cards} first"),
    ),
}
REASON_CODES = tuple(_REASONS)

# What happens in some of the playouts, more often after one move than after the other.
_COMPARED = {
    "first": tr_noop("you come first"),
    "top_two": tr_noop("you come first or second"),
    "last": tr_noop("you come last"),
    "out_next": tr_noop("you are the next out"),
    "round": tr_noop("you win this round"),
    "chop": tr_noop("you make a chop"),
    "chopped": tr_noop("you are chopped"),
    "frozen": tr_noop("you are frozen"),
    "freeze": tr_noop("you freeze someone"),
    "leftovers": tr_noop("you pay for 2s or bombs left in hand"),
    "liable": tr_noop("you pay for the table"),
    "seat_out": tr_noop("{name} goes out this round"),
}
# What becomes of the reason's cards, which only the better move keeps.
_KEPT = {
    "played_whole": tr_noop("after {move}, you play {cards} together in {share} of simulations"),
    "wins_later": tr_noop("after {move}, {cards} wins a later round in {share} of simulations"),
}


def mistake_name(code: str) -> str:
    return tr(_REASONS[code][0])


def reason_text(reason: Explanation, played: Move, best: Move, names: Sequence[str]) -> str:
    """Whole sentences on why `played` is worse than `best`. `names` has one for each seat."""
    name, cards = "" if reason.seat is None else names[reason.seat], with_symbols(reason.cards)
    worse, better = (with_symbols(move.cards) or tr("a pass") for move in (played, best))
    if reason.code == "wrong_order" and _is_higher(best, played):
        clauses = [tr("it is better to play higher, with {cards}", cards=cards)]
    else:
        clauses = [tr(_REASONS[reason.code][1], cards=cards, name=name)]
    for figure in reason.figures:
        if figure.what in _COMPARED:
            what = tr(_COMPARED[figure.what], name=name)
            clauses.append(_comparison(what, (figure.played, worse), (figure.best, better)))
        elif reason.cards != best.cards:  # else the combination is the better move itself
            share = percent(figure.best)
            clauses.append(tr(_KEPT[figure.what], move=better, cards=cards, share=share))
    return " ".join(map(sentence, clauses))


def _is_higher(move: Move, other: Move) -> bool:
    """Whether the two are of one kind and size, and `move` reaches the higher rank."""
    is_alike = (move.kind, len(move.cards)) == (other.kind, len(other.cards))
    return is_alike and RANKS.index(move.cards[-1].rank) > RANKS.index(other.cards[-1].rank)


def _comparison(what: str, *shares: tuple[float, str]) -> str:
    """Each share comes with its move. The larger is said first, as it is the one to remember."""
    (fewer, other), (more, move) = sorted(shares)
    return tr(
        "{what} in {more} of simulations after {move}, against {fewer} after {other}",
        what=what,
        more=percent(more),
        move=move,
        fewer=percent(fewer),
        other=other,
    )


def mistake_text(verdict: Verdict, names: Sequence[str]) -> str:
    assert verdict.reason
    return reason_text(verdict.reason, verdict.played.move, verdict.best.move, names)


def advice_text(advice: Advice, names: Sequence[str]) -> str:
    """Why the best move is better than the second."""
    if len(advice.moves) == 1:
        return tr("You have no real choice here.")
    best, second = move_name(advice.best), move_name(advice.moves[1].move)
    if advice.reason is None:
        return tr(
            "The first two are too close to tell apart: {best}, or {second}.",
            best=best,
            second=second,
        )
    reason = reason_text(advice.reason, advice.moves[1].move, advice.best, names)
    return tr("Why not {move}?", move=second) + " " + reason


def plan_text(plan: Plan, move: Move) -> str:
    """What usually follows a move, and how it ends."""
    parts = []
    if plan.plays:
        parts.append(
            tr("The plan: {plays}.", plays=" → ".join(map(move_name, (move, *plan.plays))))
        )
    if plan.winners:
        winners = ", ".join(map(move_name, plan.winners))
        parts.append(tr("Count on {plays} to win the lead.", plays=winners))
    if move.cards and plan.plays:
        share = percent(plan.round)
        parts.append(tr("You win this round in {share} of simulations.", share=share))
    places = [
        f"{place_name(place)}\xa0{percent(chance)}"
        for place, chance in enumerate(plan.places, 1)
        if round(chance, 2)
    ]
    return " ".join([*parts, tr("You finish: {places}.", places=" · ".join(places))])


def split_text(review: Review) -> str:
    """Empty for an unfinished deal. The figures are rounded so that they add up."""
    if not review.is_finished:
        return ""
    cards, lost = round(review.coins_from_cards, 1), round(review.coins_lost, 1)
    return tr(
        "Result {net}: the cards dealt {cards}, your mistakes {mistakes}, luck {luck}.",
        net=signed(review.net),
        cards=signed(cards, 1),
        mistakes=signed(-lost, 1),
        luck=signed(review.net - cards + lost, 1),
    )


def unknown_hand_text(seat: int) -> str:
    return tr("the hand of seat {seat} is not known, so its moves cannot be judged", seat=seat)
