"""The coach's sentences: reasons with their figures, plans, and what a deal's result came from."""

from __future__ import annotations

from collections.abc import Sequence

from tienlen.cards import with_symbols
from tienlen.findings import Advice, Explanation, Plan, Review, Verdict
from tienlen.move import Move
from tienlen.wording.labels import move_name, place_name
from tienlen.wording.language import later, tr
from tienlen.wording.numbers import percent, signed
from tienlen.wording.text import sentence

# For each code: the name of that kind of mistake, and what is said of one.
_REASONS = {
    "missed_sure_win": (later("Missing a sure way out"), later("{cards} is a sure way to go out")),
    "missed_chop": (later("Missing a chop"), later("you can chop with {cards}")),
    "risked_freeze": (
        later("Risking a freeze"),
        later("you have played no card, and risk being frozen"),
    ),
    "missed_freeze": (later("Missing a freeze"), later("it is less likely to freeze an opponent")),
    "left_unblocked": (later("Not blocking"), later("it makes it easier for {name} to go out")),
    "risked_chop": (later("Risking a chop"), later("it risks having {cards} chopped")),
    "kept_leftovers": (
        later("Keeping 2s and bombs too long"),
        later("it risks leaving you with {cards} to pay for"),
    ),
    "broke_combination": (later("Breaking a combination"), later("it breaks up {cards}")),
    "spent_two_early": (later("Spending a 2 early"), later("it spends {cards} too early")),
    "gave_up_lead": (later("Giving up the lead"), later("{cards} is more likely to win the round")),
    "needless_pass": (
        later("Passing needlessly"),
        later("passing gives up a chance to shed {cards}"),
    ),
    "should_wait": (
        later("Playing instead of waiting"),
        later("it is better to pass, and keep {cards} for later"),
    ),
    "spent_high": (
        later("Playing higher than needed"),
        later("{cards} is enough, and keeps your higher cards"),
    ),
    "wrong_order": (
        later("Shedding the wrong cards first"),
        later("it is better to get rid of {cards} first"),
    ),
}
REASON_CODES = tuple(_REASONS)

# Each speaks of the move in question first, then of the better one.
_FIGURES = {
    "first": later("you come first in {played} of playouts, against {best} after {move}"),
    "top_two": later(
        "you come first or second in {played} of playouts, against {best} after {move}"
    ),
    "last": later("you come last in {played} of playouts, against {best} after {move}"),
    "out_next": later("you are the next out in {played} of playouts, against {best} after {move}"),
    "round": later("you win this round in {played} of playouts, against {best} after {move}"),
    "chop": later("you make a chop in {played} of playouts, against {best} after {move}"),
    "chopped": later("you are chopped in {played} of playouts, against {best} after {move}"),
    "frozen": later("you are frozen in {played} of playouts, against {best} after {move}"),
    "freeze": later("you freeze someone in {played} of playouts, against {best} after {move}"),
    "leftovers": later("you pay leftovers in {played} of playouts, against {best} after {move}"),
    "seat_out": later(
        "{name} goes out this round in {played} of playouts, against {best} after {move}"
    ),
    "played_whole": later("after {move}, you play it whole in {best} of playouts"),
    "wins_later": later("after {move}, it wins a later round in {best} of playouts"),
}


def mistake_name(code: str) -> str:
    return tr(_REASONS[code][0])


def reason_text(reason: Explanation, best: Move, names: Sequence[str]) -> str:
    """Whole sentences on why a move is worse than `best`. `names` has one for each seat."""
    name = "" if reason.seat is None else names[reason.seat]
    move = with_symbols(best.cards) or tr("a pass")
    clauses = [tr(_REASONS[reason.code][1], cards=with_symbols(reason.cards), name=name)]
    for figure in reason.figures:
        if figure.what == "played_whole" and reason.cards == best.cards:
            continue  # the combination is the better move itself
        shares = {"played": percent(figure.played), "best": percent(figure.best)}
        clauses.append(tr(_FIGURES[figure.what], move=move, name=name, **shares))
    return " ".join(map(sentence, clauses))


def mistake_text(verdict: Verdict, names: Sequence[str]) -> str:
    assert verdict.reason
    return reason_text(verdict.reason, verdict.best.move, names)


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
    return tr("Why not {move}?", move=second) + " " + reason_text(advice.reason, advice.best, names)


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
        parts.append(tr("You win this round in {share} of playouts.", share=percent(plan.round)))
    places = [
        f"{place_name(place)}\xa0{percent(share)}"
        for place, share in enumerate(plan.places, 1)
        if share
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
