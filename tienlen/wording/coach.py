"""The coach's sentences: verdicts, their figures, plans, and what a deal's result came from."""

from __future__ import annotations

from collections.abc import Sequence

from tienlen.cards import with_symbols
from tienlen.findings import Advice, Explanation, Plan, Review, Verdict
from tienlen.move import Move
from tienlen.wording.facts import fact_text, move_words
from tienlen.wording.labels import move_name, place_name
from tienlen.wording.language import tr, tr_noop, trn
from tienlen.wording.numbers import amount, percent, signed
from tienlen.wording.text import sentence

# The name of each kind of mistake, by its code.
_MISTAKES = {
    "missed_sure_win": tr_noop("Missing a sure way out"),
    "missed_chop": tr_noop("Missing a chop"),
    "risked_freeze": tr_noop("Risking a freeze"),
    "risked_liability": tr_noop("Risking đền"),
    "missed_freeze": tr_noop("Missing a freeze"),
    "left_unblocked": tr_noop("Not blocking"),
    "risked_chop": tr_noop("Risking a chop"),
    "kept_leftovers": tr_noop("Keeping 2s and bombs too long"),
    "broke_combination": tr_noop("Breaking a combination"),
    "spent_two_early": tr_noop("Spending a 2 early"),
    "gave_up_lead": tr_noop("Giving up the lead"),
    "missed_short_suit": tr_noop("Overlooking a suit that someone lacks"),
    "led_wrong_suit": tr_noop("Leading the wrong suit"),
    "needless_pass": tr_noop("Passing needlessly"),
    "should_wait": tr_noop("Playing instead of waiting"),
    "spent_high": tr_noop("Playing higher than needed"),
    "wrong_order": tr_noop("Shedding the wrong cards first"),
}
REASON_CODES = tuple(_MISTAKES)

# What happens in some of the playouts, more often after one move than after the other.
FIGURES = {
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
    "played_whole": tr_noop("you play {cards} together"),
    "wins_later": tr_noop("{cards} wins a round"),
    "stuck": tr_noop("you never get to play {cards}"),
}


def mistake_name(code: str) -> str:
    return tr(_MISTAKES[code])


def reason_text(reason: Explanation, names: Sequence[str]) -> str:
    """Whole sentences, with no figures from the playouts. `names` has one for each seat."""
    return " ".join(sentence(fact_text(fact, names)) for fact in reason.facts)


def details_text(verdict: Verdict, names: Sequence[str]) -> str:
    """The figures behind a mistake's reason, for those who ask."""
    assert verdict.reason
    reason, moves = verdict.reason, (verdict.played.move.cards, verdict.best.move.cards)
    name, cards = "" if reason.seat is None else names[reason.seat], with_symbols(reason.cards)
    clauses = []
    for figure in reason.figures:
        # The larger share is said first, as it is the one to remember.
        shares = zip((figure.played, figure.best), map(move_words, moves), strict=True)
        (fewer, other), (more, move) = sorted(shares)
        clauses.append(
            tr(
                "{what} in {more} of simulations after {move}, against {fewer} after {other}",
                what=tr(FIGURES[figure.what], name=name, cards=cards),
                more=percent(more),
                move=move,
                fewer=percent(fewer),
                other=other,
            )
        )
    return " ".join(map(sentence, clauses))


def loss_details_text(verdict: Verdict, names: Sequence[str]) -> str:
    """A mistake's loss with its interval, and then its figures."""
    coins = f"{amount(verdict.loss, 1)}\xa0±\xa0{amount(verdict.ci95, 1)}"
    loss = tr("The loss is {coins}.", coins=coins)
    return f"{loss} {details_text(verdict, names)}".strip()


def verdict_text(verdict: Verdict, best: Move, names: Sequence[str]) -> str:
    """What a move loses and why, or that it loses almost nothing."""
    move, better = move_words(verdict.played.move.cards), move_words(best.cards)
    if verdict.played.move == best:
        return sentence(tr("{move} is the best move", move=move))
    if verdict.reason is None:
        return sentence(tr("{move} is about as good as {best}", move=move, best=better))
    facts = {"move": move, "coins": amount(verdict.loss, 1), "best": better}
    loss = tr("{move} loses {coins} coins against {best}", **facts)
    return f"{sentence(loss)} {reason_text(verdict.reason, names)}"


def told_verdicts(advice: Advice, asked: Verdict | None = None) -> list[Verdict]:
    """The verdicts to put into words.

    For a move that was asked about and is not the best, that is only its own. Otherwise those on
    the runner-up and on the first mistake are told too.
    """
    if asked and asked.played.move != advice.best:
        return [asked]
    others = advice.verdicts[1:]
    rivals = dict.fromkeys([*others[:1], *[one for one in others if one.reason][:1]])
    return [asked, *rivals] if asked else list(rivals)


def advice_text(advice: Advice, names: Sequence[str], asked: Verdict | None = None) -> str:
    texts = [verdict_text(verdict, advice.best, names) for verdict in told_verdicts(advice, asked)]
    return " ".join(texts) or tr("You have no real choice here.")


def marking_texts(advice: Advice, answer: Verdict | None, names: Sequence[str]) -> tuple[str, str]:
    """The mark for an answer to a position, and the reasons. None is a player who gave up."""
    best, is_wrong = move_name(advice.best), answer is not None and answer.reason is not None
    if answer is None or is_wrong:
        mark = tr("The best move is {move}.", move=best)
    elif answer.played.move == advice.best:
        mark = tr("Right: {move}.", move=best)
    else:
        mark = tr("Right: that is as good as {move}.", move=best)
    return mark, advice_text(advice, names, answer if is_wrong else None)


def mistakes_text(count: int) -> str:
    return trn("{count} mistake", "{count} mistakes", count) if count else tr("no clear mistake")


def plan_text(plan: Plan, move: Move) -> str:
    """What usually follows a move. It may be empty."""
    parts = []
    if plan.plays:
        plays = " → ".join(map(move_name, (move, *plan.plays)))
        parts.append(tr("The plan: {plays}.", plays=plays))
    if plan.winners:
        winners = ", ".join(map(move_name, plan.winners))
        parts.append(tr("Count on {plays} to win the lead.", plays=winners))
    return " ".join(parts)


def prospects_text(plan: Plan, move: Move) -> str:
    """The figures behind a plan, for those who ask."""
    parts = []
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
